package lab_test

import (
	"testing"

	"github.com/rulesd/rulesd/internal/app/lab"
)

func TestDescribeListsEachNameOnceInTheRoutesOrder(t *testing.T) {
	const condition = "{then: [{sequence: {steps: [hum, Sheathe, bow, hum]}}, {protect: {actor: pup, seconds: 1}}, {protect: {actor: pup, seconds: 2}}]}"
	equal(t, "the description", ask(t, server.Describe, "rules: kern; overrides: {condition: "+condition+"}"),
		&lab.Description{Rules: "kern@1", Actions: []string{"sheathe", "hum", "bow"}, ProtectedActors: []string{"pup"}})
	wantRefusals(t, server.Describe, "", []refusal{{"rules: mineuchi", "/rules", "give a pacifist set"}})
}
