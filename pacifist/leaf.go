package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// leafRules is a leaf's parameters, as a document gives them.
type leafRules interface {
	// compile reports each bad parameter, including any that leaves the leaf
	// impossible to meet. It passes each action's name through [foeRules.useAction].
	compile(r *validate.Report, c *foeRules) leaf
}

// leaf is a node with progress of its own. It keeps that in a NodeState, so
// that the snapshot stays a flat list whatever the shape of the condition.
type leaf interface {
	// measure says how far it has come, in any unit. It is met when done reaches goal.
	// Between actions done must be convex in time, since milestones are found by bisection.
	measure(state *NodeState, at moment) (done, goal int64)
	// dueAt says when it will be met if nothing happens, or never.
	dueAt(state *NodeState, at moment) fixed.Milli
	// feed applies an action that a player took, or a blow from a source that a meter names.
	feed(state *NodeState, at moment, in *input, amount fixed.Milli) response
	// allows reports whether a snapshot could hold this value.
	allows(value fixed.Milli) bool
	// hint tells the player what to do.
	hint(h *hint, state *NodeState, at moment)

	// describe tells the rest of the core, and so the lab and the workbench, what it asks of the players.
	describe() description
	// distance guesses how many moves it is from being met, up to unreachable.
	// A move is an action, or a wait until something happens by itself. The lab
	// tries no other wait, so it cannot finish a leaf whose actions count only at certain times.
	distance(state *NodeState) int64
}

// description is what a leaf asks of the players.
type description struct {
	// actions are spelt as the leaf's parameters spell them.
	actions, sources []string
	protects         string
	// asks is the check that its progress depends on, if any. With lapses, that alone decides whether it is met.
	asks   *check
	lapses bool
	// counted is the action that counts only while asks holds.
	counted string
	// byAmount is the leaf, if it is a meter that goes by amounts.
	byAmount *meter
	// drifts is whether time changes its value between actions.
	drifts bool
	// resets is whether it can reset the route itself.
	resets bool
	// wait is how long it takes whatever the players do.
	wait fixed.Milli
}

// moment is a time on the route's clock, with the assist that stretches waits, and the foe that answers checks.
type moment struct {
	foe           *foe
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

// unreachable is the distance of a leaf that needs an action which breaks the route.
const unreachable = 1 << 40

// cost is one move, if the action can feed a leaf without breaking the route first.
func (in *input) cost() int64 {
	if in.effect == Neutral || isSpare(in.name) {
		return 1
	}
	return unreachable
}
