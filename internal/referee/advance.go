package referee

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

// AdvanceRequest starts or advances an encounter.
type AdvanceRequest struct {
	// Rules is needed to start. After that the state pins its own.
	Rules     string     `json:"rules,omitzero"`
	Overrides decode.Raw `json:"overrides,omitzero"`
	pacifist.Request
	// DryRun neither reads nor writes the ledger.
	DryRun bool `json:"dry_run,omitzero"`
}

// AdvanceReply is the next snapshot, and how it stands with the ledger.
type AdvanceReply struct {
	pacifist.Reply
	Record Standing `json:"record"`

	// Recorded is the reply as this call wrote it to the ledger, if it did.
	Recorded []byte `json:"-"`
}

// Standing is what a call met in the ledger.
type Standing string

// The standings.
const (
	// None means that there is no record, or that the ledger was not asked.
	None Standing = "none"
	// Written means that this call made the record.
	Written Standing = "written"
	// Found means that the record was there, and agrees.
	Found Standing = "found"
	// Overruled means that the record was there, and the snapshot was behind or different.
	Overruled Standing = "overruled"
)

// Advance runs an encounter on, and makes its first result the only one.
func (r *Referee) Advance(ctx context.Context, request *AdvanceRequest) (*AdvanceReply, error) {
	set, err := r.encounterRules(ctx, request)
	if err != nil {
		return nil, err
	}
	played, err := set.Pacifist().Advance(&request.Request)
	if err != nil {
		return nil, err
	}
	reply := &AdvanceReply{Reply: played, Record: None}
	if request.DryRun || reply.State.Draft {
		return reply, nil
	}
	if err := r.settle(ctx, request, reply); err != nil {
		return nil, err
	}
	return reply, nil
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
		return r.rulesFor(ctx, rules.Pacifist, "/rules", request.Rules, request.Overrides)
	}

	set, err := r.rulesFor(ctx, rules.Pacifist, "/state/rules", state.Rules, request.Overrides)
	if fault.Is(err, fault.InvalidRequest) {
		return nil, fault.In(fault.InvalidState, fault.From(err).Fields...)
	}
	if err == nil && request.Rules != "" && state.Result == "" && !refersTo(request.Rules, set) {
		return nil, fault.At(fault.InvalidRequest, "/rules", "is %s, but this encounter began on %s and keeps it; leave rules out", names.Quote(request.Rules), set)
	}
	return set, err
}

// settle holds the core's reply against the ledger, and changes it to agree.
func (r *Referee) settle(ctx context.Context, request *AdvanceRequest, reply *AdvanceReply) error {
	state := &reply.State
	// A new result is not looked up first, since trying to write it finds any earlier one.
	if state.Result == "" || state.Persisted {
		record, found, err := r.ledger.Encounter(ctx, state.Playthrough, state.Encounter)
		if found {
			return r.yieldTo(ctx, record, request, reply)
		}
		if err != nil || state.Result == "" {
			return err
		}
	}

	state.Persisted, reply.Record = true, Written
	winner, written, err := r.ledger.Append(ctx, storage.Record{
		ResolutionID: state.ResolutionID, Kind: kindEncounter, Rules: state.Rules, Result: string(state.Result),
		Playthrough: state.Playthrough, Encounter: state.Encounter, Request: encode.JSON(request), Reply: encode.JSON(reply),
	})
	if written {
		reply.Recorded = winner.Reply
		return nil
	}
	if err != nil {
		// A database that takes no writes may still show that the fight is over.
		var found bool
		if winner, found, _ = r.ledger.Encounter(ctx, state.Playthrough, state.Encounter); !found {
			return err
		}
	}
	return r.yieldTo(ctx, winner, request, reply)
}

// yieldTo makes the reply agree with a record that was there before it.
func (r *Referee) yieldTo(ctx context.Context, record storage.Record, request *AdvanceRequest, reply *AdvanceReply) error {
	if record.ResolutionID == reply.State.ResolutionID {
		reply.Record = Found
		return nil
	}
	var recorded AdvanceReply
	if err := readRecorded(record.Reply, &recorded); err != nil {
		return err
	}
	set, err := r.Find(ctx, record.Rules)
	if err != nil {
		return err
	}
	reply.Reply, reply.Record = set.Pacifist().Overrule(&recorded.State, reply.State.Now, len(request.Events)), Overruled
	return nil
}
