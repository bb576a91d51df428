package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Foes affect each other only by their results and their rolls. So each runs by itself,
// idle rounds skipped, from one time at which a timer may give either to the next.

// running reports whether the routes' clock moves with the game's. Every timer is set on that clock, so stopping it stops them all.
func (g *fight) running() bool { return g.Result != "" || !g.Interrupted && g.players.anyConnected() }

func (g *fight) runUntil(now fixed.Milli) {
	for g.Now < now && g.mayGoOn() {
		g.stepTo(earliest(g.nextStop(), now))
	}
}

func (g *fight) stepTo(now fixed.Milli) {
	if g.running() {
		g.clock += now - g.Now
	}
	g.Now = now
	g.nextBatch()
	for _, f := range g.foes {
		f.runUntil(now)
	}
	g.settle()
}

// nextStop is the next timer, on the game's clock, that may matter beyond its own foe, or never.
func (g *fight) nextStop() fixed.Milli {
	stop := never
	if g.core.lone || !g.running() {
		return stop
	}
	for _, f := range g.foes {
		if crossing := f.nextCrossing(f.watched); crossing != never {
			stop = earliest(stop, f.onGameClock(crossing))
		}
		if g.Result == "" && !f.mayEndByItself() {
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
	return f.Result == "" &&
		(f.rules.Choice.Mode == ModeAutomatic || slices.ContainsFunc(f.players, func(p Player) bool { return p.BufferedAt != never }))
}

func (g *fight) nextAt() fixed.Milli {
	next := never
	if g.core.inTurns {
		return next
	}
	for _, f := range g.foes {
		next = earliest(next, f.nextAt())
	}
	return next
}
