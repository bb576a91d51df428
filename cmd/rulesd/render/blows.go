package render

import (
	"fmt"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
)

// Blows shows the one fight that a simulation replayed.
func Blows(out *console.Writer, s *simulate.Simulation) {
	page{out}.solutionFirst(simulationResults(s), s.Solved)
	isBrawl, unit := s.Lost != nil, "strike"
	rows := [][]string{{"seed", "outcome", "tool", "part", "damage", "pain", "suppression", "moving", "target"}}
	if isBrawl {
		rows[0][len(rows[0])-1], unit = "the struck", "blow"
		rows[0] = append([]string{"seconds", "blow"}, rows[0]...)
	}
	for _, b := range s.Blows {
		var row []string
		if isBrawl {
			row = []string{b.Seconds.String(), fighterName(b.Striker) + " at " + fighterName(b.Struck)}
		}
		rows = append(rows, append(row,
			b.Seed, string(b.Outcome), b.Tool, b.Part, damageOf(&b), percent(b.Pain), percent(b.Suppression), percent(b.Moving), ending(b.Status, b.Cause),
		))
	}
	out.Linef("%s:", counted(len(s.Blows), unit))
	page{out}.table(rows)
}

func fighterName(place int) string {
	if place == 0 {
		return "defender"
	}
	return fmt.Sprint("attacker ", place)
}

func damageOf(b *mercy.FightBlow) string {
	switch {
	case b.Destroyed:
		return b.Damage.String() + " (destroyed)"
	case b.Preserved:
		return b.Damage.String() + " (preserved)"
	case b.Outcome == mercy.Hit:
		return b.Damage.String()
	}
	return ""
}
