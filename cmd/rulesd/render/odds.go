package render

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/referee"
)

type chance struct {
	name, meaning string
	value         fixed.Micro
}

func chancesOf(odds *referee.OddsReply) []chance {
	return []chance{
		{"hit", "before any dodge", odds.HitChance},
		{"land", "after it", odds.LandChance},
		{"preserve", "of a hit that would destroy its part", odds.PreserveChance},
		{"suppression", "of a hit that leaves the target alive", odds.SuppressionChance},
		{"destroy", "of the whole attack", odds.DestroyChance},
		{"kill", "of the whole attack", odds.KillChance},
	}
}

// Odds shows an attack's chances, and where it lands, likeliest first.
func Odds(out *console.Writer, odds *referee.OddsReply) {
	p, tool := page{out}, odds.Tool
	if len(odds.Tools) > 1 {
		tool = "one of " + counted(len(odds.Tools), "tool")
	}
	switch {
	case odds.Tool == "":
		p.Linef("%s: the strike is withheld, since the target has fallen", odds.Rules)
		return
	case odds.MercyApplied:
		p.Linef("%s: a mercy strike with %s", odds.Rules, tool)
	default:
		p.Linef("%s: an ordinary attack (%s) with %s", odds.Rules, odds.MercyOffBecause, tool)
	}
	rows := [][]string{{"chance", "exact", ""}}
	for _, c := range chancesOf(odds) {
		rows = append(rows, []string{c.name, (c.value * 100).String() + "%", c.meaning})
	}
	p.table(rows)

	if len(odds.Tools) > 1 {
		rows = [][]string{{"tool", "chosen"}}
		for _, t := range odds.Tools {
			rows = append(rows, []string{t.Tool, percent(t.Chance)})
		}
		p.table(rows)
	}

	parts := slices.SortedStableFunc(slices.Values(odds.Parts), func(a, b mercy.PartChance) int { return cmp.Compare(b.Chance, a.Chance) })
	rows = [][]string{{"part", "if it lands", ""}}
	for _, part := range parts {
		rows = append(rows, []string{part.Part, percent(part.Chance), bar(float(part.Chance)/float(max(parts[0].Chance, 1)), barWidth)})
	}
	p.table(rows)
	p.warnings(odds.Warnings)
}

// OddsCSV has a row for each chance, then for each part, and then for each tool of a choice, named in the same column.
func OddsCSV(odds *referee.OddsReply) string {
	sheet := newSheet("figure", "part", "chance")
	for _, c := range chancesOf(odds) {
		sheet.add(c.name+"_chance", "", c.value)
	}
	for _, part := range odds.Parts {
		sheet.add("part", part.Part, part.Chance)
	}
	for _, tool := range odds.Tools {
		sheet.add("tool", tool.Tool, tool.Chance)
	}
	return sheet.String()
}
