package referee

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/seed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// AdvanceRequest starts or advances an encounter.
type AdvanceRequest struct {
	// Rules is a name or name@version, and is needed to start. After that the state pins its own.
	Rules string `json:"rules,omitzero"`
	// Document is the text of unpublished rules, in place of Rules. Send it with every call. Its encounters are drafts.
	Document string `json:"document,omitzero"`
	// Overrides is a JSON object to merge over the rules. It makes the encounter a draft, which is never recorded.
	Overrides jsontext.Value `json:"overrides,omitzero"`
	pacifist.Request
	// DryRun neither heeds the encounter's record nor writes one. It still reads a story.
	DryRun bool `json:"dry_run,omitzero"`
}

// AdvanceReply is the next snapshot, and how it stands with the ledger.
type AdvanceReply struct {
	pacifist.Reply
	Record RecordStatus `json:"record"`
	// PlayedUnder is the rules that made the transitions. It is nil unless they are real play:
	// for a draft, a dry run, a call that was overruled, and one that reaches a recorded ending again.
	PlayedUnder *rules.Set `json:"-"`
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
// recorded, and every later call, from any snapshot, is told that one, and its payee.
// An encounter with no playthrough is a draft, and never meets the ledger. If it
// has no seed either, and its rules leave something to chance, it gets a random one.
//
// Rules that ask about the story get the ledger's, afresh on each call, until a request gives one.
func (r *Referee) Advance(ctx context.Context, request *AdvanceRequest) (*AdvanceReply, error) {
	set, err := r.encounterRules(ctx, request)
	if err != nil {
		return nil, err
	}
	call := &request.Request
	fromLedger := needsLedgersStory(set, call)
	if fromLedger {
		if call, err = r.withLedgersStory(ctx, set, call); err != nil {
			return nil, err
		}
	}
	if lookup.NeedsSeed(set, call) {
		call = new(*call)
		call.Start.Seed = seed.OrNew(call.Start.Seed)
	}
	proposed, err := set.Pacifist().AdvanceUntil(func() error { return mayWorkOn(ctx) }, call)
	if err != nil {
		return nil, err
	}
	proposed.State.StoryFromLedger = proposed.State.StoryFromLedger || fromLedger
	if request.DryRun || proposed.State.Draft {
		return &AdvanceReply{Reply: proposed, Record: RecordNone}, nil
	}
	reply, err := r.settle(ctx, set, request, &proposed)
	if err != nil {
		return nil, err
	}
	endsAgain := reply.Record == RecordFound && request.State.Result == ""
	if reply.Record != RecordOverruled && !endsAgain {
		reply.PlayedUnder = set
	}
	return reply, nil
}
