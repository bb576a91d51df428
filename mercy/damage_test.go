package mercy_test

import "testing"

func TestDamageAndArmor(t *testing.T) {
	// The handle's power of 9 leaves 0.635 − 0.135 = 0.5 of this.
	const padded = "body: human, armor: {blunt: 0.635, sharp: 2}"
	playScenes(t, []scene{
		{name: "23 × 0.8", attacker: ordinary, rolls: "variance: 0", want: "damage: 18.4"},
		{name: "23 × 1.1", attacker: ordinary, rolls: "variance: 0.75", want: "damage: 25.3"},
		{name: "humans take at most 5", attacker: "melee: 10, weapon: mace", want: "damage: 5"},
		{name: "animals have no cap", attacker: "melee: 10, weapon: club", target: "body: muffalo", want: "damage: 14"},
		{name: "nor have mechanoids", attacker: "melee: 10, weapon: mace", target: "body: scyther", want: "part: left_leg, damage: 15.7"},
		{name: "a cap of 0 is a cap", overrides: "kinds: {human: {damage_cap: 0}}", want: "outcome: hit, damage: 0, target: {wounds: []}"},
		{name: "null lifts the cap", overrides: "kinds: {human: {damage_cap: null}}", want: "damage: 9"},
		{
			name: "under half the armor deflects", target: padded, rolls: "armor: 0.249999, suppress: 0",
			want: "outcome: deflected, tool: handle, part: left_leg, damage: 0, preserve_chance: 0, suppression_chance: 0, target: {wounds: [], suppression: 0}",
		},
		{name: "half the armor halves, before the cap", target: padded, rolls: "armor: 0.25", want: "outcome: hit, damage: 4.5"},
		{name: "just under the armor halves", target: padded, rolls: "armor: 0.499999", want: "damage: 4.5"},
		{name: "the armor's own figure does not", target: padded, rolls: "armor: 0.5", want: "damage: 5"},
		{name: "a sharp tool meets the sharp rating", attacker: ordinary, target: padded, rolls: "armor: 0.8", want: "outcome: deflected"},
		{name: "penetration can undo armor", attacker: ordinary, target: "body: human, armor: {sharp: 0.345}", rolls: "armor: 0", want: "damage: 23"},
		// 9 × 0.80008 is 7.20072. Rounded to 7.201 and then halved, it would be 3.601.
		{name: "one rounding", target: padded, rolls: "armor: 0.3, variance: 0.0002", want: "damage: 3.6"},
	})
}

func TestPartProtection(t *testing.T) {
	const (
		brittleArm = drone + ", wounds: [{part: arm, hp: 9}]"
		squirrel   = "body: squirrel" // legs of 8 HP, on a body of 10
		lostLeg    = "{part: front_left_leg, hp: 0}, {part: front_left_paw, hp: 0}"
	)
	playScenes(t, []scene{
		{name: "the chance is given on every hit", attacker: "melee: 3", want: "preserve_chance: 0.56, preserved: false, destroyed: false"},
		{name: "the chance stops at 1", attacker: "melee: 40", want: "preserve_chance: 1"},
		{name: "a blow of exactly the hit points left", target: brittleArm, rolls: "preserve: 0.699999", want: "preserved: true, damage: 8, target: {wounds: [{part: arm, hp: 1}]}"},
		{name: "a failed roll", target: brittleArm, rolls: "preserve: 0.7", want: "preserved: false, destroyed: true, damage: 9"},
		{name: "a blow that leaves a sliver", target: drone + ", wounds: [{part: arm, hp: 9.2}]", want: "preserved: false, target: {wounds: [{part: arm, hp: 0.2}]}"},
		{
			name: "a part under 1 HP stays where it was", version: "1.0.0", target: drone + ", wounds: [{part: arm, hp: 0.4}]",
			want: "preserved: true, damage: 0, target: {wounds: [{part: arm, hp: 0.4}]}",
		},
		{name: "all below is lost, and adds no pain", target: squirrel, rolls: "preserve: 0.7", want: "damage: 8, target: {pain: 0.4, wounds: [" + lostLeg + "]}"},
		{
			name: "a kind with spill", version: "1.0.0", target: squirrel, rolls: "preserve: 0.7",
			want: "damage: 8, target: {pain: 0.45, wounds: [{part: body, hp: 9}, " + lostLeg + "]}",
		},
		{name: "a saved part does not spill", version: "1.0.0", target: squirrel, want: "target: {wounds: [{part: front_left_leg, hp: 1}]}"},
		{
			name: "spill is unprotected", version: "1.0.0", attacker: "melee: 10, weapon: mace", target: squirrel + ", wounds: [{part: body, hp: 7}]",
			rolls: "preserve: 0.7", want: "target: {status: dead, cause: vital_part}",
		},
		{
			name: "only capped damage spills", overrides: "kinds: {mechanoid: {spill: true, damage_cap: 5}}", target: drone + ", wounds: [{part: arm, hp: 2}]",
			rolls: "preserve: 0.7", want: "target: {wounds: [{part: hull, hp: 37}, {part: arm, hp: 0}]}",
		},
		{
			name: "an ordinary blow spills on and on", attacker: ordinary, target: "body: wolf, wounds: [{part: front_left_leg, hp: 9}]", more: "aim: {part: front_left_paw}",
			want: "damage: 10, destroyed: true, preserve_chance: 0, target: {bleeding: 1.38, pain: 0.55, wounds: [{part: body, hp: 36}, " + lostLeg + "]}",
		},
		{name: "the root's surplus is lost", attacker: ordinary, target: squirrel, want: "damage: 10, target: {bleeding: 2.4, pain: 0.5, status: dead}"},
	})
}

func TestExtraDamage(t *testing.T) {
	const (
		iron  = "melee: 10, weapon: branding_iron"
		sting = "melee: 10, tools: [{id: sting, type: blunt, power: 2, extra: [{type: toxin, amount: 30}, {type: fire, amount: 4}]}]"
	)
	playScenes(t, []scene{
		{
			name: "past the cap, with a warning", attacker: iron,
			want: "damage: 5, extra: [{type: fire, part: torso, damage: 6}], warnings: [{code: extra_damage}], target: {pain: 0.1375}",
		},
		{name: "outside parts, by weight", attacker: iron, rolls: "extra_part: 0.202157", want: "extra: [{type: fire, part: neck, damage: 6}]"},
		{name: "armor does not halve it", attacker: iron, target: "body: human, armor: {blunt: 1.15}", rolls: "armor: 0.5", want: "extra: [{type: fire, part: torso, damage: 6}]"},
		{name: "a deflection ends the attack", attacker: iron, target: "body: human, armor: {blunt: 2}", rolls: "armor: 0", want: "outcome: deflected, extra: []"},
		{name: "no warning without mercy", attacker: iron + ", mercy: false", want: "extra: [{type: fire, part: torso, damage: 6}], warnings: []"},
		{
			name: "it can kill, and the dead are not suppressed", attacker: iron, target: "body: human, wounds: [{part: torso, hp: 4}]", rolls: "suppress: 0",
			want: "extra: [{type: fire, part: torso, damage: 4}], suppression_chance: 0, target: {status: dead, cause: vital_part, suppression: 0}",
		},
		{
			name: "packets share a roll, and do not spill", attacker: sting, target: drone, rolls: "extra_part: 0.9",
			want: "extra: [{type: toxin, part: arm, damage: 8}, {type: fire, part: hull, damage: 4}], target: {wounds: [{part: hull, hp: 36}, {part: arm, hp: 0}]}",
		},
		{name: "nothing is left to burn", attacker: sting, target: "body: squirrel", want: "extra: [{type: toxin, part: body, damage: 10}, {type: fire, part: '', damage: 0}]"},
		{
			name: "it does not bleed", attacker: "melee: 10, mercy: false, tools: [{id: fang, type: sharp, power: 10, extra: [{type: toxin, amount: 6}]}]",
			want: "target: {bleeding: 0.6, pain: 0.2}",
		},
	})
}

func TestPainAndBleeding(t *testing.T) {
	playScenes(t, []scene{
		{name: "blunt blows do not bleed", target: "body: human, pain: 0.2, bleeding: 0.1", want: "target: {pain: 0.2625, bleeding: 0.1}"},
		{name: "a large body feels less", attacker: ordinary, target: "body: thrumbo", want: "target: {pain: 0.035938, bleeding: 0.1725}"},
		{name: "pain stops at 1 and bleeding does not", attacker: ordinary, target: "body: human, pain: 0.79, bleeding: 0.5", want: "target: {pain: 1, bleeding: 1.88}"},
		{name: "only flesh", attacker: ordinary, target: "body: scyther", want: "damage: 23, target: {pain: 0, bleeding: 0}"},
		// Each hit point is 0.0041666…, so two rounded apart would add 0.008334.
		{
			name: "one rounding a blow", attacker: "melee: 10, tools: [{id: torch, type: blunt, power: 1, extra: [{type: fire, amount: 1}]}]",
			target: "body: human, health_scale: 3", want: "target: {pain: 0.008333}",
		},
	})
}
