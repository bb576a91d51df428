package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Count is met when an action has been taken so many times.
type Count struct {
	Action string `json:"action"`
	Times  int    `json:"times"`
	// OncePer is an action, such as the end of a turn, that must come between two that count.
	OncePer string `json:"once_per"`
	// When, if set, must hold for the action to count.
	When *Check `json:"when,omitzero"`
}

func (n *Count) compile(r *validate.Report, c *foeRules) leaf {
	validate.Range(r, "/times", n.Times, 1, maxCount)
	compiled := &counter{action: c.useAction(r, "/action", n.Action), times: fixed.Milli(n.Times) * fixed.Unit, actions: []string{n.Action}}
	compiled.when = c.compileCheck(r, "/when", n.When, onEvent)
	if n.OncePer != "" {
		compiled.oncePer = c.useAction(r, "/once_per", n.OncePer)
		compiled.actions = append(compiled.actions, n.OncePer)
	}
	if compiled.oncePer == compiled.action {
		r.Addf("/once_per", "is the counted action itself; name the action that ends a turn, or leave it out")
	}
	return compiled
}

type counter struct {
	action, oncePer *input
	times           fixed.Milli
	actions         []string
	when            *check
}

func (c *counter) measure(state *NodeState, _ moment) (done, goal int64) {
	return int64(state.Value), int64(c.times)
}

func (*counter) dueAt(*NodeState, moment) fixed.Milli { return never }

func (c *counter) feed(state *NodeState, at moment, in *input, _ fixed.Milli) response {
	switch {
	case in == c.oncePer:
		state.Waiting = false
	case in == c.action && !state.Waiting && at.foe.holds(c.when, nil):
		state.Value += fixed.Unit
		state.Waiting = c.oncePer != nil
	default:
		return ignored
	}
	return accepted
}

func (c *counter) allows(value fixed.Milli) bool { return isCount(value, c.times) }

func isCount(value, most fixed.Milli) bool {
	return value >= 0 && value <= most && value%fixed.Unit == 0
}

func (c *counter) hint(h *hint, state *NodeState, at moment) {
	if c.times == fixed.Unit {
		h.say(sayAction, c.action.word)
	} else {
		h.say(sayCount, c.action.word, verbatim(state.Value.String()), verbatim(c.times.String()))
	}
	if c.oncePer != nil {
		h.say(sayOncePer, c.oncePer.word)
	}
	if !at.foe.holds(c.when, nil) {
		h.say(sayButFirst)
		at.foe.checkHint(h, c.when, true)
	}
}

func (c *counter) describe() description {
	return description{actions: c.actions, asks: c.when, counted: c.action.name}
}

func (c *counter) distance(state *NodeState) int64 {
	left := int64((c.times - state.Value) / fixed.Unit)
	moves := left * c.action.cost()
	if c.oncePer != nil {
		turns := left - 1
		if state.Waiting {
			turns++
		}
		moves += turns * c.oncePer.cost()
	}
	return min(moves, unreachable)
}
