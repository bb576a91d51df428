package registry

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/rules"
)

// FindByHash is that of a [referee.HashFinder].
func (r *Registry) FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error) {
	if set, found, err = r.findByHash(ctx, name, hash); found || r.shipped == nil {
		return set, found, err
	}
	return r.shipped.archive.findByHash(ctx, name, hash)
}

func (r *Registry) findByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error) {
	versions, err := r.versionsOf(ctx, name)
	if err != nil {
		return nil, false, err
	}
	slices.Reverse(versions)
	i := slices.IndexFunc(versions, func(v stored.Version) bool { return v.Hash == hash })
	for next := 0; i < 0 && next < len(versions); next++ {
		mechanics, err := r.mechanicsOf(ctx, &versions[next])
		if err != nil {
			return nil, false, err
		}
		if mechanics == hash {
			i = next
		}
	}
	if i < 0 {
		return nil, false, nil
	}
	set, err = r.Find(ctx, name+"@"+versions[i].Version)
	return set, err == nil, err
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
	switch set, err := r.Find(ctx, v.Name+"@"+v.Version); {
	case err == nil:
		mechanics = set.MechanicsHash()
	case !fault.Is(err, fault.Internal):
		return "", err
	}
	r.mechanics.Store(v.Hash, mechanics)
	return mechanics, nil
}
