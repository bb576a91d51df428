package referee_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// Baby Plum is spared by 30 s without a blow.
const (
	plum   = "rules: baby-plum; start: {playthrough: p}; "
	spare  = plum + "now: 30"
	kill   = plum + "events: [{at: 1, type: finish}]"
	unwon  = plum + "now: 5"
	noPlay = "rules: baby-plum; now: 30"
)

func TestWhatEachCallAsksOfTheLedger(t *testing.T) {
	for request, want := range map[string]string{
		unwon:                     "none [read]",
		spare:                     "written [append]",
		spare + "; dry_run: true": "none []",
		spare + "; overrides: {boss: {health: 5}}": "none []",
		noPlay: "none []",
	} {
		results := new(spy)
		reply := advance(t, referee.New(referee.Sets(), results), request)
		equal(t, request, fmt.Sprint(reply.Record, " ", results.calls), want)
		equal(t, request+": persisted", reply.State.Persisted, reply.Record == referee.RecordWritten)
	}
}

func TestTheRecordHoldsTheRequestAndTheReply(t *testing.T) {
	results, request := new(ledger.Memory), parse[referee.AdvanceRequest](t, spare)
	reply := ask(t, referee.New(referee.Sets(), results).Advance, request)
	record, _, _ := results.Encounter(t.Context(), "p", "baby-plum")
	equal(t, "the record", record, ledger.Record{
		ResolutionID: reply.State.ResolutionID, Kind: "encounter", Rules: "baby-plum@1", Result: "spared", Playthrough: "p", Encounter: "baby-plum",
		RecordedAt: record.RecordedAt, Request: encode.JSON(request), Reply: encode.JSON(reply),
	})
}

func TestLaterCallsAreToldTheFirstResult(t *testing.T) {
	ref := referee.New(referee.Sets(), new(ledger.Memory))
	first := advance(t, ref, spare).State
	for request, want := range map[string]referee.RecordStatus{spare: referee.RecordFound, kill: referee.RecordOverruled, unwon: referee.RecordOverruled} {
		sent := parse[referee.AdvanceRequest](t, request)
		reply := ask(t, ref.Advance, sent)
		equal(t, request, []any{reply.Record, reply.State.ResolutionID, reply.State.Result, reply.State.Persisted, len(reply.Rejected)},
			[]any{want, first.ResolutionID, pacifist.Spared, true, len(sent.Events)})
	}
	other := advance(t, ref, "rules: baby-plum; start: {playthrough: q}; events: [{type: finish}]")
	equal(t, "another playthrough", other.Record, referee.RecordWritten)
}

func TestRivalsShareOneRecord(t *testing.T) {
	results := new(ledger.Memory)
	replies := make([]*referee.AdvanceReply, 32)
	var all sync.WaitGroup
	for i := range replies {
		// Each kill has its own time, and so its own id.
		request := parse[referee.AdvanceRequest](t, fmt.Sprintf("%sevents: [{at: 0.%02d, type: finish}]", plum, i))
		all.Go(func() { replies[i], _ = referee.New(referee.Sets(), results).Advance(t.Context(), request) })
	}
	all.Wait()
	record, _, _ := results.Encounter(t.Context(), "p", "baby-plum")
	counts := map[referee.RecordStatus]int{}
	for _, reply := range replies {
		counts[reply.Record]++
		equal(t, "what a rival is told", reply.State.ResolutionID, record.ResolutionID)
	}
	equal(t, "the rivals", counts, map[referee.RecordStatus]int{referee.RecordWritten: 1, referee.RecordOverruled: 31})
}

func TestAResultThatTheLedgerLacksIsRecordedAgain(t *testing.T) {
	finished := advance(t, referee.New(referee.Sets(), new(ledger.Memory)), spare).State
	results := new(spy)
	ref := referee.New(referee.Sets(), results)
	for _, want := range []referee.RecordStatus{referee.RecordWritten, referee.RecordFound} {
		equal(t, "the record", ask(t, ref.Advance, &referee.AdvanceRequest{Request: pacifist.Request{State: finished}}).Record, want)
	}
	equal(t, "the calls", results.calls, []string{"read", "append", "read"})
}

func TestALedgerThatFailsGivesNoResult(t *testing.T) {
	broken := errors.New("the disk is full")
	for request, results := range map[string]*spy{spare: {appendErr: broken}, kill: {appendErr: broken, readErr: errors.New("later")}, unwon: {readErr: broken}} {
		if reply, err := referee.New(referee.Sets(), results).Advance(t.Context(), parse[referee.AdvanceRequest](t, request)); reply != nil || !errors.Is(err, broken) {
			t.Errorf("%s: got %v and the error %v", request, reply, err)
		}
	}
}

func TestALedgerThatTakesNoWritesStillShowsTheEnding(t *testing.T) {
	results := new(spy)
	ref := referee.New(referee.Sets(), results)
	advance(t, ref, spare)
	results.appendErr = errors.New("read-only")
	equal(t, "the same ending", advance(t, ref, spare).Record, referee.RecordFound)
	equal(t, "a rival", advance(t, ref, kill).Record, referee.RecordOverruled)
}

func TestARecordFromANewerReleaseIsReadAndADamagedOneIsNot(t *testing.T) {
	source := new(ledger.Memory)
	advance(t, referee.New(referee.Sets(), source), spare)
	record, _, _ := source.Encounter(t.Context(), "p", "baby-plum")
	withReply := func(reply string) (*referee.AdvanceReply, error) {
		results, changed := new(ledger.Memory), record
		changed.Reply = []byte(reply)
		if _, _, err := results.Append(t.Context(), changed); err != nil {
			t.Fatal(err)
		}
		return referee.New(referee.Sets(), results).Advance(t.Context(), parse[referee.AdvanceRequest](t, kill))
	}
	if reply, err := withReply(`{"new_field":1,` + string(record.Reply[1:])); err != nil || reply.State.Result != pacifist.Spared {
		t.Errorf("got %v and the error %v", reply, err)
	}
	_, err := withReply(string(record.Reply[:50]))
	wantFault(t, err, fault.StorageUnavailable, "")
}

func TestAnEncounterKeepsItsVersion(t *testing.T) {
	const warden = "name: warden; extends: baby-plum; version: %d; pacifist: {boss: {health: %d}}"
	results, first := new(ledger.Memory), document(t, fmt.Sprintf(warden, 1, 10))
	open := advance(t, referee.New(referee.Sets(first), results), "rules: warden; start: {playthrough: p}").State

	patched := referee.New(referee.Sets(first, document(t, fmt.Sprintf(warden, 2, 20))), results)
	equal(t, "a new encounter", advance(t, patched, "rules: warden").State.BossHealth, 20*fixed.Unit)
	request := &referee.AdvanceRequest{Rules: "warden@2", Request: pacifist.Request{State: open, Now: 30 * fixed.Unit}}
	_, err := patched.Advance(t.Context(), request)
	wantFault(t, err, fault.InvalidRequest, "/rules")
	request.Rules = "warden"
	equal(t, "the open one", ask(t, patched.Advance, request).State.Rules, "warden@1")
	equal(t, "a restart after its end", advance(t, patched, "rules: warden; start: {playthrough: p}").State.Rules, "warden@1")

	_, err = referee.New(referee.Sets(document(t, fmt.Sprintf(warden, 1, 99))), results).Advance(t.Context(), request)
	wantFault(t, err, fault.RulesDiffer, "/state/rules_hash")
	mercyNow := referee.New(referee.Sets(document(t, "name: warden; version: 1; extends: mineuchi")), results)
	_, err = mercyNow.Advance(t.Context(), parse[referee.AdvanceRequest](t, "rules: kern; start: {playthrough: p, encounter: warden}"))
	wantFault(t, err, fault.RulesDiffer, "")
	_, err = referee.New(referee.Sets(), results).Advance(t.Context(), parse[referee.AdvanceRequest](t, "rules: kern; start: {playthrough: p, encounter: warden}"))
	if !fault.Is(err, fault.UnknownRules) || !strings.Contains(err.Error(), "ended under warden@1") {
		t.Errorf("with the record's version gone, got the error %v", err)
	}
}

func TestBadAdvancesNameTheirField(t *testing.T) {
	ref := referee.New(referee.Sets(), new(ledger.Memory))
	for _, c := range []struct {
		request string
		code    fault.Code
		pointer string
	}{
		{"now: 1", fault.InvalidRequest, "/rules"},
		{"rules: kren", fault.UnknownRules, "/rules"},
		{"rules: kern@9", fault.UnknownRules, "/rules"},
		{"rules: mineuchi", fault.InvalidRequest, "/rules"},
		{"rules: kern; overrides: {choice: {window: -1}}", fault.InvalidRules, "/overrides/choice/window"},
		{"state: {status: tracking}", fault.InvalidState, "/state/rules"},
		{"state: {rules: mineuchi}", fault.InvalidState, "/state/rules"},
	} {
		_, err := ref.Advance(t.Context(), parse[referee.AdvanceRequest](t, c.request))
		wantFault(t, err, c.code, c.pointer)
	}
	for _, malformed := range []string{"{", "{x", "nil", `{"choice": }`} {
		_, err := ref.Advance(t.Context(), &referee.AdvanceRequest{Rules: "kern", Overrides: []byte(malformed)})
		wantFault(t, err, fault.Unreadable, "")
	}
}

func TestOnlyADraftThatNeedsASeedIsGivenOne(t *testing.T) {
	ref := referee.New(referee.Sets(), new(ledger.Memory))
	const lucky = "rules: kern; overrides: {endings: [{name: a, by: net, result: spared, chance: {full_health: 0.5, no_health: 0.5}}]}"
	if first, second := advance(t, ref, lucky).State.Seed, advance(t, ref, lucky).State.Seed; first == second {
		t.Errorf("two encounters got the seed %q", first)
	}
	equal(t, "a given seed", advance(t, ref, lucky+"; start: {seed: mine}").State.Seed, "mine")
	equal(t, "a playthrough's", advance(t, ref, lucky+"; start: {playthrough: slot}").State.Seed, "slot/kern")
	equal(t, "with no chance", advance(t, ref, "rules: kern").State.Seed, "")
}

func TestAGroupHasOneRecord(t *testing.T) {
	results := new(spy)
	ref := referee.New(referee.Sets(document(t, "name: pair; version: 1; pacifist: {foes: [{name: a, rules: capture}, {name: b, rules: capture}]}")), results)
	kill := func(foe string) string {
		return "rules: pair; start: {playthrough: slot}; events: [{type: finish, target: " + foe + "}"
	}
	const spareTheOther = ", {type: action, name: subdued}, {type: spare}]"
	equal(t, "with a foe left", advance(t, ref, kill("a")+"]").Record, referee.RecordNone)
	first := advance(t, ref, kill("a")+spareTheOther)
	equal(t, "the ending", []any{first.Record, first.State.Result}, []any{referee.RecordWritten, pacifist.Mixed})
	equal(t, "the same again", advance(t, ref, kill("a")+spareTheOther).Record, referee.RecordFound)

	rival := advance(t, ref, kill("b")+spareTheOther)
	equal(t, "the other way round", []any{rival.Record, rival.State.Foes[0].Result, rival.State.Rewards},
		[]any{referee.RecordOverruled, pacifist.Defeated, []string{"raider_gear", "prisoner"}})
}
