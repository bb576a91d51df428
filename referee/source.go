package referee

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// RuleSource is where a referee finds rule sets. Games implement it, so
// what else a referee can use is asked for in another interface.
type RuleSource interface {
	// Find returns the set that "name@version" stands for, or for "name" alone
	// the current one. If there is none, it returns a [fault.Error] with the code
	// [fault.UnknownRules]. It is called from many goroutines at once.
	//
	// Snapshots and records name their version, so a source must keep finding a
	// version, with the same content, for as long as those are in use.
	Find(ctx context.Context, ref string) (*rules.Set, error)
}

// HashFinder is a [RuleSource] that can find a set by its content. A snapshot
// then plays on where the same rules have another version than it names, or other words.
type HashFinder interface {
	// FindByHash returns the newest version of a name that has this Hash, or else the newest that has this MechanicsHash.
	FindByHash(ctx context.Context, name, hash string) (set *rules.Set, found bool, err error)
}

// Package lookup asks for it under a name of its own, since it cannot import this one.
var _ lookup.HashFinder = HashFinder(nil)

// Sets returns a source of the built-in rule sets and the given ones. Give a
// name's versions oldest first, since the name alone stands for the last. A
// given set hides a built-in one of the same name and version.
//
// Snapshots and records name a version, so each set needs one, and no two may
// share it. Otherwise every look-up fails, with an error that names the set.
func Sets(sets ...*rules.Set) RuleSource {
	list := &setList{sets: slices.Clone(sets)}
	for i, set := range sets {
		switch {
		case set.Version() == "":
			list.err = fault.New(fault.InvalidRules, "the rule set %s has no version; give its document one, such as version: 1", set.Name())
		case slices.ContainsFunc(sets[:i], func(other *rules.Set) bool { return other.String() == set.String() }):
			list.err = fault.New(fault.InvalidRules, "two rule sets are called %s; give each a version of its own", set)
		}
	}
	return list
}

type setList struct {
	sets []*rules.Set
	err  error
}

func (list *setList) Find(_ context.Context, ref string) (*rules.Set, error) {
	name, version, err := rules.SplitRef(ref)
	if err = cmp.Or(list.err, err); err != nil {
		return nil, err
	}
	for _, set := range slices.Backward(list.sets) {
		if set.Name() == name && (version == "" || version == set.Version()) {
			return set, nil
		}
	}
	if set, found := rules.Builtin(ref); found {
		return set, nil
	}
	known := rules.BuiltinRefs()
	for _, set := range list.sets {
		known = append(known, set.String())
	}
	return nil, fault.New(fault.UnknownRules, "%s", names.Unknown("rule set", ref, known))
}

func (list *setList) FindByHash(_ context.Context, name, hash string) (*rules.Set, bool, error) {
	var versions []*rules.Set
	for _, ref := range rules.BuiltinRefs() {
		if strings.HasPrefix(ref, name+"@") {
			set, _ := rules.Builtin(ref)
			versions = append(versions, set)
		}
	}
	versions = append(versions, list.sets...)
	for _, hashOf := range []func(*rules.Set) string{(*rules.Set).Hash, (*rules.Set).MechanicsHash} {
		for _, set := range slices.Backward(versions) {
			if set.Name() == name && hashOf(set) == hash {
				return set, true, nil
			}
		}
	}
	return nil, false, nil
}
