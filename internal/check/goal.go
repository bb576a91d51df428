package check

import (
	"math"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// goal is a way for one foe's fight to end: its route, or an ending.
type goal struct {
	foe *foe
	// ending is nil for the route. One with no name is the plain spare or kill, where no named one applies.
	ending *namedEnding
	// rivals are the earlier endings of the same by.
	rivals []*namedEnding
	// open holds where the ending would apply.
	open *claim
	// asksStatus is whether the ending or a rival does.
	asksStatus bool
	// needsOffer and needsTracking say how far along the route the goal lies, at the least.
	needsOffer, needsTracking bool
}

func (f *foe) routeGoal() *goal {
	return &goal{foe: f, open: always, needsOffer: true}
}

// plainGoal is a result with no named ending.
func (f *foe) plainGoal(by string, result pacifist.Result) *goal {
	return f.endingGoal(&namedEnding{Ending: pacifist.Ending{By: by, Result: result, StoryFlags: f.outcome(result).StoryFlags}, when: always})
}

func (f *foe) endingGoal(end *namedEnding) *goal {
	g := &goal{foe: f, ending: end, asksStatus: end.when.asks(aboutStatus)}
	for _, earlier := range f.endings {
		if earlier == end {
			break
		}
		if earlier.By == end.By {
			g.rivals, g.asksStatus = append(g.rivals, earlier), g.asksStatus || earlier.when.asks(aboutStatus)
		}
	}
	g.open = allOf(end.when, g.lucky(), g.unshadowed(g.rivals...), g.unshut(), g.occasion(), g.resting())
	g.needsOffer = !slices.ContainsFunc(openStatuses, func(status pacifist.Status) bool {
		return status != pacifist.StatusConditionComplete && status != pacifist.StatusChoiceOffered && g.open.allows(inStatus(status))
	})
	g.needsTracking = !g.open.allows(inStatus(pacifist.StatusUnavailable)) && !g.open.allows(inStatus(pacifist.StatusFailed))
	return g
}

// occasion is what the ending's by fixes: only a kill has a source, and a spare is taken on offer.
func (g *goal) occasion() *claim {
	noBlow := equals(aboutSource, g.foe.noBlow(), g.foe.noBlow())
	switch {
	case g.ending.By == bySpare:
		return allOf(noBlow, statusIs(pacifist.StatusChoiceOffered))
	case g.ending.By != byKill:
		return noBlow
	case len(g.foe.blows) > 0:
		return noBlow.not()
	}
	return always
}

// resting holds in the statuses that last long enough for an event to find the route in them.
func (g *goal) resting() *claim {
	f, c := g.foe, anyOf(statusIs(pacifist.StatusUnavailable), statusIs(pacifist.StatusFailed))
	add := func(status pacifist.Status, lasts bool) {
		if lasts && f.hasRoute() {
			c.parts = append(c.parts, statusIs(status))
		}
	}
	add(pacifist.StatusTracking, true)
	add(pacifist.StatusReset, f.rules.RestartAfter > 0)
	add(pacifist.StatusConditionComplete, f.rules.Choice.Delay > 0)
	add(pacifist.StatusChoiceOffered, !f.isAutomatic() || g.ending.By == bySpare)
	return c
}

// unshadowed holds where none of these earlier endings is open.
func (g *goal) unshadowed(rivals ...*namedEnding) *claim {
	c := allOf()
	for _, rival := range rivals {
		if rival.needsRoute() {
			c.parts = append(c.parts, anyOf(rival.unless, statusIs(pacifist.StatusFailed)))
		} else {
			c.parts = append(c.parts, rival.unless)
		}
	}
	return c
}

// unshut holds where the route has not failed, if the ending needs that.
func (g *goal) unshut() *claim {
	if g.ending.By != bySpare && !g.ending.needsRoute() {
		return always
	}
	return allOf(statusIs(pacifist.StatusFailed).not(), g.foe.lock.not())
}

// lucky holds where the ending's chance is above 0.
func (g *goal) lucky() *claim {
	switch chance, full := g.ending.Chance, g.foe.rules.Boss.Health; {
	case chance == nil || chance.FullHealth > 0:
		return always
	case chance.NoHealth > 0:
		// Any wound will do, but a search tries the first of these first, where the odds are fair.
		return anyOf(g.foe.hurtWithin(max(1, full/2), full), g.foe.hurtWithin(1, full))
	}
	return never
}

func (g *goal) result() pacifist.Result {
	if g.ending == nil {
		return pacifist.Spared
	}
	return g.ending.Result
}

func (g *goal) spares() bool { return g.result() == pacifist.Spared }

func (g *goal) storyFlags() []string {
	if g.ending == nil {
		return g.foe.outcome(pacifist.Spared).StoryFlags
	}
	return g.ending.StoryFlags
}

// reached reports whether the foe's fight has ended this way.
func (g *goal) reached(v *view) bool {
	if g.ending != nil {
		return v.Result == g.ending.Result && v.Ending == g.ending.Name
	}
	return v.Result == pacifist.Spared && !slices.ContainsFunc(g.foe.endings, func(end *namedEnding) bool { return end.Name == v.Ending && end.By != bySpare })
}

// lost reports whether no move can lead to the goal any more.
func (g *goal) lost(v *view) bool {
	if v.Result != "" {
		return !g.reached(v)
	}
	return v.Status == pacifist.StatusFailed && (g.ending == nil || !g.open.allows(inStatus(v.Status)))
}

// usesRoute reports whether the route's progress can matter. An automatic spare may have to be kept off.
func (g *goal) usesRoute() bool {
	return g.foe.hasRoute() && (g.needsOffer || g.asksStatus || g.foe.isAutomatic())
}

// needs is what must hold at some time on the way to the goal.
func (g *goal) needs() *claim {
	if g.needsOffer {
		return allOf(g.open, g.foe.needs)
	}
	return g.open
}

// moveDistance outweighs all the checks that a set can hold, so that progress always counts for more.
const moveDistance = 1 << 13

// distance guesses how far a foe is from the goal, for ordering a search.
func (g *goal) distance(v *view) int64 {
	distance := g.open.distance(v.value)
	switch {
	case g.needsOffer:
		return distance + g.foe.distanceToOffer(v)
	case g.needsTracking:
		return distance + g.foe.distanceToTracking(v)
	}
	return distance
}

func (f *foe) distanceToTracking(v *view) int64 {
	switch {
	case v.Status != pacifist.StatusUnavailable && v.Status != pacifist.StatusReset:
		return 0
	case v.Timer >= 0:
		return 1
	}
	return 2 + f.opening.distance(v.value)
}

// distanceToOffer counts a check that holds before its turn as met, so that a blow which resets the route can still be a step ahead.
func (f *foe) distanceToOffer(v *view) int64 {
	if v.isMet() {
		return bit(v.Status == pacifist.StatusConditionComplete)
	}
	nodes := make([]pacifist.NodeState, len(f.leaves))
	copy(nodes, v.Nodes)
	checks := f.distanceToTracking(v)
	for i, leaf := range f.leaves {
		if node := &nodes[i]; !node.Met {
			gap := leaf.gate.distance(v.value)
			if node.Met = gap == 0 && leaf.rules.Holds != nil; node.Started || v.Status != pacifist.StatusTracking {
				checks += gap
			}
		}
	}
	moves, known := f.core.Distance(&pacifist.State{Nodes: nodes})
	if !known {
		return math.MaxInt64 / 2
	}
	return (moves+1)*moveDistance + checks
}
