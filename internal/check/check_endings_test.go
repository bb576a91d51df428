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

func lastEnding(r *check.Report) check.EndingCheck { return r.Endings[len(r.Endings)-1] }

func TestEachEndingGetsAWitness(t *testing.T) {
	const route = talk + ", damage: {attack: neutral, pommel: neutral}, actions: {swing: reset, curse: close}, restart_after: 1, endings: "
	for endings, want := range map[string]string{
		"{name: e, by: pacify, when: {all: [{flag: tired}, {phase: 2}]}, result: spared}":              "flag tired, phase 2, action pacify",
		"{name: e, by: kill, when: {status: choice-offered}, result: defeated}":                        "action talk, finish",
		"{name: e, by: kill, when: {source: pommel}, result: spared}":                                  "finish pommel",
		"{name: e, by: kill, when: {not: {source: attack}}, result: spared}":                           "finish aura",
		"{name: e, by: flee, when: {status: reset}, result: escaped}":                                  "action swing, action flee",
		"{name: e, by: flee, when: {status: failed}, result: escaped}":                                 "action curse, action flee",
		"{name: e, by: spare, when: {health: {at_most: 0.3}}}":                                         "damage attack 70, action talk, spare",
		"{name: e, by: net, result: spared, chance: {full_health: 0.000001, no_health: 0}}":            "action net",
		"{name: e, by: net, result: spared, chance: {full_health: 0, no_health: 0.5}}":                 "damage attack 50, action net",
		"{name: d, by: go, when: {not: {flag: x}}, result: spared}, {name: e, by: go, result: spared}": "flag x, action go",
		// A failed route shuts the first, and so uncovers the second.
		"{name: d, by: go, result: spared}, {name: e, by: go, result: escaped}": "action curse, action go",
	} {
		r := checked(t, labtest.Boss(route+"["+endings+"]"))
		labtest.Equal(t, endings, []any{r.OK, told(lastEnding(r).Witness)}, []any{true, want})
	}

	// With nothing else to fail the route, the player falls, and must get up to act.
	r := checked(t, labtest.Boss("endings: [{name: e, by: flee, when: {status: failed}, result: escaped}]"))
	labtest.Equal(t, "an ending after a fall", told(lastEnding(r).Witness), "down, join, action flee")

	// A wound of a tenth leaves a chance of a tenth of a millionth, which an amount of 5 rounds up to a millionth, over a roll of 0.
	r = checked(t, labtest.Boss("endings: [{name: e, by: net, when: {health: {at_least: 0.9, at_most: 0.9}}, result: spared, chance: {full_health: 0, no_health: 0.000001}}]"))
	labtest.Equal(t, "a chance that rounds to 0", told(lastEnding(r).Witness), "damage attack 10, action net 5")

	r = checked(t, labtest.Boss(talk+", requires: {flags: [key]}, endings: [{name: e, by: kill, when: {status: unavailable}, result: defeated}]"))
	labtest.Equal(t, "an ending from before the route opens", []any{r.OK, r.Start.Flags, lastEnding(r).Start.Flags}, []any{true, []string{"key"}, []string(nil)})
}

func TestAnEndingThatCanNeverApplyIsNamedWithItsCause(t *testing.T) {
	const e = "{name: lost, by: go, result: spared"
	for body, cause := range map[string]string{
		"endings: [{name: first, by: go, result: escaped}, " + e + ", when: {flag: x}}]":                                                                                    "shadowed by first",
		"endings: [{name: low, by: go, when: {health: {at_most: 0.5}}, result: spared}, {name: high, by: go, when: {health: {at_least: 0.5}}, result: spared}, " + e + "}]": "shadowed by low, high",
		"endings: [" + e + ", when: {all: [{phase: 1}, {phase: 2}]}}]":                                                                                                      "contradicts",
		"endings: [" + e + ", when: {status: resolving}}]":                                                                                                                  "contradicts",
		"endings: [" + e + ", when: {source: attack}}]":                                                                                                                     "only an ending by kill",
		"endings: [" + e + ", chance: {full_health: 0, no_health: 0}}]":                                                                                                     "chance is 0",
		"endings: [" + e + ", when: {health: {at_least: 1}}, chance: {full_health: 0, no_health: 1}}]":                                                                      "chance is 0",
		"endings: [" + e + ", when: {status: failed}}]":                                                                                                                     "route has failed",
		"lock_when: {flag: x}, endings: [" + e + ", when: {flag: x}}]":                                                                                                      "route has failed",
		"lock_when: {health: {at_least: 1}}, endings: [" + e + "}]":                                                                                                         "must have failed",
		"endings: [{name: lost, by: spare}]":                                                                                                                                "never an offer",
		talk + ", endings: [{name: lost, by: spare, when: {status: tracking}}]":                                                                                             "choice-offered",
		talk + ", endings: [" + e + ", when: {status: reset}}]":                                                                                                             "never rests",
		"condition: {holds: {flag: x}}, endings: [{name: lost, by: spare, when: {not: {flag: x}}}]":                                                                         "no offer",
	} {
		r := checked(t, labtest.Boss(body))
		end := lastEnding(r)
		if r.OK || end.OK || end.Verdict != check.EndingNever || !strings.Contains(end.Message, cause) || !strings.Contains(r.Search.Message, "ending lost can never apply") {
			t.Errorf("%s: got %s, %q", body, end.Verdict, r.Search.Message)
		}
	}
}

func TestAnEndingBeyondTheBoundIsNotCalledImpossible(t *testing.T) {
	r := checked(t, labtest.Boss("condition: {count: {action: talk, times: 20000}}, endings: [{name: e, by: spare}, {name: f, by: flee, result: escaped}]"))
	labtest.Equal(t, "the verdicts", []any{r.OK, r.Endings[0].Verdict, r.Endings[1].Verdict}, []any{false, check.EndingGaveUp, check.EndingFound})
}

func TestASetWithNoRouteShowsASparingEnding(t *testing.T) {
	subject := labtest.Boss("endings: [{name: fled, by: flee, result: escaped}, {name: caught, by: net, result: spared, chance: {full_health: 0.01, no_health: 0.1}}]")
	r := checked(t, subject)
	state := played(t, subject, r.Start, r.Witness)
	labtest.Equal(t, "the report", []any{r.OK, r.Search.Verdict, len(raced(t, subject).Scenarios), state.Status, state.Ending}, []any{true, check.Found, 10, pacifist.StatusSpared, "caught"})
}

func TestEveryRollOfAGroupSucceeds(t *testing.T) {
	subject := labtest.Group(slices.Repeat([]string{"endings: [{name: caught, by: net, result: spared, chance: {full_health: 0.001, no_health: 0.001}}]"}, 5)...)
	r := checked(t, subject)
	state := played(t, subject, r.Start, r.Witness)
	labtest.Equal(t, "the witness", []any{r.OK, state.Result, state.Rolls}, []any{true, pacifist.Spared, 5})
}

func TestAFoesEndingMayNeedAnotherKilled(t *testing.T) {
	const grieves = talk + ", endings: [{name: grief, by: console, when: {flag: %s}, result: escaped}]"
	r := checked(t, labtest.Group(fmt.Sprintf(grieves, "c_killed"), talk, talk))
	labtest.Equal(t, "after a kill", []any{r.OK, lastEnding(r).Foe, told(lastEnding(r).Witness)}, []any{true, "a", "finish c, action console a, finish b"})

	r = checked(t, labtest.Group(talk+", endings: [{name: torn, by: go, when: {all: [{flag: b_killed}, {flag: b_spared}]}, result: escaped}]", talk))
	if end := lastEnding(r); r.OK || end.Verdict != check.EndingNever || !strings.HasPrefix(end.Message, "a: The ending torn") || !strings.Contains(end.Message, "b_killed") {
		t.Errorf("an ending that needs two results of one foe: got %+v", end)
	}
}

func TestTheTieDecidesARaceInOneInstant(t *testing.T) {
	const endings = ", endings: [{name: fled, by: flee, result: escaped}, {name: kind, by: spare}], " + talk
	lost := check.Race{Counts: check.Counts{Defeated: 2}}
	for _, tie := range []string{"spare", "lethal"} {
		body := "choice: {tie: " + tie + "}" + endings
		for _, subject := range []lab.Subject{labtest.Boss(body), labtest.Group(body, talk)} {
			for i, won := range []check.Race{{Applied: 2, Counts: check.Counts{Escaped: 2}}, {Applied: 2, Counts: check.Counts{Spared: 2}}} {
				want := []check.Race{lost, won, won}
				if tie == "lethal" {
					want[1] = lost
				}
				// The events are half a second apart, and the spare follows the talk.
				for j := range want {
					want[j].Offset = fixed.Milli(j - 1)
					want[j].At = fixed.Milli(500*(i+1)) + want[j].Offset
				}
				end := checked(t, subject).Endings[i]
				labtest.Equal(t, subject.Document, []any{end.OK, end.Races}, []any{true, want})
			}
		}
	}
}

func TestAHundredEndingsAmongSixteenFoesAreAllFound(t *testing.T) {
	var endings []string
	for i := range 7 {
		endings = append(endings, fmt.Sprintf("{name: e%d, by: go, when: {all: [{flag: f%[1]d}, {alone: true}]}, result: escaped}", i))
	}
	r, err := search(t.Context(), labtest.Server, &check.Request{Subject: labtest.Group(slices.Repeat([]string{talk + ", endings: [" + strings.Join(endings, ", ") + "]"}, 16)...)})
	if err != nil || !r.OK || len(r.Endings) != 112 {
		t.Errorf("got %+v, %v", r.Search, err)
	}
}
