package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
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
		new(labtest.Boss(talk + ", requires: {when: " + withX + "}")):                                                      "[{x 1}]",
		new(labtest.Boss(talk + ", lock_when: " + withX)):                                                                  "[{x 0}]",
		new(labtest.Boss(talk + ", lock_when: {story: {flag: x, at_most: 2}}")):                                            "[{x 3}]",
		new(labtest.Boss("condition: {count: {action: talk, times: 1, when: {not: " + withoutX + "}}}")):                   "[{X 1}]",
		new(labtest.Boss("condition: {holds: {any: [" + withX + ", {story: {flag: y}}]}}, lock_when: {story: {flag: y}}")): "[{x 1}]",
		// The checks alone allow an empty story here, and only play shows that it fails.
		new(labtest.Boss(talk + ", endings: [{name: bored, by: talk, when: {not: " + withX + "}, result: escaped}]")):   "[{x 1}]",
		new(labtest.Group(talk+", requires: {when: "+withX+"}", "condition: {holds: {story: {flag: y, at_least: 2}}}")): "[{x 1} {y 2}]",
	} {
		r := checked(t, *subject)
		labtest.Equal(t, subject.Document, []any{r.OK, fmt.Sprint(r.Start.Story), played(t, *subject, r.Start, r.Witness).Result}, []any{true, want, pacifist.Spared})
	}
}

func TestEachEndingGetsAStoryOfItsOwn(t *testing.T) {
	r := checked(t, labtest.Boss("endings: [{name: stranger, by: go, when: {not: "+withX+"}, result: escaped}, "+
		"{name: friend, by: go, when: {story: {flag: x, at_most: 4}}, result: spared}, {name: kin, by: go, result: spared}, "+
		"{name: legend, by: bow, when: {all: "+manyFlags(30, "%s")+"}, result: spared}]"))
	labtest.Equal(t, "the stories", fmt.Sprint(r.OK, r.Endings[0].Start.Story, r.Endings[1].Start.Story, r.Endings[2].Start.Story, len(r.Endings[3].Start.Story)),
		"true [{x 0}] [{x 1}] [{x 5}] 30")
}

func TestStoryChecksThatContradictEachOtherAreNamed(t *testing.T) {
	const stuck = "{count: {action: swing, times: 1}}, actions: {swing: reset}"
	for subject, words := range map[*lab.Subject]string{
		new(labtest.Boss("condition: {then: [{holds: " + withX + "}, {holds: " + withoutX + "}]}")):                                     "No story opens the route",
		new(labtest.Boss(talk + ", requires: {when: " + withX + "}, lock_when: " + withX)):                                              "No story opens the route",
		new(labtest.Boss("condition: {holds: " + withX + "}, endings: [{name: e, by: spare, when: " + withoutX + "}]")):                 "its when and of the route contradict",
		new(labtest.Boss("endings: [{name: e, by: go, when: {all: [" + withX + ", " + withoutX + "]}, result: spared}]")):               "its when contradicts itself",
		new(labtest.Group(talk+", lock_when: "+withX, talk+", lock_when: "+withoutX)):                                                   "No story lets every foe be spared",
		new(labtest.Boss("condition: " + stuck + ", requires: {when: {any: " + manyFlags(30, "%s") + "}}")):                             "swing, which also breaks it",
		new(labtest.Boss("condition: {all: [{any: " + manyFlags(7, "{holds: %s}") + "}, " + strings.Replace(stuck, "}},", "}}]},", 1))): "gave up",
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
		labtest.Equal(t, when, warningsOf(checked(t, labtest.Boss(fmt.Sprintf(calm, when)))), want)
	}
}

func TestAuditAndDescribeDoNotTakeTheStoryForFlags(t *testing.T) {
	for lock, want := range map[string]bool{withX: false, withoutX: false, "{any: [" + withX + ", {flag: x}]}": true} {
		labtest.Equal(t, lock, audited(t, labtest.Boss(talk+", lock_when: "+lock), "flags: [x]").LockedOnEntry, want)
	}
	got, err := check.Describe(t.Context(), labtest.Server, &check.DescribeRequest{Subject: labtest.Boss("condition: {holds: {all: [" + withX + ", {flag: y}]}}")})
	if err != nil {
		t.Fatal(err)
	}
	labtest.Equal(t, "the flags", got.Flags, []string{"y"})
}
