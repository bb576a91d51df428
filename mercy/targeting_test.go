package mercy_test

import "testing"

func TestChoiceOfTool(t *testing.T) {
	const razor = "melee: 10, tools: [{id: razor, type: sharp, power: 2}]"
	playScenes(t, []scene{
		{name: "ordinary: the first of the strongest", attacker: ordinary, want: "tool: edge, damage_type: sharp"},
		{name: "ordinary: a later, stronger one", attacker: "melee: 10, mercy: false, weapon: knife", want: "tool: point"},
		{name: "ordinary: the weapon, though a fist is stronger", attacker: razor + ", mercy: false", want: "tool: razor"},
		{name: "ordinary and unarmed", attacker: "melee: 10, mercy: false", want: "tool: fist"},
		{name: "mercy: the blunt side", attacker: "melee: 10, weapon: spear", want: "tool: shaft, damage_type: blunt, warnings: []"},
		{name: "mercy: a weak blunt side before a fist", attacker: "melee: 10, tools: [{id: cork, type: blunt, power: 1}]", want: "tool: cork"},
		{name: "mercy: a fist before an edge", attacker: razor, want: "tool: fist, warnings: []"},
		{name: "mercy: another body's blunt tool", attacker: "melee: 10, body: scyther", want: "tool: head"},
		{name: "natural_tools replaces the body's", attacker: "melee: 10, natural_tools: [{id: stump, type: blunt, power: 3}]", want: "tool: stump, damage: 3"},
		{
			name: "with nothing blunt the other rules hold", attacker: "melee: 10, body: wolf",
			want: "tool: teeth, part: left_leg, damage: 5, warnings: [{code: no_blunt_tool}], target: {bleeding: 0.3}",
		},
		{name: "with nothing blunt the weapon comes first", attacker: razor + ", body: wolf", want: "tool: razor, warnings: [{code: no_blunt_tool}]"},
		{name: "without force_blunt", overrides: "force_blunt: false", want: "tool: edge, damage: 5, warnings: []"},
	})
}

func TestOrdinaryTargeting(t *testing.T) {
	const (
		mace  = "melee: 10, weapon: mace, mercy: false"
		quart = "kind: animal, parts: [{id: a, max_hp: 50}, {id: b, parent: a, max_hp: 50, weight: 0}, {id: c, parent: a, max_hp: 50, weight: 3}]"
	)
	playScenes(t, []scene{
		// A human weighs 90.6 in all and 74.2 outside. The torso's 15 come first.
		{name: "sharp, under 15/90.6", attacker: ordinary, rolls: "part: 0.165562", want: "part: torso"},
		{name: "sharp reaches inside", attacker: ordinary, rolls: "part: 0.165563", want: "part: heart"},
		{name: "blunt, under 15/74.2", attacker: mace, rolls: "part: 0.202156", want: "part: torso"},
		{name: "blunt stays outside", attacker: mace, rolls: "part: 0.202157", want: "part: neck"},
		{name: "weight is 1 by default", attacker: mace, target: quart, rolls: "part: 0.249999", want: "part: a"},
		{name: "the running total must exceed the roll", attacker: mace, target: quart, rolls: "part: 0.25", want: "part: c"},
		{name: "lost parts are passed over", attacker: mace, target: "body: human, wounds: [{part: right_leg, hp: 0}]", rolls: "part: 0.999999", want: "part: left_toe_5"},
		{name: "an aimed blunt blow reaches inside", attacker: mace, more: "aim: {part: stomach}", want: "part: stomach"},
		{name: "aim at a lost part", attacker: mace, target: "body: human, wounds: [{part: jaw, hp: 0}]", more: "aim: {part: jaw}", want: "part: torso"},
		{name: "inside parts stand in", attacker: mace, target: "kind: animal, parts: [{id: ooze, max_hp: 50, inside: true}]", want: "part: ooze"},
		{
			name: "weights of 0 share alike", attacker: mace, rolls: "part: 0.5", want: "part: b",
			target: "kind: animal, parts: [{id: a, max_hp: 50, weight: 0}, {id: b, parent: a, max_hp: 50, weight: 0}]",
		},
	})
}

func TestMercyTargeting(t *testing.T) {
	const (
		spentArm = drone + ", wounds: [{part: arm, hp: 1}]"
		spentLeg = "kind: mechanoid, wounds: [{part: stub, hp: 1}], parts: [{id: hull, max_hp: 40}, {id: stub, parent: hull, max_hp: 2, mobility: limb}, {id: arm, parent: hull, max_hp: 10}]"
	)
	playScenes(t, []scene{
		{name: "under 0.67 and 0.5: the first of the healthiest", rolls: "mobility: 0.669999, healthiest: 0.499999, part: 0.9", want: "part: left_leg"},
		{name: "healthiest counts current hit points", target: "body: human, wounds: [{part: left_leg, hp: 24}, {part: right_leg, hp: 24}]", want: "part: left_foot"},
		{name: "index 7 of 14 mobility parts", rolls: "healthiest: 0.5, part: 0.5", want: "part: right_leg"},
		{name: "index 6 of 14", rolls: "healthiest: 0.5, part: 0.499999", want: "part: left_toe_5"},
		{name: "index 0 of 30 safe parts", rolls: "mobility: 0.67", want: "part: left_shoulder"},
		{name: "index 15 of 30", rolls: "mobility: 0.67, part: 0.5", want: "part: right_finger_5"},
		{name: "index 29 of 30", rolls: "mobility: 0.67, part: 0.999999", want: "part: right_toe_5"},
		{name: "a wolf's tail is safe", target: "body: wolf", rolls: "mobility: 0.67", want: "part: tail"},
		{name: "a part on 1 HP is skipped", target: spentLeg, want: "part: arm, warnings: []"},
		{name: "a part just over 1 HP is not", target: drone + ", wounds: [{part: arm, hp: 1.001}]", want: "part: arm, damage: 0.001"},
		{name: "1.0.0 strikes the last hit point", version: "1.0.0", target: spentLeg, want: "part: stub, warnings: []"},
		{
			name: "not above a vital part, below one, or inside", want: "part: fin, warnings: []",
			target: `kind: animal, parts: [{id: root, max_hp: 9, vital: true}, {id: stalk, parent: root, max_hp: 9, mobility: limb}, {id: bud, parent: stalk, max_hp: 9, vital: true},
    {id: petal, parent: bud, max_hp: 9}, {id: tip, parent: petal, max_hp: 9}, {id: sap, parent: root, max_hp: 9, inside: true}, {id: fin, parent: stalk, max_hp: 9}]`,
		},
		{name: "the fallback reaches organs, protected", target: spentArm, rolls: "part: 0.999999", want: "part: chip, preserved: true, damage: 5, warnings: [{code: no_safe_part}]"},
		{name: "the fallback can kill", target: spentArm, rolls: "part: 0.5, preserve: 0.7", want: "part: chip, target: {status: dead, cause: vital_part}"},
		{
			name: "with every part spent, any that is left", rolls: "part: 0.999999", want: "part: chip, damage: 0, warnings: [{code: no_safe_part}]",
			target: drone + ", wounds: [{part: hull, hp: 1}, {part: chip, hp: 1}, {part: arm, hp: 0}]",
		},
		{name: "1.0.0 falls back on the root", version: "1.0.0", target: drone + ", wounds: [{part: arm, hp: 0}]", rolls: "part: 0.9", want: "part: hull, warnings: [{code: no_safe_part}]"},
		{
			name: "body order is the order sent", rolls: "part: 0", want: "part: claw",
			target: "kind: animal, parts: [{id: claw, parent: arm, max_hp: 20}, {id: arm, parent: root, max_hp: 20}, {id: root, max_hp: 20}]",
		},
	})
}
