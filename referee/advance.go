package referee

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/seed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// AdvanceRequest starts or advances an encounter.
type AdvanceRequest struct {
	// Rules is a name or name@version, and is needed to start. After that the state pins its own.
	Rules string `json:"rules,omitzero"`
	// Overrides is a JSON object to merge over the rules. It makes the encounter a draft, which is never recorded.
	Overrides        jsontext.Value `json:"overrides,omitzero"`
	pacifist.Request `validate:"-"`
	// DryRun neither reads nor writes the ledger.
	DryRun bool `json:"dry_run,omitzero"`
}

// AdvanceReply is the next snapshot, and how it stands with the ledger.
type AdvanceReply struct {
	pacifist.Reply
	Record RecordStatus `json:"record"`
}

// RecordStatus is what a call met in the ledger.
type RecordStatus string

const (
	// RecordNone means that there is no record, or that the ledger was not asked.
	RecordNone RecordStatus = "none"
	// RecordWritten means that this call made the record.
	RecordWritten RecordStatus = "written"
	// RecordFound means that the record was there, and agrees.
	RecordFound RecordStatus = "found"
	// RecordOverruled means that the record was there, and the snapshot was behind
	// or different. The reply has the recorded ending, and rejects every event.
	RecordOverruled RecordStatus = "overruled"
)

// Advance runs an encounter on. Within a playthrough its first result is
// recorded, and every later call, from any snapshot, is told that one.
// An encounter with no playthrough is a draft, and never meets the ledger. If it
// has no seed either, and its rules leave something to chance, it gets a random one.
func (r *Referee) Advance(ctx context.Context, request *AdvanceRequest) (*AdvanceReply, error) {
	set, err := r.encounterRules(ctx, request)
	if err != nil {
		return nil, err
	}
	call := &request.Request
	if set.Pacifist().HasChance() && call.State.Rules == "" && call.Start.Playthrough == "" {
		call = new(request.Request)
		call.Start.Seed = seed.OrNew(call.Start.Seed)
	}
	proposed, err := set.Pacifist().AdvanceUntil(func() error { return lookup.Stopped(ctx) }, call)
	if err != nil {
		return nil, err
	}
	if request.DryRun || proposed.State.Draft {
		return &AdvanceReply{Reply: proposed, Record: RecordNone}, nil
	}
	return r.settle(ctx, request, &proposed)
}

// encounterRules keeps an open encounter on the version that it began on.
func (r *Referee) encounterRules(ctx context.Context, request *AdvanceRequest) (*rules.Set, error) {
	state := &request.State
	if state.Rules == "" && state.Status != "" {
		return nil, fault.At(fault.InvalidState, "/state/rules", "is missing; send the last reply's state whole")
	}
	if state.Rules == "" {
		if request.Rules == "" {
			return nil, fault.At(fault.InvalidRequest, "/rules", `is required; name a pacifist set, such as "kern", or send the last reply's whole state`)
		}
		return r.findRules(ctx, rules.Pacifist, "/rules", request.Rules, request.Overrides)
	}

	set, err := r.findRules(ctx, rules.Pacifist, "/state/rules", state.Rules, request.Overrides)
	if fault.Is(err, fault.InvalidRequest) {
		return nil, fault.In(fault.InvalidState, fault.From(err).Fields...)
	}
	if err == nil && request.Rules != "" && state.Result == "" && !lookup.Matches(request.Rules, set) {
		return nil, fault.At(fault.InvalidRequest, "/rules", "is %s, but this encounter began on %s and keeps it; leave rules out", names.Quote(request.Rules), set)
	}
	return set, err
}
