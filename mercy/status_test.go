package mercy_test

import (
	"fmt"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/mercy"
)

func TestSuppression(t *testing.T) {
	const sore = "body: human, pain: 0.2"
	playScenes(t, []scene{
		{name: "0.1 + 0.75 × 0.2, by the pain before", target: sore, rolls: "suppress: 0.249999", want: "suppression_chance: 0.25, suppression_added: 0.1"},
		{name: "a failed roll", target: sore, rolls: "suppress: 0.25", want: "suppression_chance: 0.25, suppression_added: 0"},
		{name: "0.1 + 0.75 × 0.2625, by the pain after", overrides: "suppression: {pain_after_hit: true}", target: sore, want: "suppression_chance: 0.296875"},
		{name: "the chance stops at 1", attacker: "melee: 90", target: sore, want: "suppression_chance: 1"},
		{name: "0.12 + 0.25 × 0.24", attacker: "melee: 12", rolls: "suppress: 0, gain: 0.25", want: "suppression_added: 0.18, target: {suppression: 0.18}"},
		{name: "the real rise is given", target: "body: human, suppression: 0.55", rolls: "suppress: 0", want: "suppression_added: 0.05, target: {suppression: 0.6}"},
		{name: "a rise restarts the decay", target: "body: human, suppression: 0.2, decay_hours: 1.5", rolls: "suppress: 0", want: "target: {decay_hours: 0}"},
		{
			name: "a rise of 0 does not", attacker: "melee: 0", target: sore + ", suppression: 0.2, decay_hours: 1.5", rolls: "suppress: 0",
			want: "suppression_added: 0, target: {decay_hours: 1.5}",
		},
		{
			name: "more than the maximum is not lowered", overrides: "suppression: {max: 0.3}", target: "body: human, suppression: 0.4", rolls: "suppress: 0",
			want: "suppression_added: 0, target: {suppression: 0.4}",
		},
		{name: "not animals", target: "body: wolf", rolls: "suppress: 0", want: "suppression_chance: 0, suppression_added: 0"},
		{name: "not mechanoids", target: "body: scyther", rolls: "suppress: 0", want: "suppression_chance: 0, suppression_added: 0"},
		{name: "not ordinary attacks", attacker: ordinary, rolls: "suppress: 0", want: "suppression_chance: 0, suppression_added: 0"},
	})
}

func TestWhatAKindCannotHaveIsIgnored(t *testing.T) {
	const miss = "hit: 0.999"
	playScenes(t, []scene{
		{
			name: "a machine's suppression", target: "body: scyther, suppression: 0.6, decay_hours: 1", rolls: miss,
			want: "warnings: [{code: no_suppression}], target: {status: standing, suppression: 0, decay_hours: 0, consciousness: 1}",
		},
		{name: "an animal's", target: "body: wolf, suppression: 0.6", want: "outcome: hit, warnings: [{code: no_suppression}], target: {status: standing}"},
		{name: "a machine's pain", target: drone + ", pain: 0.9, bleeding: 1", rolls: miss, want: "warnings: [{code: no_pain}], target: {status: standing, pain: 0, bleeding: 0}"},
		{name: "its own snapshot has neither", target: "body: scyther, pain: 0, suppression: 0", rolls: miss, want: "warnings: []"},
		{name: "a mod may allow it", overrides: "kinds: {mechanoid: {suppressible: true}}", target: "body: scyther, suppression: 0.6", want: "warnings: [], target: {cause: suppression}"},
	})
	dazed := scene{target: "body: scyther, suppression: 0.6"}
	expect(t, ok(dazed.core(t).Odds(dazed.request(t)))(t), "warnings: [{code: no_suppression}]")
}

func TestIgnoredWarnsOfANamedBodyAndOfAnInlineOne(t *testing.T) {
	for target, want := range map[string][]mercy.Warning{
		"body: human, suppression: 0.2, pain: 0.2":   nil,
		"body: wolf, suppression: 0.2, pain: 0.2":    {{Code: "no_suppression"}},
		"body: scyther, suppression: 0.2, pain: 0.2": {{Code: "no_suppression"}, {Code: "no_pain"}},
		drone + ", bleeding: 1":                      {{Code: "no_pain"}},
	} {
		same(t, want, scene{}.core(t).Ignored(new(flow[mercy.Target](t, target))))
	}
}

func TestADeathThatWasSentKeepsItsCauseOrGetsOneFromItsWounds(t *testing.T) {
	const dead, headless = "body: human, status: dead", ", wounds: [{part: head, hp: 0}]"
	playScenes(t, []scene{
		{name: "the game's own death", target: dead, want: "outcome: withheld, target: {status: dead, cause: ''}"},
		{name: "a cause that was sent", target: dead + ", cause: death_on_downed" + headless, want: "target: {cause: death_on_downed}"},
		{name: "no cause, and a vital part gone", target: dead + headless, want: "target: {cause: vital_part}"},
	})
}

func TestDeathOnDowned(t *testing.T) {
	const (
		even    = "death_on_downed: 0.5"
		certain = "death_on_downed: 1"
		killed  = "target: {status: dead, cause: death_on_downed, consciousness: 0, moving: 0}"
		limping = "body: scyther, wounds: [{part: left_leg, hp: 0}, {part: right_leg, hp: 28}, {part: right_foot, hp: 19}]"
	)
	playScenes(t, []scene{
		{name: "a fall by pain", target: "body: human, pain: 0.7375", more: even, rolls: "death: 0.499999", want: killed},
		{name: "a lucky fall", target: "body: human, pain: 0.7375", more: even, rolls: "death: 0.5", want: "target: {status: downed, cause: pain}"},
		{name: "no fall", target: "body: human, pain: 0.737499", more: certain, want: "target: {status: standing}"},
		{name: "the default chance is 0", target: limping, rolls: "death: 0", want: "outcome: hit, target: {status: downed, cause: mobility}"},
		{name: "a fall by mobility", target: limping, more: certain, want: killed},
		{name: "never by suppression", target: "body: human, suppression: 0.5", more: certain, rolls: "suppress: 0", want: "target: {status: downed, cause: suppression}"},
		{name: "pain comes before suppression", target: "body: human, suppression: 0.5, pain: 0.75", more: certain, rolls: "suppress: 0", want: killed},
		{name: "only the blow that downs", attacker: ordinary, target: "body: human, suppression: 0.6, pain: 0.7", more: certain, want: "target: {status: downed, cause: pain}"},
		{name: "a vital part comes first", attacker: ordinary, target: "body: human, pain: 0.7", more: certain + ", aim: {part: heart}", want: "target: {cause: vital_part}"},
	})
}

// recoverScenes holds the snapshot that Recover gives to each scene's want.
func recoverScenes(t *testing.T, scenes []scene) {
	t.Helper()
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			request := s.request(t)
			expect(t, ok(s.core(t).Recover(&mercy.RecoverRequest{Target: request.Target, ElapsedHours: request.ElapsedHours}))(t), s.want)
		})
	}
}

func TestTime(t *testing.T) {
	const suppressed = "body: human, suppression: 0.6"
	recoverScenes(t, []scene{
		{name: "under a period", target: suppressed, more: "elapsed_hours: 1.999", want: "suppression: 0.6, decay_hours: 1.999, status: downed"},
		{name: "a full period", target: suppressed, more: "elapsed_hours: 2", want: "suppression: 0.5, decay_hours: 0, status: standing, cause: ''"},
		{name: "the remainder carries", target: suppressed + ", decay_hours: 1.5", more: "elapsed_hours: 3", want: "suppression: 0.4, decay_hours: 0.5"},
		{name: "it stops at 0", target: "body: human, suppression: 0.15", more: "elapsed_hours: 5", want: "suppression: 0, decay_hours: 0"},
		{name: "no hours are banked", target: "body: human, decay_hours: 1", more: "elapsed_hours: 0.5", want: "decay_hours: 0"},
		{name: "wounds stay", target: "body: human, bleeding: 2, wounds: [{part: jaw, hp: 4}]", more: "elapsed_hours: 900", want: "pain: 0.2, bleeding: 2, wounds: [{part: jaw, hp: 4}]"},
		{
			name: "the longest time in the shortest steps", overrides: "suppression: {step: 1, hours_per_step: 0.001}",
			target: suppressed + ", decay_hours: 10000000000", more: "elapsed_hours: 10000000000", want: "suppression: 0",
		},
	})
}

func TestConsciousness(t *testing.T) {
	recoverScenes(t, []scene{
		{name: "slight pain", target: "body: human, pain: 0.1", want: "consciousness: 1"},
		{name: "1 − 0.45 × 4/9", target: "body: human, pain: 0.55", want: "consciousness: 0.8"},
		{name: "full pain", target: "body: human, pain: 1", want: "consciousness: 0.6"},
		{name: "only full steps count", target: "body: human, suppression: 0.299999", want: "consciousness: 0.7, moving: 1"},
		{name: "the lower of the two", target: "body: human, suppression: 0.1, pain: 0.55", want: "consciousness: 0.8"},
		{name: "full suppression", target: "body: human, suppression: 0.6", want: "consciousness: 0.1, status: downed, cause: suppression"},
		{name: "0.5 stands", target: "body: human, suppression: 0.5", want: "consciousness: 0.25, status: standing"},
		{name: "unless down_at says so", overrides: "suppression: {down_at: 0.5}", target: "body: human, suppression: 0.5", want: "status: downed"},
	})
}

func TestMoving(t *testing.T) {
	const (
		human    = "body: human, pain: 0, wounds: "
		twoLost  = "body: wolf, pain: 0, wounds: [{part: front_left_leg, hp: 0}, {part: front_right_paw, hp: 1}"
		oneWheel = "kind: mechanoid, parts: [{id: hull, max_hp: 9}, {id: wheel, parent: hull, max_hp: 1000, mobility: limb}], wounds: "
	)
	recoverScenes(t, []scene{
		{name: "a leg at 55% is half a leg", target: human + "[{part: left_leg, hp: 16.5}]", want: "moving: 0.75"},
		{name: "segments multiply", target: human + "[{part: left_leg, hp: 16.5}, {part: left_foot, hp: 13.75}]", want: "moving: 0.625"},
		{name: "a toe is a fifth of 0.4", target: human + "[{part: right_toe_3, hp: 0}]", want: "moving: 0.96"},
		{name: "arms do not count", target: human + "[{part: left_shoulder, hp: 0}]", want: "moving: 1"},
		{name: "pain slows", target: "body: human, pain: 0.55", want: "moving: 0.8"},
		{name: "half of the limbs are enough", target: twoLost + "]", want: "moving: 0.5, status: standing"},
		{name: "fewer are not", target: twoLost + ", {part: rear_left_leg, hp: 3}]", want: "moving: 0, status: downed, cause: mobility"},
		{name: "0.15 is down", target: oneWheel + "[{part: wheel, hp: 235}]", want: "moving: 0.15, cause: mobility"},
		{name: "a millionth more stands", target: oneWheel + "[{part: wheel, hp: 235.001}]", want: "moving: 0.150001, status: standing"},
		{name: "pain comes before mobility", overrides: "kinds: {mechanoid: {flesh: true}}", target: oneWheel + "[{part: wheel, hp: 0}], pain: 0.8", want: "cause: pain"},
		{name: "mobility comes before suppression", target: oneWheel + "[{part: wheel, hp: 0}], suppression: 0.6", want: "cause: mobility"},
		{name: "a body with no limb", target: drone + ", pain: 0.55", want: "moving: 1"},
		{
			name: "a segment belongs to the nearest limb", want: "moving: 0.75",
			target: `kind: mechanoid, wounds: [{part: pad, hp: 5.5}], parts: [{id: hull, max_hp: 9}, {id: boom, parent: hull, max_hp: 9, mobility: limb},
    {id: strut, parent: boom, max_hp: 9, mobility: limb}, {id: pin, parent: strut, max_hp: 9}, {id: pad, parent: pin, max_hp: 10, mobility: segment}]`,
		},
	})
}

func TestAVeryWeakLimbStillCounts(t *testing.T) {
	target := chain(100, 10*fixed.Unit)
	for i := 1; i < len(target.Parts); i++ {
		target.Wounds = append(target.Wounds, mercy.Wound{Part: fmt.Sprint("p", i), HP: 2 * fixed.Unit})
	}
	for _, id := range []string{"sound", "lost"} {
		target.Parts = append(target.Parts, mercy.Part{ID: id, Parent: "p0", MaxHP: fixed.Unit, Mobility: mercy.Limb})
	}
	target.Kind, target.Wounds = "mechanoid", append(target.Wounds, mercy.Wound{Part: "lost"})

	// Two limbs of three are above 0, though one is only (1/9)^99.
	expect(t, ok(builtin(t, "").Mercy().Recover(&mercy.RecoverRequest{Target: target}))(t), "moving: 0.333333")
}

func TestReadingASnapshot(t *testing.T) {
	recoverScenes(t, []scene{
		{name: "a named body", target: "body: ' Muffalo '", want: "body: muffalo, kind: animal, parts: [], health_scale: 1.75, status: standing"},
		{
			name: "an inline body", target: "kind: Animal, parts: [{id: Shell, max_hp: 9}, {id: foot, parent: ' shell', max_hp: 4, weight: 0}]",
			want: "body: '', kind: animal, health_scale: 1, parts: [{id: Shell, max_hp: 9, weight: 1}, {id: foot, parent: Shell, max_hp: 4, weight: 0}]",
		},
		{name: "30 × 1.32 rounds up to 40", target: "body: scyther, wounds: [{part: left_leg, hp: 40}, {part: neck, hp: 39.9}]", want: "wounds: [{part: neck, hp: 39.9}]"},
		{name: "a scale replaces the body's", target: "body: thrumbo, health_scale: 2, wounds: [{part: tail, hp: 4}]", want: "health_scale: 2, pain: 0.1"},
		{name: "wounds come back in body order", target: "body: human, wounds: [{part: JAW, hp: 1}, {part: torso, hp: 2}]", want: "wounds: [{part: torso, hp: 2}, {part: jaw, hp: 1}]"},
		{name: "a pain of 0 is a value", target: "body: human, pain: 0, wounds: [{part: jaw, hp: 4}]", want: "pain: 0"},
		{
			name: "a lost part takes all below it", target: "body: wolf, wounds: [{part: rear_left_leg, hp: 0}, {part: rear_left_paw, hp: 5}]",
			want: "pain: 0.375, wounds: [{part: rear_left_leg, hp: 0}, {part: rear_left_paw, hp: 0}]",
		},
		{name: "derived fields are computed afresh", target: "body: human, status: downed, cause: pain, moving: 0.1, consciousness: 0.1", want: "status: standing, cause: '', moving: 1, consciousness: 1"},
		{name: "the dead stay dead", target: "body: human, status: dead, cause: death_on_downed, moving: 1", want: "status: dead, cause: death_on_downed, moving: 0, consciousness: 0"},
		{name: "a death by the game has no cause", target: "body: human, status: dead", want: "status: dead, cause: ''"},
		{name: "a vital part is gone", target: "body: human, wounds: [{part: liver, hp: 0}]", want: "status: dead, cause: vital_part"},
		{name: "the root is always vital", target: "kind: animal, parts: [{id: blob, max_hp: 9}], wounds: [{part: blob, hp: 0}]", want: "status: dead, cause: vital_part"},
		{name: "a lung is not", target: "body: human, wounds: [{part: left_lung, hp: 0}]", want: "status: standing"},
	})
}
