package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
)

const (
	talk = "condition: {count: {action: talk, times: 1}}"
	// touchy leaves no source of damage neutral.
	touchy = "damage: {auto_attack: reset, companion: reset, reflect: reset, thorns: reset, aura: reset, hazard: reset}"
)

func TestTheSearchMakesTheMovesThatChecksAskFor(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"condition: {holds: {health: {at_most: 0.25}}}, damage: {attack: neutral}", "damage attack 75, spare"},
		{"condition: {holds: {not: {health: {at_least: 0.333334}}}}", "damage attack 66.667, spare"},
		{"condition: {holds: {not: {health: {at_least: 0.5}}}}", "damage attack 50.001, spare"},
		{"condition: {holds: {health: {at_most: 0.25}}}, start: {action: bow}, restart_after: 1, " + touchy, "damage attack 75, action bow, spare"},
		{"condition: {all: [{holds: {health: {at_most: 0.25}}}, {restraint: {seconds: 1}}]}, restart_after: 1, " + touchy, "damage attack 75, spare"},
		{"condition: {then: [{holds: {health: {at_most: 0.1}}}, {holds: {health: {at_least: 0.6}}}]}, damage: {attack: neutral}", "damage attack 90, heal 90, spare"},
		{"condition: {then: [{holds: {flag: lit}}, {count: {action: talk, times: 1, when: {not: {flag: lit}}}}]}", "flag lit, unflag lit, action talk, spare"},
		{talk + ", requires: {when: {any: [{phase: 3}, {all: [{flag: a}, {flag: b}]}]}}", "phase 3, action talk, spare"},
		{"condition: {holds: {flag: a}}, lock_when: {all: [{flag: a}, {not: {flag: b}}]}", "flag b, flag a, spare"},
		{talk + ", lock_when: {any: [{not: {flag: truce}}, {phase: 1}]}", "action talk, spare"},
		{talk + ", endings: [{name: bored, by: talk, when: {not: {flag: awake}}, result: escaped}]", "flag awake, action talk, spare"},
		{"condition: {meter: {to: 5000, changes: {pet: 0.25}, by_amount: true}}", "action pet 20000, spare"},
		{"condition: {meter: {from: 60, to: 0, changes: {attack: -2}, drift_per_second: 5, by_amount: true}}, damage: {attack: neutral}", "damage attack 30, spare"},
		// Half a second of drift gives 5, and a thousandth is added in case that was rounded.
		{"condition: {meter: {to: 100, changes: {pet: 1}, drift_per_second: 10, by_amount: true}}", "action pet 95.001, spare"},
		{"condition: {meter: {to: 300, changes: {net: 1}, by_amount: true}}, damage: {net: neutral}, nonlethal: [net]", "damage net 300, spare"},
	} {
		subject := labtest.Boss(c.body)
		r := checked(t, subject)
		labtest.Equal(t, c.body, []any{r.OK, told(r.Witness), played(t, subject, r.Start, r.Witness).Status}, []any{true, c.want, pacifist.StatusSpared})
	}
}

func TestFoesWhoseOffersMustMeetAreNotCalledImpossible(t *testing.T) {
	const paired = ", lock_when: {alone: true}, choice: {window: 1}"
	subject := labtest.Group("condition: {restraint: {seconds: 2}}"+paired, "condition: {count: {action: talk, times: 2}}"+paired)
	way := []pacifist.Event{
		{At: 1500, Type: pacifist.EventAction, Name: "talk", Target: "b"}, {At: 2000, Type: pacifist.EventAction, Name: "talk", Target: "b"}, {At: 2500, Type: pacifist.EventSpare},
	}
	labtest.Equal(t, "result", played(t, subject, pacifist.Start{}, way).Result, pacifist.Spared)
	labtest.Equal(t, "verdict", checked(t, subject).Search.Verdict, check.GaveUp)
}

func TestARouteThatItsChecksRuleOutIsNotOK(t *testing.T) {
	const deep = "{meter: {to: 100, changes: {attack: 1}, by_amount: true}}"
	const half = "{meter: {to: 50, changes: {attack: 1}, by_amount: true}}"
	for body, words := range map[string]string{
		"condition: {holds: {health: {at_most: 0.25}}}, lock_when: {health: {at_most: 0.5}}":             "lock_when",
		talk + ", lock_when: {health: {at_least: 1}}":                                                    "lock_when",
		"condition: {all: [{holds: {flag: a}}, {holds: {not: {flag: a}}}]}":                              "contradict",
		"condition: {holds: {health: {at_most: 0}}}":                                                     "contradict",
		"condition: " + deep + ", damage: {attack: neutral}":                                             "attack may kill",
		"condition: {all: [" + deep + ", {holds: {health: {at_most: 0.5}}}]}, damage: {attack: neutral}": "attack may kill",
		"condition: {then: [" + half + ", " + half + "]}, damage: {attack: neutral}":                     "attack may kill",
		"condition: " + deep: "attack, which also breaks",
		talk + ", endings: [{name: bored, by: talk, result: escaped}]": "ending bored ends the fight",
	} {
		if r := checked(t, labtest.Boss(body)); r.OK || len(r.Witness) > 0 || r.Search.Verdict != check.Exhausted || !strings.Contains(r.Search.Message, words) {
			t.Errorf("%s: got %+v", body, r.Search)
		}
	}
}

func TestAFoeThatNeedsCompanyIsOnlyWarnedOf(t *testing.T) {
	for body, want := range map[string][]any{
		"condition: {holds: {alone: true}}":                                                {true, ""},
		"condition: {holds: {alone: false}}":                                               {true, "needs_group"},
		talk + ", lock_when: {alone: true}":                                                {true, "needs_group"},
		talk + ", endings: [{name: hid, by: shoo, when: {alone: false}, result: escaped}]": {true, "needs_group"},
		"condition: {all: [{holds: {alone: false}}, {holds: {health: {at_most: 0}}}]}":     {false, ""},
	} {
		r := checked(t, labtest.Boss(body))
		labtest.Equal(t, body, []any{r.OK, warningsOf(r)}, want)
	}
}

func TestAWayThatAPlayerCouldHardlyTakeIsWarnedOf(t *testing.T) {
	const low, knockOut = "condition: {holds: {health: {at_most: 0.25}}}", "endings: [{name: out, by: kill, when: {source: dot}, result: spared}]"
	for body, want := range map[string]string{
		low:                               "",
		low + ", damage: {attack: close}": "",
		low + ", damage: {attack: close, projectile: close, mercy_strike: close, dot: close, counter: close, summon: close}": "passive_damage_only",
		knockOut:                        "",
		knockOut + ", nonlethal: [dot]": "nonlethal_ending",
	} {
		r := checked(t, labtest.Boss(body))
		labtest.Equal(t, body, []any{r.OK, warningsOf(r)}, []any{true, want})
	}
}

func TestOneBlowMayFillAMeterAndOpenAnEnding(t *testing.T) {
	r := checked(t, labtest.Boss("condition: {meter: {to: 50, changes: {attack: 1}, by_amount: true}}, damage: {attack: neutral}, choice: {mode: automatic}, "+
		"endings: [{name: battered, by: spare, when: {health: {at_most: 0.2}}}]"))
	labtest.Equal(t, "the witness", told(r.Endings[0].Witness), "damage attack 80")
}

func TestARouteIsNotCalledImpossibleForAFoeThatCouldBeHeldBack(t *testing.T) {
	r := checked(t, labtest.Group("condition: {restraint: {seconds: 5}}, choice: {mode: automatic}", "condition: {restraint: {seconds: 8}}, lock_when: {alone: true}"))
	labtest.Equal(t, "the verdict", r.Search.Verdict, check.GaveUp)
}

func TestFoesAreTakenInAnOrderThatWorks(t *testing.T) {
	const (
		afterB = "condition: {holds: {flag: b_spared}}"
		timed  = "condition: {restraint: {seconds: %d}}, choice: {window: 0.6, on_expiry: close}, pattern: {every: 1, attacks: [{name: jab}]}"
	)
	for _, c := range []struct {
		foes     []string
		want     string
		result   pacifist.Result
		warnings string
	}{
		{[]string{afterB, talk}, "action talk b, spare b, spare a", pacifist.Spared, ""},
		{[]string{talk + ", requires: {flags: [b_spared, key]}", talk}, "action talk b, spare b, flag key a, action talk a, spare a", pacifist.Spared, ""},
		{[]string{talk, talk + ", lock_when: {flag: a_spared}"}, "action talk b, spare b, action talk a, spare a", pacifist.Spared, ""},
		{[]string{"condition: {holds: {alone: true}}", talk}, "action talk b, spare b, spare a", pacifist.Spared, ""},
		{[]string{talk, "condition: {holds: {alone: false}}"}, "spare b, action talk a, spare a", pacifist.Spared, ""},
		{[]string{fmt.Sprintf(timed, 5), fmt.Sprintf(timed, 2)}, "spare b, spare a", pacifist.Spared, ""},
		// Part of a's route must come before b's result, and part after.
		{[]string{"condition: {then: [{count: {action: plead, times: 1, when: {alone: false}}}, {holds: {alone: true}}]}", talk}, "action plead a, action talk b, spare b, spare a", pacifist.Spared, ""},
		// Only one of b's two ways to be spared gives the flag.
		{[]string{"condition: {holds: {flag: fed}}", talk + ", endings: [{name: full, by: feed, result: spared, story_flags: [fed]}]"}, "action feed b, spare a", pacifist.Spared, ""},
		// Each would be lost if the other went first.
		{slices.Repeat([]string{talk + ", lock_when: {alone: true}"}, 2), "action talk a, action talk b, spare", pacifist.Spared, ""},
		{slices.Repeat([]string{"endings: [{name: slept, by: sing, when: {alone: false}, result: spared}]"}, 2), "action sing", pacifist.Spared, ""},
		{[]string{"condition: {holds: {flag: b_spard}}", talk}, "flag b_spard a, spare a, action talk b, spare b", pacifist.Spared, "misspelt_flag:a"},
		{[]string{talk, "endings: [{name: fled, by: shoo, result: escaped}]"}, "action talk a, spare a, finish b", pacifist.Mixed, "not_all_spared:b"},
		{[]string{talk, talk + ", choice: {window: 0.1}"}, "action talk a, spare a, action talk b, spare b", pacifist.Spared, "short_window:b"},
	} {
		subject := labtest.Group(c.foes...)
		r := checked(t, subject)
		labtest.Equal(t, subject.Document, []any{r.OK, told(r.Witness), played(t, subject, r.Start, r.Witness).Result, warningsOf(r)}, []any{true, c.want, c.result, c.warnings})
	}
}

func TestAGroupThatNeedsAKillIsNotOK(t *testing.T) {
	const shy = "condition: {holds: {alone: true}}"
	for _, subject := range []lab.Subject{labtest.Group(shy, shy), labtest.Group("condition: {holds: {flag: b_killed}}", talk)} {
		r := checked(t, subject)
		labtest.Equal(t, subject.Document, []any{r.OK, r.Search.Verdict, len(r.Witness)}, []any{false, check.Exhausted, 0})
	}
}

func TestFoesWhoWaitForEachOtherAreNamed(t *testing.T) {
	// However many stand by, they are no reason to give up.
	foes := append(slices.Repeat([]string{talk}, 14), "condition: {holds: {flag: p_spared}}", talk+", requires: {flags: [o_spared]}")
	r := checked(t, labtest.Group(foes...))
	labtest.Equal(t, "the verdict", []any{r.OK, r.Search.Verdict, len(r.Witness)}, []any{false, check.Exhausted, 0})
	for _, words := range []string{"o: No order", "the flag p_spared", "p: No order", "the flag o_spared"} {
		if !strings.Contains(r.Search.Message, words) {
			t.Errorf("%q lacks %q", r.Search.Message, words)
		}
	}
}

func TestALongChainIsFollowedAndARingRefuted(t *testing.T) {
	var foes []string
	for i := range 12 {
		foes = append(foes, fmt.Sprintf("condition: {holds: {flag: %c_spared}}", 'a'+(i+1)%12))
	}
	labtest.Equal(t, "a ring", checked(t, labtest.Group(foes...)).Search.Verdict, check.Exhausted)
	foes[11] = talk
	r := checked(t, labtest.Group(foes...))
	labtest.Equal(t, "a chain", []any{r.OK, played(t, labtest.Group(foes...), r.Start, r.Witness).Result}, []any{true, pacifist.Spared})
}

func TestScenariosDealWhatTheFoeHasLeft(t *testing.T) {
	var (
		spared, defeated = check.Counts{Spared: 2}, check.Counts{Defeated: 2}
		lethalFirst      = "damage: {attack: neutral}, choice: {delay: 1, tie: lethal}, "
	)
	// Each has the figures for a blow just under, and at, the lethal amount, in the instant of the offer.
	for subject, want := range map[*lab.Subject][]check.Counts{
		new(labtest.Boss(lethalFirst + "condition: {holds: {health: {at_most: 0.25}}}")):              {spared, defeated},
		new(labtest.Boss(lethalFirst + talk + ", nonlethal: [attack, aura]")):                         {spared, defeated},
		new(labtest.Boss(lethalFirst + talk + ", endings: [{name: out, by: kill, result: spared}]")):  {spared, spared},
		new(labtest.Boss(lethalFirst + talk + ", endings: [{name: off, by: kill, result: escaped}]")): {spared, {Escaped: 2}},
		new(labtest.Boss(lethalFirst + talk + ", lock_when: {health: {at_most: 0.00001}}")):           {{Undecided: 2}, defeated},
		new(labtest.Group(talk, lethalFirst+talk)):                                                    {spared, {Mixed: 2}},
	} {
		var got []check.Counts
		for _, p := range raced(t, *subject).Scenarios[0].Results {
			if p.Moment == "offer" && p.Offset == 0 {
				got = append(got, p.Counts)
			}
		}
		labtest.Equal(t, subject.Document, got, want)
	}
}

func TestAWitnessSparesHalfwayThroughAShortOffer(t *testing.T) {
	witness := checked(t, labtest.Boss(talk+", choice: {window: 0.2}")).Witness
	labtest.Equal(t, "the times of the talk and the spare", []fixed.Milli{witness[0].At, witness[1].At}, []fixed.Milli{500, 600})
}

func TestTheRacesAtADeadlineFollowTheAssists(t *testing.T) {
	request := &check.Request{Subject: labtest.Boss(talk + ", choice: {window: 2}"), Assists: pacifist.Assists{ChoiceScale: 3 * fixed.One}}
	r, err := check.Rules(t.Context(), labtest.Server, request)
	if err != nil {
		t.Fatal(err)
	}
	results := r.Scenarios[0].Results
	last := results[len(results)-1]
	labtest.Equal(t, "the last moment", []any{last.Moment, last.At - last.Offset}, []any{"deadline", r.Witness[0].At + 6*fixed.Unit})
}
