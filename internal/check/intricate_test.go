package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
)

// atLeast is a check on a formula.
func atLeast(formula string, bound any) string {
	return fmt.Sprintf("{value: {of: '%s', at_least: %v}}", formula, bound)
}

func holds(check string) string { return "condition: {holds: " + check + "}, default_damage: neutral" }

func times(count int, words string) string { return strings.Repeat(words+", ", count) }

// withOwn gives a group parameters of its own.
func withOwn(group lab.Subject, lines string) lab.Subject {
	group.Document += "  " + lines + "\n"
	return group
}

func TestTheSearchGoesThroughVariablesTriggersAndTurns(t *testing.T) {
	x3 := holds(atLeast("x", 3))
	for _, c := range []struct{ body, want string }{
		{x3 + ", variables: {x: {}}, triggers: [{by: pet, add: {x: 1}}, {by: poke, add: {x: -1}}]", times(3, "action pet") + "spare"},
		{x3 + ", variables: {x: {}}, triggers: [{by: attack, add: {x: amount / 4}}]", "damage attack 11.998, spare"}, // 2.9995 rounds up
		{x3 + ", variables: {x: {drift: 0.001}}", "spare"},
		{x3 + ", variables: {x: {}}", "set x 3, spare"},
		{x3 + ", variables: {x: {}}, triggers: [{by: pet, when: {flag: calm}, add: {x: 3}}, {by: hum, when: {phase: 2}, flag: calm}]", "phase 2, action hum, action pet, spare"},
		{holds("{not: "+atLeast("x", 3)+"}") + ", variables: {x: {start: 4}}, triggers: [{by: pet, add: {x: -1}}]", times(2, "action pet") + "spare"},
		{holds(atLeast("x * y", 6)) + ", variables: {x: {start: 2}, y: {}}, triggers: [{by: pet, add: {y: 1}}, {by: poke, set: {x: 0}}]", times(3, "action pet") + "spare"},
		{holds(atLeast("max_health - health", 30)), "damage attack 30, spare"},
		{holds(atLeast("attempt", 3)), "retry, retry, spare"},
		{"condition: {count: {action: bribe, times: 1, when: " + atLeast("amount", 250) + "}}", "action bribe 250, spare"},
		{x3 + ", variables: {x: {}}, triggers: [{by: spare, add: {x: 1}}]", times(3, "spare") + "spare"},
		{"clock: turns, condition: {restraint: {turns: 2}}, choice: {delay: 1, window: 1}", times(3, "action end_turn") + "spare"},
		{"clock: turns, " + x3 + ", variables: {x: {drift: 1}}", times(3, "action end_turn") + "spare"},
		{"clock: turns, condition: {count: {action: talk, times: 2, once_per: end_turn}}", "action talk, action end_turn, action talk, spare"},
		{"condition: {count: {action: talk, times: 1, when: {actor: bo}}}", "action talk by bo, spare by bo"},
		{"condition: {count: {action: talk, times: 1, when: {not: {actor: bo}}}}, choice: {agreement: host}", "action talk by player, spare by bo"},
		{talk + ", endings: [{name: trap, by: spare, when: {not: {flag: wary}}, result: lost, hidden: true}]", "flag wary, action talk, spare"},
	} {
		subject := labtest.Boss(c.body)
		r := checked(t, subject)
		labtest.Equal(t, c.body, []any{r.OK, told(r.Witness), played(t, subject, r.Start, r.Witness).Status}, []any{true, c.want, pacifist.StatusSpared})
	}
}

func TestHarderWaysAreFound(t *testing.T) {
	for name, body := range map[string]string{
		"each treat must be prepared anew, beside a count that never ends": holds(atLeast("trust", 20)) + ", variables: {trust: {}, fuss: {}, calm: {}}, triggers: [" +
			"{by: fuss, add: {fuss: 1}}, {by: hum, when: " + atLeast("fuss", 0) + ", add: {calm: 1}}, {by: treat, when: " + atLeast("calm", 7) + ", add: {trust: 1}, set: {calm: 0}}]",
		"a rare temper": holds("{flag: meek}") + ", triggers: [{by: start, pick: [{weight: 4095}, {weight: 1, flag: meek}]}]",
		"a temper, and then luck": holds(atLeast("x", 10)) + ", variables: {x: {}}, triggers: [{by: start, pick: [{weight: 9}, {flag: meek}]}, " +
			"{by: ask, pick: [{add: {x: -1}}, {weight: 0.001}]}, {by: ask, when: {flag: meek}, pick: [{add: {x: 3}}, {add: {x: 1}}]}]",
		"a narrow moment":             "variables: {x: {drift: 100}}, endings: [{name: e, by: grab, result: spared, when: {value: {of: x, at_least: 730, at_most: 732}}}]",
		"a formula of a drift":        "variables: {x: {drift: 1}}, endings: [{name: e, by: grab, result: spared, when: " + atLeast("x * x", 90000) + "}]",
		"a small chance after a pick": "triggers: [{by: start, pick: [{say: a}, {say: b}]}], endings: [{name: e, by: net, result: spared, chance: {formula: 0.002, on_fail: close}}]",
		"a chance that needs a wound": "endings: [{name: e, by: net, result: spared, chance: {formula: 0.3 - health / max_health}}]",
		"a share of the story":        holds(`{value: {of: 'story("a") / (story("a") + story("b"))', at_least: 0.2, at_most: 0.3}}`),
		"a thousand turns":            "clock: turns, condition: {restraint: {turns: 1000}}, variables: {x: {}}, triggers: [{by: poke, add: {x: 1}}, {when: " + atLeast("x", 5000) + ", effect: close}]",
		"a vote of all":               "condition: {count: {action: talk, times: 1, when: {any: [{actor: ada}, {actor: bo}]}}}, choice: {agreement: unanimous}",
		"a host who is named second":  "choice: {agreement: host}, endings: [{name: d, by: hum, when: {actor: ada}, result: escaped}, {name: e, by: sing, when: {actor: bo}, result: spared}]",
		"a fall":                      talk + ", endings: [{name: e, by: party_down, when: {status: choice-offered}, result: lost}]",
		"an ending that is in the way": holds("{flag: calm}") + ", variables: {x: {}}, endings: [{name: e, by: trigger, when: {value: {of: x, at_most: 0}}, result: lost}], " +
			"triggers: [{by: bow, add: {x: 1}}, {by: pet, flag: calm, ending: e}]",
		"a charm that must be brought": talk + ", triggers: [{when: {not: {flag: charm}}, effect: close}]",
		"a level that must be brought": holds("{flag: awed}") + ", variables: {level: {}}, triggers: [{by: start, when: " + atLeast("level", 30) + ", flag: awed}]",
		"presses that must be slow":    holds(atLeast("x", 8)) + ", variables: {x: {}, strain: {min: 0, drift: -1}}, lock_when: " + atLeast("strain", 4) + ", triggers: [{by: reel, add: {x: 1, strain: 3}}]",
		"a drift that ends it":         "variables: {x: {drift: 1}}, triggers: [{when: " + atLeast("x", 60) + ", ending: e}], endings: [{name: e, by: trigger, result: spared}]",
		"an ending at the start":       "triggers: [{by: start, ending: e}], endings: [{name: e, by: trigger, result: spared}]",
	} {
		subject := labtest.Boss(body)
		if r := checked(t, subject); !r.OK || played(t, subject, r.Start, r.Witness).Result != pacifist.Spared {
			t.Errorf("%s: %s", name, r.Search.Message)
		}
	}
}

func TestWhatCannotBeFoundIsCalledImpossibleOnlyIfItIs(t *testing.T) {
	x3 := holds(atLeast("x", 3))
	for _, c := range []struct {
		body    string
		verdict check.Verdict
		words   string
	}{
		{x3 + ", variables: {x: {max: 2}}, triggers: [{by: pet, add: {x: 1}}]", check.Exhausted, "keep it between 0 and 2"},
		{x3 + ", variables: {x: {}}, triggers: [{by: pet, add: {x: -1}}]", check.Exhausted, "keep it at 0 or below. The search leaves x to the rules"},
		{x3 + ", variables: {x: {}}, triggers: [{by: pet, once: true, add: {x: 2}}]", check.Exhausted, "No order"},
		{x3 + ", variables: {x: {max: 9}}, triggers: [{by: pet, add: {x: 1}}, {name: fed_up, when: " + atLeast("x", 2) + ", effect: close}]", check.Exhausted, "The trigger fed_up shuts"},
		// The game could set the flag, but the rules mean it to be earned.
		{holds("{flag: calm}") + ", variables: {x: {max: 1}}, triggers: [{by: pet, add: {x: 1}}, {when: " + atLeast("x", 2) + ", flag: calm}]", check.Exhausted, "No order"},
		{x3 + ", variables: {x: {}}, triggers: [{by: pet, once: true, pick: [{add: {x: 1}}, {add: {x: 2}}]}]", check.GaveUp, "only some of the starts, luck"},
		{holds("{value: {of: x * x, at_most: -1}}") + ", variables: {x: {}}", check.GaveUp, "only some of"},
	} {
		if r := checked(t, labtest.Boss(c.body)); r.OK || r.Search.Verdict != c.verdict || !strings.Contains(r.Search.Message, c.words) {
			t.Errorf("%s: got %+v", c.body, r.Search)
		}
	}
	for body, cause := range map[string]string{
		"endings: [{name: e, by: trigger, result: spared}]":                                                                                      "no trigger names it",
		"triggers: [{by: pet, pick: [{weight: 0, ending: e}, {say: hm}]}], endings: [{name: e, by: trigger, result: spared}]":                    "no trigger names it",
		"variables: {x: {drift: -1}}, triggers: [{when: " + atLeast("x", 1) + ", ending: e}], endings: [{name: e, by: trigger, result: spared}]": "keep it at 0 or below",
	} {
		if end := lastEnding(checked(t, labtest.Boss(body))); end.Verdict != check.EndingNever || !strings.Contains(end.Message, cause) {
			t.Errorf("%s: got %+v", body, end)
		}
	}
}

func TestAWaitThatIsTooMuchWorkSpendsTheBudget(t *testing.T) {
	// Each wait for y would fire the trigger a billion times.
	r := checked(t, labtest.Boss(holds(atLeast("y", 1e6))+", variables: {x: {drift: 1000}, y: {drift: 0.001}}, triggers: [{when: "+atLeast("x", 1)+", set: {x: 0}}]"))
	if r.Search.Verdict != check.GaveUp || r.Search.States > 1000 {
		t.Errorf("got %+v", r.Search)
	}
}

func TestAnOfferThatIsAlwaysFalseIsStillARoute(t *testing.T) {
	subject := labtest.Boss(talk + ", endings: [{name: trap, by: spare, result: lost}]")
	r := raced(t, subject)
	labtest.Equal(t, "the report", []any{r.OK, r.Search.Message, played(t, subject, r.Start, r.Witness).Result},
		[]any{true, "The route can be finished, and its offer is always a false one.", pacifist.Lost})

	subject = labtest.Boss(talk + ", endings: [{name: trap, by: spare, result: lost}, {name: e, by: net, result: spared}]")
	labtest.Equal(t, "the witness, where an ending spares", told(checked(t, subject).Witness), "action net")
}

func TestAGroupsOwnEndingsGetWitnesses(t *testing.T) {
	for when, want := range map[string]string{
		"{phase: 2}":                "phase all 2, action flee all",
		"{health: {at_most: 0.25}}": "damage attack a 99.999, damage attack b 50.001, action flee all",
		"{alone: true}":             "finish a, action flee all",
		"{flag: b_spared}":          "action talk b, spare b, action flee all",
		"{actor: bo}":               "action flee all by bo",
		atLeast(`story("fled")`, 2): "action flee all",
	} {
		r := checked(t, withOwn(labtest.Group(talk, talk), "endings: [{name: fled, by: flee, result: escaped, chance: {formula: 0.01}, when: "+when+"}]"))
		end := lastEnding(r)
		labtest.Equal(t, when, []any{r.OK, end.Name, end.Foe, told(end.Witness)}, []any{true, "fled", "", want})
	}
}

func TestAFoesTriggerMayWaitForAnother(t *testing.T) {
	// The first foe's own search has no end, since it can be poked for ever.
	coward := "variables: {x: {}}, triggers: [{by: poke, add: {x: 1}}, {when: {all: [{alone: true}, " + atLeast("x", 1) + "]}, ending: e}], endings: [{name: e, by: trigger, result: spared}]"
	r := checked(t, labtest.Group(coward, talk))
	labtest.Equal(t, "the report", []any{r.OK, told(r.Witness)}, []any{true, "action talk b, spare b, action poke a"})
}

func TestFoesWhoWillNotWaitAreTakenInOrderOrTogether(t *testing.T) {
	// It must be talked to in each of so many turns, and leaves when another has ended.
	foe := func(talks, patience int) string {
		return fmt.Sprintf("condition: {count: {action: talk, times: %d, once_per: end_turn}}, variables: {waited: {}}, endings: [{name: left, by: trigger, result: escaped}], "+
			"triggers: [{by: end_turn, add: {waited: 1}}, {when: %s, ending: left}]", talks, atLeast("waited", patience))
	}
	for _, foes := range [][]string{{foe(3, 9), foe(1, 1)}, {foe(3, 3), foe(3, 3), foe(2, 2)}} {
		subject := withOwn(labtest.Group(foes...), "clock: turns")
		if r := checked(t, subject); !r.OK || played(t, subject, r.Start, r.Witness).Result != pacifist.Spared {
			t.Errorf("%s: %s", subject.Document, r.Search.Message)
		}
	}
}

func TestUnderTurnsTheListDecidesEveryRace(t *testing.T) {
	r := raced(t, labtest.Boss("clock: turns, condition: {restraint: {turns: 2}}, choice: {tie: lethal}, endings: [{name: e, by: flee, result: escaped}]"))
	if !r.OK || slices.ContainsFunc(r.Witness, func(e pacifist.Event) bool { return e.At != 0 }) {
		t.Fatalf("got %+v", r)
	}
	labtest.Equal(t, "the ending's race", lastEnding(r).Races, []check.Race{{Applied: 1, Counts: check.Counts{Escaped: 1, Defeated: 1}}})
	// A blow that does not kill resets the route, if it comes first.
	labtest.Equal(t, "a spare and a blow", r.Scenarios[0].Results, []check.Placing{
		{Moment: "offer", At: 2000, Counts: check.Counts{Spared: 1, Undecided: 1}},
		{Moment: "offer", At: 2000, Lethal: true, Counts: check.Counts{Spared: 1, Defeated: 1}},
	})
}

func TestScenariosArePlayedByTheWitnessesOwnPlayers(t *testing.T) {
	r := raced(t, labtest.Boss("endings: [{name: d, by: hum, when: {actor: ada}, result: escaped}, {name: e, by: sing, when: {actor: guest}, result: spared}]"))
	if later := r.Scenarios[0].Results[2]; !r.OK || later.Offset != 0 || later.Spared != 2 {
		t.Errorf("got %v and %+v", r.Search, later)
	}
}

func TestWarningsOfWhatADesignerMayNotMean(t *testing.T) {
	const draining = "{meter: {to: 2, changes: {dart: 1}, drift_per_second: -0.1}}"
	const feed = "{count: {action: feed, times: 1}}"
	mash := func(drift string) string {
		return holds(atLeast("x", 5)) + ", variables: {x: {min: 0, drift: " + drift + "}}, triggers: [{by: pull, add: {x: 1}}]"
	}
	for body, want := range map[string]string{
		"condition: {then: [" + draining + ", " + feed + "]}":                     "meter_stays_met",
		"condition: {all: [" + feed + ", " + draining + "]}":                      "meter_stays_met",
		"condition: {then: [" + feed + ", " + draining + "]}":                     "",
		"condition: {any: [" + draining + ", " + feed + "]}":                      "",
		"condition: {then: [{meter: {to: 2, changes: {dart: 1}}}, " + feed + "]}": "",

		talk + ", start: {action: grab}":                          "start_not_repeated",
		talk + ", start: {action: grab}, default_damage: neutral": "",
		talk + ", start: {action: grab}, default_damage: neutral, triggers: [{when: {flag: loose}, effect: reset}]": "start_not_repeated",

		talk + ", triggers: [{by: heal, say: hm}]":  "misread_trigger",
		talk + ", triggers: [{by: atack, say: hm}]": "misread_trigger",
		talk + ", actions: {heal: neutral}, triggers: [{by: heal, say: hm}, {by: pat, say: hm}, {by: spare, say: hm}]": "",
		"condition: {holds: {flag: tired}}, triggers: [{by: hum, flag: tierd}]":                                        "misspelt_flag",
		talk + ", triggers: [{by: dodge, effect: reset}, {by: thorns, effect: reset}]":                                 "defence_breaks_route passive_breaks_route",

		// Ten presses a second gain 0.1 each against a drift of 9, and nothing against one of 10.
		"condition: {meter: {to: 5, changes: {pull: 1}, drift_per_second: -9}}":  "",
		"condition: {meter: {to: 5, changes: {pull: 1}, drift_per_second: -10}}": "too_fast",
		mash("-9"):  "",
		mash("-10"): "too_fast",
	} {
		r := checked(t, labtest.Boss(body))
		labtest.Equal(t, body, []any{r.OK, warningsOf(r)}, []any{true, want})
	}
}

func TestAuditKnowsTriggers(t *testing.T) {
	subject := labtest.Boss(talk + ", requires: {flags: [awake]}, variables: {rage: {}, fear: {}}, lock_when: " + atLeast("rage", 9) + ", triggers: [" +
		"{by: aura, add: {fear: 1}}, {by: thorns, add: {rage: 1}}, {by: hazard, when: {flag: awake}, effect: reset}, {by: shout, flag: awake, pick: [{effect: close}, {}]}, " +
		"{by: roar, ending: ran}, {name: panic, when: " + atLeast("fear", 5) + ", effect: close}], endings: [{name: ran, by: trigger, result: escaped}]")
	for item, want := range map[string]string{
		"source: aura":   "false The source aura leaves the route alone. Enough of it can shut a route, through lock_when or a trigger. It can change fear.",
		"source: thorns": "false The source thorns leaves the route alone. Enough of it can shut a route, through lock_when or a trigger. It can change rage.",
		"source: hazard": "true The source hazard resets progress when it fires a trigger, and the player cannot turn it off.",
		"action: shout":  "true The action shout shuts the route when it fires a trigger, and the player cannot turn it off.",
		"action: roar":   "true The action roar ends the fight as escaped, and the player cannot turn it off. It can bring the ending ran.",
	} {
		f := audited(t, subject, "loadout: [{"+item+"}]").Findings[0]
		labtest.Equal(t, item, fmt.Sprint(f.Blocks, " ", f.Message), want)
	}
	r := audited(t, subject, "flags: []")
	labtest.Equal(t, "the route", []any{r.Viable, r.LockedBy}, []any{true, []string{"shout", "panic", "lock_when"}})

	const cross = "triggers: [{by: thorns, flag: cross}, {when: {flag: cross}, effect: close}]"
	r = audited(t, labtest.Boss(talk+", "+cross), "loadout: [{source: thorns}]")
	labtest.Equal(t, "a lock at the first blow, which a flag keeps", []bool{r.Viable, r.LockSurvivesRetry}, []bool{false, true})
	r = audited(t, labtest.Boss(talk+", retry: {clear_flags: [cross]}, "+cross), "flags: []")
	labtest.Equal(t, "a lock whose flag is cleared", []bool{r.ViolenceLocks, r.LockSurvivesRetry}, []bool{true, false})

	for body, want := range map[string]bool{
		"triggers: [{when: {not: {flag: charm}}, effect: close}]":                                         true,
		"triggers: [{when: {phase: 1}, effect: close}]":                                                   false,
		"triggers: [{by: start, pick: [{effect: close, weight: 999}, {}]}]":                               false,
		"variables: {x: {start: 1}}, lock_when: " + atLeast("x", 1):                                       true,
		"variables: {x: {start: 1}}, lock_when: " + atLeast("x * 2", 2):                                   true,
		"variables: {x: {start: 1}}, lock_when: " + atLeast("x", 2):                                       false,
		"variables: {x: {start: 1}}, triggers: [{by: start, set: {x: 0}}], lock_when: " + atLeast("x", 1): false,
	} {
		labtest.Equal(t, body, audited(t, labtest.Boss(talk+", "+body), "flags: []").LockedOnEntry, want)
	}
}

func TestDescribeKnowsTriggersAndTurns(t *testing.T) {
	subject := withOwn(labtest.Group(talk+", variables: {x: {start: 2}}, lock_when: {any: [{flag: rude}, {flag: cross}]}, triggers: ["+
		"{by: aura, flag: cross}, {by: pet, when: {actor: bo}, pick: [{say: purr}, {say: hiss}]}, {when: "+atLeast("x", 3)+", say: purr}]", talk),
		"clock: turns\n  endings: [{name: fled, by: flee, when: {phase: 2}, result: escaped}]")
	got, err := check.Describe(t.Context(), labtest.Server, &check.DescribeRequest{Subject: subject, State: played(t, subject, pacifist.Start{}, nil)})
	if err != nil {
		t.Fatal(err)
	}
	labtest.Equal(t, "the description", got, &check.Description{
		Rules: "trial@1", Clock: "turns", Actions: []string{"talk", "pet", "end_turn"}, ProtectedActors: []string{}, Sources: []string{"aura"}, Flags: []string{"rude"},
		Foes: []string{"a", "b"}, Variables: []string{"x"}, Actors: []string{"bo"}, Says: []string{"purr", "hiss"},
		Endings: []check.EndingName{{Name: "fled", By: "flee", Result: "escaped"}},
		Checks: []pacifist.CheckValue{
			{Foe: "a", Place: "lock_when", Asks: "flag rude or flag cross"}, {Foe: "a", Place: "trigger", Name: "pet", Asks: "actor bo", Holds: true},
			{Foe: "a", Place: "trigger", Name: "triggered", Asks: "x at least 3"}, {Place: "ending", Name: "fled", Asks: "phase 2"},
		},
	})
}
