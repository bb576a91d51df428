package referee

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

const defaultMercyRules = "mineuchi"

// StrikeRequest is one attack, and the rules to judge it by.
type StrikeRequest struct {
	Rules     string     `json:"rules,omitzero"`
	Overrides decode.Raw `json:"overrides,omitzero"`
	// ID has the strike recorded, so that a retry gets the same reply.
	ID                  string `json:"id,omitzero" validate:"id"`
	mercy.StrikeRequest `validate:"-"`
}

// StrikeReply is what an attack did.
type StrikeReply struct {
	Rules        string `json:"rules"`
	ResolutionID string `json:"resolution_id,omitzero"`
	mercy.StrikeResult

	// Recorded is the reply as the ledger has it, if it does: every retry must get these very bytes.
	Recorded []byte `json:"-"`
	// Replayed is set if an earlier call made the record.
	Replayed bool `json:"-"`
}

// Strike resolves one attack, and records it if it has an id.
func (r *Referee) Strike(ctx context.Context, request *StrikeRequest) (*StrikeReply, error) {
	if request.ID != "" {
		return r.strikeOnce(ctx, request)
	}
	return r.strike(ctx, request)
}

func (r *Referee) strike(ctx context.Context, request *StrikeRequest) (*StrikeReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Overrides)
	if err != nil {
		return nil, err
	}
	attack := request.StrikeRequest
	if attack.Seed == "" {
		attack.Seed = newSeed()
	}
	result, err := set.Mercy().Strike(&attack)
	if err != nil {
		return nil, err
	}
	return &StrikeReply{Rules: set.String(), StrikeResult: result}, nil
}

// newSeed starts with a letter, so that no engine takes it for a number and rounds it.
func newSeed() string { return "s" + strconv.FormatUint(rand.Uint64(), 36) }

func (r *Referee) mercyRules(ctx context.Context, ref string, overrides decode.Raw) (*rules.Set, error) {
	return r.rulesFor(ctx, rules.Mercy, "/rules", cmp.Or(ref, defaultMercyRules), overrides)
}

// OddsReply is an attack's exact chances.
type OddsReply struct {
	Rules string `json:"rules"`
	mercy.Odds
}

// Odds works out an attack's chances. It rolls and records nothing, whatever the request's id.
func (r *Referee) Odds(ctx context.Context, request *StrikeRequest) (*OddsReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Overrides)
	if err != nil {
		return nil, err
	}
	odds, err := set.Mercy().Odds(&request.StrikeRequest)
	if err != nil {
		return nil, err
	}
	return &OddsReply{Rules: set.String(), Odds: odds}, nil
}

// RecoverRequest lets in-game hours pass for a target.
type RecoverRequest struct {
	Rules     string     `json:"rules,omitzero"`
	Overrides decode.Raw `json:"overrides,omitzero"`
	mercy.RecoverRequest
}

// RecoverReply is the target after those hours.
type RecoverReply struct {
	Rules  string       `json:"rules"`
	Target mercy.Target `json:"target"`
}

// Recover lets in-game hours pass for a target.
func (r *Referee) Recover(ctx context.Context, request *RecoverRequest) (*RecoverReply, error) {
	set, err := r.mercyRules(ctx, request.Rules, request.Overrides)
	if err != nil {
		return nil, err
	}
	target, err := set.Mercy().Recover(&request.RecoverRequest)
	if err != nil {
		return nil, err
	}
	return &RecoverReply{Rules: set.String(), Target: target}, nil
}
