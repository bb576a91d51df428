package mercy

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// StrikeResult is what an attack did. Fields of steps that it did not reach are zero.
type StrikeResult struct {
	Seed            string      `json:"seed"`
	MercyApplied    bool        `json:"mercy_applied"`
	MercyOffBecause OffReason   `json:"mercy_off_because"`
	Outcome         Outcome     `json:"outcome"`
	HitChance       fixed.Micro `json:"hit_chance"`
	Tool            string      `json:"tool"`
	DamageType      DamageType  `json:"damage_type"`
	Part            string      `json:"part"`
	// Damage is the hit points that the tool took from Part.
	Damage            fixed.Milli `json:"damage"`
	Preserved         bool        `json:"preserved"`
	Destroyed         bool        `json:"destroyed"`
	PreserveChance    fixed.Micro `json:"preserve_chance"`
	SuppressionChance fixed.Micro `json:"suppression_chance"`
	SuppressionAdded  fixed.Micro `json:"suppression_added"`
	Extra             []ExtraHit  `json:"extra"`
	Warnings          []Warning   `json:"warnings"`
	// Target is the next snapshot.
	Target Target `json:"target"`
	Trace  []Step `json:"trace,omitzero"`
}

// Outcome is how far an attack got.
type Outcome string

// The outcomes.
const (
	Hit       Outcome = "hit"
	Miss      Outcome = "miss"
	Dodged    Outcome = "dodged"
	Deflected Outcome = "deflected"
	Withheld  Outcome = "withheld"
)

// ExtraHit is where a packet of extra damage landed. Part is empty if nothing was left to hit.
type ExtraHit struct {
	Type   string      `json:"type"`
	Part   string      `json:"part"`
	Damage fixed.Milli `json:"damage"`
}

// Warning is a way in which a mercy strike is less safe than the player may think, or a part of a snapshot that was ignored.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

var (
	warnNoBluntTool = Warning{"no_blunt_tool", "The attacker has nothing blunt, so the blow is sharp and can cause bleeding."}
	warnNoSafePart  = Warning{"no_safe_part", "No safe part is left to strike, so the blow can kill."}
	warnExtraDamage = Warning{"extra_damage", "The tool's extra damage ignores every mercy rule and can kill."}
)

// result leaves out the snapshot, which a round makes only once for each target.
func (b *blow) result(seed string) StrikeResult {
	result := StrikeResult{
		Seed: seed, MercyApplied: b.merciful(), MercyOffBecause: b.off, Outcome: b.outcome, HitChance: b.hitChance,
		Damage: b.damage, Preserved: b.preserved, Destroyed: b.destroyed, PreserveChance: b.preserveChance,
		SuppressionChance: b.suppressionChance, SuppressionAdded: b.suppressionAdded,
		Extra: append([]ExtraHit{}, b.extra...), Warnings: b.warnings(b.outcome == Hit),
	}
	if b.tool != nil {
		result.Tool, result.DamageType, result.Part = b.tool.ID, b.tool.Type, b.body.parts[b.part].ID
	}
	return result
}

func (b *blow) warnings(hit bool) []Warning {
	warnings := append([]Warning{}, b.body.ignored...)
	if b.noBluntTool() {
		warnings = append(warnings, warnNoBluntTool)
	}
	if b.pool == poolFallback || b.pool == poolRoot {
		warnings = append(warnings, warnNoSafePart)
	}
	if hit && b.merciful() && slices.ContainsFunc(b.tool.Extra, ExtraDamage.canHappen) {
		warnings = append(warnings, warnExtraDamage)
	}
	return warnings
}
