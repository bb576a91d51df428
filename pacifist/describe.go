package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Leaf describes one node of a condition, other than all, any or then, for tools that study rules.
type Leaf struct {
	// Actions are those that it names.
	Actions []string
	// Sources are the sources of damage that move a meter.
	Sources []string
	// Protects is the actor who must not be harmed, if any.
	Protects string
	// It takes from WaitFrom to WaitUntil whatever the players do. These count
	// from the start of tracking, for the fastest players, and are equal if it has no wait.
	WaitFrom, WaitUntil fixed.Milli
}

// Leaves describes the condition's leaves, in the order of a snapshot's Nodes. A group has none.
func (c *Core) Leaves() []Leaf {
	leaves := make([]Leaf, len(c.leaves))
	if c.condition != nil {
		c.condition.describe(leaves, 0)
	}
	return leaves
}

// describe fills in the leaves under n, whose turn comes at start, and returns when n is met at the soonest.
func (n *node) describe(leaves []Leaf, start fixed.Milli) (end fixed.Milli) {
	if n.leaf != nil {
		d := n.leaf.describe()
		leaves[n.slot] = Leaf{Actions: slices.Clone(d.actions), Sources: slices.Clone(d.sources), Protects: d.protects, WaitFrom: start, WaitUntil: start + d.wait}
		return start + d.wait
	}
	ends := make([]fixed.Milli, len(n.children))
	for i, child := range n.children {
		if ends[i] = child.describe(leaves, start); n.join == joinThen {
			start = ends[i]
		}
	}
	if n.join == joinAny {
		return slices.Min(ends)
	}
	return slices.Max(ends)
}

// Distance guesses how many actions and waits it would take to meet the condition
// from a snapshot, and is very large if that needs an action which breaks the
// route. It is known only while this core's route is tracking. The guess is for
// ordering a search, and may change between releases.
func (c *Core) Distance(state *State) (moves int64, known bool) {
	states := convert(state.Nodes, leafStateOf)
	if c.condition == nil || !slices.EqualFunc(c.leaves, states, func(n *node, s leafState) bool { return n.leaf.allows(s.value) }) {
		return 0, false
	}
	return c.condition.distance(states), true
}

func (n *node) distance(states []leafState) int64 {
	switch {
	case n.leaf != nil && states[n.slot].met:
		return 0
	case n.leaf != nil:
		return n.leaf.distance(&states[n.slot])
	}
	total := n.children[0].distance(states)
	for _, child := range n.children[1:] {
		if n.join == joinAny {
			total = min(total, child.distance(states))
		} else {
			total += child.distance(states)
		}
	}
	return total
}
