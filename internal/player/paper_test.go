package player_test

import (
	"math"
	"testing"

	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
)

// Every figure here is worked out from the rules and the player's distributions.

const (
	fights = 20_000
	slow   = "player: {reaction: {median: 0.8, p95: 1.6}}"
	// calm is a foe who leaves after ten quiet seconds, and calmInTurns one who yields after three quiet turns.
	calm        = "condition: {restraint: {seconds: 10}}, choice: {mode: automatic}"
	calmInTurns = "clock: turns, condition: {restraint: {turns: 3}}"
	brief       = "condition: {restraint: {seconds: 1}}, choice: {window: 1, on_expiry: close}"
	attacks     = "pattern: {every: 2, attacks: [{name: jab, at: 0, until: 1}]}"
)

func TestTheShareWhoReachTheGoal(t *testing.T) {
	const three, sheathing = slow + "; start: {players: [ada, bo, cy]}", brief + ", start: {action: sheathe}"
	inSecond := within(1, 0.8, 1.6)
	voting := func(agreement string) lab.Subject {
		return labtest.Boss("condition: {restraint: {seconds: 1}}, choice: {window: 1, on_expiry: close, agreement: " + agreement + "}")
	}
	paired := func(node string) string {
		return "condition: {" + node + "}, lock_when: {alone: true}, choice: {window: 1}"
	}
	// One after the other, two of these take 8 s and four reactions.
	timed := func(action string) string {
		return "start: {action: " + action + "}, condition: {restraint: {seconds: 4}}, variables: {t: {drift: 1}}, lock_when: {value: {of: t, at_least: 9}}"
	}
	for _, c := range []struct {
		name    string
		subject lab.Subject
		setup   string
		want    float64
	}{
		{"Kern's window", kern, slow, within(1.06, 0.8, 1.6)},
		{"the default player", kern, "{}", within(1.06, 0.4, 0.8)},
		{"a named player", kern, "player: {like: slow}", within(1.06, 0.8, 1.6)},
		{"a median alone", kern, "player: {reaction: {median: 1.2}}", within(1.06, 1.2, 2.4)},
		{"a steady player at the deadline", kern, "player: {reaction: {median: 1.06, p95: 1.06}}", 1},
		{"a steady player past it", kern, "player: {reaction: {median: 1.061, p95: 1.061}}", 0},
		{"a player who takes no time", kern, "player: {reaction: {median: 0}}", 1},
		{"a longer window", kern, slow + "; assists: {choice_scale: 1.5}", within(1.59, 0.8, 1.6)},
		{"a buffer", kern, slow + "; assists: {buffer: 0.2}", within(1.26, 0.8, 1.6)},
		{"a buffer longer than the warning", kern, slow + "; assists: {buffer: 1}", within(1.28, 0.8, 1.6)},
		{"three attempts", kern, slow + "; attempts: 3", 1 - math.Pow(1-within(1.06, 0.8, 1.6), 3)},
		{"the rules' own limit", labtest.Boss(brief + ", retry: {attempts: 2}"), slow + "; attempts: 9", 1 - (1-inSecond)*(1-inSecond)},
		{"an offer that comes again", labtest.Boss("condition: {restraint: {seconds: 1}}, choice: {window: 0.5, on_expiry: reset}"), slow, 1},

		{"slips that close", labtest.Boss(calm + ", damage: {attack: close}"), "player: {slips_per_minute: 6}", math.Exp(-1)},
		{"slips of an action", labtest.Boss(calm + ", actions: {shout: close}"), "player: {slips_per_minute: 3, slip: shout}", math.Exp(-0.5)},
		{"slips and two attempts", labtest.Boss(calm + ", damage: {attack: close}"), "player: {slips_per_minute: 6}; attempts: 2", 1 - math.Pow(1-math.Exp(-1), 2)},
		{"a lock that is kept", labtest.Boss(calm + ", damage: {attack: close}, retry: {keep_lock: true}"), "player: {slips_per_minute: 6}; attempts: 3", math.Exp(-1)},
		{"a shorter wait", labtest.Boss(calm + ", damage: {attack: close}"), "player: {slips_per_minute: 6}; assists: {duration_scale: 0.5}", math.Exp(-0.5)},
		// Only a slip in the 0.22 s before the offer, or in the reaction, shuts Kern's route.
		{"slips that reset Kern", kern, "player: {reaction: {median: 0.5, p95: 0.5}, slips_per_minute: 30}", math.Exp(-0.72 / 2)},
		{"slips in turns", labtest.Boss(calmInTurns + ", damage: {attack: close}"), "player: {slip_chance: 0.2}", 0.8 * 0.8 * 0.8},

		{"one hit of Kern's three", kern, "player: {reaction: {median: 0}, hit_chance: 0.3, hits: 1}", 0.7 * 0.7 * 0.7},
		{"two hits of three", kern, "player: {reaction: {median: 0}, hit_chance: 0.3, hits: 2}", 0.7*0.7*0.7 + 3*0.3*0.7*0.7},
		{"three hits of five", labtest.Boss(calm + ", " + attacks), "player: {hit_chance: 0.5}", 0.5},
		{"hits that a retry heals", kern, "player: {reaction: {median: 0}, hit_chance: 0.8}; attempts: 2", 1 - math.Pow(0.8, 6)},
		{"hits in turns", labtest.Boss("clock: turns, condition: {restraint: {turns: 3}}, " + attacks), "player: {hit_chance: 0.5, hits: 2}", 0.75},
		{"hits from two foes", labtest.Group(calm+", "+attacks, calm+", "+attacks), "player: {hit_chance: 0.1, hits: 1}", math.Pow(0.9, 10)},

		{"two foes, spared at once", labtest.Group(brief, brief), slow, inSecond},
		{"two foes, in turn", labtest.Group(brief, "condition: {restraint: {seconds: 5}}, choice: {window: 1, on_expiry: close}"), slow, inSecond * inSecond},
		{"two foes who see the same action", labtest.Group(sheathing, sheathing), slow, inSecond},
		{"two foes who cannot wait for each other", labtest.Group(timed("kneel"), timed("bow")), "player: {reaction: {median: 0.2}}", 1},
		{"two foes who must be spared together", labtest.Group(paired("restraint: {seconds: 2}"), paired("count: {action: talk, times: 2}")), "player: {reaction: {median: 0.2, p95: 0.2}}", 1},
		{"three who must all agree", voting("unanimous"), three, inSecond * inSecond * inSecond},
		{"two of three", voting("majority"), three, inSecond * inSecond * (3 - 2*inSecond)},
		{"the first of three", voting("first"), three, 1 - (1-inSecond)*(1-inSecond)*(1-inSecond)},
		{"the host of three", voting("host"), three, inSecond},

		{"a parry that is fatal if late", labtest.Boss("variables: {t: {drift: 1}}, " +
			"triggers: [{when: {value: {of: t, at_least: 2}}, flag: open}, {when: {value: {of: t, at_least: 2.5}}, unflag: open, set: {t: 0}}], " +
			"endings: [{name: parried, by: parry, when: {flag: open}, result: spared}, {name: cut, by: parry, result: lost}]"),
			"attempts: 3", within(0.499, 0.4, 0.8) + within(2.999, 0.4, 0.8) - within(2.499, 0.4, 0.8)},

		// A way that takes one steady reaction leaves a slip 0.5 s.
		{"an ending that is safer than the route", labtest.Boss(calm + ", damage: {attack: close}, endings: [{name: fed, by: feed, result: spared}]"),
			"player: {reaction: {median: 0.5, p95: 0.5}, slips_per_minute: 12}", math.Exp(-0.1)},
		{"a branch that is safer than the other", labtest.Boss("condition: {any: [{restraint: {seconds: 30}}, {count: {action: bow, times: 3}}]}, choice: {mode: automatic}, damage: {attack: close}"),
			"player: {reaction: {median: 0.5, p95: 0.5}, slips_per_minute: 12}", math.Exp(-0.3)},
		{"one step at each green light", labtest.Boss("variables: {t: {drift: 1}}, condition: {count: {action: step, times: 8}}, " +
			"triggers: [{when: {value: {of: t, at_least: 4}}, set: {t: 0}}, {by: step, when: {value: {of: t, at_least: 2}}, effect: close}]"), slow, math.Pow(within(1.999, 0.8, 1.6), 8)},
		{"a free roll beside a better one", labtest.Boss("endings: [{name: risky, by: grab, result: spared, chance: {formula: 0.6, on_fail: close}}, {name: safe, by: net, result: spared, chance: {formula: 0.3}}]"), "{}", 1},

		{"one roll", labtest.Boss(netted("full_health: 0.3, no_health: 0.3, on_fail: close")), "{}", 0.3},
		{"one roll an attempt", labtest.Boss(netted("formula: 0.3 * amount, on_fail: close")), "attempts: 2", 1 - 0.7*0.7},
		{"rolls without end", labtest.Boss(netted("formula: 0.05")), "{}", 1},
		{"the best odds", labtest.Boss(netted("full_health: 0.1, no_health: 0.705, on_fail: close")), "start: {boss_health: 7}", 0.7},
		{"a pick at the start", labtest.Boss(calm + ", triggers: [{by: start, pick: [{weight: 3, effect: close}, {say: nods}]}]"), "{}", 0.25},
		{"picks that must differ", labtest.Boss("condition: {holds: {all: [{flag: x}, {flag: y}]}}, triggers: [{by: ask, pick: [{flag: x}, {flag: y}]}]"), "{}", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := play(t, c.subject, c.setup, fights)
			wantShare(t, "reached", r.reached, fights, c.want)
			for _, seed := range []string{"a", "b", "c"} {
				wantSameThroughAdvance(t, coreOf(t, c.subject), c.setup, seed)
			}
		})
	}
}

func netted(chance string) string {
	return "default_damage: neutral, endings: [{name: netted, by: net, result: spared, chance: {" + chance + "}}]"
}

func TestSeveralAttemptsAreGeometric(t *testing.T) {
	r, p := play(t, kern, slow+"; attempts: 3", fights), within(1.06, 0.8, 1.6)
	q := 1 - p
	wantShare(t, "first try", r.firstTry, fights, p)
	wantNear(t, "attempts", float64(r.attempts)/float64(r.reached), (p+2*q*p+3*q*q*p)/(1-q*q*q), 0.015)

	failed := fights - r.reached
	labtest.Equal(t, "failures", r.failures, map[player.Failure]int{{Reason: player.OutOfReach, Status: pacifist.StatusFailed, Cause: "expired"}: failed})
	labtest.Equal(t, "offers", r.entered(pacifist.StatusChoiceOffered, "offered"), r.attempts+3*failed)
	labtest.Equal(t, "missed offers", r.entered(pacifist.StatusFailed, "expired"), r.attempts+3*failed-r.reached)
	labtest.Equal(t, "spares", r.entered(pacifist.StatusSpared, "settled"), r.reached)
}

func TestTheMeanTime(t *testing.T) {
	const steady = "player: {reaction: {median: 0.5, p95: 0.5}}"
	spread := math.Ln2 / 1.6448536
	for _, c := range []struct {
		name         string
		subject      lab.Subject
		setup        string
		want, margin float64
	}{
		{"two reactions and Kern's timers", kern, steady + "; start: {at: 100}", 0.5 + 0.13 + 2.05 + 0.22 + 0.5, 1e-9},
		{"four reactions", labtest.Boss("condition: {count: {action: bow, times: 3}}"), "{}", 4 * 0.4 * math.Exp(spread*spread/2), 0.015},
		// The wait for the first gap of t among events at the rate r is (exp(rt) - 1) / r.
		{"slips that reset", labtest.Boss(calm), "player: {slips_per_minute: 6}", 10 * (math.E - 1), 0.3},
		{"slips that reset, in turns", labtest.Boss(calmInTurns), "player: {slip_chance: 0.5}", 2 + 4 + 8, 0.35},
		// Each press nets 10 - 4 but the first: 10 + 15 * 6 is 100.
		{"a meter that drains", labtest.Boss("condition: {meter: {to: 100, changes: {tug: 10}, drift_per_second: -8}}, choice: {mode: automatic}"), steady, 16 * 0.5, 1e-9},
		{"a meter that would fill by itself", labtest.Boss("condition: {meter: {to: 100, changes: {soothe: 20}, drift_per_second: 0.1}}"), steady, 6 * 0.5, 1e-9},
		{"an ending that opens by drift", labtest.Boss("variables: {rage: {start: 40, drift: -5}}, endings: [{name: roped, by: lasso, when: {value: {of: rage, at_most: 10}}, result: spared}]"),
			steady, 6 + 0.5, 1e-9},
		{"one that opens by a formula", labtest.Boss("variables: {rage: {start: 40, drift: -5}}, endings: [{name: roped, by: lasso, when: {value: {of: 2 * rage, at_most: 20}}, result: spared}]"),
			steady, 6 + 0.5, 1e-9},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := play(t, c.subject, c.setup, fights)
			labtest.Equal(t, "reached", r.reached, fights)
			wantNear(t, "time", r.meanTime(), c.want, c.margin)
		})
	}
}
