package check

import (
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// lockWhen stands among the actions and sources that shut a route, for rules that have a lock_when.
const lockWhen = "lock_when"

// inputs is a foe with its actions and sources of damage, as audit and the warnings both read them.
type inputs struct {
	*pacifist.Profile
	actions, sources map[string]*pacifist.Input
	woundsLock       bool
}

func inputsOf(f *pacifist.Profile) *inputs {
	return &inputs{f, f.Actions(), f.Sources(), f.WoundsLock()}
}

// namesWhere lists, in order, the names of the inputs that pass a test.
func namesWhere(all map[string]*pacifist.Input, test func(*pacifist.Input) bool) (list []string) {
	for _, in := range all {
		if test(in) {
			list = append(list, in.Name)
		}
	}
	slices.Sort(list)
	return list
}

// thoseThat lists the actions, the sources, and the triggers that need neither, whose worst effect is this.
func (f *inputs) thoseThat(effect pacifist.Effect) []string {
	does := func(in *pacifist.Input) bool { return in.Worst == effect }
	return slices.Concat(namesWhere(f.actions, does), namesWhere(f.sources, does), f.OwnTriggersThat(effect))
}

// isHarmful reports whether an effect does anything. With no condition there is no progress to reset.
func (f *inputs) isHarmful(effect pacifist.Effect) bool {
	return effect == pacifist.Close || effect == pacifist.Reset && f.HasRoute()
}

// locks lists the actions and sources that shut the route at any time, and those that do so only once the condition is met.
func (f *inputs) locks() (atAnyTime, onceMet []string) {
	if f.LocksOnceMet() {
		onceMet = f.thoseThat(pacifist.Reset)
	}
	return f.thoseThat(pacifist.Close), onceMet
}

// triggersLock reports whether an action or a blow can set off triggers that shut the route.
func (f *inputs) triggersLock() bool {
	locks := func(in *pacifist.Input) bool { return in.Locks }
	return len(namesWhere(f.actions, locks))+len(namesWhere(f.sources, locks)) > 0
}
