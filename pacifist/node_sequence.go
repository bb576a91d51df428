package pacifist

import (
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Sequence is met when its actions have come in order.
type Sequence struct {
	Steps []string `json:"steps"`
	// WrongStep is WrongStepIgnore when empty.
	WrongStep WrongStep `json:"wrong_step,omitzero"`
}

func (n *Sequence) compile(r *validate.Report, c *foeRules) leaf {
	if len(n.Steps) == 0 {
		r.Addf("/steps", "is empty; list the actions in order")
	}
	r.Length("/steps", len(n.Steps), maxNames)
	validate.OptionalOneOf(r, "/wrong_step", n.WrongStep)
	compiled := &sequence{breaking: map[*input]bool{}, actions: n.Steps, movesLeft: make([]int64, len(n.Steps)+1)}
	for i, step := range n.Steps {
		r.Item("/steps", i, func() { compiled.steps = append(compiled.steps, c.useAction(r, "", step)) })
	}
	for i, step := range slices.Backward(compiled.steps) {
		compiled.movesLeft[i] = min(compiled.movesLeft[i+1]+step.cost(), unreachable)
		if n.WrongStep == WrongStepReset {
			compiled.breaking[step] = true
		}
	}
	return compiled
}

type sequence struct {
	steps   []*input
	actions []string
	// breaking has the actions that reset the route when they come out of turn.
	breaking map[*input]bool
	// movesLeft is by the number of steps taken.
	movesLeft []int64
}

func (s *sequence) measure(state *NodeState, _ moment) (done, goal int64) {
	return int64(state.Value), int64(s.length())
}

func (*sequence) dueAt(*NodeState, moment) fixed.Milli { return never }

func (s *sequence) feed(state *NodeState, _ moment, in *input, _ fixed.Milli) response {
	switch {
	case in == s.steps[state.Value/fixed.Unit]:
		state.Value += fixed.Unit
		return accepted
	case s.breaking[in]:
		return broken
	}
	return ignored
}

func (s *sequence) allows(value fixed.Milli) bool { return isCount(value, s.length()) }

func (s *sequence) length() fixed.Milli { return fixed.Milli(len(s.steps)) * fixed.Unit }

func (s *sequence) hint(h *hint, state *NodeState, _ moment) {
	taken := int(state.Value / fixed.Unit)
	h.say(saySequence, s.steps[taken].word, verbatim(strconv.Itoa(taken+1)), verbatim(strconv.Itoa(len(s.steps))))
}

func (s *sequence) describe() description {
	return description{actions: s.actions, resets: len(s.breaking) > 0}
}

func (s *sequence) distance(state *NodeState) int64 { return s.movesLeft[state.Value/fixed.Unit] }
