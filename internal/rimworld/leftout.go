package rimworld

import (
	"slices"
	"strconv"
	"strings"
)

// Stats that more than one sort of definition has.
const (
	bluntRating, sharpRating             = "ArmorRating_Blunt", "ArmorRating_Sharp"
	heatRating                           = "ArmorRating_Heat" // It stops burns, which no armor does here.
	damageMultiplier, cooldownMultiplier = "MeleeWeapon_DamageMultiplier", "MeleeWeapon_CooldownMultiplier"
	hitChance, dodgeChance               = "MeleeHitChance", "MeleeDodgeChance"
)

// fightStats are those of the game's stats that change a melee fight.
var fightStats = append([]string{
	hitChance, dodgeChance, "MeleeDamageFactor", "MeleeCooldownFactor", "IncomingDamageFactor", "PainShockThreshold",
	bluntRating, sharpRating, heatRating, damageMultiplier, cooldownMultiplier,
}, lightStats...)

// lightStats add to hitting and dodging, by where a pawn stands.
var lightStats = []string{
	"MeleeHitChanceIndoorsDarkOffset", "MeleeHitChanceIndoorsLitOffset", "MeleeHitChanceOutdoorsDarkOffset", "MeleeHitChanceOutdoorsLitOffset",
	"MeleeDodgeChanceIndoorsDarkOffset", "MeleeDodgeChanceIndoorsLitOffset", "MeleeDodgeChanceOutdoorsDarkOffset", "MeleeDodgeChanceOutdoorsLitOffset",
}

// standIns are the fields of a target that can do the work of what is left out.
var standIns = map[string]string{
	"painFactor": "pain_factor", "painOffset": "pain", bluntRating: "armor", sharpRating: "armor",
	"IncomingDamageFactor": "damage_factor", "damageFactors": "damage_factor", "damageMultipliers": "damage_factor",
}

// present gives those of some fields that are there, unless they have the value that changes nothing.
func (im *importer) present(n node, neutral string, tags ...string) (found []string) {
	for _, tag := range tags {
		text := im.text(n, tag)
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			text = strconv.FormatFloat(value, 'g', -1, 64)
		}
		if im.has(n, tag) && (neutral == "" || !strings.EqualFold(text, neutral)) {
			found = append(found, tag)
		}
	}
	return found
}

// leaveOut remarks on each field that is present.
func (r *reading) leaveOut(n node, neutral string, tags ...string) {
	for _, tag := range r.present(n, neutral, tags...) {
		message := tag + " is left out"
		if standIn := standIns[tag]; standIn != "" {
			message += "; a target's " + standIn + " can stand in for it"
		}
		r.remark(r.field(n, tag).place(), message)
	}
}

// leaveOutModifiers is for anything that changes the stats of its pawn or its weapon, other than those that were read.
func (r *reading) leaveOutModifiers(n node, read ...string) {
	rest := slices.DeleteFunc(slices.Clone(fightStats), func(stat string) bool { return slices.Contains(read, stat) })
	r.leaveOut(r.field(n, "statOffsets"), "0", fightStats...)
	r.leaveOut(r.field(n, "equippedStatOffsets"), "0", rest...)
	r.leaveOut(r.field(n, "statFactors"), "1", rest...)
}
