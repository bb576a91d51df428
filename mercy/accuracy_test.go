package mercy_test

import "testing"

func TestWhenMercyApplies(t *testing.T) {
	const dead = "body: human, status: dead, cause: death_on_downed"
	playScenes(t, []scene{
		{name: "by default", want: "mercy_applied: true, mercy_off_because: ''"},
		{name: "the toggle comes first", attacker: "melee: 10, mercy: false, drafted: false, ranged: true", want: "mercy_applied: false, mercy_off_because: toggled_off"},
		{name: "then the draft", attacker: "melee: 10, drafted: false, ranged: true", want: "mercy_applied: false, mercy_off_because: undrafted"},
		{name: "ranged", attacker: "melee: 10, ranged: true, tools: [{id: bullet, type: sharp, power: 12}]", want: "mercy_off_because: not_melee, tool: bullet, damage: 12"},
		{name: "explosive", attacker: "melee: 10, explosive: true", want: "mercy_off_because: not_melee"},
		{name: "a ranged weapon of the rule set", overrides: "weapons: {spear: {ranged: true}}", attacker: "melee: 10, weapon: spear", want: "mercy_off_because: not_melee"},
		{name: "an explosive weapon of the rule set", overrides: "weapons: {mace: {explosive: true}}", attacker: "melee: 10, weapon: mace", want: "mercy_off_because: not_melee"},
		{name: "without drafted_only", overrides: "drafted_only: false", attacker: "melee: 10, drafted: false", want: "mercy_applied: true"},
		{name: "mercy spares the downed", target: "body: human, pain: 0.8", want: "outcome: withheld, mercy_applied: true, hit_chance: 0, tool: '', target: {wounds: []}"},
		{name: "nobody strikes the dead", attacker: ordinary, target: dead, want: "outcome: withheld, hit_chance: 0"},
		{name: "time passes first", target: "body: human, suppression: 0.6", more: "elapsed_hours: 2", want: "outcome: hit, target: {suppression: 0.5, status: standing}"},
	})
}

func TestChanceToHit(t *testing.T) {
	const calledShot = "aim: {part: head, accuracy: 0.7}"
	playScenes(t, []scene{
		{name: "0.5 × 0.6", attacker: "melee: 0", want: "hit_chance: 0.3"},
		{name: "0.56 × 0.63", attacker: "melee: 2", want: "hit_chance: 0.3528"},
		{name: "0.85 × 0.825", attacker: "melee: 15", want: "hit_chance: 0.70125"},
		{name: "0.918 × 0.99", attacker: "melee: 26", want: "hit_chance: 0.90882"},
		{name: "the penalty stops at 0", attacker: "melee: 27", want: "hit_chance: 0.921"},
		{name: "between 40 and 60", attacker: "melee: 50", want: "hit_chance: 0.97"},
		{name: "past the last point", attacker: "melee: 100", want: "hit_chance: 0.98"},
		{name: "before the first point", overrides: "host: {hit_curve: [{melee: 20, chance: 0.4}, {melee: 30, chance: 1}]}", attacker: ordinary, want: "hit_chance: 0.4"},
		{name: "an ordinary attack has no penalty", attacker: ordinary, want: "hit_chance: 0.8"},
		{name: "the engine's base chance", attacker: "melee: 10, hit_chance: 0.4", want: "hit_chance: 0.3"},
		{name: "an engine's 0 is a value", attacker: "melee: 10, hit_chance: 0", want: "hit_chance: 0, outcome: miss"},
		{name: "0.9 − 0.1", overrides: "accuracy: {mode: subtract}", attacker: "melee: 20", want: "hit_chance: 0.8"},
		{name: "subtracting stops at 0", overrides: "accuracy: {mode: subtract}", attacker: "melee: 0, hit_chance: 0.3", want: "hit_chance: 0"},
		{name: "aim follows the subtraction", overrides: "accuracy: {mode: subtract, ignores_aim: false}", more: calledShot, want: "hit_chance: 0.385"},
		{name: "mercy ignores aim", more: calledShot, want: "hit_chance: 0.6, part: left_leg"},
		{name: "1.0.2 pays for aim, and still does not follow it", version: "1.0.2", more: calledShot, want: "hit_chance: 0.42, part: left_leg"},
		{name: "an ordinary attack pays for aim", attacker: ordinary, more: calledShot, want: "hit_chance: 0.56, part: head"},
		// 0.000001 × 0.6 × 0.7 is 0.00000042. Rounding after each product would keep the millionth.
		{name: "one rounding", version: "1.0.2", attacker: "melee: 0, hit_chance: 0.000001", more: calledShot, want: "hit_chance: 0"},
	})
}

func TestHitAndDodge(t *testing.T) {
	const nimble = "body: human, dodge_chance: 0.25"
	playScenes(t, []scene{
		{name: "just under the chance", rolls: "hit: 0.599999", want: "outcome: hit"},
		{name: "a miss reaches no later step", rolls: "hit: 0.6", want: "outcome: miss, tool: '', damage_type: '', part: '', damage: 0, preserve_chance: 0, suppression_chance: 0"},
		{name: "a dodge", target: nimble, rolls: "dodge: 0.249999", want: "outcome: dodged, hit_chance: 0.6, tool: '', part: ''"},
		{name: "no dodge", target: nimble, rolls: "dodge: 0.25", want: "outcome: hit"},
		{name: "a miss is not a dodge", target: nimble, rolls: "hit: 0.9, dodge: 0", want: "outcome: miss"},
		{
			name: "the downed are always hit", attacker: ordinary, target: nimble + ", suppression: 0.6",
			more: "aim: {accuracy: 0.1}", rolls: "hit: 0.999999, dodge: 0", want: "outcome: hit, hit_chance: 1",
		},
	})
}
