package referee

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// settle is the one place where a core's proposal meets the ledger and becomes a reply.
func (r *Referee) settle(ctx context.Context, set *rules.Set, request *AdvanceRequest, proposed *pacifist.Reply) (*AdvanceReply, error) {
	first, written, err := r.firstEnding(ctx, set, request, proposed)
	switch {
	case err != nil:
		return nil, err
	case first == nil:
		return &AdvanceReply{Reply: *proposed, Record: RecordNone}, nil
	case written:
		return persisted(proposed, RecordWritten), nil
	}
	recorded, err := recordedState(first)
	if err != nil {
		return nil, err
	}
	// An id is made from a version's name, which other content may have had on another server or before a patch.
	if first.ResolutionID == proposed.State.ResolutionID && lookup.Plays(set, recorded) {
		reply := persisted(proposed, RecordFound)
		reply.State.Payee = recorded.Payee // Two devices can reach the same ending, and only the first is paid.
		return reply, nil
	}
	return r.overrule(ctx, first, recorded, request, proposed)
}

func recordedState(ending *ledger.Record) (*pacifist.State, error) {
	var reply struct {
		State pacifist.State `json:"state"`
	}
	err := stored.ReadBody(ending.Reply, &reply)
	return &reply.State, err
}

func persisted(proposed *pacifist.Reply, status RecordStatus) *AdvanceReply {
	reply := &AdvanceReply{Reply: *proposed, Record: status}
	reply.State.Persisted = true
	return reply
}

// firstEnding returns the encounter's record, or nil if it has not ended.
// Where there is none and the proposal has a result, it writes one.
func (r *Referee) firstEnding(ctx context.Context, set *rules.Set, request *AdvanceRequest, proposed *pacifist.Reply) (first *ledger.Record, written bool, err error) {
	state := &proposed.State
	// A new result is not looked up first, since trying to write it finds any earlier one.
	if state.Result == "" || state.Persisted {
		first, err = r.findEnding(ctx, state)
		if first != nil || err != nil || state.Result == "" {
			return first, false, err
		}
	}

	requestBody, replyBody := bodiesToRecord(request, persisted(proposed, RecordWritten))
	winner, written, err := r.ledger.Append(ctx, ledger.Record{
		// The snapshot may name another server's version of the same rules.
		ResolutionID: state.ResolutionID, Kind: ledger.KindEncounter, Rules: set.String(), Result: string(state.Result),
		Playthrough: state.Playthrough, Encounter: state.Encounter, Owner: state.Owner,
		Request: requestBody, Reply: replyBody,
	})
	if err == nil {
		return &winner, written, nil
	}
	// A database that takes no writes may still show that the fight is over.
	first, _ = r.findEnding(ctx, state)
	if first != nil {
		return first, false, nil
	}
	return nil, false, err
}

func (r *Referee) findEnding(ctx context.Context, state *pacifist.State) (*ledger.Record, error) {
	record, found, err := r.ledger.Encounter(ctx, state.Playthrough, state.Encounter)
	if !found {
		return nil, err
	}
	return new(record), nil
}

// overrule answers with an earlier ending, under the rules that made it.
func (r *Referee) overrule(ctx context.Context, first *ledger.Record, recorded *pacifist.State, request *AdvanceRequest, proposed *pacifist.Reply) (*AdvanceReply, error) {
	set, err := lookup.ByContent(ctx, r.source, first.Rules, recorded)
	if fault.Is(err, fault.UnknownRules) {
		return nil, fault.New(fault.UnknownRules, "this encounter ended under %s, which is no longer known, or not open to a player's token; keep every version that a record names, and have it be current once", first.Rules)
	}
	if err != nil {
		return nil, err
	}
	if set.System() != rules.Pacifist {
		return nil, fault.New(fault.RulesDiffer, "this encounter ended under %s, which is now %s; give that version its old content back", set, set.System().Noun())
	}
	recorded.Owner = proposed.State.Owner // The record's owner may be another player's account, which must not be shown.
	return &AdvanceReply{Reply: set.Pacifist().Overrule(recorded, proposed.State.Now, len(request.Events)), Record: RecordOverruled}, nil
}
