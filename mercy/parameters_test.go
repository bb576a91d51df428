package mercy_test

import (
	"testing"
)

// These are the parameters that no mineuchi set uses.

func TestNaturalArmorAndPenetration(t *testing.T) {
	// The handle's power of 9 leaves 0.5 of 0.635, so a roll under 0.25 is deflected.
	const hide = "bodies: {wolf: {armor: {blunt: 0.635}}}"
	pick := func(penetration string) string {
		return "melee: 10, tools: [{id: pick, type: blunt, power: 9, penetration: " + penetration + "}]"
	}
	playScenes(t, []scene{
		{name: "a body's own", overrides: hide, target: "body: wolf", rolls: "armor: 0.249999", want: "outcome: deflected, target: {armor: {blunt: 0}}"},
		{name: "a lesser one does not add to it", overrides: hide, target: "body: wolf, armor: {blunt: 0.6}", rolls: "armor: 0.25", want: "damage: 4.5"},
		{name: "a greater one counts", overrides: hide, target: "body: wolf, armor: {blunt: 1.135}", rolls: "armor: 0.499999", want: "outcome: deflected"},
		{name: "each type by itself", overrides: hide, attacker: ordinary, target: "body: wolf", rolls: "armor: 0", want: "damage: 23"},
		{name: "sharp", overrides: "bodies: {wolf: {armor: {sharp: 0.845}}}", attacker: ordinary, target: "body: wolf", rolls: "armor: 0.25", want: "damage: 11.5"},
		{name: "0.635 − 0.6 still halves", overrides: hide, attacker: pick("0.6"), target: "body: wolf", rolls: "armor: 0.034999", want: "damage: 4.5"},
		{name: "and no more often", overrides: hide, attacker: pick("0.6"), target: "body: wolf", rolls: "armor: 0.035", want: "damage: 9"},
		{name: "a penetration of 0 is one", overrides: hide, attacker: pick("0"), target: "body: wolf", rolls: "armor: 0.634999", want: "damage: 4.5"},
	})
}

func TestABodysOwnPainThreshold(t *testing.T) {
	at := func(pain string) string { return "bodies: {human: {down_at_pain: " + pain + "}}" }
	playScenes(t, []scene{ // a blow of 5 adds 0.0625
		{name: "over the host's", overrides: at("0.9"), target: "body: human, pain: 0.837499", want: "target: {status: standing}"},
		{name: "at its own", overrides: at("0.9"), target: "body: human, pain: 0.8375", want: "outcome: hit, target: {status: downed, cause: pain}"},
		{name: "above 1", overrides: at("1.1"), target: "body: human, pain: 1", want: "outcome: hit, target: {pain: 1, status: standing}"},
		{name: "0 is a threshold", overrides: at("0"), want: "outcome: withheld, target: {cause: pain}"},
	})
}

func TestVitalGroups(t *testing.T) {
	const (
		hydra = `kind: mechanoid, parts: [{id: trunk, max_hp: 99}, {id: neck, parent: trunk, max_hp: 9}, {id: left, parent: neck, max_hp: 9, vital_group: heads},
    {id: right, parent: trunk, max_hp: 9, vital_group: Heads}, {id: horn, parent: right, max_hp: 99}, {id: gill, parent: trunk, max_hp: 9, vital_group: gills}]`
		dead = "target: {status: dead, cause: vital_part}"
	)
	playScenes(t, []scene{
		{name: "one of two", attacker: ordinary, target: hydra, more: "aim: {part: left}", want: "destroyed: true, target: {status: standing}"},
		{name: "the last, however it is spelt", attacker: ordinary, target: hydra + ", wounds: [{part: left, hp: 0}]", more: "aim: {part: right}", want: dead},
		{name: "the last goes with its parent", attacker: ordinary, target: hydra + ", wounds: [{part: right, hp: 0}]", more: "aim: {part: neck}", want: dead},
		{name: "a group of one", attacker: ordinary, target: hydra, more: "aim: {part: gill}", want: dead},
		{name: "sent without any", target: hydra + ", wounds: [{part: neck, hp: 0}, {part: right, hp: 0}]", want: "outcome: withheld, " + dead},
		{name: "a part is lost once", target: hydra + ", wounds: [{part: left, hp: 0}, {part: neck, hp: 0}]", want: "outcome: hit, target: {status: standing}"},
		{name: "only the horn is safe, first", target: hydra, want: "part: horn, warnings: []"},
		{name: "and last", target: hydra, rolls: "part: 0.999999", want: "part: horn"},
	})
}

func TestAKindsDeathOnDowned(t *testing.T) {
	const frail, failing = "kinds: {animal: {death_on_downed: 0.5}}", "body: wolf, pain: 0.79"
	playScenes(t, []scene{
		{name: "under it", overrides: frail, target: failing, more: "death_on_downed: 0.1", rolls: "death: 0.499999", want: "target: {cause: death_on_downed}"},
		{name: "they do not add up", overrides: frail, target: failing, more: "death_on_downed: 0.1", rolls: "death: 0.5", want: "target: {cause: pain}"},
		{name: "the request's is greater", overrides: frail, target: failing, more: "death_on_downed: 0.7", rolls: "death: 0.69", want: "target: {cause: death_on_downed}"},
		{name: "another kind", overrides: frail, target: "body: human, pain: 0.79", rolls: "death: 0", want: "target: {cause: pain}"},
	})
}

const stinger = "melee: 10, tools: [{id: sting, type: blunt, power: 1, extra: [{type: toxin, amount: 2, chance: 0.5}, {type: fire, amount: 3, chance: 0.2}]}]"

func TestAPacketsChance(t *testing.T) {
	playScenes(t, []scene{
		{name: "under both", attacker: stinger, rolls: "extra: 0.199999", want: "extra: [{type: toxin, part: torso, damage: 2}, {type: fire, part: torso, damage: 3}]"},
		{name: "under one", attacker: stinger, rolls: "extra: 0.2", want: "extra: [{type: toxin, part: torso, damage: 2}], target: {pain: 0.0375}"},
		{name: "under neither, which was luck", attacker: stinger, rolls: "extra: 0.5", want: "extra: [], warnings: [{code: extra_damage}], target: {pain: 0.0125}"},
		{name: "0 is a chance", attacker: "melee: 10, tools: [{id: a, type: blunt, power: 1, extra: [{type: fire, amount: 3, chance: 0}]}]", rolls: "extra: 0", want: "extra: [], warnings: []"},
	})
}

const gory = "host: {bleeding_per_lost_hp: 0.12}"

func TestLostPartsBleed(t *testing.T) {
	const mace = "melee: 10, weapon: mace, mercy: false"
	playScenes(t, []scene{
		{name: "0.12 × 8 / 0.25, and nothing for the paw", overrides: gory, target: "body: squirrel", rolls: "preserve: 0.9", want: "destroyed: true, target: {bleeding: 3.84}"},
		{name: "not one that is saved", overrides: gory, target: "body: squirrel", want: "preserved: true, target: {bleeding: 0}"},
		{name: "by its maximum, not what it had", overrides: gory, attacker: mace, target: "body: human, wounds: [{part: jaw, hp: 1}]", more: "aim: {part: jaw}", want: "target: {bleeding: 2.4}"},
		{name: "0.06 × 23 + 0.12 × 20", overrides: gory, attacker: ordinary, more: "aim: {part: left_hand}", want: "target: {bleeding: 3.78}"},
		{name: "by spill: 0.12 × (8 + 20)", overrides: gory, attacker: mace, target: "body: human, wounds: [{part: left_hand, hp: 1}]", more: "aim: {part: left_finger_1}", want: "target: {bleeding: 3.36}"},
		{
			name: "by fire: 0.12 × 6", overrides: gory, attacker: "melee: 10, weapon: branding_iron", rolls: "extra_part: 0.999999",
			target: "kind: animal, parts: [{id: body, max_hp: 99}, {id: leg, parent: body, max_hp: 99}, {id: ear, parent: body, max_hp: 6}]", want: "target: {bleeding: 0.72}",
		},
		{name: "not an organ", overrides: gory, attacker: mace, more: "aim: {part: left_lung}", want: "destroyed: true, target: {bleeding: 0}"},
		{name: "not a machine", overrides: gory, attacker: mace, target: drone, more: "aim: {part: arm}", want: "destroyed: true, target: {bleeding: 0}"},
		{name: "not an old loss", overrides: gory, target: "body: human, wounds: [{part: jaw, hp: 0}]", want: "target: {bleeding: 0}"},
	})
}

const noToes = "targeting: {skip_digits: true}"

func TestSkippingDigits(t *testing.T) {
	const wornLegs = "body: human, pain: 0, wounds: [{part: left_leg, hp: 7}, {part: left_foot, hp: 6}, {part: right_leg, hp: 6}, {part: right_foot, hp: 6}]"
	playScenes(t, []scene{
		{name: "without", rolls: "healthiest: 0.5, part: 0.999999", want: "part: right_toe_5"},
		{name: "the mobility pick", overrides: noToes, rolls: "healthiest: 0.5, part: 0.999999", want: "part: right_foot"},
		{name: "the healthiest, though toes have 8", overrides: noToes + ", host: {down_at_moving: 0}", target: wornLegs, want: "part: left_leg"},
		{name: "they stay safe", overrides: noToes, rolls: "mobility: 0.67, part: 0.999999", want: "part: right_toe_5"},
	})
}

const lessLethal = "allow_ranged: true"

func TestAllowingRangedWeapons(t *testing.T) {
	playScenes(t, []scene{
		{name: "the attacker's", overrides: lessLethal, attacker: "melee: 10, weapon: club, ranged: true", want: "mercy_applied: true, damage: 5"},
		{name: "the weapon's", overrides: lessLethal + ", weapons: {club: {ranged: true}}", attacker: "melee: 10, weapon: club", want: "mercy_applied: true"},
		{name: "never an explosive", overrides: lessLethal, attacker: "melee: 10, weapon: club, ranged: true, explosive: true", want: "mercy_off_because: not_melee"},
		{
			name: "no fist from afar", overrides: lessLethal, attacker: "melee: 10, ranged: true, tools: [{id: dart, type: sharp, power: 3}]",
			want: "tool: dart, warnings: [{code: no_blunt_tool}]",
		},
	})
}

func TestACurveMayStartBelowZero(t *testing.T) {
	playScenes(t, []scene{
		{name: "halfway", overrides: "host: {hit_curve: [{melee: -100, chance: 0}, {melee: 100, chance: 0.6}]}", attacker: "melee: 0, mercy: false", want: "hit_chance: 0.3"},
	})
}

func TestOneStrikeLeavesTheBrawlsFiguresAlone(t *testing.T) {
	s := scene{overrides: "host: {dodge_curve: [{melee: 0, chance: 1}], hit_per_consciousness: 100}", target: "body: human, pain: 0.5", rolls: "dodge: 0"}
	expect(t, s.strike(t), "outcome: hit, hit_chance: 0.6")
}

func TestOddsFollowTheseParameters(t *testing.T) {
	for _, s := range []scene{
		{name: "0.6 × 0.5", overrides: "kinds: {animal: {death_on_downed: 0.5}}", target: "body: wolf, pain: 0.79", want: "kill_chance: 0.3"},
		{name: "no fall", overrides: "bodies: {wolf: {down_at_pain: 1.1}}", target: "body: wolf, pain: 0.79", more: "death_on_downed: 1", want: "kill_chance: 0"},
		{name: "0.6 × (1 − 0.25)", overrides: "bodies: {wolf: {armor: {blunt: 0.635}}}", target: "body: wolf, pain: 0.79", more: "death_on_downed: 1", want: "kill_chance: 0.45"},
		{
			name: "0.6 × (1 − 0.4)", attacker: "melee: 10, tools: [{id: pick, type: blunt, power: 9, penetration: 0.2}]",
			target: "body: wolf, pain: 0.79, armor: {blunt: 1}", more: "death_on_downed: 1", want: "kill_chance: 0.36",
		},
		{
			name: "only both packets kill: 0.6 × 0.2", attacker: stinger, want: "kill_chance: 0.12",
			target: "kind: mechanoid, parts: [{id: hull, max_hp: 5}, {id: arm, parent: hull, max_hp: 99, weight: 0}]",
		},
		{
			name: "the last lung", overrides: "bodies: {twin: {kind: mechanoid, parts: [{id: hull, max_hp: 99}, {id: a, parent: hull, max_hp: 1, vital_group: g}, {id: b, parent: hull, max_hp: 1, vital_group: g}]}}",
			attacker: ordinary, target: "body: twin, wounds: [{part: a, hp: 0}]", want: "kill_chance: 0.4",
		},
		{
			name: "0.67 + 0.33 / 2", overrides: noToes, want: "parts: [{part: leg, chance: 0.835}, {part: toe, chance: 0.165}]",
			target: "kind: animal, parts: [{id: body, max_hp: 9}, {id: leg, parent: body, max_hp: 9, mobility: limb}, {id: toe, parent: leg, max_hp: 99, mobility: digit}]",
		},
		{name: "at range", overrides: lessLethal, attacker: "melee: 10, weapon: club, ranged: true", want: "mercy_applied: true, hit_chance: 0.6"},
	} {
		t.Run(s.name, func(t *testing.T) { expect(t, ok(s.core(t).Odds(s.request(t)))(t), s.want) })
	}
}

func TestBodiesWithoutSafeMobility(t *testing.T) {
	const bodies = `bodies: {
    snake: {kind: animal, parts: [{id: body, max_hp: 9, mobility: limb}, {id: rattle, parent: body, max_hp: 9}]},
    crab: {kind: animal, parts: [{id: shell, max_hp: 9}, {id: leg, parent: shell, max_hp: 9, mobility: limb, vital_group: gills}]},
    gnat: {kind: animal, health_scale: 0.1, parts: [{id: body, max_hp: 9}, {id: leg, parent: body, max_hp: 9, mobility: limb}]},
    snail: {kind: animal, parts: [{id: foot, max_hp: 9, mobility: limb}, {id: toe, parent: foot, max_hp: 9, mobility: digit}]}}`
	same(t, nil, scene{}.core(t).BodiesWithoutSafeMobility())
	same(t, []string{"crab", "gnat", "snake"}, scene{overrides: bodies}.core(t).BodiesWithoutSafeMobility())
	same(t, []string{"crab", "gnat", "snail", "snake"}, scene{overrides: noToes + ", " + bodies}.core(t).BodiesWithoutSafeMobility())
}
