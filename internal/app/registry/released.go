package registry

import (
	"context"
	"slices"
	"sync"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/rules"
)

// Released is the part of a registry that a player may see: the built-in sets, and the versions that are or once were current.
// It tells nothing of any other version, not even that it exists.
type Released struct {
	all *Registry
	// known holds the keys of stored versions that have been found to be released, which they then stay.
	known sync.Map
}

// Released returns that part of the registry.
func (r *Registry) Released() *Released { return &Released{all: r} }

// Find is [Registry.Find].
func (r *Released) Find(ctx context.Context, ref string) (*rules.Set, error) {
	if load := r.all.builtins[ref]; load != nil {
		return load(), nil
	}
	name, version, err := rules.SplitRef(ref)
	if err != nil || version == "" || r.all.isBuiltin(name) {
		return r.all.Find(ctx, ref)
	}
	key := versionKey{name, version}
	if _, known := r.known.Load(key); !known {
		versions, err := r.all.versionsOf(ctx, name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(versions, func(v stored.Version) bool { return v.Version == version && v.Released }) {
			return nil, fault.New(fault.UnknownRules, "no version %s is or has been current, so a player's token cannot play it; name the set alone, or promote that version", names.Quote(ref))
		}
		r.known.Store(key, true)
	}
	return r.all.Find(ctx, ref)
}

// FindByHash is [Registry.FindByHash].
func (r *Released) FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error) {
	return r.all.findByHash(ctx, name, hash, func(v stored.Version) bool { return !v.Released })
}

// Load refuses every document, since none has been released.
func (*Released) Load(context.Context, []byte) (*rules.Set, error) {
	return nil, fault.New(fault.UnknownRules, "a player cannot bring rules; publish them, and name them")
}
