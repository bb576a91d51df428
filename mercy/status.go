package mercy

import "github.com/rulesd/rulesd/base/fixed"

// Status says whether a target is still in the fight.
type Status string

// The statuses.
const (
	Standing Status = "standing"
	Downed   Status = "downed"
	Dead     Status = "dead"
)

// Values lists the statuses.
func (Status) Values() []string { return statuses }

var statuses = []string{string(Standing), string(Downed), string(Dead)}

// Cause is why a target is downed or dead. It is empty for one that stands.
type Cause string

// The causes, in the order in which they are looked for.
const (
	CauseVitalPart     Cause = "vital_part"
	CausePain          Cause = "pain"
	CauseMobility      Cause = "mobility"
	CauseSuppression   Cause = "suppression"
	CauseDeathOnDowned Cause = "death_on_downed"
)

// Values lists the causes.
func (Cause) Values() []string { return causes }

var causes = []string{
	string(CauseVitalPart), string(CausePain), string(CauseMobility), string(CauseSuppression), string(CauseDeathOnDowned),
}

// updateStatus decides whether the target falls or dies. A fall by suppression
// never rolls for death, which is what makes it the safe way down.
func (b *blow) updateStatus() {
	body := b.body
	stood := body.status == Standing
	body.reassess()
	fellHard := stood && (body.cause == CausePain || body.cause == CauseMobility)
	if fellHard && b.rolls.under(rollDeath, b.deathChance) {
		body.die(CauseDeathOnDowned)
	}
}

// deathChance is that of a hard fall, given the request's.
func (b *body) deathChance(asked fixed.Micro) fixed.Micro { return max(asked, b.kind.DeathOnDowned) }

// reassess derives the status after hit points or pain have changed.
func (b *body) reassess() {
	b.moving = b.mobility()
	b.judge()
}

func (b *body) judge() {
	switch {
	case b.status == Dead:
	case b.vitalLost:
		b.die(CauseVitalPart)
	case b.pain >= b.downAtPain:
		b.status, b.cause = Downed, CausePain
	case b.moving <= b.rules.Host.DownAtMoving:
		b.status, b.cause = Downed, CauseMobility
	case b.suppression >= b.rules.Suppression.DownAt:
		b.status, b.cause = Downed, CauseSuppression
	default:
		b.status, b.cause = Standing, ""
	}
}

func (b *body) die(cause Cause) { b.status, b.cause = Dead, cause }

func (b *body) consciousness() fixed.Micro {
	s := &b.rules.Suppression
	steps := min(b.suppression, s.Max) / s.Step
	return min(b.ownConsciousness(), max(0, fixed.One-steps*s.ConsciousnessPerStep))
}

// ownConsciousness leaves suppression out.
func (b *body) ownConsciousness() fixed.Micro {
	h := &b.rules.Host
	if b.pain <= h.ClearHeadedPain {
		return fixed.One
	}
	return h.ConsciousnessFloor + fixed.MulDiv(fixed.One-h.ConsciousnessFloor, fixed.One-b.pain, fixed.One-h.ClearHeadedPain)
}

func (b *body) mobility() fixed.Micro {
	if len(b.limbs) == 0 {
		return fixed.One
	}
	var total int64
	working := 0
	for _, l := range b.limbs {
		if efficiency := b.limbEfficiency(l); efficiency > 0 {
			total += efficiency
			working++
		}
	}
	if fixed.Micro(working)*fixed.One < fixed.Micro(len(b.limbs))*b.rules.Host.LimbsNeeded {
		return 0
	}
	return fixed.MulDiv(b.ownConsciousness(), total, trillion*int64(len(b.limbs)))
}

// limbEfficiency is in trillionths, so that only the final figure is rounded. Its
// steps round up: however weak, a limb that works must not be counted as lost.
func (b *body) limbEfficiency(l limb) int64 {
	var digits, digitsLost int64
	for digit := l.firstDigit; digit != none; digit = b.links[digit].nextInLimb {
		digits++
		digitsLost += trillion - b.partEfficiency(digit)
	}
	efficiency := trillion
	if digitsLost > 0 {
		efficiency -= fixed.MulDivTrunc(digitsLost, b.rules.Host.DigitShare, int64(fixed.One)*digits)
	}
	for joint := l.firstJoint; joint != none; joint = b.links[joint].nextInLimb {
		if b.hp[joint] < b.fullHP[joint] {
			efficiency = fixed.MulDivUp(efficiency, b.partEfficiency(joint), trillion)
		}
	}
	return efficiency
}

// partEfficiency is in trillionths.
func (b *body) partEfficiency(part int) int64 {
	hp, full := int64(b.hp[part]), int64(b.fullHP[part])
	if hp == full {
		return trillion
	}
	const one = int64(fixed.One)
	useless := int64(b.rules.Host.UselessAt)
	return fixed.MulDivUp(max(0, hp*one-useless*full), trillion, (one-useless)*full)
}
