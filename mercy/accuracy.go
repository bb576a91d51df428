package mercy

import "github.com/rulesd/rulesd/base/fixed"

// lands rolls for the attacker to hit, and then for the target to dodge.
func (b *blow) lands() bool {
	if b.body.status == Downed {
		b.hitChance = fixed.One
		return true
	}
	b.hitChance = b.knownHitChance
	if b.hitChance == 0 {
		b.hitChance = b.chanceToHit()
	}
	switch {
	case !b.rolls.under(rollHit, b.hitChance):
		b.outcome = Miss
	case b.rolls.under(rollDodge, b.body.dodgeChance):
		b.outcome = Dodged
	default:
		return true
	}
	return false
}

// chanceToHit rounds once, after the aim.
func (b *blow) chanceToHit() fixed.Micro {
	base, span := b.base()
	penalty, aim := b.penalty(), b.aimFactor()
	if b.rules.Accuracy.Mode == PenaltySubtract {
		return fixed.MulDiv(aim, max(0, base*int64(fixed.Unit)-penalty*span), span*billion)
	}
	// The whole divisor would not fit 64 bits. Truncating the first division
	// cannot change how the second rounds.
	return rounded(fixed.MulDivTrunc(base, (billion-penalty)*int64(aim), span*billion))
}

// base is the chance before mercy and aim, as the exact fraction millionths / span.
func (b *blow) base() (millionths, span int64) {
	if b.baseChance != nil {
		return int64(*b.baseChance), 1
	}
	return readCurve(b.rules.Host.HitCurve, b.hitSkill)
}

// penalty is in billionths.
func (b *blow) penalty() int64 {
	if !b.merciful() {
		return 0
	}
	a := &b.rules.Accuracy
	return max(0, int64(a.Penalty)*int64(fixed.Unit)-int64(a.ReliefPerMelee)*int64(b.melee))
}

func (b *blow) aimFactor() fixed.Micro {
	if b.merciful() && b.rules.Accuracy.IgnoresAim {
		return fixed.One
	}
	return b.aim.accuracy
}
