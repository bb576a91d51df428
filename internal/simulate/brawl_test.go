package simulate_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/test/labtest"
)

const (
	clubbed = "rules: rimworld@1; seed: s; target: {body: human}; defender: {melee: 6, weapon: club}; death_on_downed: 0.67; "
	// duel ends with the first blow that lands. Half of them do, an hour apart on each side.
	duel = "seed: s; target: {kind: mechanoid, parts: [{id: post, max_hp: 1}]}; " +
		"attacker: {melee: 0, body: squirrel, mercy: false, hit_chance: 0.5, tools: &boulder [{id: a, type: blunt, power: 999, cooldown: 3600}]}; " +
		"defender: {melee: 0, hit_chance: 0.5, tools: *boulder}; "
)

func TestABrawlsFiguresFollowFromTheChancesToHit(t *testing.T) {
	s := labtest.Ask(t, simulate.Fights, duel+"max_strikes: 2; fights: 20000")
	// An attacker who strikes first wins at once or at its second blow, 1/2 + 1/8, and falls in between in 1/4.
	// One who strikes second wins in 1/4 + 1/16, and falls in 1/2 + 1/8. Each is as likely.
	// The blows come at 1/3, 2/3, 4/3 and 5/3 hours on average, so those fights last 2/3 and 17/24 hours.
	if !covers(s.Dead, 468_750) || !covers(*s.Lost, 437_500) || !covers(s.Unfinished, 93_750) || !covers(*s.Seconds, 2475*fixed.One) {
		t.Errorf("got %+v, lost %+v in %+v seconds", s.Figures, s.Lost, s.Seconds)
	}
	labtest.Equal(t, "the shares' sum", s.Downed.Mean+s.Dead.Mean+s.Unfinished.Mean+s.Lost.Mean, fixed.One)
	labtest.Equal(t, "the attackers downed and dead", []fixed.Micro{s.AttackersDowned.Mean, s.AttackersDead.Mean}, []fixed.Micro{0, s.Lost.Mean})
	labtest.Equal(t, "the standing", s.Causes[1:], []simulate.Cause{
		{Status: mercy.Standing, Lost: true, Fights: int(s.Lost.Mean / 50), Share: *s.Lost},
		{Status: mercy.Standing, Fights: int(s.Unfinished.Mean / 50), Share: s.Unfinished},
	})
}

func TestTheIntervalOfVeryLongBrawls(t *testing.T) {
	// The attacker's blows are hours apart and land once in 100, so the squared milliseconds pass 2⁶⁴.
	s := labtest.Ask(t, simulate.Fights, "seed: s; fights: 500; max_strikes: 1000; target: {kind: mechanoid, parts: [{id: post, max_hp: 1}]}; "+
		"attacker: {melee: 0, mercy: false, hit_chance: 0.01, tools: &slow [{id: a, type: blunt, power: 9, cooldown: 3600}]}; defender: {melee: 0, hit_chance: 0, tools: *slow}")
	if hours, strikes := float64(s.Seconds.High-s.Seconds.Low)/3600, float64(s.Strikes.High-s.Strikes.Low); math.Abs(hours-strikes) > strikes/1000 { // the first blow's time adds a little
		t.Errorf("each strike is an hour, but seconds are %+v and strikes %+v", s.Seconds, s.Strikes)
	}
}

func TestOnlyABrawlHasItsFigures(t *testing.T) {
	const fight = raider + "attacker: {melee: 9}; fights: 300; death_on_downed: 0.5"
	alone, idle := labtest.Ask(t, simulate.Fights, fight), labtest.Ask(t, simulate.Fights, fight+"; defender: {melee: 0, hit_chance: 0}")
	labtest.Equal(t, "lost, against a defender who never hits", idle.Lost.Mean, 0)
	idle.Lost, idle.AttackersDowned, idle.AttackersDead, idle.Seconds = nil, nil, nil, nil
	labtest.Equal(t, "the rest", alone, idle)
}

func TestADodgeChanceOfZeroStandsInForTheCurve(t *testing.T) {
	const fight = "rules: rimworld; fights: 1; fight: s/1; attacker: {melee: 9}; defender: {melee: 20}; target: "
	for target, want := range map[string]fixed.Micro{"{body: human}": 300_000, "{body: human, dodge_chance: 0}": 0, "{body: human, dodge_chance: 0.9}": 900_000} {
		blows := labtest.Ask(t, simulate.Fights, fight+target).Blows
		first := slices.IndexFunc(blows, func(b mercy.FightBlow) bool { return b.Striker == 1 })
		labtest.Equal(t, target, blows[first].DodgeChance, want)
	}
}

func TestComparingBrawls(t *testing.T) {
	const fight = clubbed + "attacker: {melee: 14, weapon: longsword}; fights: 400"
	const slowClub = "; overrides: {weapons: {club: {tools: [{id: head, type: blunt, power: 14, cooldown: 4}]}}}"
	c := labtest.Ask(t, simulate.Compare, fight+slowClub)
	labtest.Equal(t, "the result", c.Result, labtest.Ask(t, simulate.Fights, fight+slowClub).Outcome)
	labtest.Equal(t, "the baseline", c.AgainstResult, labtest.Ask(t, simulate.Fights, fight).Outcome)
	labtest.Equal(t, "the difference in seconds", c.Difference.Seconds.Mean, c.Result.Seconds.Mean-c.AgainstResult.Seconds.Mean)
	if c.Difference.Lost.High >= 0 {
		t.Errorf("a slower club should lose fewer fights: %+v", c.Difference.Lost)
	}
}

func TestSweepingWhatASetLeavesOut(t *testing.T) {
	const (
		common = "seed: s; fights: 100; target: {body: human}; "
		fight  = "attackers: [{melee: 9, weapon: branding_iron, ranged: true}, {melee: 9}]; defender: {melee: 6, weapon: club, mercy: true}; "
	)
	for sweep, same := range map[string]string{
		"allow_ranged, values: [true]":                                 fight + "overrides: {allow_ranged: true}",
		"targeting.skip_digits, values: [true]":                        fight + "overrides: {targeting: {skip_digits: true}}",
		"bodies.human.armor.blunt, values: [0.9]":                      fight + "overrides: {bodies: {human: {armor: {blunt: 0.9}}}}",
		"bodies.human.down_at_pain, values: [0.3]":                     fight + "overrides: {bodies: {human: {down_at_pain: 0.3}}}",
		"kinds.human.death_on_downed, values: [0.5]":                   fight + "death_on_downed: 0.5",
		"host.hit_per_consciousness, values: [50]":                     fight + "overrides: {host: {hit_per_consciousness: 50}}",
		"weapons.club.tools.head.cooldown, values: [0.1]":              fight + "overrides: {weapons: {club: {tools: [{id: head, type: blunt, power: 14, cooldown: 0.1}]}}}",
		"weapons.branding_iron.tools.head.extra.0.chance, values: [0]": fight + "overrides: {weapons: {branding_iron: {tools: [{id: head, type: blunt, power: 10}]}}}",
		"defender.melee, values: [20]":                                 "attackers: [{melee: 9, weapon: branding_iron, ranged: true}, {melee: 9}]; defender: {melee: 20, weapon: club, mercy: true}",
	} {
		s := labtest.Ask(t, simulate.Fights, common+fight+"sweep: {parameter: "+sweep+"}")
		want := labtest.Ask(t, simulate.Fights, common+same)
		labtest.Equal(t, sweep, s.Sweep.Points[0].Outcome, want.Outcome)
		if slices.Equal(want.Histogram, s.Histogram) && want.Dead == s.Dead && *want.Seconds == *s.Seconds {
			t.Errorf("%s changed nothing", sweep)
		}
	}
	labtest.WantRefusals(t, simulate.Fights, common+"attacker: {melee: 1}; ", []labtest.Refusal{
		{"sweep: {parameter: defender.melee, values: [1]}", "/sweep/parameter", "there is none"},
		{"defender: {melee: 1, weapon: clup}", "/defender/weapon", "club"},
		{"fight: \"a\\tb\"", "/fight", "control"},
	})
}

// The reference is 4,000 fights a row, refereed blow by blow through the strike route by a script with its own clock and dice.
func TestBrawlsMatchTheReferenceFights(t *testing.T) {
	for skills, want := range map[string][3]fixed.Micro{
		"10": {100_000, 0, 900_000}, "14": {358_000, 0, 642_000}, "20": {779_000, 0, 221_000},
		"8 8": {590_000, 61_000, 349_000}, "3 3 3": {269_000, 525_000, 206_000},
	} {
		attackers := ""
		for melee := range strings.FieldsSeq(skills) {
			attackers += "{weapon: longsword, melee: " + melee + "},"
		}
		s := labtest.Ask(t, simulate.Fights, clubbed+"fights: 10000; attackers: ["+attackers+"]")
		for i, got := range []fixed.Micro{s.Downed.Mean, s.Dead.Mean, s.Lost.Mean} {
			if max(got-want[i], want[i]-got) > 25_000 {
				t.Errorf("melee %s: downed, dead and lost should be near %v, and number %d is %v", skills, want, i+1, got)
			}
		}
	}
}
