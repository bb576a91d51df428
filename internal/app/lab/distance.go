package lab

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/pacifist"
)

// hopeless is the distance of a leaf that needs an action which breaks the route.
const hopeless = 1 << 40

// gauge guesses how many moves a node is from being met. It only orders the
// search: the core alone says what a move does.
type gauge func(nodes []pacifist.NodeState) int64

// surveyor makes the gauges of one rule set.
type surveyor struct {
	actions triggers
	leaves  int
}

// usable reports whether an action can feed the condition without breaking it
// first. A spare is an event of its own, and has no effect to suffer.
func (s *surveyor) usable(action string) bool {
	t, _ := names.Find(s.actions, action)
	return t.effect == pacifist.Neutral || isSpare(action)
}

func isSpare(action string) bool { return names.Fold(action) == string(pacifist.EventSpare) }

func (s *surveyor) cost(action string) int64 {
	if s.usable(action) {
		return 1
	}
	return hopeless
}

func (s *surveyor) gauge(node *pacifist.Condition) gauge {
	children := childrenOf(node)
	if len(children) == 0 {
		slot, left := s.leaves, s.leafGauge(node)
		s.leaves++
		return func(nodes []pacifist.NodeState) int64 {
			if nodes[slot].Met {
				return 0
			}
			return left(nodes[slot])
		}
	}
	gauges := make([]gauge, len(children))
	for i := range children {
		gauges[i] = s.gauge(&children[i])
	}
	return func(nodes []pacifist.NodeState) int64 {
		total := gauges[0](nodes)
		for _, child := range gauges[1:] {
			if len(node.Any) > 0 {
				total = min(total, child(nodes))
			} else {
				total += child(nodes)
			}
		}
		return total
	}
}

func (s *surveyor) leafGauge(leaf *pacifist.Condition) func(pacifist.NodeState) int64 {
	switch {
	case leaf.Count != nil:
		return s.countGauge(leaf.Count)
	case leaf.Sequence != nil:
		steps := leaf.Sequence.Steps
		left := make([]int64, len(steps)+1)
		for i := len(steps) - 1; i >= 0; i-- {
			left[i] = min(left[i+1]+s.cost(steps[i]), hopeless)
		}
		return func(state pacifist.NodeState) int64 { return left[state.Value/fixed.Unit] }
	case leaf.Meter != nil:
		if c := courseOf(leaf.Meter, s.usable); c.drift <= 0 {
			return func(state pacifist.NodeState) int64 {
				if c.stride == 0 {
					return hopeless
				}
				return min(fixed.MulDivUp(int64(c.span-state.Value), 1, c.stride), hopeless)
			}
		}
	}
	return func(pacifist.NodeState) int64 { return 1 } // one wait
}

func (s *surveyor) countGauge(count *pacifist.Count) func(pacifist.NodeState) int64 {
	perAction, perTurn := s.cost(count.Action), int64(0)
	if count.OncePer != "" {
		perTurn = s.cost(count.OncePer)
	}
	return func(state pacifist.NodeState) int64 {
		actions := int64(count.Times) - int64(state.Value/fixed.Unit)
		turns := actions - 1
		if state.Waiting {
			turns++
		}
		return min(actions*perAction+turns*perTurn, hopeless)
	}
}
