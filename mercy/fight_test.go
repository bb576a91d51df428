package mercy_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/mercy"
)

func TestAFightIsItsStrikes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, core := anyRules(t)
		request := mercy.FightRequest{
			Attackers: rapid.SliceOfN(rapid.Custom(anyAttacker), 1, 3).Draw(t, "attackers"), Target: anyTarget(t), Aim: mercy.Aim{Part: pick(t, "aim", "", "p0")},
			HoursBetween: between(t, "hours", 0, 3*fixed.Unit), DeathOnDowned: percent(t, "death", 100),
		}
		request.Target.Suppression = percent(t, "suppression", 50)
		fight, maxStrikes := ok(core.NewFight(&request))(t), rapid.IntRange(1, 40).Draw(t, "strikes")

		// The second play shows that the first leaves nothing behind.
		for _, seed := range []string{"first", "second"} {
			want, target := mercy.FightResult{Status: mercy.Standing}, request.Target
			for hours := fixed.Milli(0); want.Strikes < maxStrikes && want.Status == mercy.Standing; hours = request.HoursBetween {
				target = ok(core.Strike(&mercy.StrikeRequest{
					Seed: fmt.Sprint(seed, "/", want.Strikes+1), Attacker: request.Attackers[want.Strikes%len(request.Attackers)],
					Target: target, Aim: request.Aim, ElapsedHours: hours, DeathOnDowned: request.DeathOnDowned,
				}))(t).Target
				want.Strikes, want.Status, want.Cause = want.Strikes+1, target.Status, target.Cause
			}
			want.Maimed = slices.ContainsFunc(target.Wounds, func(w mercy.Wound) bool { return w.HP == 0 })
			same(t, want, fight.Play(dice.New(seed), maxStrikes))
		}
	})
}

func TestNoTimePassesBeforeAFightsFirstStrike(t *testing.T) {
	// Every blow lands and adds up to 0.4, which downs unless the 0.5 has faded.
	s := scene{attacker: "melee: 40, hit_chance: 1", target: "body: human, suppression: 0.5", overrides: "suppression: {chance_per_melee: 1, bonus_per_melee: 0}"}
	request := fightOf(s.request(t))
	request.HoursBetween = 24 * fixed.Unit
	fight := ok(s.core(t).NewFight(request))(t)
	for range 2 {
		same(t, mercy.FightResult{Strikes: 1, Status: mercy.Downed, Cause: mercy.CauseSuppression}, fight.Play(dice.New("quick"), 5))
	}
}

func TestAnOldLossIsNoMaiming(t *testing.T) {
	s := scene{attacker: "melee: 25", target: "body: human, wounds: [{part: left_hand, hp: 0}]"}
	result := ok(s.core(t).NewFight(fightOf(s.request(t))))(t).Play(dice.New("veteran"), 1000)
	same(t, mercy.Downed, result.Status)
	same(t, false, result.Maimed)
}

func TestAFightDoesNotAllocate(t *testing.T) {
	s := scene{attacker: "melee: 10, weapon: branding_iron"}
	fight := ok(s.core(t).NewFight(fightOf(s.request(t))))(t)
	same(t, 0, testing.AllocsPerRun(10, func() { fight.Play(dice.New("lean"), 1000) }))
}
