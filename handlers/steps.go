package handlers

import (
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/referee"
)

// countSteps notes the transitions of an advance that was really played.
// It takes every word from the rules, so that no caller can add a row or store an id.
func (s *server) countSteps(reply any) {
	advance, isAdvance := reply.(*referee.AdvanceReply)
	if !isAdvance || advance.PlayedUnder == nil {
		return
	}
	set := advance.PlayedUnder
	for _, t := range advance.Transitions {
		s.store.CountStep(stored.Step{Name: set.Name(), Version: set.Version(), Foe: t.Foe, Status: string(t.Status), Cause: set.Pacifist().StepCause(t)})
	}
}

func (s *server) warnOfSteps(err error) {
	s.log.Warn().Err(err).Msg("the counts of players' steps could not be written; they wait in memory until they can be, or rulesd stops")
}
