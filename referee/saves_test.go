package referee_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

func (s *spy) StoryCounts(ctx context.Context, playthrough string, flags []string) ([]story.Count, error) {
	s.calls = append(s.calls, "story")
	if s.readErr != nil {
		return nil, s.readErr
	}
	return s.Memory.StoryCounts(ctx, playthrough, flags)
}

// queen asks how often each of these flags was given.
func queen(t *testing.T, version string, health int, flags ...string) *rules.Set {
	checks := "{flag: never}"
	for _, flag := range flags {
		checks += fmt.Sprintf(", {story: {flag: %q}}", flag)
	}
	return document(t, fmt.Sprintf("name: queen; version: %s; pacifist: {boss: {name: Queen, health: %d}, condition: {restraint: {seconds: 9}}, "+
		"lock_when: {any: [%s]}, outcomes: {spared: {}, defeated: {}}}", version, health, checks))
}

func goOn(t *testing.T, ref *referee.Referee, state pacifist.State, yaml string) (*referee.AdvanceReply, error) {
	request := parse[referee.AdvanceRequest](t, yaml)
	request.State = state
	return ref.Advance(t.Context(), request)
}

func mustGoOn(t *testing.T, ref *referee.Referee, state pacifist.State, yaml string) *referee.AdvanceReply {
	t.Helper()
	reply, err := goOn(t, ref, state, yaml)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestWhereTheStoryComesFrom(t *testing.T) {
	records := new(spy)
	ref := referee.New(referee.Sets(queen(t, "1", 9, "Kern_Defeated")), records)
	for _, encounter := range []string{"first", "second"} {
		advance(t, ref, "rules: kern; events: [{type: finish}]; start: {playthrough: p, encounter: "+encounter+"}")
	}
	equal(t, "calls for rules that do not ask", records.calls, []string{"append", "append"})

	for request, want := range map[string]struct {
		kills int
		calls string
	}{
		"start: {playthrough: p}":                                           {2, "story read read"},
		"start: {playthrough: p, story: []}; dry_run: true":                 {2, "story read"},
		"start: {playthrough: p}; overrides: {boss: {health: 5}}":           {2, "story read"},
		"start: {playthrough: q}":                                           {0, "story read read"},
		"start: {playthrough: p, story: [{flag: other, count: 0}]}":         {0, "read"},
		"start: {playthrough: p, story: [{flag: kern_defeated, count: 7}]}": {7, "read"},
		"start: {}": {0, ""},
	} {
		records.calls = nil
		state := advance(t, ref, "rules: queen; "+request).State
		equal(t, request, []any{state.Story, strings.Join(records.calls, " ")}, []any{[]story.Count{{Flag: "Kern_Defeated", Count: want.kills}}, want.calls})
	}

	records.readErr = errors.New("away")
	_, err := goOn(t, ref, pacifist.State{}, "rules: queen; start: {playthrough: p}; dry_run: true")
	equal(t, "the ledger's error", errors.Is(err, records.readErr), true)
}

// readerOnly is a game's own ledger, which keeps no counts.
type readerOnly struct {
	ledger.Ledger
	ledger.StoryReader
}

func TestARetryIsJudgedByTheStoryThatItsFirstTrySaw(t *testing.T) {
	own := new(ledger.Memory)
	for _, records := range []ledger.Ledger{new(ledger.Memory), readerOnly{own, own}} {
		ref := referee.New(referee.Sets(queen(t, "1", 9, "result:defeated"), queen(t, "2", 9, "result:defeated", "kern_defeated")), records)
		kill := func(encounters ...string) {
			for _, encounter := range encounters {
				advance(t, ref, "rules: kern; events: [{type: finish}]; start: {playthrough: p, encounter: "+encounter+"}")
			}
		}
		const call = "rules: queen@1; start: {playthrough: p}; events: [{type: finish}]"
		kill("a", "b", "c")
		first := advance(t, ref, call)
		kill("d")
		again := advance(t, ref, call)
		three := []story.Count{{Flag: "result:defeated", Count: 3}}
		equal(t, "the stories", []any{first.State.Story, again.State.Story, again.Record}, []any{three, three, referee.RecordFound})
		equal(t, "a flag that the record does not have", advance(t, ref, "rules: queen@2; start: {playthrough: p}; dry_run: true").State.Story,
			append(three, story.Count{Flag: "kern_defeated", Count: 4}))
	}
}

func TestAnOpenFightHearsOfLaterEndings(t *testing.T) {
	const none = "story: [{flag: kern_defeated, count: 0}]"
	ref := referee.New(referee.Sets(queen(t, "1", 9, "kern_defeated")), new(ledger.Memory))
	follows := advance(t, ref, "rules: queen; start: {playthrough: p}").State
	told := advance(t, ref, "rules: queen; start: {playthrough: p, "+none+"}").State
	toldLater := mustGoOn(t, ref, follows, "start: {"+none+"}").State
	followsStill := mustGoOn(t, ref, follows, "now: 1").State
	advance(t, ref, "rules: kern; events: [{type: finish}]; start: {playthrough: p}")

	for name, c := range map[string]struct {
		state pacifist.State
		want  pacifist.Result
	}{
		"the ledger's story": {follows, ""}, "after a second call": {followsStill, ""},
		"the game's": {told, pacifist.Spared}, "the game's, from a later call on": {toldLater, pacifist.Spared},
	} {
		equal(t, name, mustGoOn(t, ref, c.state, "dry_run: true; events: [{at: 9, type: spare}]").State.Result, c.want)
	}

	moved := mustGoOn(t, ref, follows, "{}").State
	moved.Playthrough = "loaded"
	equal(t, "moved to an empty playthrough", mustGoOn(t, ref, moved, "{}").State.Story, []story.Count{{Flag: "kern_defeated", Count: 1}})
}

func TestASnapshotPlaysOnUnderOtherWords(t *testing.T) {
	warden := func(version, caption string, seconds int) *rules.Set {
		return document(t, fmt.Sprintf("name: warden; version: %s; pacifist: {boss: {name: W, health: 9}, condition: {restraint: {seconds: %d}}, "+
			"captions: {tracking: %s}, outcomes: {spared: {}, defeated: {}}}", version, seconds, caption))
	}
	old := referee.New(referee.Sets(warden("3", "Wiat", 10)), new(ledger.Memory))
	open := advance(t, old, "rules: warden; start: {playthrough: p}; now: 4").State
	ended := mustGoOn(t, old, open, "events: [{type: finish}]").State

	for want, sets := range map[string][]*rules.Set{
		"warden@3 Wait": {warden("3", "Wait", 10)},
		"warden@1 Wait": {warden("1", "Wait", 10)},
		"warden@2 Wait": {warden("1", "Stay", 10), warden("2", "Wait", 10), warden("3", "Wiat", 5)},
		"warden@1 Wiat": {warden("1", "Wiat", 10), warden("3", "Wait", 10)},
	} {
		fresh := referee.New(referee.Sets(sets...), new(ledger.Memory))
		next := mustGoOn(t, fresh, open, "now: 5")
		equal(t, "the open fight", fmt.Sprint(next.State.Rules, " ", next.Cue.Caption, " ", next.State.Progress), want+" 0.5")
		first, again := mustGoOn(t, fresh, ended, "{}"), mustGoOn(t, fresh, ended, "{}")
		equal(t, want, []any{first.State.ResolutionID, first.Record, again.Record}, []any{ended.ResolutionID, referee.RecordWritten, referee.RecordFound})
	}

	released := open
	released.MechanicsHash = ""
	equal(t, "a snapshot from before that hash", mustGoOn(t, old, released, "dry_run: true").State, open)
}

func TestAnOverruledCallerKeepsItsOwnOwner(t *testing.T) {
	ref := referee.New(referee.Sets(), new(ledger.Memory))
	advance(t, ref, "rules: kern; start: {playthrough: p, owner: ada}; events: [{type: finish}]")
	for _, owner := range []string{"", "bo"} {
		reply := advance(t, ref, fmt.Sprintf("rules: kern; start: {playthrough: p, owner: %q}", owner))
		equal(t, "the reply", []any{reply.Record, reply.State.Owner}, []any{referee.RecordOverruled, owner})
	}
}

func TestEveryReplyFromARecordHasItsPayee(t *testing.T) {
	pack := document(t, `name: pack; version: "1"; pacifist: {foes: [{name: a, pacifist: {boss: {name: A, health: 1},
  condition: {restraint: {seconds: 9}}, outcomes: {spared: {}, defeated: {}}}}]}`)
	for name, target := range map[string]string{"kern": "Kern", "pack": "a"} {
		for _, first := range []string{"phone", ""} {
			ref := referee.New(referee.Sets(pack), new(ledger.Memory))
			open := advance(t, ref, "rules: "+name+"; start: {playthrough: p, payee: tablet}").State
			finish := "events: [{type: finish, target: " + target + "}]"
			changed := open
			changed.Payee = first
			written := mustGoOn(t, ref, changed, finish)
			equal(t, "the first write", []any{written.Record, written.State.Payee}, []any{referee.RecordWritten, first})

			claimed := written.State
			claimed.Payee = "tablet"
			for what, c := range map[string]struct {
				reply  *referee.AdvanceReply
				record referee.RecordStatus
				payee  string
			}{
				"the same ending":     {mustGoOn(t, ref, open, finish), referee.RecordFound, first},
				"a change afterwards": {mustGoOn(t, ref, claimed, "{}"), referee.RecordFound, first},
				"a later ending":      {mustGoOn(t, ref, open, "events: [{at: 1, type: finish, target: "+target+"}]"), referee.RecordOverruled, first},
				"a fight left behind": {mustGoOn(t, ref, open, "{}"), referee.RecordOverruled, first},
				"a dry run":           {mustGoOn(t, ref, open, "dry_run: true; "+finish), referee.RecordNone, "tablet"},
			} {
				equal(t, name+": "+what, []any{c.reply.Record, c.reply.State.Payee}, []any{c.record, c.payee})
			}
			told, err := ref.Story(t.Context(), "p")
			equal(t, "the error", err, nil)
			equal(t, "the story", []any{told.Endings[0].Payee, told.Endings[0].Gain}, []any{first, written.State.StoryGain})
		}
	}
}

func TestACallThatIsSentAgainHasTheSamePast(t *testing.T) {
	ref := referee.New(referee.Sets(queen(t, "1", 9), queen(t, "2", 9, "result:spared")), new(ledger.Memory))
	old := advance(t, ref, "rules: queen@1; start: {playthrough: p}").State
	for request, state := range map[string]pacifist.State{"rules: queen; start: {playthrough: q}": {}, "upgrade: true": old} {
		request += "; events: [{at: 9, type: spare}]"
		first, again := mustGoOn(t, ref, state, request), mustGoOn(t, ref, state, request)
		equal(t, request, []any{first.Record, again.Record, again.Reply}, []any{referee.RecordWritten, referee.RecordFound, first.Reply})
	}
}

func TestAFightThatHasEndedNeverCountsItsOwnEnding(t *testing.T) {
	ref := referee.New(referee.Sets(queen(t, "1", 9), queen(t, "2", 9, "result:defeated")), new(ledger.Memory))
	advance(t, ref, "rules: kern; start: {playthrough: p}; events: [{type: finish}]")
	advance(t, ref, "rules: queen@1; start: {playthrough: p}; events: [{type: finish}]")
	// The first version did not ask, so the record has no count to go by. Only Kern had fallen when the fight ended.
	equal(t, "the story", advance(t, ref, "rules: queen@2; start: {playthrough: p}; dry_run: true").State.Story, []story.Count{{Flag: "result:defeated", Count: 1}})
}

func TestOtherContentUnderTheSameIDIsOverruled(t *testing.T) {
	const kill = "rules: queen@1; start: {playthrough: p}; events: [{type: finish}]"
	ended, records := advance(t, referee.New(referee.Sets(queen(t, "1", 9)), new(ledger.Memory)), kill).State, new(ledger.Memory)
	here := referee.New(referee.Sets(queen(t, "1", 50), queen(t, "2", 9)), records)
	mustGoOn(t, here, ended, "{}")
	rival := advance(t, here, kill)
	equal(t, "the rival", []any{rival.Record, rival.State.RulesHash}, []any{referee.RecordOverruled, ended.RulesHash})

	later := referee.New(referee.Sets(queen(t, "2", 9), queen(t, "3", 9)), records)
	equal(t, "the same content, under a third version", mustGoOn(t, later, ended, "{}").Record, referee.RecordFound)
}

func TestALedgerThatTellsNoStoryIsNotTakenForAnEmptyOne(t *testing.T) {
	ref := referee.New(referee.Sets(queen(t, "1", 9, "kill")), struct{ ledger.Ledger }{new(ledger.Memory)})
	_, err := goOn(t, ref, pacifist.State{}, "rules: queen; start: {playthrough: p}")
	wantFault(t, err, fault.InvalidRequest, "")
	advance(t, ref, "rules: queen; start: {playthrough: p, story: [{flag: kill, count: 0}]}")
}

func TestASnapshotFindsItsRulesByContent(t *testing.T) {
	old := referee.New(referee.Sets(queen(t, "3", 9)), new(ledger.Memory))
	open := advance(t, old, "rules: queen; start: {playthrough: p}; events: [{type: damage, amount: 2}]").State
	ended := mustGoOn(t, old, open, "events: [{type: finish}]").State

	for name, sets := range map[string][]*rules.Set{
		"its version is unknown":        {queen(t, "1", 9), queen(t, "2", 50)},
		"its version has other content": {queen(t, "1", 9), queen(t, "3", 50)},
	} {
		t.Run(name, func(t *testing.T) {
			records := new(ledger.Memory)
			fresh := referee.New(referee.Sets(sets...), records)
			want := open
			want.Rules = "queen@1"
			equal(t, "the open snapshot", mustGoOn(t, fresh, open, "rules: queen@3").State, want)

			first := mustGoOn(t, fresh, ended, "upgrade: true")
			again := mustGoOn(t, fresh, first.State, "{}")
			overruled := mustGoOn(t, fresh, open, "{}")
			equal(t, "the finished one", []any{first.State, first.Record, again.State, again.Record}, []any{ended, referee.RecordWritten, ended, referee.RecordFound})
			equal(t, "an older save", []any{overruled.State.ResolutionID, overruled.Record}, []any{ended.ResolutionID, referee.RecordOverruled})
			record, _, _ := records.Record(t.Context(), ended.ResolutionID)
			equal(t, "the record's rules, which this server knows", record.Rules, "queen@1")
		})
	}

	for code, sets := range map[fault.Code][]*rules.Set{fault.UnknownRules: {queen(t, "4", 50)}, fault.RulesDiffer: {queen(t, "3", 50)}} {
		fresh := referee.New(referee.Sets(sets...), new(ledger.Memory))
		_, err := goOn(t, fresh, open, "{}")
		equal(t, fmt.Sprint(err), fault.Is(err, code) && strings.Contains(err.Error(), "send upgrade: true"), true)
		equal(t, "the health after an upgrade", mustGoOn(t, fresh, open, "upgrade: true").State.BossHealth.String(), "50")
		_, err = goOn(t, fresh, ended, "upgrade: true")
		equal(t, fmt.Sprint(err), fault.Is(err, code) && !strings.Contains(err.Error(), "upgrade"), true)
	}
}

func TestAnEndingUnderRulesOfAnotherSystemNamesThatSystem(t *testing.T) {
	records := new(ledger.Memory)
	advance(t, referee.New(referee.Sets(queen(t, "1", 9)), records), "rules: queen; events: [{type: finish}]; start: {playthrough: p}")
	for noun, section := range map[string]string{"a mercy set": "extends: mineuchi", "a campaign": "campaign: {fights: [{name: kern}], endings: [{name: over}]}"} {
		ref := referee.New(referee.Sets(document(t, "name: queen; version: 1; "+section), queen(t, "2", 50)), records)
		_, err := goOn(t, ref, pacifist.State{}, "rules: queen; events: [{type: finish}]; start: {playthrough: p}")
		equal(t, fmt.Sprint(err), fault.Is(err, fault.RulesDiffer) && strings.Contains(err.Error(), "queen@1, which is now "+noun+";"), true)
	}
}

func TestAnUpgradeReadsTheLedgersStory(t *testing.T) {
	ref := referee.New(referee.Sets(queen(t, "1", 9, "carried"), queen(t, "2", 9, "carried", "result:defeated")), new(ledger.Memory))
	advance(t, ref, "rules: kern; events: [{type: finish}]; start: {playthrough: p}")
	open := advance(t, ref, "rules: queen@1; start: {playthrough: p, story: [{flag: carried, count: 4}]}").State
	equal(t, "the counts", mustGoOn(t, ref, open, "upgrade: true").State.Story, []story.Count{{Flag: "carried", Count: 4}, {Flag: "result:defeated", Count: 1}})

	mustGoOn(t, ref, open, "events: [{type: finish}]")
	late := mustGoOn(t, ref, open, "upgrade: true")
	equal(t, "an upgrade of a fight that has ended", []any{late.Record, late.State.Rules, late.State.Story}, []any{referee.RecordOverruled, "queen@1", open.Story})
}

func TestAnOwnerIsKeptAcrossPlaythroughs(t *testing.T) {
	records := new(ledger.Memory)
	ref := referee.New(referee.Sets(), records)
	open := advance(t, ref, "rules: kern; start: {playthrough: p, owner: ada}").State
	first := mustGoOn(t, ref, open, "events: [{type: finish}]").State
	moved := first
	moved.Playthrough = "q"
	equal(t, "moved in a dry run", mustGoOn(t, ref, moved, "dry_run: true").State.Persisted, false)
	second := mustGoOn(t, ref, moved, "{}")
	equal(t, "moved", []any{second.Record, second.State.ResolutionID == first.ResolutionID}, []any{referee.RecordWritten, false})
	strike(t, ref, "id: a; owner: ada; attacker: {melee: 1}; target: {body: human}")

	erased, err := records.EraseOwner(t.Context(), "ada")
	equal(t, "erased", []any{erased, err}, []any{int64(3), nil})
	equal(t, "sent again", mustGoOn(t, ref, first, "{}").Record, referee.RecordWritten)
}

func TestAStrikesIDIsItsPlaythroughsOwn(t *testing.T) {
	const blow = "; attacker: {melee: 1}; target: {body: human}"
	ref, ids := referee.New(referee.Sets(), new(ledger.Memory)), map[string]bool{}
	keys := []string{"id: ab", "id: ab; playthrough: p", "id: ab; playthrough: q", "id: b; playthrough: pa", "id: pab"}
	for _, key := range keys {
		first, again := strike(t, ref, key+blow), strike(t, ref, key+blow)
		equal(t, key, []bool{first.Replayed, again.Replayed}, []bool{false, true})
		ids[first.ResolutionID] = true
	}
	equal(t, "records", len(ids), len(keys))

	_, err := ref.Strike(t.Context(), parse[referee.StrikeRequest](t, "id: ab; owner: bo"+blow))
	wantFault(t, err, fault.IDConflict, "/id")
	for _, field := range []string{"playthrough", "owner"} {
		_, err := ref.Strike(t.Context(), parse[referee.StrikeRequest](t, field+`: "a\0b"`+blow))
		wantFault(t, err, fault.InvalidRequest, "/"+field)
	}
}

// archiveDown has withdrawn its queen from new fights, and cannot reach the old versions.
type archiveDown struct{ referee.RuleSource }

var errArchive = errors.New("the archive is down")

func (archiveDown) FindByHash(context.Context, string, string) (*rules.Set, bool, error) {
	return nil, false, errArchive
}

func TestAnOutageIsNotTakenForWithdrawnRules(t *testing.T) {
	const start = "rules: queen; events: [{type: finish}]; start: {playthrough: p}"
	records := new(ledger.Memory)
	advance(t, referee.New(referee.Sets(queen(t, "1", 9)), records), start)

	_, err := goOn(t, referee.New(archiveDown{referee.Sets()}, records), pacifist.State{}, start)
	if !errors.Is(err, errArchive) {
		t.Errorf("got %v, want %v, which a client would retry", err, errArchive)
	}
}
