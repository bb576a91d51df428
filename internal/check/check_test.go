package check_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
	"github.com/rulesd/rulesd/test/testkit"
)

// wantSound also sends the witness to advance, as a designer would.
func wantSound(t *testing.T, at *referee.Referee, subject lab.Subject) {
	t.Helper()
	report := raced(t, subject)
	if !report.OK || len(report.Scenarios) != 10 {
		t.Fatalf("%s %s is not ok: %+v", report.Rules, subject.Overrides, report)
	}
	reply, err := at.Advance(t.Context(), &referee.AdvanceRequest{
		Rules: report.Rules, Overrides: subject.Overrides, Request: pacifist.Request{Start: report.Start, Events: report.Witness},
	})
	if err != nil || reply.State.Status != pacifist.StatusSpared {
		t.Errorf("%s %s: the witness gives %+v, %v", report.Rules, subject.Overrides, reply, err)
	}
}

func TestEveryBuiltinAndExampleIsSound(t *testing.T) {
	for _, ref := range testkit.Sample(rules.BuiltinRefs(), 2) {
		set, _ := rules.Builtin(ref)
		if set.System() == rules.Pacifist {
			wantSound(t, labtest.Referee, lab.Subject{Rules: set.String()})
		}
	}
	paths, err := filepath.Glob("../../examples/rules/pacifist/*")
	if len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range testkit.Sample(paths, 5) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		set, err := labtest.Published.Load(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		wantSound(t, referee.New(referee.Sets(set), new(ledger.Memory)), lab.Subject{Document: string(text)})
	}
}

func TestAwkwardRoutesAreSound(t *testing.T) {
	for _, overrides := range testkit.Sample([]string{
		"start: {action: '', delay: 0}, condition: {restraint: {seconds: 0}}, choice: {mode: automatic, delay: 0}, resolve: {commit_seconds: 0, settle_seconds: 0}",
		"boss: {health: 0.001}, choice: {window: 0.001, on_expiry: reset, buffer: 5, tie: lethal, agreement: unanimous}, retry: {attempts: 1, keep_lock: true}",
		"condition: {restraint: {seconds: 9000000000}}, choice: {window: 9000000000, on_expiry: reset}, pattern: {every: 1000000000}",
		// It drains too fast for any gap between actions.
		"condition: {meter: {from: 10, to: 0, changes: {soothe: -4, taunt: 9}, drift_per_second: 100000}}",
		// Only a, b, b, b avoids the reset.
		"condition: {all: [{count: {action: b, times: 3}}, {sequence: {steps: [a, b], wrong_step: reset}}]}",
		"condition: {any: [{count: {action: a, times: 1000000}}, {then: [{count: {action: b, times: 1}}, {count: {action: swing, times: 1}}]}, {count: {action: c, times: 9, once_per: d}}]}",
		"start: {action: spare}, actions: {spare: reset}, condition: {then: [{protect: {actor: host, seconds: 1}}, {count: {action: spare, times: 2}}]}",
	}, 4) {
		wantSound(t, labtest.Referee, labtest.Parse[check.Request](t, "rules: kern; overrides: {"+overrides+"}").Subject)
	}
}

func TestARouteWithNoWitnessIsNotOK(t *testing.T) {
	var wide []string
	for i := range 20 {
		wide = append(wide, fmt.Sprintf("{count: {action: a%d, times: 9}}", i))
	}
	for _, c := range []struct {
		overrides string
		verdict   check.Verdict
		words     string
	}{
		{"condition: {count: {action: swing, times: 1}}", check.Exhausted, "swing, which also breaks it"},
		{"actions: {sheathe: close}", check.Exhausted, "sheathe"},
		{"condition: {all: [{sequence: {steps: [a, b], wrong_step: reset}}, {sequence: {steps: [b, a], wrong_step: reset}}]}", check.Exhausted, "No order"},
		{"condition: {then: [{restraint: {seconds: 9000000000}}, {restraint: {seconds: 9000000000}}]}", check.Exhausted, "No order"},
		{"condition: {restraint: {seconds: 9000000000}}, choice: {delay: 9000000000}", check.GaveUp, "more time"},
		{"condition: {count: {action: a, times: 1000000}}", check.GaveUp, "9990 moves"},
		{"condition: {all: [{count: {action: swing, times: 1}}, " + strings.Join(wide, ", ") + "]}", check.GaveUp, "at its bound"},
	} {
		r := labtest.Ask(t, check.Rules, "rules: kern; overrides: {"+c.overrides+"}")
		if r.OK || len(r.Witness)+len(r.Scenarios) > 0 || r.Search.Verdict != c.verdict || !strings.Contains(r.Search.Message, c.words) {
			t.Errorf("%s: got %+v", c.overrides, r)
		}
	}
}

func TestScenariosShowWhoWinsWhere(t *testing.T) {
	for tie, inOffer := range map[string]check.Counts{"spare": {Spared: 2}, "lethal": {Defeated: 2}} {
		report := labtest.Ask(t, check.Rules, "rules: kern; overrides: {choice: {tie: "+tie+"}}")
		// Kern's clock starts 0.13 s after the sheathing, and runs for 2.05 s.
		completion := report.Witness[0].At + 2180
		offer, deadline := completion+220, completion+220+1060
		var want []check.Placing
		for i, at := range []fixed.Milli{completion, offer, deadline} {
			for _, offset := range []fixed.Milli{-1, 0, 1} {
				under, lethal := check.Counts{Undecided: 2}, check.Counts{Defeated: 2}
				if offer <= at+offset && at+offset <= deadline {
					// Under tie: lethal, a lesser blow shuts the route before the spare is taken.
					lethal = inOffer
					if tie == "spare" {
						under = inOffer
					}
				}
				for _, p := range []check.Placing{{Counts: under}, {Counts: lethal, Lethal: true}} {
					p.Moment, p.Offset, p.At = []string{"completion", "offer", "deadline"}[i], offset, at+offset
					want = append(want, p)
				}
			}
		}
		labtest.Equal(t, "same_frame under tie: "+tie, report.Scenarios[0].Results, want)

		var got []string
		for _, s := range report.Scenarios {
			got = append(got, fmt.Sprint(s.Name, " ", s.Orderings/len(want)))
		}
		labtest.Equal(t, "the orders of each scenario", strings.Join(got, ", "), "same_frame 2, delayed_projectile 6, damage_over_time 6, split_vote 6, "+
			"interruption 24, disconnect 24, rollback 6, retry_after_failure 24, checkpoint_reload 24, repeated_input 24")
	}
}

func TestWarnings(t *testing.T) {
	// A start action that shuts the route leaves no scenario to play, which keeps this quick.
	// The pattern repeats, so that a late start is no matter.
	const kern = `document: "name: k\nextends: kern\npacifist: {pattern: {every: 1000}}"; overrides: {start: {action: oath}, actions: {oath: close%s}%s}`
	for _, c := range []struct{ actions, rest, want string }{
		{"", "", ""},
		{"", "pattern: {attacks: []}", "empty_wait"},
		// Kern's wait ends 2.18 s into the pattern.
		{"", "pattern: {attacks: [{name: late, at: 2.18, until: 3}]}", "empty_wait"},
		{"", "pattern: {attacks: [{name: late, at: 2.179, until: 3}]}", ""},
		{"", "condition: {then: [{restraint: {seconds: 3}}, {protect: {actor: cub, seconds: 1}}]}", "empty_wait"},
		{"", "condition: {then: [{restraint: {seconds: 3}}, {restraint: {seconds: 1}}]}, pattern: {every: 3}", ""},
		{"", "condition: {all: [{restraint: {seconds: 3}}, {restraint: {seconds: 1}}]}", ""},
		{"", "condition: {meter: {from: 1, to: 0, drift_per_second: -2}}", "empty_wait"},
		{"", "condition: {count: {action: talk, times: 3}}, pattern: {attacks: []}", ""},
		{", parry: reset", "", "defence_breaks_route"},
		{", shield_block: close", "", "defence_breaks_route"},
		{", troll: reset", "", ""},
		{"", "damage: {thorns: reset}", "passive_breaks_route"},
		{"", "captions: {failed: ''}", "silent_lock"},
		{"", "retry: {keep_lock: true}", "silent_lock"},
		{"", "choice: {window: 0.499}", "short_window"},
		{"", "choice: {window: 0.5}", ""},
		{"", "choice: {window: 0}", ""},
		{"", "choice: {window: 0.1, mode: automatic}", ""},
		{"", "outcomes: {spared: {consequence: ''}}", "unexplained_rewards"},
		{"", "outcomes: {spared: {consequence: '', rewards: [kern_core]}}", ""},
	} {
		request := fmt.Sprintf(kern, c.actions, strings.TrimSuffix(", "+c.rest, ", "))
		labtest.Equal(t, request, warningsOf(besideTheStart(labtest.Ask(t, search, request))), c.want)
	}
}

// besideTheStart leaves out the warning that every boss like Kern gets.
func besideTheStart(report *check.Report) *check.Report {
	report.Warnings = slices.DeleteFunc(report.Warnings, func(w check.Warning) bool { return w.Code == "start_not_repeated" })
	return report
}

func TestALockByACheckOrAFailedRollCanBeSilent(t *testing.T) {
	const toriel = "rules: toriel; overrides: {condition: {holds: {health: {at_most: 0}}}, %s}"
	for rest, want := range map[string]string{
		"lock_when: {flag: x}": "silent_lock",
		"lock_when: {flag: x}, retry: {keep_lock: true}, captions: {failed: No.}":                                  "",
		"endings: [{name: e, by: plead, result: escaped, chance: {full_health: 0, no_health: 0, on_fail: close}}]": "silent_lock",
	} {
		labtest.Equal(t, rest, warningsOf(labtest.Ask(t, search, fmt.Sprintf(toriel, rest))), want)
	}
}

func TestALateStartMustStillMeetAnAttack(t *testing.T) {
	const (
		wait  = "condition: {restraint: {seconds: 2}}, "
		once  = "pattern: {attacks: [{name: jab, at: 1, until: 1.5}]"
		tough = ", damage: {attack: neutral, projectile: neutral, mercy_strike: neutral, dot: neutral, counter: neutral, summon: neutral}"
	)
	for body, want := range map[string]string{
		once + "}" + tough:                                         "",
		once + "}":                                                 "a reset",
		once + "}, choice: {window: 1}" + tough:                    "a reset",
		once + "}, start: {action: bow}" + tough:                   "start.action",
		once + "}, requires: {when: {flag: calm}}" + tough:         "requires",
		once + ", every: 2}, start: {action: bow}":                 "",
		once + ", from: tracking}, start: {action: bow, delay: 9}": "",
		once + "}, start: {delay: 9}" + tough:                      "from 9 s to 11 s",
	} {
		var got string
		for _, warning := range besideTheStart(checked(t, labtest.Boss(wait+body))).Warnings {
			got += warning.Code + ": " + warning.Message
		}
		if want == "" && got != "" || want != "" && !strings.HasPrefix(got, "empty_wait") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestACheckStopsWithItsCaller(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := lab.Options{Progress: func(int, int) { cancel() }}
	for _, where := range []string{"in a scenario", "in the search"} {
		if _, err := check.Rules(ctx, labtest.With(options), labtest.Parse[check.Request](t, "rules: kern")); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", where, err)
		}
	}
}

func TestACheckCanBeHeldToOneStory(t *testing.T) {
	// Each kill costs one more coin, and five shut the route.
	subject := lab.Subject{Document: `name: trial
pacifist:
  boss: {name: Ferryman, health: 9}
  variables: {paid: {}}
  triggers: [{by: pay, add: {paid: 1}}]
  condition: {holds: {value: {of: paid - story("kills"), at_least: 1}}}
  lock_when: {story: {flag: kills, at_least: 5}}
  endings: [{name: swam, by: swim, when: {story: {flag: kills, at_most: 4}}, result: escaped}]
  outcomes: {spared: {}, defeated: {}}`}
	in := func(kills int) (*check.Report, error) {
		return check.Rules(t.Context(), labtest.Server, &check.Request{Subject: subject, Story: []story.Count{{Flag: "kills", Count: kills}}})
	}
	blamesStory := func(message string) bool { return strings.HasPrefix(message, "In the story that was given") }
	report, err := in(3)
	if err != nil || !report.OK || story.TallyOf(report.Start.Story)["kills"] != 3 || played(t, subject, report.Start, report.Witness).Result != pacifist.Spared {
		t.Errorf("three kills give %+v, %v", report, err)
	}
	if report, err := in(5); err != nil || report.OK || !blamesStory(report.Search.Message) || !blamesStory(report.Endings[0].Message) {
		t.Errorf("five kills give %+v, %v", report, err)
	}
	if _, err := in(-1); err == nil || !strings.Contains(err.Error(), "story.0.count") {
		t.Errorf("a count below 0 gives %v", err)
	}
}
