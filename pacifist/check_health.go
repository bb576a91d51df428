package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// HealthBounds are shares of the starting health, and inclusive. At least one is set.
type HealthBounds struct {
	AtLeast *fixed.Micro `json:"at_least,omitzero"`
	AtMost  *fixed.Micro `json:"at_most,omitzero"`
}

type healthCheck struct{ low, high fixed.Micro }

func compileHealth(r *validate.Report, b *HealthBounds) question {
	low, high := *cmp.Or(b.AtLeast, new(fixed.Micro)), *cmp.Or(b.AtMost, new(fixed.One))
	r.Fraction("/at_least", low)
	r.Fraction("/at_most", high)
	switch {
	case b.AtLeast == nil && b.AtMost == nil:
		r.Addf("", "has no bound; give at_most or at_least, as a share of the starting health")
	case b.AtLeast != nil && b.AtMost != nil && low > high:
		r.Addf("/at_least", "is above at_most, so the check never holds; swap them")
	}
	return healthCheck{low, high}
}

func (k healthCheck) holds(f *foe, _ *input) bool {
	return f.compareHealth(k.low) >= 0 && f.compareHealth(k.high) <= 0
}

// compareHealth is exact, since the largest health of a group, in millionths, still fits in 64 bits with no sign.
func (f *foe) compareHealth(share fixed.Micro) int {
	return cmp.Compare(uint64(f.BossHealth)*uint64(fixed.One), uint64(f.StartHealth)*uint64(share))
}

func (k healthCheck) hint(f *foe, h *hint, wanted bool) {
	say := func(p *phrase, share fixed.Micro) { h.say(p, f.wording.boss, verbatim((share * 100).String())) }
	switch {
	case wanted && f.compareHealth(k.high) > 0:
		say(sayHealthAtMost, k.high)
	case wanted:
		say(sayHealthAtLeast, k.low)
	case k.low > 0:
		say(sayHealthBelow, k.low)
	default:
		say(sayHealthAbove, k.high)
	}
}

func (k healthCheck) String() string {
	return "health " + between(k.low*100, k.high*100, 100*fixed.One, "%")
}

func (k healthCheck) claim(p *Profile) *claim {
	full := p.Rules.Boss.Health
	least, most := fixed.MulDivUp(full, k.low, fixed.One), fixed.MulDivTrunc(full, k.high, fixed.One)
	return p.hurtWithin(full-most, full-least)
}

// hurtFact is the health that a foe has lost, in thousandths.
type hurtFact struct{}

func (f *foe) hurt() fixed.Milli { return f.StartHealth - f.BossHealth }

func (p *Profile) hurtWithin(low, high fixed.Milli) *claim {
	return &claim{leaf: &bound{fact: hurtFact{}, low: int64(low), high: int64(high), most: int64(p.Rules.Boss.Health - 1)}}
}

func (hurtFact) value(f *foe) (int64, bool) { return int64(f.hurt()), true }

// moves heal only to get back within a bound that a check sets, and not to make room for more blows.
func (hurtFact) moves(m *mover, _ *bound, levels []int64) (moves []Move) {
	for _, level := range levels {
		for _, source := range m.sources {
			moves = append(moves, func(at *Position) (Event, bool) {
				amount := fixed.Milli(level) - at.hurt()
				return m.Damage(source.name, amount), amount > 0
			})
		}
		moves = append(moves, func(at *Position) (Event, bool) {
			hurt := int64(at.hurt())
			helps := func(b *bound) bool { return is[hurtFact](b.fact) && b.admits(level) && !b.admits(hurt) }
			return Event{Type: EventHeal, Amount: new(fixed.Milli(hurt - level)), Target: m.target}, hurt > level && m.wanted.has(helps)
		})
	}
	return moves
}
