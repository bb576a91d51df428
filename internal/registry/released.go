package registry

import (
	"context"
	"slices"
	"sync"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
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
	if err != nil || r.all.isBuiltin(name) {
		return r.all.Find(ctx, ref)
	}
	released, err := r.isReleased(ctx, versionKey{name, version})
	var set *rules.Set
	if released {
		set, err = r.all.findStored(ctx, name, version)
	}
	// The registry's own error would list names, and a shipped folder's files.
	if set == nil && (err == nil || fault.Is(err, fault.UnknownRules)) {
		err = fault.New(fault.UnknownRules, "no rules %s are open to a player's token; check the name, and leave the version out or promote it", names.Quote(ref))
	}
	return set, err
}

// isReleased is true of a name with no version, which stands for the current one.
func (r *Released) isReleased(ctx context.Context, key versionKey) (bool, error) {
	if _, known := r.known.Load(key); known || key.version == "" {
		return true, nil
	}
	versions, err := r.all.versionsOf(ctx, key.name)
	released := slices.ContainsFunc(versions, func(v stored.Version) bool { return v.Version == key.version && v.Released })
	if released {
		r.known.Store(key, true)
	}
	return released, err
}

// FindByHash is [Registry.FindByHash].
func (r *Released) FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error) {
	return r.all.findByHash(ctx, name, hash, func(v stored.Version) bool { return !v.Released })
}

// Load refuses every document, since none has been released.
func (*Released) Load(context.Context, []byte) (*rules.Set, error) {
	return nil, fault.New(fault.UnknownRules, "a player cannot bring rules; publish them, and name them")
}
