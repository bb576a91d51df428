package check

import (
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// What audit and the warnings both read of the ways to break a route.

const lockWhen = "lock_when"

// worstEffect is the most that a trigger can do to the route. An action that an
// ending always takes has no effect but that of a failed roll.
func (t trigger) worstEffect() (effect pacifist.Effect, failedRoll *namedEnding) {
	effect = pacifist.Neutral
	for _, end := range t.endings {
		if end.Chance != nil && severity(end.Chance.OnFail) > severity(effect) {
			effect, failedRoll = end.Chance.OnFail, end
		}
		if end.When == nil {
			return effect, failedRoll
		}
	}
	if severity(t.effect) >= severity(effect) {
		return t.effect, nil
	}
	return effect, failedRoll
}

// triggersThat lists the actions, and then the sources, whose worst effect is this.
func (f *foe) triggersThat(effect pacifist.Effect) []string {
	actions := slices.DeleteFunc(f.actions.all(), func(name string) bool {
		worst, _ := f.actions.named(name).worstEffect()
		return worst != effect
	})
	return append(actions, f.sources.with(effect)...)
}

// harmful lists the effects that do something. With no condition there is no progress to reset.
func (f *foe) harmful() []pacifist.Effect {
	if !f.hasRoute() {
		return []pacifist.Effect{pacifist.Close}
	}
	return []pacifist.Effect{pacifist.Reset, pacifist.Close}
}

// locks lists the actions and sources that shut the route at any time, and those that do so only once the condition is met.
func (f *foe) locks() (atAnyTime, onceMet []string) {
	instant := f.isAutomatic() && f.rules.Choice.Delay == 0
	if f.rules.AfterComplete == pacifist.Close && f.hasRoute() && !instant {
		onceMet = f.triggersThat(pacifist.Reset)
	}
	return f.triggersThat(pacifist.Close), onceMet
}
