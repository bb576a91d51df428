package mercy

import "github.com/rulesd/rulesd/base/fixed"

// piercesArmor rolls the damage, and applies armor and then mercy's cap.
func (b *blow) piercesArmor() bool {
	host := &b.rules.Host
	factor := host.VarianceLow*fixed.One + (host.VarianceHigh-host.VarianceLow)*b.rolls.roll(rollVariance)

	b.armor = divide(max(0, b.armorRating()*fixed.Micro(fixed.Unit)-b.penetration()), fixed.Micro(fixed.Unit))
	if b.rolls.under(rollArmor, divide(b.armor, 2)) {
		b.outcome = Deflected
		return false
	}
	divisor := trillion
	b.halved = b.rolls.under(rollArmor, b.armor)
	if b.halved {
		divisor *= 2
	}

	b.outcome = Hit
	b.uncapped = fixed.MulDiv(b.tool.Power, factor, divisor)
	b.force = b.uncapped
	if limit := b.body.kind.DamageCap; limit != nil && b.merciful() {
		b.force = min(b.force, *limit)
	}
	return true
}

func (b *blow) armorRating() fixed.Micro {
	if b.tool.Type == Blunt {
		return max(b.body.armor.Blunt, b.body.naturalArmor.Blunt)
	}
	return max(b.body.armor.Sharp, b.body.naturalArmor.Sharp)
}

// penetration is in billionths.
func (b *blow) penetration() fixed.Micro {
	if own := b.tool.Penetration; own != nil {
		return *own * fixed.Micro(fixed.Unit)
	}
	return b.rules.Host.PenetrationPerPower * fixed.Micro(b.tool.Power)
}

// hurt takes up to amount from one part, and returns what it took.
func (b *blow) hurt(part int, amount fixed.Milli) (taken fixed.Milli) {
	body := b.body
	taken = body.hp[part]
	if amount < taken {
		body.setHP(part, taken-amount)
		return amount
	}
	if taken > 0 && !body.parts[part].Inside {
		b.severedHP += body.fullHP[part]
	}
	body.destroy(part)
	return taken
}

// wound takes the damage from the part, unless mercy preserves its last hit point.
func (b *blow) wound() {
	body := b.body
	hp := body.hp[b.part]
	if b.merciful() {
		b.preserveChance = b.chanceToPreserve()
		b.preserved = b.force >= hp && b.rolls.under(rollPreserve, b.preserveChance)
		if b.preserved {
			b.damage = b.hurt(b.part, max(0, hp-fixed.Unit))
			return
		}
	}

	lostBefore := len(body.lost)
	b.damage = b.hurt(b.part, b.force)
	b.destroyed = b.damage == hp
	if !b.merciful() || body.kind.Spill {
		for part := body.links[b.part].parent; part != none && b.damage+b.spilled < b.force; part = body.links[part].parent {
			b.spilled += b.hurt(part, b.force-b.damage-b.spilled)
		}
	}
	b.partsLostToTool = len(body.lost) - lostBefore
}

func (b *blow) chanceToPreserve() fixed.Micro {
	return min(b.rules.Preserve.Base+divide(b.rules.Preserve.PerMelee*fixed.Micro(b.melee), fixed.Micro(fixed.Unit)), fixed.One)
}

// dealExtraDamage applies the tool's extra damage, which ignores armor and every mercy rule.
func (b *blow) dealExtraDamage() {
	for _, packet := range b.tool.Extra {
		if packet.Chance != nil && !b.rolls.under(rollExtra, *packet.Chance) {
			continue
		}
		hit := ExtraHit{Type: packet.Type}
		if part := b.drawExtraPart(); part != none {
			hit.Part, hit.Damage = b.body.parts[part].ID, b.hurt(part, packet.Amount)
		}
		b.extra = append(b.extra, hit)
	}
}

// drawExtraPart gives none if nothing is left of the body.
func (b *blow) drawExtraPart() int {
	if b.lottery != nil {
		return b.lottery.draw(b)
	}
	return b.drawReachable()
}

func (b *blow) drawReachable() int {
	if parts := b.body.reachable(true); len(parts) > 0 {
		return b.draw(rollExtraPart, parts, true)
	}
	return none
}

// addPainAndBleeding adds what the hit points lost in this blow cause.
func (b *blow) addPainAndBleeding() {
	body := b.body
	b.painBefore = body.pain
	body.pain = b.painAfter(b.taken())
	if b.tool.Type == Sharp {
		body.bleeding += body.inFlesh(b.rules.Host.BleedingPerHP, b.damage+b.spilled, maxBleeding-body.bleeding)
	}
	if b.severedHP > 0 {
		body.bleeding += body.inFlesh(b.rules.Host.BleedingPerLostHP, b.severedHP, maxBleeding-body.bleeding)
	}
}

func (b *blow) painAfter(taken fixed.Milli) fixed.Micro {
	return min(b.painBefore+b.body.painOf(taken), fixed.One)
}

// taken is every hit point that the blow took, from any part.
func (b *blow) taken() fixed.Milli {
	taken := b.damage + b.spilled
	for _, hit := range b.extra {
		taken += hit.Damage
	}
	return taken
}
