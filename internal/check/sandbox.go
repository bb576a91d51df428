package check

import (
	"context"

	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// sandbox plays one rule set as a server does. It stands between the referee
// and its ledger, to see what the ledger accepts.
type sandbox struct {
	ledger.Ledger
	referee *referee.Referee
	rules   string
	raced   bool
	// accepted has the resolution id of each record that the ledger wrote.
	accepted []string
}

func sandboxOn(source referee.RuleSource, ref string, empty ledger.Ledger) *sandbox {
	s := &sandbox{Ledger: empty, rules: ref}
	s.referee = referee.New(source, s)
	return s
}

// advance makes one call. A raced call finds no record when it looks, as if a rival's write were still on its way.
func (s *sandbox) advance(ctx context.Context, request *pacifist.Request, raced bool) (*pacifist.Reply, error) {
	s.raced = raced
	reply, err := s.referee.Advance(ctx, &referee.AdvanceRequest{Rules: s.rules, Request: *request})
	if err != nil {
		return nil, err
	}
	return &reply.Reply, nil
}

func (s *sandbox) Append(ctx context.Context, r ledger.Record) (ledger.Record, bool, error) {
	winner, written, err := s.Ledger.Append(ctx, r)
	if written {
		s.accepted = append(s.accepted, r.ResolutionID)
	}
	return winner, written, err
}

func (s *sandbox) Encounter(ctx context.Context, playthrough, encounter string) (ledger.Record, bool, error) {
	if s.raced {
		return ledger.Record{}, false, nil
	}
	return s.Ledger.Encounter(ctx, playthrough, encounter)
}
