package mercy

import "github.com/rulesd/rulesd/base/fixed"

// RoundRequest is many attacks on many targets, such as one tick of a colony.
type RoundRequest struct {
	// Seed gives strike n, from 1, the seed "Seed/n".
	Seed    string        `json:"seed,omitzero"`
	Targets []NamedTarget `json:"targets,omitzero"`
	Strikes []RoundStrike `json:"strikes,omitzero"`
	// ElapsedHours pass once for every target, before any strike.
	ElapsedHours  fixed.Milli `json:"elapsed_hours,omitzero"`
	DeathOnDowned fixed.Micro `json:"death_on_downed,omitzero"`
}

// NamedTarget is one target of a round. Its name is the game's own, and is matched exactly.
type NamedTarget struct {
	Name   string `json:"name" read:"required"`
	Target Target `json:"target" read:"required"`
}

// RoundStrike is one attack of a round.
type RoundStrike struct {
	Attacker   Attacker `json:"attacker" read:"required"`
	TargetName string   `json:"target_name" read:"required"`
	Aim        Aim      `json:"aim,omitzero"`
	Rolls      []Roll   `json:"rolls,omitzero"`
}

// RoundResult has a result for each strike and a snapshot for each target, in the request's order.
type RoundResult struct {
	Strikes []RoundStrikeResult `json:"strikes"`
	Targets []NamedTarget       `json:"targets"`
}

// RoundStrikeResult is a [StrikeResult] without its snapshot.
type RoundStrikeResult struct {
	Seed              string      `json:"seed"`
	MercyApplied      bool        `json:"mercy_applied"`
	MercyOffBecause   OffReason   `json:"mercy_off_because"`
	Outcome           Outcome     `json:"outcome"`
	HitChance         fixed.Micro `json:"hit_chance"`
	Tool              string      `json:"tool"`
	DamageType        DamageType  `json:"damage_type"`
	Part              string      `json:"part"`
	Damage            fixed.Milli `json:"damage"`
	Preserved         bool        `json:"preserved"`
	Destroyed         bool        `json:"destroyed"`
	PreserveChance    fixed.Micro `json:"preserve_chance"`
	SuppressionChance fixed.Micro `json:"suppression_chance"`
	SuppressionAdded  fixed.Micro `json:"suppression_added"`
	Extra             []ExtraHit  `json:"extra"`
	Warnings          []Warning   `json:"warnings"`
	// TargetStatus is how this strike left its target.
	TargetStatus Status `json:"-"`
}

func (s *StrikeResult) inRound(status Status) RoundStrikeResult {
	return RoundStrikeResult{
		s.Seed, s.MercyApplied, s.MercyOffBecause, s.Outcome, s.HitChance, s.Tool, s.DamageType, s.Part, s.Damage,
		s.Preserved, s.Destroyed, s.PreserveChance, s.SuppressionChance, s.SuppressionAdded, s.Extra, s.Warnings, status,
	}
}
