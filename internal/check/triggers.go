package check

import (
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

const defaultSource = "attack"

// trigger is an action or a source of damage, under the name that the rules give it.
type trigger struct {
	name   string
	effect pacifist.Effect
	// endings are an action's, in order.
	endings []*namedEnding
	// killEndings name those that ask for this source.
	killEndings []string
	// nonlethal and feeds, which is whether a meter takes it, are for a source.
	nonlethal, feeds bool
}

// triggers is keyed by folded name.
type triggers map[string]trigger

// effects run from the mildest to the worst.
var effects = []pacifist.Effect{pacifist.Neutral, pacifist.Reset, pacifist.Close}

func severity(effect pacifist.Effect) int { return slices.Index(effects, effect) }

func triggersOf(effects map[string]pacifist.Effect) triggers {
	all := triggers{}
	for name, effect := range effects {
		all[names.Fold(name)] = trigger{name: name, effect: effect}
	}
	return all
}

// use makes an action known, as a neutral one unless it is listed, and returns its name.
func (all triggers) use(name string) string {
	if t, listed := names.Find(all, name); listed {
		return t.name
	}
	all[names.Fold(name)] = trigger{name: name, effect: pacifist.Neutral}
	return name
}

func (all triggers) named(name string) trigger {
	t, _ := names.Find(all, name)
	return t
}

func (all triggers) update(name string, change func(*trigger)) {
	t := all.named(name)
	change(&t)
	all[names.Fold(t.name)] = t
}

func (all triggers) all() []string { return all.with(effects...) }

// with lists, in order, the names that have one of these effects.
func (all triggers) with(effects ...pacifist.Effect) []string {
	list := []string{}
	for _, t := range all {
		if slices.Contains(effects, t.effect) {
			list = append(list, t.name)
		}
	}
	slices.Sort(list)
	return list
}
