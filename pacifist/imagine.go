package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// A search for a witness may read the dice. A player may not, and so plans on a core that stands for their hopes.

// Imagined returns the quiet core on which a player plans a fight with this start. No ending is rolled for:
// one works if its chance is above the odds. Picks still go by the seed.
func (c *Core) Imagined(start *Start, odds fixed.Micro) *Core {
	imagined := c.Quiet()
	imagined.isImagined, imagined.odds = true, odds
	for _, f := range imagined.foes { // A search works out its blows from the full health.
		f.rules = new(*f.rules)
		f.rules.Boss.Health = cmp.Or(start.BossHealth, f.rules.Boss.Health)
	}
	return imagined
}

// HasEndingByChance reports whether the odds of [Core.Imagined] matter.
func (c *Core) HasEndingByChance() bool {
	isRolled := func(f *foeRules) bool {
		return slices.ContainsFunc(f.endings, func(end *namedEnding) bool { return end.Chance != nil })
	}
	return isRolled(c.own) || slices.ContainsFunc(c.foes, isRolled)
}

// HasDriftingVariable reports whether the moment of a move can matter within one situation.
func (c *Core) HasDriftingVariable() bool {
	return slices.ContainsFunc(c.foes, func(f *foeRules) bool { return len(f.drifting) > 0 })
}

// atPlainAmount is a formula with 1 for its amount, since a player cannot buy better odds with a larger one.
func atPlainAmount(b *boundFormula) *boundFormula {
	plain := *b
	plain.operands = convert(b.operands, func(o operand) operand { return either(o.kind == ofAmount, operand{kind: ofOne}, o) })
	return &plain
}

// Roster has the players whom the checks of some foes name, and one more. It is empty if they name none.
func Roster(foes []*Profile) []string { return rosters(foes)[0] }
