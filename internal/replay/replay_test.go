package replay_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/replay"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestMain(m *testing.M) { labtest.Main(m) }

// game makes records to replay.
type game struct {
	*referee.Referee
	records lab.RecordSource
	t       *testing.T
}

func newGame(t *testing.T) game {
	t.Helper()
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "rulesd.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return game{referee.New(labtest.Published, store), store, t}
}

func (g game) strike(yaml string) string {
	g.t.Helper()
	reply, err := g.Strike(g.t.Context(), labtest.Parse[referee.StrikeRequest](g.t, yaml))
	if err != nil {
		g.t.Fatal(err)
	}
	return reply.ResolutionID
}

func (g game) advance(state pacifist.State, yaml string) pacifist.State {
	g.t.Helper()
	request := labtest.Parse[referee.AdvanceRequest](g.t, yaml)
	request.State = state
	reply, err := g.Advance(g.t.Context(), request)
	if err != nil {
		g.t.Fatal(err)
	}
	return reply.State
}

// replayOf replays these records in place of the lab's own.
func replayOf(records lab.RecordSource) func(context.Context, *lab.Lab, *replay.Request) (*replay.Report, error) {
	return func(ctx context.Context, l *lab.Lab, request *replay.Request) (*replay.Report, error) {
		return replay.Records(ctx, lab.New(l.Rules, records, l.Options), request)
	}
}

func counts(r *replay.Report) string {
	return fmt.Sprintf("%d = %d unchanged + %d changed + %d skipped, more %v", r.Records, r.Unchanged, r.Changed, r.Skipped, r.More)
}

func change(path, from, to string) replay.Change {
	return replay.Change{Path: path, From: []byte(from), To: []byte(to)}
}

func TestReplayingStrikes(t *testing.T) {
	g := newGame(t)
	// Five hit points add 0.0625 of pain, and three 0.0375.
	felling := g.strike("id: a; attacker: {melee: 0}; target: {body: human, pain: 0.75}; rolls: [{name: hit, value: 0}, {name: suppress, value: 0.99}]")
	g.strike("id: b; attacker: {melee: 0}; target: {body: human}; rolls: [{name: hit, value: 0.99}]; explain: true")
	clubbing := g.strike("id: c; attacker: {melee: 20, weapon: club}; target: {body: wolf}")
	g.advance(pacifist.State{}, "rules: baby-plum; start: {playthrough: p}; now: 30")

	labtest.Equal(t, "the same rules, with the seeds that the server chose", counts(labtest.Ask(t, replayOf(g.records), "rules: mineuchi")), "3 = 3 unchanged + 0 changed + 0 skipped, more false")

	r := labtest.Ask(t, replayOf(g.records), "rules: mineuchi; overrides: {kinds: {human: {damage_cap: 3}}, weapons: {club: null}}")
	labtest.Equal(t, "counts", counts(r), "3 = 1 unchanged + 1 changed + 1 skipped, more false")
	labtest.Equal(t, "shifts", r.Shifts, []replay.Shift{{From: "downed", To: "standing", Records: 1}})
	labtest.Equal(t, "the changed record", r.Changes[0].ResolutionID, felling)
	labtest.Equal(t, "its fields", r.Changes[0].Fields[:3], []replay.Change{change("target.status", `"downed"`, `"standing"`), change("target.cause", `"pain"`, `""`), change("damage", "5", "3")})
	labtest.Equal(t, "the skipped record", []string{r.Skips[0].ResolutionID, r.Skips[0].Code}, []string{clubbing, "invalid_request"})

	for filter, want := range map[string]int{"result: downed": 1, "rules: mineuchi@1.0.0": 0, "kind: strike, since: 2001-01-01": 3, "until: 2001-01-01": 0} {
		labtest.Equal(t, filter, labtest.Ask(t, replayOf(g.records), "rules: mineuchi; filter: {"+filter+"}").Records, want)
	}
	labtest.WantRefusals(t, replayOf(g.records), "", []labtest.Refusal{
		{"limit: 1", "/rules", "is required"},
		{"rules: kern; limit: 1000001", "/limit", "1000000"},
		{"rules: kern; filter: {kind: strike}", "/filter/kind", "leave kind out"},
		{"rules: kern; filter: {since: yesterday}", "/filter/since", "use a date"},
	})
}

func TestReplayingEncounters(t *testing.T) {
	g := newGame(t)
	const opening = "rules: kern; events: [{at: 0.42, type: action, name: sheathe}%s]; start: {playthrough: %s}; "
	whole := g.advance(pacifist.State{}, fmt.Sprintf(opening, ", {at: 3.46, type: spare}", "whole"))
	g.advance(g.advance(pacifist.State{}, fmt.Sprintf(opening+"now: 3", "", "offered")), "events: [{at: 3.46, type: spare}]")
	tracking := g.advance(g.advance(pacifist.State{}, fmt.Sprintf(opening+"now: 1", "", "tracking")), "events: [{at: 3.46, type: spare}]")
	g.advance(g.advance(pacifist.State{}, fmt.Sprintf(opening+"dry_run: true", ", {at: 3.46, type: spare}", "predicted")), "now: 4")
	g.advance(pacifist.State{}, "rules: baby-plum; start: {playthrough: p}; now: 30")

	// The window now ends at 3.32, but the snapshot taken in the offer holds its old deadline.
	r := labtest.Ask(t, replayOf(g.records), `document: "name: hasty\nextends: kern\npacifist: {choice: {window: 0.5}}"`)
	labtest.Equal(t, "counts", counts(r), "5 = 1 unchanged + 2 changed + 2 skipped, more false")
	labtest.Equal(t, "shifts", r.Shifts, []replay.Shift{{From: "spared", Records: 2}})
	labtest.Equal(t, "changed", []string{r.Changes[0].ResolutionID, r.Changes[1].ResolutionID}, []string{tracking.ResolutionID, whole.ResolutionID})
	labtest.Equal(t, "the first field", r.Changes[0].Fields[0], change("state.result", `"spared"`, `""`))
	labtest.Equal(t, "skipped", []string{r.Skips[0].Code, r.Skips[1].Code}, []string{"other_boss", "already_decided"})

	r = labtest.Ask(t, replayOf(g.records), "rules: kern; filter: {rules: kern}; overrides: {condition: {any: [{restraint: {seconds: 2.05}}, {restraint: {seconds: 9}}]}}")
	labtest.Equal(t, "a snapshot of another shape", []string{r.Skips[1].ResolutionID, r.Skips[1].Code}, []string{tracking.ResolutionID, "invalid_state"})
}

func TestReplayJudgesByTheStoryThatTheCallHad(t *testing.T) {
	const document = "name: judge\nextends: kern\npacifist: {endings: [{name: again, by: kill, when: {story: {flag: kern_defeated}}, result: defeated}]}"
	set, err := labtest.Published.Load(t.Context(), []byte(document))
	if err != nil {
		t.Fatal(err)
	}
	records := new(ledger.Memory)
	g := game{Referee: referee.New(referee.Sets(set), records), t: t}
	open := g.advance(pacifist.State{}, "rules: judge; start: {playthrough: p}")
	g.advance(pacifist.State{}, "rules: kern; start: {playthrough: p}; events: [{type: finish}]")
	ended := g.advance(open, "events: [{type: finish}]")
	record, _, _ := records.Record(t.Context(), ended.ResolutionID)
	r, err := replayOf(endless{record})(t.Context(), labtest.Server, &replay.Request{Subject: lab.Subject{Document: document}, Filter: lookup.Filter{Rules: "judge"}, Limit: 1})
	if err != nil {
		t.Fatal(err)
	}
	labtest.Equal(t, "the ending, and its replay", []any{ended.Ending, r.Unchanged}, []any{"again", 1})
}

func TestReplayComparesEndingsAndFoes(t *testing.T) {
	const (
		document = "name: %s\nversion: '1'\npacifist: {foes: [{name: cat, pacifist: %s}, {name: dog, rules: baby-plum}]}"
		cat      = "endings: [{name: %s, by: net, result: %s, chance: {full_health: 0.5, no_health: 0.5}}]"
	)
	written := func(name, ending string, result pacifist.Result) lab.Subject {
		return lab.Subject{Document: fmt.Sprintf(document, name, labtest.Foe("cat", fmt.Sprintf(cat, ending, result)))}
	}
	set, err := labtest.Published.Load(t.Context(), []byte(written("pets", "caught", pacifist.Spared).Document))
	if err != nil {
		t.Fatal(err)
	}
	records := new(ledger.Memory)
	// The cat is caught at the first roll that succeeds, so another seed would show in resolved_at.
	events := "{type: finish, target: dog}"
	for i := range 20 {
		events += fmt.Sprintf(", {at: %d, type: action, name: net}", i+1)
	}
	for playthrough := range 8 {
		state := game{Referee: referee.New(referee.Sets(set), records), t: t}.
			advance(pacifist.State{}, fmt.Sprintf("rules: pets; start: {playthrough: p%d}; events: [%s]", playthrough, events))
		record, _, _ := records.Record(t.Context(), state.ResolutionID)
		changes := func(subject lab.Subject) (fields []replay.Change) {
			r, err := replayOf(endless{record})(t.Context(), labtest.Server, &replay.Request{Subject: subject, Filter: lookup.Filter{Rules: "pets"}, Limit: 1})
			if err != nil || r.Skipped > 0 {
				t.Fatal(r, err)
			}
			for _, changed := range r.Changes {
				fields = changed.Fields
			}
			return fields
		}
		labtest.Equal(t, "the same rules under another name", changes(written("renamed", "caught", pacifist.Spared)), nil)
		labtest.Equal(t, "another ending", changes(written("pets", "bolted", pacifist.Escaped)),
			[]replay.Change{change("state.foes.cat.result", `"spared"`, `"escaped"`), change("state.foes.cat.ending", `"caught"`, `"bolted"`)})
	}

	g := newGame(t)
	g.advance(pacifist.State{}, "rules: kern; start: {playthrough: p}; events: [{type: finish}]")
	r := labtest.Ask(t, replayOf(g.records), "rules: kern; overrides: {endings: [{name: slain, by: kill, result: defeated}]}")
	labtest.Equal(t, "a boss's ending", r.Changes[0].Fields[0], change("state.ending", `""`, `"slain"`))
}

// endless gives one record over and over.
type endless struct{ record ledger.Record }

func (e endless) Records(_ context.Context, _ stored.Filter, cursor string, limit int) ([]ledger.Record, string, error) {
	return slices.Repeat([]ledger.Record{e.record}, limit), cursor + ".", nil
}

func TestReplayCountsAllButListsAHundred(t *testing.T) {
	records := new(ledger.Memory)
	id := game{Referee: referee.New(labtest.Published, records), t: t}.strike("id: a; attacker: {melee: 0}; target: {body: human}; rolls: [{name: hit, value: 0}]")
	hit, _, _ := records.Record(t.Context(), id)
	tool := replayOf(endless{hit})
	r := labtest.Ask(t, tool, "rules: mineuchi; overrides: {kinds: {human: {damage_cap: 1}}}; limit: 1234")
	labtest.Equal(t, "counts", counts(r), "1234 = 0 unchanged + 1234 changed + 0 skipped, more true")
	labtest.Equal(t, "listed", len(r.Changes), 100)
}

func TestReplaySkipsAFightWhoseRulesAreNowOfAnotherKind(t *testing.T) {
	record := endless{ledger.Record{Kind: ledger.KindEncounter, Rules: "mineuchi@1.1.0"}}
	report := labtest.Ask(t, replayOf(record), "rules: kern; limit: 1")
	if len(report.Skips) != 1 || report.Skips[0].Code != "other_boss" {
		t.Errorf("got %+v", report)
	}
}

func TestReplaySkipsADamagedRecord(t *testing.T) {
	damaged := ledger.Record{Request: []byte("{}"), Reply: []byte(`{"seed":`)}
	r := labtest.Ask(t, replayOf(endless{damaged}), "rules: mineuchi; limit: 1")
	labtest.Equal(t, "skips", r.Skips, []replay.SkippedRecord{{Code: "unreadable", Message: "the record is damaged"}})
}

func TestReplayKeepsTheStoryAndTheUpgrade(t *testing.T) {
	const (
		pardon = "endings: [{name: pardoned, by: bow, when: {all: [{story: {flag: 'result:defeated'}}, %s]}, result: spared}]"
		bow    = "events: [{type: action, name: bow}]"
	)
	// The old rules ask about one more flag, which only their snapshot has.
	old, current := labtest.Boss(fmt.Sprintf(pardon, "{story: {flag: x}}")), labtest.Boss(fmt.Sprintf(pardon, "{health: {at_least: 1}}"))
	load := func(subject lab.Subject) *rules.Set {
		set, err := labtest.Published.Load(t.Context(), []byte(subject.Document))
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	records := new(ledger.Memory)
	before, after := game{Referee: referee.New(referee.Sets(load(old)), records), t: t}, game{Referee: referee.New(referee.Sets(load(current)), records), t: t}
	replayed := func(state pacifist.State, subject lab.Subject) string {
		labtest.Equal(t, "the recorded ending", state.Ending, "pardoned")
		record, _, _ := records.Record(t.Context(), state.ResolutionID)
		request := labtest.Parse[replay.Request](t, "filter: {rules: trial}; limit: 1")
		request.Subject = subject
		r, err := replayOf(endless{record})(t.Context(), labtest.Server, request)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(r.Unchanged, r.Changes, r.Skips)
	}
	const unchanged = "1 [] []"

	wounded := before.advance(pacifist.State{}, "rules: trial; start: {playthrough: p, story: [{flag: x, count: 1}]}; events: [{type: damage, amount: 10}]")
	after.advance(pacifist.State{}, "rules: trial; start: {playthrough: p, encounter: first}; events: [{type: finish}]")
	labtest.Equal(t, "a story from the ledger", replayed(after.advance(pacifist.State{}, "rules: trial; start: {playthrough: p, encounter: second}; "+bow), current), unchanged)

	// Only the upgrade brings back full health, and the ledger's kill.
	upgraded := after.advance(wounded, "upgrade: true; "+bow)
	labtest.Equal(t, "an upgrade", replayed(upgraded, current), unchanged)
	labtest.Equal(t, "an upgrade, under the rules that it left", replayed(upgraded, old), unchanged)

	// On the current rules an upgrade does nothing, so the wound must stay.
	wounded = before.advance(pacifist.State{}, "rules: trial; start: {playthrough: q, story: [{flag: x, count: 1}, {flag: 'result:defeated', count: 1}]}; events: [{type: damage, amount: 10}]")
	labtest.Equal(t, "an idle upgrade", replayed(before.advance(wounded, "upgrade: true; "+bow), labtest.Boss(fmt.Sprintf(pardon, "{not: {story: {flag: x, at_most: 0}}}"))), unchanged)
}
