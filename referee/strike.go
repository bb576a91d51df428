package referee

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/seed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// StrikeRequest is one attack, and the rules to judge it by.
type StrikeRequest struct {
	// Rules is a name or name@version, and "mineuchi" if empty.
	Rules string `json:"rules,omitzero"`
	// Document is the text of unpublished rules, in place of Rules.
	Document string `json:"document,omitzero"`
	// Overrides is a JSON object to merge over the rules. Neither it nor Document can be sent with an ID.
	Overrides jsontext.Value `json:"overrides,omitzero"`
	// ID has the strike recorded, so that a retry gets the same reply.
	ID string `json:"id,omitzero"`
	// Playthrough and Owner are kept with the record. An ID need be unique only within its Playthrough.
	Playthrough string `json:"playthrough,omitzero"`
	Owner       string `json:"owner,omitzero"`
	// EncounterEvents asks for the events that tell an encounter of the strike. Foe, if set, is their target.
	EncounterEvents bool   `json:"encounter_events,omitzero"`
	Foe             string `json:"foe,omitzero"`
	mercy.StrikeRequest
}

// StrikeReply is what an attack did.
type StrikeReply struct {
	// Rules is the name@version that was used.
	Rules string `json:"rules"`
	// ResolutionID names the record of a strike that had an ID.
	ResolutionID string `json:"resolution_id,omitzero"`
	mercy.StrikeResult
	// EncounterEvents is nil unless the request asked for it. A game sends them on unchanged.
	EncounterEvents []pacifist.Event `json:"encounter_events,omitzero"`

	// Recorded is the reply's JSON as the ledger has it, or nil for a strike with
	// no ID. It is the same for every retry, even in a release with more fields.
	Recorded []byte `json:"-"`
	// Replayed is set if an earlier call made the record.
	Replayed bool `json:"-"`
}

// Strike resolves one attack, with a random seed if it has none. With an ID it
// is recorded: the same request then gets the same reply, and any other the code id_conflict.
func (r *Referee) Strike(ctx context.Context, request *StrikeRequest) (*StrikeReply, error) {
	key := recordKey{ledger.KindStrike, request.ID, request.Playthrough, request.Owner}
	var mistakes validate.Report
	key.check(&mistakes)
	mistakes.OptionalName("/foe", request.Foe)
	if err := mistakes.Err(fault.InvalidRequest); err != nil {
		return nil, err
	}
	if request.ID == "" {
		return r.strike(ctx, request)
	}
	return recordOnce(ctx, r, key, request, r.strike)
}

func (request *StrikeRequest) ownRules() (string, *jsontext.Value) {
	return request.Document, &request.Overrides
}

func (reply *StrikeReply) identify(resolutionID string) (rules, result string) {
	reply.ResolutionID = resolutionID
	return reply.Rules, string(reply.Target.Status)
}

func (reply *StrikeReply) setRecorded(body []byte, replayed bool) {
	reply.Recorded, reply.Replayed = body, replayed
}

func (r *Referee) strike(ctx context.Context, request *StrikeRequest) (*StrikeReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Document, request.Overrides)
	if err != nil {
		return nil, err
	}
	attack := request.StrikeRequest
	attack.Seed = seed.OrNew(attack.Seed)
	result, err := set.Mercy().Strike(&attack)
	if err != nil {
		return nil, err
	}
	reply := &StrikeReply{Rules: set.String(), StrikeResult: result}
	if request.EncounterEvents {
		if reply.EncounterEvents, err = encounterEvents(set.Mercy(), request, &reply.StrikeResult); err != nil {
			return nil, err
		}
	}
	return reply, nil
}

func (r *Referee) mercyRules(ctx context.Context, ref, document string, overrides jsontext.Value) (*rules.Set, error) {
	if document == "" {
		ref = cmp.Or(ref, lookup.DefaultMercyRules)
	}
	return r.findOrRead(ctx, rules.Mercy, ref, document, overrides)
}

// OddsReply is an attack's exact chances.
type OddsReply struct {
	Rules string `json:"rules"`
	mercy.Odds
}

// Odds works out an attack's chances. It rolls and records nothing, whatever the request's id.
func (r *Referee) Odds(ctx context.Context, request *StrikeRequest) (*OddsReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Document, request.Overrides)
	if err != nil {
		return nil, err
	}
	odds, err := set.Mercy().OddsUntil(func() error { return mayWorkOn(ctx) }, &request.StrikeRequest)
	if err != nil {
		return nil, err
	}
	return &OddsReply{Rules: set.String(), Odds: odds}, nil
}

// RecoverRequest lets in-game hours pass for a target.
type RecoverRequest struct {
	// Rules, Document and Overrides are as in a [StrikeRequest].
	Rules     string         `json:"rules,omitzero"`
	Document  string         `json:"document,omitzero"`
	Overrides jsontext.Value `json:"overrides,omitzero"`
	mercy.RecoverRequest
}

// RecoverReply is the target after those hours.
type RecoverReply struct {
	Rules  string       `json:"rules"`
	Target mercy.Target `json:"target"`
	// Warnings are of what the snapshot held and its kind cannot have.
	Warnings []mercy.Warning `json:"warnings,omitzero"`
}

// Recover lets in-game hours pass for a target.
func (r *Referee) Recover(ctx context.Context, request *RecoverRequest) (*RecoverReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Document, request.Overrides)
	if err != nil {
		return nil, err
	}
	target, err := set.Mercy().Recover(&request.RecoverRequest)
	if err != nil {
		return nil, err
	}
	return &RecoverReply{Rules: set.String(), Target: target, Warnings: set.Mercy().Ignored(&request.Target)}, nil
}
