package lab_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

const (
	withX    = "{story: {flag: x}}"
	withoutX = "{story: {flag: X, at_most: 0}}"
)

// manyFlags is a list of checks, each on a flag of its own.
func manyFlags(n int, format string) string {
	checks := make([]string, n)
	for i := range checks {
		checks[i] = fmt.Sprintf(format, fmt.Sprintf("{story: {flag: f%d}}", i))
	}
	return "[" + strings.Join(checks, ", ") + "]"
}

func TestCheckFindsTheStoryThatOpensARoute(t *testing.T) {
	for subject, want := range map[*lab.Subject]string{
		new(boss(talk + ", requires: {when: " + withX + "}")):                                                      "[{x 1}]",
		new(boss(talk + ", lock_when: " + withX)):                                                                  "[{x 0}]",
		new(boss(talk + ", lock_when: {story: {flag: x, at_most: 2}}")):                                            "[{x 3}]",
		new(boss("condition: {count: {action: talk, times: 1, when: {not: " + withoutX + "}}}")):                   "[{X 1}]",
		new(boss("condition: {holds: {any: [" + withX + ", {story: {flag: y}}]}}, lock_when: {story: {flag: y}}")): "[{x 1}]",
		// The checks alone allow an empty story here, and only play shows that it fails.
		new(boss(talk + ", endings: [{name: bored, by: talk, when: {not: " + withX + "}, result: escaped}]")):   "[{x 1}]",
		new(group(talk+", requires: {when: "+withX+"}", "condition: {holds: {story: {flag: y, at_least: 2}}}")): "[{x 1} {y 2}]",
	} {
		r := checked(t, *subject)
		equal(t, subject.Document, []any{r.OK, fmt.Sprint(r.Start.Story), played(t, *subject, r.Start, r.Witness).Result}, []any{true, want, pacifist.Spared})
	}
}

func TestEachEndingGetsAStoryOfItsOwn(t *testing.T) {
	r := checked(t, boss("endings: [{name: stranger, by: go, when: {not: "+withX+"}, result: escaped}, "+
		"{name: friend, by: go, when: {story: {flag: x, at_most: 4}}, result: spared}, {name: kin, by: go, result: spared}, "+
		"{name: legend, by: bow, when: {all: "+manyFlags(30, "%s")+"}, result: spared}]"))
	equal(t, "the stories", fmt.Sprint(r.OK, r.Endings[0].Start.Story, r.Endings[1].Start.Story, r.Endings[2].Start.Story, len(r.Endings[3].Start.Story)),
		"true [{x 0}] [{x 1}] [{x 5}] 30")
}

func TestStoryChecksThatContradictEachOtherAreNamed(t *testing.T) {
	const stuck = "{count: {action: swing, times: 1}}, actions: {swing: reset}"
	for subject, words := range map[*lab.Subject]string{
		new(boss("condition: {then: [{holds: " + withX + "}, {holds: " + withoutX + "}]}")):                                     "No story opens the route",
		new(boss(talk + ", requires: {when: " + withX + "}, lock_when: " + withX)):                                              "No story opens the route",
		new(boss("condition: {holds: " + withX + "}, endings: [{name: e, by: spare, when: " + withoutX + "}]")):                 "its when and of the route contradict",
		new(boss("endings: [{name: e, by: go, when: {all: [" + withX + ", " + withoutX + "]}, result: spared}]")):               "its when contradicts itself",
		new(group(talk+", lock_when: "+withX, talk+", lock_when: "+withoutX)):                                                   "No story lets every foe be spared",
		new(boss("condition: " + stuck + ", requires: {when: {any: " + manyFlags(30, "%s") + "}}")):                             "swing, which also breaks it",
		new(boss("condition: {all: [{any: " + manyFlags(7, "{holds: %s}") + "}, " + strings.Replace(stuck, "}},", "}}]},", 1))): "gave up",
	} {
		if r := checked(t, *subject); r.OK || !strings.Contains(r.Search.Message, words) {
			t.Errorf("%s: got %q, want %q", subject.Document, r.Search.Message, words)
		}
	}
}

func TestAStoryCannotMakeAPlayerStartLate(t *testing.T) {
	const calm = "condition: {restraint: {seconds: 2}}, pattern: {attacks: [{name: jab, at: 1, until: 1.5}]}, " +
		"damage: {attack: neutral, projectile: neutral, mercy_strike: neutral, dot: neutral, counter: neutral, summon: neutral}, requires: {when: %s}"
	for when, want := range map[string]string{withX: "", "{flag: x}": "empty_wait"} {
		equal(t, when, warningsOf(checked(t, boss(fmt.Sprintf(calm, when)))), want)
	}
}

func TestAuditAndDescribeDoNotTakeTheStoryForFlags(t *testing.T) {
	for lock, want := range map[string]bool{withX: false, withoutX: false, "{any: [" + withX + ", {flag: x}]}": true} {
		equal(t, lock, audited(t, boss(talk+", lock_when: "+lock), "flags: [x]").LockedOnEntry, want)
	}
	got, err := server.Describe(t.Context(), &lab.DescribeRequest{Subject: boss("condition: {holds: {all: [" + withX + ", {flag: y}]}}")})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the flags", got.Flags, []string{"y"})
}

func TestReplayKeepsTheStoryAndTheUpgrade(t *testing.T) {
	const (
		pardon = "endings: [{name: pardoned, by: bow, when: {all: [{story: {flag: 'result:defeated'}}, %s]}, result: spared}]"
		bow    = "events: [{type: action, name: bow}]"
	)
	// The old rules ask about one more flag, which only their snapshot has.
	old, current := boss(fmt.Sprintf(pardon, withX)), boss(fmt.Sprintf(pardon, "{health: {at_least: 1}}"))
	load := func(subject lab.Subject) *rules.Set {
		set, err := published.Load(t.Context(), []byte(subject.Document))
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	records := new(ledger.Memory)
	before, after := game{Referee: referee.New(referee.Sets(load(old)), records), t: t}, game{Referee: referee.New(referee.Sets(load(current)), records), t: t}
	replayed := func(state pacifist.State, subject lab.Subject) string {
		equal(t, "the recorded ending", state.Ending, "pardoned")
		record, _, _ := records.Record(t.Context(), state.ResolutionID)
		request := parse[lab.ReplayRequest](t, "filter: {rules: trial}; limit: 1")
		request.Subject = subject
		r, err := lab.New(published, endless{record}, lab.Options{Limits: lab.ServerLimits}).Replay(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(r.Unchanged, r.Changes, r.Skips)
	}
	const unchanged = "1 [] []"

	wounded := before.advance(pacifist.State{}, "rules: trial; start: {playthrough: p, story: [{flag: x, count: 1}]}; events: [{type: damage, amount: 10}]")
	after.advance(pacifist.State{}, "rules: trial; start: {playthrough: p, encounter: first}; events: [{type: finish}]")
	equal(t, "a story from the ledger", replayed(after.advance(pacifist.State{}, "rules: trial; start: {playthrough: p, encounter: second}; "+bow), current), unchanged)

	// Only the upgrade brings back full health, and the ledger's kill.
	upgraded := after.advance(wounded, "upgrade: true; "+bow)
	equal(t, "an upgrade", replayed(upgraded, current), unchanged)
	equal(t, "an upgrade, under the rules that it left", replayed(upgraded, old), unchanged)

	// On the current rules an upgrade does nothing, so the wound must stay.
	wounded = before.advance(pacifist.State{}, "rules: trial; start: {playthrough: q, story: [{flag: x, count: 1}, {flag: 'result:defeated', count: 1}]}; events: [{type: damage, amount: 10}]")
	equal(t, "an idle upgrade", replayed(before.advance(wounded, "upgrade: true; "+bow), boss(fmt.Sprintf(pardon, "{not: "+withoutX+"}"))), unchanged)
}
