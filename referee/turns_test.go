package referee_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

const sphinx = "name: sphinx; version: '1'; pacifist: {clock: turns, boss: {name: Sphinx, health: 9}, condition: {restraint: {turns: 5}}, outcomes: {spared: {}, defeated: {}}, " +
	"variables: {hunger: {drift: 1}}, triggers: [{by: start, pick: [{flag: heads}, {flag: tails}]}], endings: [{name: eaten, by: party_down, result: lost}]}"

func TestAPickAloneGivesADraftItsOwnSeed(t *testing.T) {
	ref := referee.New(referee.Sets(document(t, sphinx)), new(ledger.Memory))
	first, second := advance(t, ref, "rules: sphinx").State, advance(t, ref, "rules: sphinx").State
	if first.Seed == second.Seed {
		t.Errorf("two drafts both have the seed %q", first.Seed)
	}
	equal(t, "the seed of a playthrough", advance(t, ref, "rules: sphinx; start: {playthrough: p}").State.Seed, "p/sphinx")
}

func TestAnOldSaveIsOverruledUnderTurns(t *testing.T) {
	const begin, endTurn = "rules: sphinx; start: {playthrough: p}; ", "{type: action, name: end_turn}, "
	ref := referee.New(referee.Sets(document(t, sphinx)), new(ledger.Memory))
	saved := advance(t, ref, begin+"events: ["+endTurn+"]").State
	ended := advance(t, ref, begin+"events: ["+endTurn+endTurn+endTurn+"{type: down}]").State

	request := parse[referee.AdvanceRequest](t, "events: [{at: 7.5, type: finish}]")
	request.State = saved
	reply := ask(t, ref.Advance, request)
	state := reply.State
	equal(t, "the reply", []any{reply.Record, state.ResolutionID, state.Result, state.ResolvedAt, state.Clock, state.Variables, len(reply.Rejected), reply.NextAt},
		[]any{referee.RecordOverruled, ended.ResolutionID, pacifist.Lost, 3 * fixed.Unit, fixed.InTurns, []pacifist.VariableValue{{Name: "hunger", Value: 3 * fixed.Unit}}, 1, -fixed.Unit})
	for _, signal := range reply.Signals {
		if signal.Type == pacifist.SignalOpenExit {
			t.Error("a loss opened the exit")
		}
	}
	request = &referee.AdvanceRequest{Request: pacifist.Request{State: state}}
	equal(t, "that snapshot, sent back", ask(t, ref.Advance, request).Record, referee.RecordFound)
}
