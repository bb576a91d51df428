package lab_test

import (
	"testing"

	"github.com/rulesd/rulesd/internal/lab"
)

func TestDescribeListsEachNameOnceInTheRoutesOrder(t *testing.T) {
	const condition = "{then: [{sequence: {steps: [hum, Sheathe, bow, hum]}}, {protect: {actor: pup, seconds: 1}}, {protect: {actor: pup, seconds: 2}}]}"
	equal(t, "the description", ask(t, server.Describe, "rules: kern; overrides: {condition: "+condition+"}"),
		&lab.Description{Rules: "kern@1", Actions: []string{"sheathe", "hum", "bow"}, ProtectedActors: []string{"pup"},
			Sources: []string{}, Flags: []string{}, Endings: []lab.EndingName{}, Foes: []string{}})
	wantRefusals(t, server.Describe, "", []refusal{{"rules: mineuchi", "/rules", "give a pacifist set"}})
}

func TestDescribeCoversAGroup(t *testing.T) {
	got, err := server.Describe(t.Context(), &lab.DescribeRequest{Subject: group(
		"condition: {all: [{holds: {flag: b_spared}}, {meter: {to: 1, changes: {aura: 1}, by_amount: true}}]}, lock_when: {flag: rude}",
		talk+", endings: [{name: out, by: kill, when: {source: Thorns}, result: spared}, {name: kind, by: Spare}]")})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the description", got, &lab.Description{
		Rules: "trial@1", Actions: []string{"talk"}, ProtectedActors: []string{}, Sources: []string{"aura", "thorns"}, Flags: []string{"rude"}, Foes: []string{"a", "b"},
		Endings: []lab.EndingName{{Name: "out", Foe: "b", By: "kill", Result: "spared"}, {Name: "kind", Foe: "b", By: "spare", Result: "spared"}},
	})
}
