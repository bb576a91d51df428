package pacifist

import (
	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/validate"
)

// Chance is a Formula, or else runs in a line between two figures, by the share of health left.
type Chance struct {
	FullHealth *fixed.Micro `json:"full_health,omitzero"`
	NoHealth   *fixed.Micro `json:"no_health,omitzero"`
	// OnFail is [Neutral] when empty.
	OnFail  Effect       `json:"on_fail,omitzero"`
	Formula formula.Text `json:"formula,omitzero"`
}

// These are the labels of the dice.
const (
	endingLabel = "ending"
	pickLabel   = "pick"
)

func (c *foeRules) compileChance(r *validate.Report, end *namedEnding) {
	chance := end.Chance
	c.hasChance = true
	end.failed = Signal{Type: SignalEndingFailed, Name: end.Name, Key: "ending_failed." + end.Name, Caption: "It did not work."}
	if end.By == spareAction || end.By == byKill {
		r.Addf("", "is not for an ending by %s; leave it out, or give an action under by", end.By)
	}
	validate.OptionalOneOf(r, "/on_fail", chance.OnFail)
	switch {
	case chance.Formula == "":
		requireFraction(r, "/full_health", chance.FullHealth)
		requireFraction(r, "/no_health", chance.NoHealth)
	case chance.FullHealth != nil || chance.NoHealth != nil:
		r.Addf("/formula", "cannot stand beside full_health or no_health; keep one way to give the chance")
	default:
		r.In("/formula", func() { end.chance = c.compileFormula(r, chance.Formula, inEnding) })
	}
}

func requireFraction(r *validate.Report, pointer string, value *fixed.Micro) {
	if value == nil {
		r.Addf(pointer, "is required; give a number from 0 to 1, or a formula in place of full_health and no_health")
		return
	}
	r.Fraction(pointer, *value)
}

// chanceOf is for the event in hand.
func (f *foe) chanceOf(end *namedEnding) fixed.Micro {
	switch {
	case end.Chance == nil:
		return fixed.One
	case end.chance != nil:
		return min(max(f.evaluate(end.chance), 0), fixed.One)
	}
	// Only an action scales the line. The amount in hand for a trigger may be that of a blow.
	left, full, amount := f.BossHealth, f.StartHealth, either(end.action != nil, f.inHand.amount, fixed.Unit)
	if full > validate.MaxAmount { // A group's sum would overflow below.
		left, full = left/MaxFoes, full/MaxFoes
	}
	// Times the full health, the chance needs rounding only once.
	scaled := *end.Chance.FullHealth*fixed.Micro(left) + *end.Chance.NoHealth*fixed.Micro(full-left)
	return min(fixed.MulDiv(scaled, amount, full*fixed.Unit), fixed.One)
}

// lacksAmount reports whether an amount of 0 leaves an ending no chance.
func (f *foe) lacksAmount(end *namedEnding) bool {
	return end.Chance != nil && f.inHand.amount == 0 && (end.chance == nil || end.chance.reads(ofAmount) && f.chanceOf(end) == 0)
}

// winsRoll throws the dice for an ending, if it has a chance.
func (f *foe) winsRoll(end *namedEnding) bool {
	switch {
	case end.Chance == nil:
		return true
	case f.fight.core.isImagined:
		return f.chanceOf(end) > f.fight.core.odds
	}
	return f.fight.roll(endingLabel) < f.chanceOf(end)
}

// roll throws the dice that the foes share.
func (g *fight) roll(label string) fixed.Micro {
	g.spend(rolling, 8+len(g.Seed))
	rolled := g.nextRoll(label)
	g.Rolls = min(g.Rolls+1, maxRolls)
	return rolled
}

func (g *fight) nextRoll(label string) fixed.Micro {
	return fixed.Micro(dice.New(g.Seed).Fork(min(g.Rolls+1, maxRolls)).Roll(label))
}
