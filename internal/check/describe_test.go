package check_test

import (
	"testing"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestDescribeListsEachNameOnceInTheRoutesOrder(t *testing.T) {
	const condition = "{then: [{sequence: {steps: [hum, Sheathe, bow, hum]}}, {protect: {actor: pup, seconds: 1}}, {protect: {actor: pup, seconds: 2}}]}"
	labtest.Equal(t, "the description", labtest.Ask(t, check.Describe, "rules: kern; overrides: {condition: "+condition+"}"),
		&check.Description{Rules: "kern@1", Actions: []string{"sheathe", "hum", "bow"}, ProtectedActors: []string{"pup"},
			Sources: []string{}, Flags: []string{}, Endings: []check.EndingName{}, Foes: []string{},
			Clock: "seconds", Variables: []string{}, Actors: []string{}, Says: []string{}})
	labtest.WantRefusals(t, check.Describe, "", []labtest.Refusal{{"rules: mineuchi", "/rules", "give a pacifist set"}})
}

func TestDescribeCoversAGroup(t *testing.T) {
	got, err := check.Describe(t.Context(), labtest.Server, &check.DescribeRequest{Subject: labtest.Group(
		"condition: {all: [{holds: {flag: b_spared}}, {meter: {to: 1, changes: {aura: 1}, by_amount: true}}]}, lock_when: {flag: rude}",
		talk+", endings: [{name: out, by: kill, when: {source: Thorns}, result: spared}, {name: kind, by: Spare}]")})
	if err != nil {
		t.Fatal(err)
	}
	labtest.Equal(t, "the description", got, &check.Description{
		Rules: "trial@1", Actions: []string{"talk"}, ProtectedActors: []string{}, Sources: []string{"aura", "thorns"}, Flags: []string{"rude"}, Foes: []string{"a", "b"},
		Clock: "seconds", Variables: []string{}, Actors: []string{}, Says: []string{},
		Endings: []check.EndingName{{Name: "out", Foe: "b", By: "kill", Result: "spared"}, {Name: "kind", Foe: "b", By: "spare", Result: "spared"}},
	})
}
