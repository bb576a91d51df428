package lookup

import (
	"context"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// HashFinder is described in package referee, for those who write one.
type HashFinder interface {
	FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error)
}

// ByContent finds the rules that made a snapshot, or else ones that differ only in their words.
// It falls back on ref, whose other content the core then reports.
func ByContent(ctx context.Context, source Source, ref string, state *pacifist.State) (*rules.Set, error) {
	named, unknown := source.Find(ctx, ref)
	if unknown == nil && named.Hash() == state.RulesHash || unknown != nil && !fault.Is(unknown, fault.UnknownRules) {
		return named, unknown
	}
	name, _, _ := strings.Cut(ref, "@")
	if same, found, err := byHash(ctx, source, name, state.RulesHash); found || err != nil {
		return same, err
	}
	current, _ := source.Find(ctx, name) // A source that is failing says so below, or has already.
	for _, reworded := range []*rules.Set{named, current} {
		if reworded != nil && Plays(reworded, state) {
			return reworded, nil
		}
	}
	if reworded, found, err := byHash(ctx, source, name, state.MechanicsHash); found || err != nil {
		return reworded, err
	}
	return named, unknown
}

func byHash(ctx context.Context, source Source, name, hash string) (set *rules.Set, found bool, err error) {
	if finder, ok := source.(HashFinder); ok && hash != "" {
		return finder.FindByHash(ctx, names.Fold(name), hash)
	}
	return nil, false, nil
}

// Plays reports whether a snapshot can go on under a set, which may be of any system.
func Plays(set *rules.Set, state *pacifist.State) bool {
	return set.System() == rules.Pacifist && set.Pacifist().Plays(state)
}
