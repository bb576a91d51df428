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
	imagined := c.Quiet().withFoes(func(f *foeRules) { // A search works out its blows from the full health.
		f.rules = new(*f.rules)
		f.rules.Boss.Health = cmp.Or(start.BossHealth, f.rules.Boss.Health)
	})
	imagined.isImagined, imagined.odds = true, odds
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

// horizon is the value beyond which no check can tell how far a variable has drifted. It is for one that is only a stopwatch:
// no trigger changes it, and no formula does arithmetic on it. A search can then run out of states when its moment has passed.
type horizon struct {
	*variable
	value fixed.Milli
}

func (p *Profile) findHorizons() (horizons []horizon) {
	gauges := p.gauges()
	for _, v := range p.compiled.drifting {
		h, isCheck := horizon{v, -maxValue * v.heading()}, map[*boundFormula]bool{}
		for _, k := range gauges {
			if k.variable != v {
				continue
			}
			isCheck[k.of] = true
			for _, edge := range [...]fixed.Milli{k.lowest - 1, k.highest + 1, k.lowest, k.highest} {
				if edge == v.bounded(edge) && max(edge, -edge) < maxValue && (edge-h.value)*v.heading() > 0 {
					h.value = edge
				}
			}
		}
		readsIt := func(b *boundFormula) bool { return !isCheck[b] && slices.Contains(b.appendVariables(nil), v) }
		if len(p.causes.ofVariable[v]) == 0 && !slices.ContainsFunc(p.formulas, readsIt) {
			horizons = append(horizons, h)
		}
	}
	return horizons
}

// withinHorizons is a copy of the foe whose variables have drifted no further than those.
func (at *Position) withinHorizons() *foe {
	f := at.foe
	f.Variables = slices.Clone(f.Variables)
	for _, h := range at.profile.horizons {
		if held := &f.Variables[h.index].Value; (*held-h.value)*h.heading() > 0 {
			*held = h.value
		}
	}
	return &f
}
