package pacifist

import (
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// Sequence is met when its actions have come in order.
type Sequence struct {
	Steps []string `json:"steps"`
	// WrongStep is WrongStepIgnore when empty.
	WrongStep WrongStep `json:"wrong_step,omitzero"`
}

func (n *Sequence) compile(r *validate.Report, c *Core) leaf {
	if len(n.Steps) == 0 {
		r.Addf("/steps", "is empty; list the actions in order")
	}
	r.Length("/steps", len(n.Steps), maxNames)
	validate.OptionalOneOf(r, "/wrong_step", n.WrongStep)
	compiled := &sequence{strict: n.WrongStep == WrongStepReset}
	for i, step := range n.Steps {
		r.Item("/steps", i, func() { compiled.steps = append(compiled.steps, c.useAction(r, "", step)) })
	}
	return compiled
}

type sequence struct {
	steps  []*trigger
	strict bool
}

func (s *sequence) measure(state *NodeState, _ moment) (done, goal int64) {
	return int64(state.Value), int64(s.length())
}

func (*sequence) dueAt(*NodeState, moment) fixed.Milli { return never }

func (s *sequence) feed(state *NodeState, _ moment, action *trigger) response {
	switch {
	case action == s.steps[state.Value/fixed.Unit]:
		state.Value += fixed.Unit
		return accepted
	case s.strict && slices.Contains(s.steps, action):
		return broken
	}
	return ignored
}

func (s *sequence) holds(value fixed.Milli) bool { return isCount(value, s.length()) }

func (s *sequence) length() fixed.Milli { return fixed.Milli(len(s.steps)) * fixed.Unit }

func (s *sequence) hint(state *NodeState, _ moment) string {
	taken := int(state.Value / fixed.Unit)
	return fmt.Sprintf("%s (step %d of %d)", s.steps[taken].name, taken+1, len(s.steps))
}
