package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Foes affect each other only by their results. So each runs by itself, idle
// rounds skipped, from one time at which a timer may give a result to the next.

func (g *group) runUntil(now fixed.Milli) {
	for g.whole.now < now && g.mayGoOn() {
		g.stepTo(earliest(g.nextStop(), now))
	}
}

func (g *group) stepTo(now fixed.Milli) {
	if g.whole.running() {
		g.whole.clock += now - g.whole.now
	}
	g.whole.now = now
	g.nextWave()
	for _, f := range g.foes {
		f.runUntil(now)
	}
	g.settle()
}

// nextStop is the next timer, on the game's clock, that may matter beyond its own foe, or never.
func (g *group) nextStop() fixed.Milli {
	stop := never
	if !g.whole.running() {
		return stop
	}
	for _, f := range g.foes {
		if g.whole.ending.result == "" && !f.mayEndByItself() {
			continue
		}
		if due := f.nextTimer(f.clock); due > f.clock {
			stop = earliest(stop, f.onGameClock(due))
		}
	}
	return stop
}

// mayEndByItself reports whether the next offer could be taken with no event.
func (f *foe) mayEndByItself() bool {
	return f.ending.result == "" &&
		(f.rules.Choice.Mode == ModeAutomatic || slices.ContainsFunc(f.players, func(p member) bool { return p.bufferedAt != never }))
}

func (g *group) nextAt() fixed.Milli {
	next := never
	for _, f := range g.foes {
		next = earliest(next, f.nextAt())
	}
	return next
}
