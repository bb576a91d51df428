package pacifist

import (
	"slices"
	"sort"

	"github.com/rulesd/rulesd/base/fixed"
)

// whole is full progress. Progress is kept in trillionths and rounded once.
const whole = int64(fixed.One) * int64(fixed.One)

// tracker reads and advances the condition's tree at one moment.
type tracker struct {
	states []NodeState
	at     moment
}

// update starts the leaves whose turn has come, marks those that are met, and
// reports whether n is.
func (t tracker) update(n *node) bool {
	if n.leaf != nil {
		state := &t.states[n.slot]
		if !state.Started {
			state.Started, state.Since = true, t.at.clock
		}
		if n.holds != nil {
			state.Met = t.at.foe.holds(n.holds, nil)
		} else if done, goal := n.leaf.measure(state, t.at); done >= goal {
			state.Met = true
		}
		return state.Met
	}
	if t.metForGood(n) {
		return true
	}
	for _, child := range t.notPassed(n) {
		met := t.update(child)
		if !met && n.join == joinThen {
			break
		}
	}
	return t.met(n)
}

// notPassed leaves out the children that a then has moved past, which stay as they were.
func (t tracker) notPassed(n *node) []*node {
	children := n.children
	for n.join == joinThen && len(children) > 1 && t.states[children[1].slot].Started {
		children = children[1:]
	}
	return children
}

// metForGood reports whether n is met without relying on a check that may turn.
func (t tracker) metForGood(n *node) bool {
	switch {
	case !n.lapses:
		return t.met(n)
	case n.leaf != nil:
		return false
	case n.join == joinAny:
		return slices.ContainsFunc(n.children, t.metForGood)
	}
	return every(t.notPassed(n), t.metForGood)
}

func (t tracker) met(n *node) bool {
	switch {
	case n.leaf != nil:
		return t.states[n.slot].Met
	case n.join == joinAny:
		return slices.ContainsFunc(n.children, t.met)
	}
	return every(n.children, t.met)
}

// visitOpen visits the leaves that can make progress now. Nothing becomes met
// during a visit, so one action never feeds two steps of a then.
func (t tracker) visitOpen(n *node, visit func(*node, *NodeState)) {
	switch {
	case t.metForGood(n):
	case n.leaf != nil:
		if state := &t.states[n.slot]; state.Started {
			visit(n, state)
		}
	default:
		for _, child := range t.notPassed(n) {
			t.visitOpen(child, visit)
		}
	}
}

func (t tracker) progress(n *node) int64 {
	if n.leaf != nil {
		state := &t.states[n.slot]
		done, goal := n.leaf.measure(state, t.at)
		switch {
		case !state.Started:
			return 0
		case state.Met || done >= goal:
			return whole
		}
		return fixed.MulDiv(whole, done, goal)
	}
	var sum, best int64
	for _, child := range n.children {
		progress := t.progress(child)
		sum, best = sum+progress, max(best, progress)
	}
	if n.join == joinAny {
		return best
	}
	return sum / int64(len(n.children))
}

// progressAt is the progress at a later time, if nothing is met before it.
func (t tracker) progressAt(n *node, clock fixed.Milli) fixed.Micro {
	t.at.clock = clock
	return fixed.Micro(fixed.MulDiv(t.progress(n), 1, fixed.One))
}

func (t tracker) progressPerSecond(n *node) fixed.Micro {
	before := t.progress(n)
	t.at.clock++
	return fixed.Micro(fixed.MulDiv(t.progress(n)-before, fixed.Unit, fixed.One))
}

// nextDue is when a leaf is next met by itself, or never.
func (t tracker) nextDue(n *node) fixed.Milli {
	next := never
	t.visitOpen(n, func(open *node, state *NodeState) { next = earliest(next, open.leaf.dueAt(state, t.at)) })
	return next
}

// searchSteps is about how often reaches measures progress, at worst.
const searchSteps = 50

// reaches is the first time up to until at which progress is at least wanted,
// or never. No leaf may be met before until. Progress is then convex in time,
// even with meters drifting backward, so it rises past wanted at most once.
func (t tracker) reaches(n *node, wanted fixed.Micro, until fixed.Milli) fixed.Milli {
	if t.progressAt(n, until) < wanted {
		return never
	}
	return t.at.clock + fixed.Milli(sort.Search(int(until-t.at.clock), func(ahead int) bool {
		return t.progressAt(n, t.at.clock+fixed.Milli(ahead)) >= wanted
	}))
}

func earliest(a, b fixed.Milli) fixed.Milli {
	if a == never || b != never && b < a {
		return b
	}
	return a
}
