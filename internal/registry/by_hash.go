package registry

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/rules"
)

// FindByHash is that of a [referee.HashFinder]. It also looks among the sets that a game has shipped.
func (r *Registry) FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error) {
	return r.findByHash(ctx, name, hash, noneHidden)
}

func noneHidden(stored.Version) bool { return false }

// findByHash passes over the published versions that are hidden. A set that a game has shipped never is.
func (r *Registry) findByHash(ctx context.Context, name, hash string, hidden func(stored.Version) bool) (set *rules.Set, found bool, err error) {
	set, err = r.versionByHash(ctx, name, hash, hidden)
	switch {
	case set != nil || err != nil:
	case r.shipped != nil:
		return r.shipped.database.findByHash(ctx, name, hash, hidden)
	default:
		set, err = r.versionByHash(ctx, archivePrefix+name, hash, noneHidden)
	}
	return set, set != nil, err
}

// versionByHash returns nil if there is none.
func (r *Registry) versionByHash(ctx context.Context, name, hash string, hidden func(stored.Version) bool) (*rules.Set, error) {
	versions, err := r.versionsOf(ctx, name)
	if err != nil {
		return nil, err
	}
	versions = slices.DeleteFunc(versions, hidden)
	for _, v := range slices.Backward(versions) {
		if v.Hash == hash {
			return r.setOf(ctx, &v)
		}
	}
	for _, v := range slices.Backward(versions) {
		mechanics, err := r.mechanicsOf(ctx, &v)
		if err != nil {
			return nil, err
		}
		if mechanics == hash {
			return r.setOf(ctx, &v)
		}
	}
	return nil, nil
}

func (r *Registry) setOf(ctx context.Context, v *stored.Version) (*rules.Set, error) {
	if load := r.builtins[v.Name+"@"+v.Version]; load != nil {
		return load(), nil
	}
	return r.versions.find(ctx, r.store, versionKey{v.Name, v.Version})
}

// mechanicsOf remembers its answers, so that a snapshot of lost rules does not have every version compiled on each call.
// It is empty for a version that this release cannot read.
func (r *Registry) mechanicsOf(ctx context.Context, v *stored.Version) (string, error) {
	if v.System != string(rules.Pacifist) {
		return "", nil
	}
	if known, ok := r.mechanics.Load(v.Hash); ok {
		return known.(string), nil
	}
	var mechanics string
	switch set, err := r.setOf(ctx, v); {
	case set != nil:
		mechanics = set.MechanicsHash()
	case !fault.Is(err, fault.Internal):
		return "", err
	}
	r.mechanics.Store(v.Hash, mechanics)
	return mechanics, nil
}
