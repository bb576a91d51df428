package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// Condition is what earns the offer. Exactly one of its fields is set.
type Condition struct {
	Restraint *Restraint `json:"restraint,omitzero"`
	Count     *Count     `json:"count,omitzero"`
	Sequence  *Sequence  `json:"sequence,omitzero"`
	Meter     *Meter     `json:"meter,omitzero"`
	Protect   *Protect   `json:"protect,omitzero"`

	All []Condition `json:"all,omitempty"`
	Any []Condition `json:"any,omitempty"`
	// Then is met by each of its nodes in turn.
	Then []Condition `json:"then,omitempty"`
}

// NodeState is the progress of one leaf of the condition, while it is tracked.
type NodeState struct {
	Started bool `json:"started"`
	Met     bool `json:"met"`
	// Value is the actions counted, the steps taken or a meter's distance
	// travelled, as of the moment Since on the route's clock.
	Value fixed.Milli `json:"value"`
	Since fixed.Milli `json:"since"`
	// Waiting is set on a count until its once_per action comes.
	Waiting bool `json:"waiting"`
}

// leaf is a node with progress of its own. It keeps that in a NodeState, so
// that the snapshot stays a flat list whatever the shape of the condition.
type leaf interface {
	// measure says how far it has come, in any unit. It is met when done reaches goal.
	measure(state *NodeState, at moment) (done, goal int64)
	// dueAt says when it will be met if nothing happens, or never.
	dueAt(state *NodeState, at moment) fixed.Milli
	feed(state *NodeState, at moment, action *trigger) response
	// holds reports whether it could have this Value.
	holds(value fixed.Milli) bool
	// hint tells the player what to do.
	hint(state *NodeState, at moment) string
}

// moment is a time on the route's clock, with the assist that stretches waits.
type moment struct {
	clock         fixed.Milli
	durationScale fixed.Micro
}

// response is what a leaf makes of an action. The larger outranks the smaller.
type response int

const (
	ignored response = iota
	accepted
	broken
)

type join int

const (
	joinAll join = iota
	joinAny
	joinThen
)

// node is a leaf, or a join of other nodes.
type node struct {
	leaf     leaf
	slot     int // the leaf's index in State.Nodes
	join     join
	children []*node
}

func (c *Condition) size() int {
	size := 1
	for _, children := range [][]Condition{c.All, c.Any, c.Then} {
		for i := range children {
			size += children[i].size()
		}
	}
	return size
}

func (c *Core) compileNode(r *validate.Report, condition *Condition) *node {
	n := &node{slot: len(c.leaves)}
	kinds := 0
	asLeaf := func(pointer string, set bool, compile func(*validate.Report, *Core) leaf) {
		if set {
			kinds++
			r.In(pointer, func() { n.leaf = compile(r, c) })
			c.leaves = append(c.leaves, n.leaf)
		}
	}
	asJoin := func(pointer string, join join, children []Condition) {
		if len(children) > 0 {
			kinds++
			n.join = join
		}
		for i := range children {
			r.Item(pointer, i, func() { n.children = append(n.children, c.compileNode(r, &children[i])) })
		}
	}

	asLeaf("/restraint", condition.Restraint != nil, condition.Restraint.compile)
	asLeaf("/count", condition.Count != nil, condition.Count.compile)
	asLeaf("/sequence", condition.Sequence != nil, condition.Sequence.compile)
	asLeaf("/meter", condition.Meter != nil, condition.Meter.compile)
	asLeaf("/protect", condition.Protect != nil, condition.Protect.compile)
	asJoin("/all", joinAll, condition.All)
	asJoin("/any", joinAny, condition.Any)
	asJoin("/then", joinThen, condition.Then)

	switch {
	case kinds == 0:
		r.Addf("", "can never be met; give one of restraint, count, sequence, meter or protect, or a list of them under all, any or then")
	case kinds > 1:
		r.Addf("", "holds %d nodes; to combine them, list them under all, any or then", kinds)
	}
	return n
}
