package referee

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/rules"
)

// RuleSource is where a referee finds rule sets. It will gain no methods.
type RuleSource interface {
	// Find returns the set that "name@version" stands for, or for "name" alone
	// the current one. If there is none, it returns a [fault.Error] with the code
	// [fault.UnknownRules]. It is called from many goroutines at once.
	//
	// Snapshots and records name their version, so a source must keep finding a
	// version, with the same content, for as long as those are in use.
	Find(ctx context.Context, ref string) (*rules.Set, error)
}

// Sets returns a source of the built-in rule sets and the given ones. A name
// alone stands for the last set that has it. A set with no version is version 1.
func Sets(sets ...*rules.Set) RuleSource {
	list := setList(rules.Builtins())
	for _, set := range sets {
		if set.Version() == "" {
			set, _ = set.WithVersion("1") // the version is valid, and the rest has compiled before
		}
		list = append(list, set)
	}
	return list
}

type setList []*rules.Set

func (list setList) Find(_ context.Context, ref string) (*rules.Set, error) {
	name, version, err := rules.SplitRef(ref)
	if err != nil {
		return nil, err
	}
	for _, set := range slices.Backward(list) {
		if set.Name() == name && (version == "" || version == set.Version()) {
			return set, nil
		}
	}
	known := make([]string, len(list))
	for i, set := range list {
		known[i] = set.String()
	}
	return nil, fault.New(fault.UnknownRules, "%s", names.Unknown("rule set", ref, known))
}
