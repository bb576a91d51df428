package referee

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/seed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/referee/lookup"
)

// RoundRequest is many attacks in one call. Its own fields are as in a [StrikeRequest].
type RoundRequest struct {
	Rules       string         `json:"rules,omitzero"`
	Document    string         `json:"document,omitzero"`
	Overrides   jsontext.Value `json:"overrides,omitzero"`
	ID          string         `json:"id,omitzero"`
	Playthrough string         `json:"playthrough,omitzero"`
	Owner       string         `json:"owner,omitzero"`
	mercy.RoundRequest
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
	return recordOnce(ctx, r, key, request, r.round)
}

func (request *RoundRequest) ownRules() (string, *jsontext.Value) {
	return request.Document, &request.Overrides
}

func (reply *RoundReply) identify(resolutionID string) (rules, result string) {
	reply.ResolutionID = resolutionID
	return reply.Rules, lookup.ResultOfRound(reply.Targets)
}

func (reply *RoundReply) setRecorded(body []byte, replayed bool) {
	reply.Recorded, reply.Replayed = body, replayed
}

func (r *Referee) round(ctx context.Context, request *RoundRequest) (*RoundReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Document, request.Overrides)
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
