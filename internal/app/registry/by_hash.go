package registry

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/rules"
)

// FindByHash is that of a [referee.HashFinder]. It also looks among the sets that a game has shipped.
func (r *Registry) FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error) {
	set, err = r.findByHash(ctx, name, hash)
	switch {
	case set != nil || err != nil:
	case r.shipped != nil:
		return r.shipped.database.FindByHash(ctx, name, hash)
	default:
		set, err = r.findByHash(ctx, archivePrefix+name, hash)
	}
	return set, set != nil, err
}

// findByHash returns nil if there is none.
func (r *Registry) findByHash(ctx context.Context, name, hash string) (*rules.Set, error) {
	versions, err := r.versionsOf(ctx, name)
	if err != nil {
		return nil, err
	}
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
