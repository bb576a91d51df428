package mercy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/mercy"
)

func TestARoundIsItsRecoveriesAndThenItsStrikes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, core := anyRules(t)
		request := mercy.RoundRequest{Seed: "tick", ElapsedHours: between(t, "hours", 0, 9*fixed.Unit), DeathOnDowned: percent(t, "death", 100)}
		var want []mercy.NamedTarget
		for i, target := range rapid.SliceOfN(rapid.Custom(anyTarget), 1, 3).Draw(t, "targets") {
			target.Suppression = percent(t, "suppression", 70)
			// Only the round would warn of what a kind cannot have, since the strikes alone never see it.
			target = ok(core.Recover(&mercy.RecoverRequest{Target: target}))(t)
			rested := ok(core.Recover(&mercy.RecoverRequest{Target: target, ElapsedHours: request.ElapsedHours}))(t)
			request.Targets = append(request.Targets, mercy.NamedTarget{Name: fmt.Sprint(i), Target: target})
			want = append(want, mercy.NamedTarget{Name: fmt.Sprint(i), Target: rested})
		}
		var alone []mercy.StrikeResult
		for n := range rapid.IntRange(0, 25).Draw(t, "strikes") {
			struck := &want[rapid.IntRange(0, len(want)-1).Draw(t, "target")]
			strike := mercy.RoundStrike{Attacker: anyAttacker(t), TargetName: struck.Name, Aim: mercy.Aim{Part: pick(t, "aim", "", "p0")}}
			if oneIn(t, "pinned", 2) {
				strike.Rolls = []mercy.Roll{{Name: "hit"}}
			}
			request.Strikes = append(request.Strikes, strike)
			alone = append(alone, ok(core.Strike(&mercy.StrikeRequest{
				Seed: fmt.Sprint("tick/", n+1), Attacker: strike.Attacker, Target: struck.Target, Aim: strike.Aim, Rolls: strike.Rolls, DeathOnDowned: request.DeathOnDowned,
			}))(t))
			struck.Target = alone[n].Target
		}

		round := ok(core.Round(&request))(t)
		same(t, want, round.Targets)
		same(t, len(alone), len(round.Strikes))
		for n, got := range round.Strikes {
			withoutSnapshot, _, _ := strings.Cut(string(encode.JSON(alone[n])), `,"target":`)
			same(t, withoutSnapshot+"}\n", string(encode.JSON(got)))
			same(t, alone[n].Target.Status, got.TargetStatus)
		}
	})
}

func TestEveryBadEntryOfARoundIsNamed(t *testing.T) {
	const raider, blow = "{name: raider, target: {body: human}}", "{attacker: {melee: 1}, target_name: raider}"
	for fields, want := range map[string]string{
		"targets: [" + raider + ", " + raider + ", {name: ' ', target: {body: wolf}}]":                                                    "/targets/1/name /targets/2/name",
		"targets: [" + raider + "], strikes: [{attacker: {melee: 1}, target_name: Raider}, {attacker: {melee: -1}, target_name: raider}]": "/strikes/0/target_name /strikes/1/attacker/melee",
		"elapsed_hours: -1, death_on_downed: 2, seed: " + strings.Repeat("s", 196):                                                        "/seed /elapsed_hours /death_on_downed",
		"targets: [{name: raider, target: {body: humn}}], strikes: [" + blow + "]":                                                        "/targets/0/target/body",
		"targets: [" + strings.Repeat(raider+",", 2001) + "]":                                                                             "/targets",
		"targets: [" + raider + "], strikes: [" + strings.Repeat(blow+",", 1001) + "]":                                                    "/strikes",
		"targets: [" + raider + "], strikes: [" + blow + ", {attacker: {melee: -1}, target_name: raider, aim: {part: tail}, rolls: [{name: hit, value: 1}]}]": "" +
			"/strikes/1/rolls/0/value /strikes/1/attacker/melee /strikes/1/aim/part",
	} {
		result, err := scene{}.core(t).Round(new(flow[mercy.RoundRequest](t, fields)))
		var pointers []string
		for _, field := range fault.From(err).Fields {
			pointers = append(pointers, field.Pointer)
		}
		same(t, want, strings.Join(pointers, " "))
		same(t, mercy.RoundResult{}, result)
	}
}

func TestTheLargestRoundOfHumansIsPlayedAndOneOfGiantsRefused(t *testing.T) {
	largest := func(target mercy.Target) *mercy.RoundRequest {
		request := &mercy.RoundRequest{Seed: strings.Repeat("s", 195)}
		for i := range 2000 {
			request.Targets = append(request.Targets, mercy.NamedTarget{Name: fmt.Sprint(i), Target: target})
		}
		request.Strikes = slices.Repeat([]mercy.RoundStrike{{Attacker: mercy.Attacker{Melee: fixed.Unit}, TargetName: "7"}}, 1000)
		return request
	}
	core := scene{}.core(t)
	last := ok(core.Round(largest(mercy.Target{Body: "human"})))(t).Strikes[999]
	ok(core.Strike(&mercy.StrikeRequest{Seed: last.Seed, Target: mercy.Target{Body: "human"}}))(t)

	headless := chain(100, fixed.Unit)
	headless.Wounds = []mercy.Wound{{Part: "p0"}}
	for _, target := range []mercy.Target{star(501, fixed.Unit), headless} {
		_, err := core.Round(largest(target))
		same(t, true, err != nil && strings.Contains(err.Error(), "too much work"))
	}
}

func TestARoundRollsTheKindsDeathOnDowned(t *testing.T) {
	result, err := rimworld(t).Mercy().Round(&mercy.RoundRequest{
		Targets: []mercy.NamedTarget{{Name: "w", Target: mercy.Target{Body: "wolf", Pain: new(fixed.Micro(790_000))}}},
		Strikes: []mercy.RoundStrike{{TargetName: "w", Rolls: []mercy.Roll{{Name: "hit"}, {Name: "death", Value: 499_999}}}},
	})
	if err != nil || result.Targets[0].Target.Cause != mercy.CauseDeathOnDowned {
		t.Errorf("got %+v, %v", result.Targets, err)
	}
}
