package handlers

import (
	"slices"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/referee"
)

// stepsAtOnce is few enough to gather on the stack.
const stepsAtOnce = 32

// countSteps notes the transitions of an advance that was really played.
// It takes every word from the rules, so that no caller can add a row or store an id.
func (s *server) countSteps(reply any) {
	advance, isAdvance := reply.(*referee.AdvanceReply)
	if !isAdvance || advance.PlayedUnder == nil {
		return
	}
	set := advance.PlayedUnder
	for transitions := range slices.Chunk(advance.Transitions, stepsAtOnce) {
		steps := make([]stored.Step, 0, stepsAtOnce)
		for _, t := range transitions {
			steps = append(steps, stored.Step{Foe: t.Foe, Status: string(t.Status), Cause: set.Pacifist().StepCause(t)})
		}
		s.store.CountSteps(set.Name(), set.Version(), steps)
	}
}

func (s *server) warnOfSteps(err error) {
	s.log.Warn().Err(err).Msg("the counts of players' steps could not be written; they are tried again until rulesd stops, unless the write may have taken effect")
}
