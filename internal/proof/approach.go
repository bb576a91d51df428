package proof

import (
	"slices"

	"github.com/rulesd/rulesd/internal/proof/states"
)

// approach has, for each stage up to that of a target, the states from which the target can be reached.
type approach []stageApproach

type stageApproach struct {
	// arrived has the states with nothing more to do in the stage.
	arrived states.Set
	// within has those that get there with no detour, then those that need at most one, and so on.
	within []states.Set
}

func (a *stageApproach) all() states.Set { return a.within[len(a.within)-1] }

// isDetour reports whether a move leaves the required fights as they were.
func (m *move) isDetour() bool { return m.fight.Optional || !m.finishes() }

// approachTo works back from some states of a stage.
func (c *chart) approachTo(stage int, target states.Set) approach {
	a := make(approach, stage+1)
	for k := stage; k >= 0; k-- {
		if k < stage {
			next := c.stages[k+1]
			target = c.And(c.reached[k].passed, c.Forget(c.And(a[k+1].all(), c.atZero(next)), next.born))
		}
		a[k] = c.approachWithin(c.reached[k].moves, target)
	}
	return a
}

// approachToEnd works back from some states in which the game is over.
func (c *chart) approachToEnd(target states.Set) approach {
	return c.approachTo(len(c.stages)-1, c.And(c.over(), target))
}

func (c *chart) approachWithin(moves []*move, target states.Set) stageApproach {
	a := stageApproach{arrived: target}
	for near := target; ; {
		for before := states.Empty; before != near && !c.isStopped(); {
			before = near
			for _, m := range slices.Backward(moves) {
				if !m.isDetour() {
					near = c.Or(near, c.leadingInto(m, near))
				}
			}
		}
		a.within = append(a.within, near)
		for _, m := range moves {
			if m.isDetour() {
				near = c.Or(near, c.leadingInto(m, a.all()))
			}
		}
		if near == a.all() || c.isStopped() {
			return a
		}
	}
}

// leadingInto is the states from which a move leads into a set.
func (c *chart) leadingInto(m *move, set states.Set) states.Set {
	return c.And(m.from, c.Before(set, m.change))
}

// pathAlong follows an approach of the sure chart from the past, with as few detours in each stage as will do.
func (c *chart) pathAlong(a approach) []Step {
	w, values := c.newWalk(), make([]int, c.counters)
	apply := func(m *move, sign int) {
		for _, rise := range m.change.Rises {
			values[rise.Counter] += sign * rise.By
		}
	}
	for k := range a {
		for within := a[k].within; !c.Has(a[k].arrived, values); {
			detours := slices.IndexFunc(within, func(set states.Set) bool { return c.Has(set, values) })
			// Every state of an approach has such a move.
			next := c.reached[k].moves[slices.IndexFunc(c.reached[k].moves, func(m *move) bool {
				left := detours
				if m.isDetour() {
					left--
				}
				if left < 0 || !c.Has(m.from, values) {
					return false
				}
				apply(m, 1)
				defer apply(m, -1)
				return c.Has(within[left], values)
			})]
			apply(next, 1)
			w.follow(next)
		}
	}
	return w.steps
}
