package referee

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/seed"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
)

// RoundRequest is many attacks in one call. Its own fields are as in a [StrikeRequest].
type RoundRequest struct {
	Rules              string         `json:"rules,omitzero"`
	Overrides          jsontext.Value `json:"overrides,omitzero"`
	ID                 string         `json:"id,omitzero"`
	Playthrough        string         `json:"playthrough,omitzero"`
	Owner              string         `json:"owner,omitzero"`
	mercy.RoundRequest `validate:"-"`
}

// RoundReply is what a round did. Its other fields are as in a [StrikeReply].
type RoundReply struct {
	Rules        string `json:"rules"`
	ResolutionID string `json:"resolution_id,omitzero"`
	Seed         string `json:"seed"`
	// Strikes and Targets are in the request's order.
	Strikes []RoundStrikeReply  `json:"strikes"`
	Targets []mercy.NamedTarget `json:"targets"`

	Recorded []byte `json:"-"`
	Replayed bool   `json:"-"`
}

// RoundStrikeReply is a strike's reply without its snapshot.
type RoundStrikeReply struct {
	Rules string `json:"rules"`
	mercy.RoundStrikeResult
}

// Round resolves many attacks in order, with a random seed if it has none. With an ID it is one
// record, and is repeated as a strike is. One bad entry refuses the whole.
func (r *Referee) Round(ctx context.Context, request *RoundRequest) (*RoundReply, error) {
	key := recordKey{ledger.KindRound, request.ID, request.Playthrough, request.Owner}
	var mistakes validate.Report
	key.check(&mistakes)
	if err := mistakes.Err(fault.InvalidRequest); err != nil {
		return nil, err
	}
	if request.ID == "" {
		return r.round(ctx, request)
	}

	var reply *RoundReply
	record, written, err := r.recordOnce(ctx, key, request.Overrides, func(record *ledger.Record) (err error) {
		if reply, err = r.round(ctx, request); err != nil {
			return err
		}
		reply.ResolutionID = record.ResolutionID
		reply.Recorded = encode.JSON(reply)
		asRecorded := *request
		asRecorded.Overrides = validOrNil(request.Overrides)
		record.Rules, record.Result = reply.Rules, lookup.ResultOfRound(reply.Targets)
		record.Request, record.Reply = encode.JSON(&asRecorded), reply.Recorded
		return nil
	})
	if err == nil && !written {
		reply = &RoundReply{Replayed: true, Recorded: record.Reply}
		err = r.repeat(ctx, key, &record, new(RoundRequest), new(*request), reply)
	}
	if err != nil {
		return nil, err
	}
	return reply, nil
}

func (r *Referee) round(ctx context.Context, request *RoundRequest) (*RoundReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Overrides)
	if err != nil {
		return nil, err
	}
	attacks := request.RoundRequest
	attacks.Seed = seed.OrNew(attacks.Seed)
	result, err := set.Mercy().Round(&attacks)
	if err != nil {
		return nil, err
	}
	reply := &RoundReply{Rules: set.String(), Seed: attacks.Seed, Strikes: make([]RoundStrikeReply, len(result.Strikes)), Targets: result.Targets}
	for i := range result.Strikes {
		reply.Strikes[i] = RoundStrikeReply{reply.Rules, result.Strikes[i]}
	}
	return reply, nil
}
