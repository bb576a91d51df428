package referee

import (
	"context"

	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

// Check says whether a pacifist rule set is sound. Its scenarios go through
// [Referee.Advance], against ledgers in memory.
func (r *Referee) Check(ctx context.Context, request *lab.CheckRequest, options lab.Options) (*lab.CheckReport, error) {
	return r.check(ctx, request, options, func() ledger { return newScratchLedger() })
}

func (r *Referee) check(ctx context.Context, request *lab.CheckRequest, options lab.Options, newLedger func() ledger) (*lab.CheckReport, error) {
	set, err := r.study(ctx, rules.Pacifist, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	// Overrides make drafts, which would never meet the ledger. As a version, the set does.
	if set, err = set.WithVersion(set.Version()); err != nil {
		return nil, err
	}
	newVenue := func() lab.Venue {
		v := &venue{ledger: newLedger(), referee: r.Scratch(set), rules: set.String()}
		v.referee.ledger = v
		return v
	}
	return lab.Check(ctx, &lab.Pacifist{Name: set.String(), Parameters: set.Document().Pacifist, Core: set.Pacifist(), NewVenue: newVenue}, options)
}

// venue stands between a referee and its ledger, to see what the ledger accepts.
type venue struct {
	ledger
	referee  *Referee
	rules    string
	raced    bool
	accepted []string
}

func (v *venue) Advance(ctx context.Context, request *pacifist.Request, raced bool) (*pacifist.Reply, error) {
	v.raced = raced
	reply, err := v.referee.Advance(ctx, &AdvanceRequest{Rules: v.rules, Request: *request})
	if err != nil {
		return nil, err
	}
	return &reply.Reply, nil
}

func (v *venue) Records() []string { return v.accepted }

func (v *venue) Append(ctx context.Context, r storage.Record) (storage.Record, bool, error) {
	winner, written, err := v.ledger.Append(ctx, r)
	if written {
		v.accepted = append(v.accepted, r.ResolutionID)
	}
	return winner, written, err
}

func (v *venue) Encounter(ctx context.Context, playthrough, encounter string) (storage.Record, bool, error) {
	if v.raced {
		return storage.Record{}, false, nil
	}
	return v.ledger.Encounter(ctx, playthrough, encounter)
}
