package simulate_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { labtest.Main(m) }

const (
	raider = "seed: s; target: {body: human}; "
	// gang has every sort of ending, and uses every field of a fight.
	gang = "target: {body: human, dodge_chance: 0.1}; attackers: [{melee: 9, weapon: mace}, {melee: 2, weapon: branding_iron}]; " +
		"hours_between: 0.3; death_on_downed: 0.5; aim: {accuracy: 0.9}; max_strikes: 25; fights: 1500; "
	// post dies of the first blow that lands, which half of them do.
	post = "target: {kind: mechanoid, parts: [{id: post, max_hp: 1}]}; attacker: {melee: 0, mercy: false, hit_chance: 0.5}; "
)

func covers(e experiment.Estimate, truth fixed.Micro) bool { return e.Low <= truth && truth <= e.High }

func TestFiguresFollowFromTheChanceToHit(t *testing.T) {
	s := labtest.Ask(t, simulate.Fights, post+"seed: s; max_strikes: 3; fights: 20000")
	// Three misses in a row have chance 1/8, and the mean length is 1/2 + 2/4 + 3/4.
	if !covers(s.Dead, 875_000) || !covers(s.Unfinished, 125_000) || !covers(s.Strikes, 1_750_000) || s.Downed.Mean != 0 {
		t.Errorf("got %+v", s.Figures)
	}
	labtest.Equal(t, "maimed", s.Maimed, s.Dead)
	labtest.Equal(t, "causes", s.Causes, []simulate.Cause{
		{Status: mercy.Dead, Cause: mercy.CauseVitalPart, Fights: int(s.Dead.Mean / 50), Share: s.Dead},
		{Status: mercy.Standing, Fights: int(s.Unfinished.Mean / 50), Share: s.Unfinished},
	})
	fights, strikes := 0, 0
	for _, bar := range s.Histogram {
		fights, strikes = fights+bar.Fights, strikes+bar.Fights*bar.Strikes
	}
	labtest.Equal(t, "the histogram's fights and strikes", []int{fights, strikes}, []int{20000, int(s.Strikes.Mean / 50)})
}

func TestIntervalsCoverTheTruthNineteenTimesInTwenty(t *testing.T) {
	testkit.Long(t)
	const runs = 1000
	var dead, strikes, difference int
	for seed := range runs {
		// The baseline's blows do no damage, so each of its fights takes all 3 strikes.
		c := labtest.Ask(t, simulate.Compare, fmt.Sprintf(post+"seed: s%d; max_strikes: 3; fights: 200; against_overrides: {host: {variance_low: 0, variance_high: 0}}", seed))
		for count, covered := range map[*int]bool{&dead: covers(c.Result.Dead, 875_000), &strikes: covers(c.Result.Strikes, 1_750_000), &difference: covers(c.Difference.Strikes, -1_250_000)} {
			if covered {
				*count++
			}
		}
	}
	// 950, give or take three standard deviations.
	if min(dead, strikes, difference) < 929 || max(dead, strikes, difference) > 971 {
		t.Errorf("of %d intervals, %d, %d and %d covered the truth", runs, dead, strikes, difference)
	}
}

func TestIntervalsAtTheEdges(t *testing.T) {
	master := raider + "attacker: {melee: 20}; fights: "
	// Wilson's bound for 0 in n is z²/(n + z²), and z² is 3.841459.
	s := labtest.Ask(t, simulate.Fights, master+"100")
	labtest.Equal(t, "no death in 100", s.Dead, experiment.Estimate{High: 36_993})
	labtest.Equal(t, "100 captures in 100", s.Downed, experiment.Estimate{Mean: fixed.One, Low: 963_007, High: fixed.One})

	one := labtest.Ask(t, simulate.Fights, master+"1").Strikes
	labtest.Equal(t, "one fight's strikes", one, experiment.Estimate{Mean: one.Mean, Low: 0, High: 200 * fixed.One})
}

func TestTheResultDependsOnTheSeedAlone(t *testing.T) {
	request := labtest.Parse[simulate.CompareRequest](t, gang+"seed: s; against: mineuchi@1.0.0")
	var first *simulate.Comparison
	for _, workers := range []int{1, 2, 7} {
		c, err := simulate.Compare(t.Context(), labtest.With(lab.Options{Limits: lab.ServerLimits, Workers: workers}), request)
		if err != nil {
			t.Fatal(err)
		}
		if first == nil {
			first = c
		}
		labtest.Equal(t, fmt.Sprint(workers, " workers"), c, first)
	}
	chosen := labtest.Ask(t, simulate.Fights, gang)
	if chosen.Strikes == first.Result.Strikes && chosen.Dead == first.Result.Dead {
		t.Error("another seed gave the same figures")
	}
	labtest.Equal(t, "the chosen seed, sent back", labtest.Ask(t, simulate.Fights, gang+"seed: "+chosen.Seed), chosen)
}

func TestEachExampleReplaysBlowByBlow(t *testing.T) {
	for _, seed := range []string{"s", strings.Repeat("x", 200)} {
		s := labtest.Ask(t, simulate.Fights, gang+"seed: "+seed)
		if len(s.Examples) < 6 {
			t.Fatalf("only %d endings", len(s.Examples))
		}
		for _, example := range s.Examples {
			request := labtest.Parse[simulate.Request](t, gang+"fight: "+example.Seed)
			strike := mercy.StrikeRequest{Target: request.Target.Target, Aim: request.Aim, DeathOnDowned: request.DeathOnDowned}
			strike.Target.DodgeChance = *request.Target.DodgeChance
			got := simulate.Example{Seed: example.Seed}
			for n, blow := range labtest.Ask(t, simulate.Fights, gang+"fight: "+example.Seed).Blows {
				strike.Seed, strike.Attacker = fmt.Sprint(example.Seed, "/", n+1), request.Attackers[n%2]
				reply, err := labtest.Referee.Strike(t.Context(), &referee.StrikeRequest{StrikeRequest: strike})
				if err != nil {
					t.Fatal(err)
				}
				labtest.Equal(t, "the blow", []any{blow.Seed, blow.Striker, blow.Part, blow.Pain}, []any{reply.Seed, 1 + n%2, reply.Part, *reply.Target.Pain})
				strike.Target, strike.ElapsedHours = reply.Target, request.HoursBetween
				got.Status, got.Cause, got.Strikes = reply.Target.Status, reply.Target.Cause, n+1
			}
			for _, wound := range strike.Target.Wounds {
				got.Maimed = got.Maimed || wound.HP == 0
			}
			labtest.Equal(t, "the fight", got, example)
		}
	}
}

func TestOddsAgreeWithALargeSimulation(t *testing.T) {
	for _, fight := range []string{
		"attacker: {melee: 4, weapon: mace}; target: {body: squirrel, pain: 0.5, dodge_chance: 0.2, armor: {blunt: 0.6}}; death_on_downed: 0.5",
		"attacker: {melee: 12, weapon: longsword, mercy: false}; target: {body: human, pain: 0.7}; death_on_downed: 0.3",
		"attacker: {melee: 6, weapon: branding_iron}; target: {body: wolf, wounds: [{part: body, hp: 5}]}",
	} {
		odds, err := labtest.Referee.Odds(t.Context(), labtest.Parse[referee.StrikeRequest](t, fight))
		if err != nil {
			t.Fatal(err)
		}
		dead := labtest.Ask(t, simulate.Fights, fight+"; seed: s; max_strikes: 1; fights: 200000").Dead
		// Twice the interval is about four standard deviations.
		if gap := max(dead.Mean-odds.KillChance, odds.KillChance-dead.Mean); gap > dead.High-dead.Low || odds.KillChance == 0 {
			t.Errorf("%s: the odds of a kill are %v, and the simulation has %+v", fight, odds.KillChance, dead)
		}
	}
}

func TestCompare(t *testing.T) {
	same := labtest.Ask(t, simulate.Compare, raider+"attacker: {melee: 5}; fights: 500; rules: mineuchi@1.0.2; against: mineuchi")
	labtest.Equal(t, "the difference that aim makes to no aim", same.Difference, simulate.Figures{})
	labtest.Equal(t, "changes", same.Changes, []rules.Change{{Parameter: "accuracy.ignores_aim", From: []byte("true"), To: []byte("false")}})

	const capped = "overrides: {kinds: {human: {damage_cap: 2}}}"
	fight := raider + "attacker: {melee: 5}; fights: 500; "
	c := labtest.Ask(t, simulate.Compare, fight+capped)
	labtest.Equal(t, "the result", c.Result, labtest.Ask(t, simulate.Fights, fight+capped).Outcome)
	labtest.Equal(t, "the baseline", c.AgainstResult, labtest.Ask(t, simulate.Fights, fight).Outcome)
	labtest.Equal(t, "the difference", c.Difference.Strikes.Mean, c.Result.Strikes.Mean-c.AgainstResult.Strikes.Mean)
	if c.Difference.Strikes.Low <= 0 {
		t.Errorf("a lower cap should lengthen fights, but the difference is %+v", c.Difference.Strikes)
	}

	const document = `"name: gentle\nextends: mineuchi\nmercy: {kinds: {human: {damage_cap: 2}}}"`
	labtest.Equal(t, "a document", labtest.Ask(t, simulate.Compare, fight+"against: mineuchi; document: "+document).Contrast, c.Contrast)
}

func TestEachPointOfASweepIsThatSimulation(t *testing.T) {
	const common = "seed: s; fights: 200; "
	const pair, human = "attackers: [{melee: 1}, {melee: 9, weapon: club}]; ", "target: {body: human}; "
	for sweep, lastPoint := range map[string]string{
		"parameter: melee, from: 0, to: 20, step: 10":            "attackers: [{melee: 20}, {melee: 20, weapon: club}]; " + human,
		"parameter: attackers.1.melee, from: 2, to: 4.5":         "attackers: [{melee: 1}, {melee: 4, weapon: club}]; " + human,
		"parameter: attacker.weapon, values: [branding_iron]":    "attackers: [{melee: 1, weapon: branding_iron}, {melee: 9, weapon: branding_iron}]; " + human,
		"parameter: attacker.mercy, values: [true, false]":       "attackers: [{melee: 1, mercy: false}, {melee: 9, weapon: club, mercy: false}]; " + human,
		"parameter: target.body, values: [wolf]":                 pair + "target: {body: wolf}",
		"parameter: Target.Armor.Blunt, values: [0.8]":           pair + "target: {body: human, armor: {blunt: 0.8}}",
		"parameter: deathOnDowned, values: [0.5]":                pair + human + "death_on_downed: 0.5",
		"parameter: mercy.suppression.down_at, values: [0.2]":    pair + human + "overrides: {suppression: {down_at: 0.2}}",
		"parameter: kinds.human.damage_cap, values: [1, 0.5]":    pair + human + "overrides: {kinds: {human: {damage_cap: 0.5}}}",
		"parameter: weapons.club.tools.head.power, values: [2]":  pair + human + "overrides: {weapons: {club: {tools: [{id: head, type: blunt, power: 2}]}}}",
		"parameter: accuracy.mode, values: [multiply, subtract]": pair + human + "overrides: {accuracy: {mode: subtract}}",
	} {
		s := labtest.Ask(t, simulate.Fights, common+pair+human+"sweep: {"+sweep+"}")
		last := s.Sweep.Points[len(s.Sweep.Points)-1].Outcome
		labtest.Equal(t, sweep, last, labtest.Ask(t, simulate.Fights, common+lastPoint).Outcome)
		if last.Figures == s.Figures {
			t.Errorf("%s changed nothing", sweep)
		}
	}
}

func TestASweepAppliesToBothSidesOfAComparison(t *testing.T) {
	const fight = "seed: s; fights: 200; against: mineuchi@1.0.0; target: {body: squirrel}; "
	c := labtest.Ask(t, simulate.Compare, fight+"attacker: {melee: 0}; sweep: {parameter: melee, values: [7]}")
	labtest.Equal(t, "the point", c.Sweep.Points[0].Contrast, labtest.Ask(t, simulate.Compare, fight+"attacker: {melee: 7}").Contrast)
}

func TestSolvingForTheChanceToHit(t *testing.T) {
	// Three misses in a row have chance 1/1000 when 9 blows in 10 land.
	const fight = "target: {kind: mechanoid, parts: [{id: post, max_hp: 1}]}; seed: s; max_strikes: 3; fights: 100000; fight: s/2; attacker: {melee: 0, mercy: false, hit_chance: "
	s := labtest.Ask(t, simulate.Fights, fight+"0.5}; solve: {parameter: attacker.hit_chance, figure: unfinished, equals: 0.001}")
	if solved := s.Solved; solved.Low > 900_000 || solved.High < 900_000 || solved.High-solved.Low > 20_000 {
		t.Errorf("got %+v", solved)
	}
	there := labtest.Ask(t, simulate.Fights, fmt.Sprint(fight, s.Solved.Value, "}"))
	there.Solved = s.Solved
	labtest.Equal(t, "the reply", s, there)
}

func TestExperimentsAreRefusedWithTheirMend(t *testing.T) {
	labtest.WantRefusals(t, simulate.Fights, raider, []labtest.Refusal{
		{"fights: 5", "/attacker", "is required"},
		{"attacker: {melee: 1}; attackers: [{melee: 1}]", "/attackers", "cannot be sent with attacker"},
		{"attacker: {melee: 101}", "/attacker/melee", "100"},
		{"attackers: [{melee: 1}, {melee: 1, weapon: clup}]", "/attackers/1/weapon", "club"},
	})
	labtest.WantRefusals(t, simulate.Fights, raider+"attacker: {melee: 1}; ", []labtest.Refusal{
		{"fights: 0", "/fights", "1"},
		{"fights: 1000001", "/fights", "1000000"},
		{"max_strikes: 1001", "/max_strikes", "1000"},
		{"fights: 500001; sweep: {parameter: melee, values: [1, 2]}", "/fights", "use 500000 or fewer"},
		{"rules: kern", "/rules", "is a pacifist set"},
		{"rules: mineuchi; document: x", "/document", "cannot be sent with rules"},
		{`document: "name: x\nmercy: {preserve: {base: 2}}"`, "/document/mercy/preserve/base", "1"},
		{`document: "{"`, "/document", ""},
		{"sweep: {values: [1]}", "/sweep/parameter", ""},
		{"sweep: {parameter: melee}", "/sweep/values", "is required"},
		{"sweep: {parameter: melee, values: [1], to: 3}", "/sweep/values", "a list or a range"},
		{"sweep: {parameter: melee, from: 3, to: 1}", "/sweep/to", "under from"},
		{"sweep: {parameter: melee, to: 5, step: -1}", "/sweep/step", ""},
		{"sweep: {parameter: death_on_downed, to: 0.5}", "/sweep/step", "more than the whole range"},
		{"sweep: {parameter: melee, to: 10.1, step: 0.1}", "/sweep/step", "over 101 values"},
		{"sweep: {parameter: melee, values: [[1]]}", "/sweep/values/0", "must be a number"},
		{"sweep: {parameter: melee, values: [1, 101]}", "/sweep/values/1", "100"},
		{"sweep: {parameter: mele, values: [1]}", "/sweep/parameter", `"melee"`},
		{"sweep: {parameter: kinds.humna.damage_cap, values: [1]}", "/sweep/parameter", `"human"`},
		{"sweep: {parameter: preserve.bass, values: [1]}", "/sweep/values/0", `"base"`},
		{"sweep: {parameter: preserve.base.x, values: [1]}", "/sweep/parameter", "plain value"},
	})
	labtest.WantRefusals(t, simulate.Compare, raider+"attacker: {melee: 1}; ", []labtest.Refusal{
		{"rules: mineuchi", "/against", "is required"},
		{"against: mineuchi@9", "/against", "1.1.0"},
		{"against_overrides: {preserve: {base: 2}}", "/against_overrides/preserve/base", "1"},
	})
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	request := labtest.Parse[simulate.Request](t, post+"fights: 1000000; max_strikes: 1000")
	if err := request.Check(lab.ServerLimits); err != nil {
		t.Error(err)
	}
	labtest.Equal(t, "points", len(labtest.Ask(t, simulate.Fights, post+"fights: 1; sweep: {parameter: melee, to: 100}").Sweep.Points), 101)
}

func TestASimulationStopsWithItsCaller(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	played := 0
	options := lab.Options{Limits: lab.LocalLimits, Workers: 2, Progress: func(done, _ int) { played = done; cancel() }}
	_, err := simulate.Fights(ctx, labtest.With(options), labtest.Parse[simulate.Request](t, post+"fights: 1000000000"))
	if !errors.Is(err, context.Canceled) || played > 1000 {
		t.Errorf("got %v after %d fights", err, played)
	}
}

func TestMoreFightsAllocateNothingMore(t *testing.T) {
	allocations := func(fights string) float64 {
		request := labtest.Parse[simulate.Request](t, post+"seed: s; max_strikes: 2; fights: "+fights)
		return testing.AllocsPerRun(3, func() { _, _ = simulate.Fights(t.Context(), labtest.Server, request) })
	}
	if few, many := allocations("1000"), allocations("50000"); many > few+10 {
		t.Errorf("%v allocations for 1,000 fights, and %v for 50,000", few, many)
	}
}

// BenchmarkSimulate takes the workers from -cpu. An operation is one fight.
func BenchmarkSimulate(b *testing.B) {
	const attacker = "attacker: {melee: 10, weapon: longsword}"
	for name, fight := range map[string]string{"still": raider + "death_on_downed: 0.67; " + attacker, "brawl": clubbed + attacker} {
		b.Run(name, func(b *testing.B) {
			request := labtest.Parse[simulate.Request](b, fight)
			request.Fights = &b.N
			b.ReportAllocs()
			b.ResetTimer()
			s, err := simulate.Fights(b.Context(), labtest.With(lab.Options{Limits: lab.LocalLimits}), request)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(s.Strikes.Mean)/float64(fixed.One)*float64(b.N)/b.Elapsed().Seconds(), "strikes/s")
		})
	}
}

// BenchmarkSolve reports the time of a solution over that of one run.
func BenchmarkSolve(b *testing.B) {
	labtest.BenchmarkSolving(b, simulate.Fights, clubbed+"attacker: {melee: 10, weapon: longsword}", "{parameter: melee, figure: downed, equals: 0.5}")
}
