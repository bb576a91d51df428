package simulate_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/test/labtest"
)

// zoo's machines feel no pain, so only their build decides: the slime must be killed, the
// walker's leg can be broken or lost, and the statue cannot be hurt in time.
const zoo = `document: "{name: zoo, mercy: {kinds: {machine: {death_on_downed: 0.5}}, bodies: {` +
	`human: {kind: machine, natural_tools: [{id: fist, type: blunt, power: 8}], parts: [{id: statue, max_hp: 1000000}]}, ` +
	`walker: {kind: machine, parts: [{id: hull, max_hp: 40}, {id: leg, parent: hull, max_hp: 12, mobility: limb}]}, ` +
	`slime: {kind: machine, parts: [{id: blob, max_hp: 20}]}}}}"; seed: s; fights: 300; max_strikes: 100`

func TestARankingPutsTheKilledFirstAndThenTheMaimed(t *testing.T) {
	r := labtest.Ask(t, simulate.Rank, zoo)
	type row struct {
		Body           string
		Killed         fixed.Micro
		NoSafeMobility bool
	}
	var rows []row
	for _, b := range r.Bodies {
		rows = append(rows, row{b.Body, b.Killed.Mean, b.NoSafeMobility})
	}
	labtest.Equal(t, "the bodies", rows, []row{{"slime", fixed.One, true}, {"walker", 0, false}, {"human", 0, true}})
}

func TestARankingIsASimulationOfEachBody(t *testing.T) {
	const common = "rules: rimworld; seed: s; fights: 200; max_strikes: 50; attacker: {melee: 3, weapon: mace}"
	bodies := labtest.Ask(t, simulate.Rank, common).Bodies
	labtest.Equal(t, "bodies", len(bodies), 6)
	for _, b := range bodies {
		s := labtest.Ask(t, simulate.Fights, common+"; target: {body: "+b.Body+"}")
		labtest.Equal(t, b.Body, []experiment.Estimate{b.Downed, b.Dead, b.Maimed, b.Unfinished, b.Strikes}, []experiment.Estimate{s.Downed, s.Dead, s.Maimed, s.Unfinished, s.Strikes})
		labtest.Equal(t, b.Body+", which dies only on falling", b.Killed.Mean, 0)
	}
}

func TestRankingsAreRefusedWithTheirMend(t *testing.T) {
	labtest.WantRefusals(t, simulate.Rank, "", []labtest.Refusal{
		{"fights: 166667", "/fights", "use 166666 or fewer"},
		{"max_strikes: 0", "/max_strikes", "1"},
		{"attacker: {melee: 1, weapon: clup}", "/attacker/weapon", "club"},
		{"rules: kern", "/rules", "is a pacifist set"},
		{`document: "{name: bare, mercy: {bodies: {}}}"`, "/rules", "no bodies"},
	})
}
