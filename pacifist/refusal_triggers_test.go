package pacifist_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
)

// These are the refusals that come with variables, formulas, triggers and turns.

// refusedSaying also holds that the one mistake is reported once.
func refusedSaying(t *testing.T, err error, code fault.Code, pointer, words string) {
	t.Helper()
	refused(t, err, code, pointer)
	if err != nil && (len(fault.From(err).Fields) > 1 || !strings.Contains(err.Error(), words)) {
		t.Errorf("at %s got %v, want %s", pointer, err, words)
	}
}

func TestBadVariablesFormulasAndTriggers(t *testing.T) {
	const drifts = ", variables: {x: {drift: 1}}"
	for _, c := range []struct{ rules, pointer, words string }{
		{"plain variables: {2nd: {}}", "/variables/2nd", "start with a letter"},
		{"plain variables: {_a: {}}", "/variables/_a", "start with a letter"},
		{"plain variables: {a-b: {}}", "/variables/a-b", "letters, digits and _"},
		{"plain variables: {Health: {}}", "/variables/Health", "own words"},
		{"plain variables: {floor: {}}", "/variables/floor", "own words"},
		{having("min: 2, max: 1"), "/variables/x/min", "swap"},
		{having("start: 3, max: 2"), "/variables/x/start", "to 2"},
		{having("max: 1000000000000.001"), "/variables/x/max", "to 1000000000000"},
		{having("drift: -1000000000.001"), "/variables/x/drift", "from -1000000000"},

		{"plain variables: {trust: {}}, lock_when: {value: {of: trusst, at_least: 1}}", "/lock_when/value/of", `"trust"`},
		{holding("value: {of: helth, at_least: 1}"), "/condition/holds/value/of", `"health"`},
		{holding("value: {of: 1 +, at_least: 1}"), "/condition/holds/value/of", "ends too soon"},
		{holding(`value: {of: 'story("result:killed")', at_least: 1}`), "/condition/holds/value/of", "result:lost"},
		{holding("value: {of: health}"), "/condition/holds/value", "no bound"},
		{holding("value: {of: health, at_least: 2, at_most: 1}"), "/condition/holds/value/at_least", "swap"},
		{holding("value: {of: x + 1, at_least: 1}") + drifts, "/condition/holds/value/of", "whole formula"},
		{"plain lock_when: {not: {value: {of: -x, at_least: 1}}}" + drifts, "/lock_when/not/value/of", "whole formula"},
		{"plain requires: {when: {value: {of: x * 2, at_least: 1}}}" + drifts, "/requires/when/value/of", "whole formula"},
		{"plain triggers: [{when: {value: {of: x * 2, at_least: 1}}, say: a}]" + drifts, "/triggers/0/when/value/of", "whole formula"},
		{holding("value: {of: amount, at_least: 1}"), "/condition/holds/value/of", "no event"},
		{firing("{when: {flag: a}, pick: [{add: {x: amount}}]}"), "/triggers/0/pick/0/add/x", "no event"},
		{holding("actor: ada"), "/condition/holds/actor", "where there is an event"},
		{firing("{when: {actor: ada}, say: a}"), "/triggers/0/when/actor", "where there is an event"},
		{firing("{by: a, when: {status: reset}, say: a}"), "/triggers/0/when/status", "only in an ending"},
		{netted("formula: 1, full_health: 1"), "/endings/0/chance/formula", "keep one"},
		{netted("formula: luck"), "/endings/0/chance/formula", "luck"},
		{ending("{name: a, by: spare, chance: {formula: 1}}"), "/endings/0/chance", "by spare"},

		{firing("{say: a}"), "/triggers/0", "never fires"},
		{firing("{by: damage, say: a}"), "/triggers/0/by", "fires no trigger"},
		{firing("{by: kill, say: a}"), "/triggers/0/by", "fires no trigger"},
		{firing("{by: party_down, say: a}"), "/triggers/0/by", "fires no trigger"},
		{firing("{by: a}"), "/triggers/0", "does nothing"},
		{firing("{by: a, name: locked, effect: close}"), "/triggers/0/name", "lock_when"},
		{firing("{by: a, effect: rest}"), "/triggers/0/effect", `"reset"`},
		{firing("{by: a, add: {z: 1}}"), "/triggers/0/add/z", "under variables"},
		{firing("{by: a, add: {x: 1}, set: {X: 1}}"), "/triggers/0/set/X", "twice"},
		{firing("{by: a, ending: yield}") + givesUp, "/triggers/0/ending", `"yields"`},
		{firing("{by: a, ending: fled}") + ", endings: [{name: fled, by: run, result: escaped}]", "/triggers/0/ending", "by: trigger"},
		{firing("{by: a, pick: [{weight: 0}]}"), "/triggers/0/pick", "above 0"},
		{firing("{by: a, pick: [{weight: -1}, {}]}"), "/triggers/0/pick/0/weight", "from 0"},

		{under("restraint: {turns: 1}") + ", clock: turn", "/clock", `"turns"`},
		{"plain clock: turns", "/condition/restraint/seconds", "give turns"},
		{under("protect: {actor: pup, turns: 1}"), "/condition/protect/turns", "clock: turns"},
		{inTurns("restraint: {turns: -1}"), "/condition/restraint/turns", "from 0"},
		{quiet + ", start: {delay: 0.5}", "/start/delay", "whole"},
		{quiet + ", restart_after: 0.5", "/restart_after", "whole"},
		{quiet + ", choice: {delay: 0.5}", "/choice/delay", "whole"},
		{quiet + ", choice: {window: 0.5}", "/choice/window", "whole"},
		{quiet + ", choice: {buffer: 0.5}", "/choice/buffer", "whole"},
		{quiet + ", pattern: {every: 0.5}", "/pattern/every", "whole"},
		{quiet + ", pattern: {attacks: [{name: a, at: 0.5, until: 1}]}", "/pattern/attacks/0/at", "whole"},
		{quiet + ", pattern: {attacks: [{name: a, until: 1.5}]}", "/pattern/attacks/0/until", "whole"},
		{pack("clock: turns", ""), "/foes/1/pacifist/clock", "one clock"},
		{"group clock: turns, foes: [{name: a, rules: kern}]", "/foes/0/rules", "one clock"},
		{"plain default_damage: nothing", "/default_damage", "neutral"},

		{strings.Replace(together("result: lost", ""), "by: run", "by: party_down", 1), "/endings/0/by", "by an action"},
		{together("result: lost, when: {status: reset}", ""), "/endings/0/when/status", "one foe"},
		{together("result: lost, chance: {formula: x}", "variables: {x: {}}"), "/endings/0/chance/formula", `"x"`},
	} {
		_, err := compile(c.rules)
		refusedSaying(t, err, fault.InvalidRules, "/pacifist"+c.pointer, c.words)
	}
}

func TestTheLimitsOfVariablesFormulasAndTriggers(t *testing.T) {
	picking := func(triggers int, pick string) string {
		return strings.Repeat("{by: a, pick: ["+strings.Repeat(pick+", ", 100)+"]}, ", triggers)
	}
	longest := "{add: {x: " + strings.Repeat("1", 500) + "}}"
	// Each gives rules that are at a limit, or so many over it.
	for pointer, rules := range map[string]func(over int) string{
		"/variables":        func(over int) string { return "plain variables: {" + numbered("v%d: {}", 64+over, ", ") + "}" },
		"/triggers":         func(over int) string { return firing(strings.Repeat("{by: a, say: b}, ", 100+over)) },
		"/triggers/0/pick":  func(over int) string { return firing("{by: a, pick: [" + strings.Repeat("{}, ", 100+over) + "]}") },
		"/triggers/0/add/x": func(over int) string { return firing("{by: a, add: {x: " + strings.Repeat("1", 500+over) + "}}") },
		"/triggers/4/add/x": func(over int) string {
			return firing(picking(4, longest) + strings.Repeat("{by: a, add: {x: 1}}", over))
		},
		"/foes/1/pacifist/lock_when/value/of": func(over int) string {
			return pack("variables: {x: {}}, triggers: ["+picking(100, "{add: {x: 1}}")+"]", strings.Repeat("lock_when: {value: {of: 1, at_most: 0}}", over))
		},
	} {
		load(t, rules(0))
		_, err := compile(rules(1))
		refused(t, err, fault.InvalidRules, "/pacifist"+pointer)
	}

	var flagging string
	for _, letter := range "abcde" {
		flagging += "{by: a, pick: [" + numbered("{flag: "+string(letter)+"%d}", 100, ", ") + "]}, "
	}
	_, err := compile(firing(flagging + "{by: a, flag: more}"))
	refusedSaying(t, err, fault.InvalidRules, "/pacifist/triggers", "at most 500")
	play(t, load(t, firing(flagging)), "start flags="+numbered("f%d", 500, ","))
	_, err = try(t, load(t, firing(flagging)), "start flags="+numbered("f%d", 501, ","))
	refused(t, err, fault.InvalidRequest, "/start/flags")
}

func TestBadStartsAndSets(t *testing.T) {
	core := load(t, "plain variables: {trust: {}}")
	for _, c := range []struct{ script, pointer, words string }{
		{"start variables=trusst:1", "/start/variables/0/name", `"trust"`},
		{"start variables=trust:1,Trust:2", "/start/variables/1/name", "twice"},
		{"start variables=trust:1000000000000.001", "/start/variables/0/value", "to 1000000000000"},
		{"start variables=" + numbered("v%d:1", 1001, ","), "/start/variables", "1000"},
		{"start health_left=100.001", "/start/health_left", "full health of 100"},
		{"start health_left=-1", "/start/health_left", "from 0"},
		{"set amount=1", "/events/0/name", ""},
		{"set trust", "/events/0/amount", "required"},
		{"set trust amount=-1000000000000.001", "/events/0/amount", "from -1000000000000"},
	} {
		_, err := try(t, core, c.script)
		refusedSaying(t, err, fault.InvalidRequest, c.pointer, c.words)
	}
}

func TestImpossibleSnapshotsOfVariablesAndTurns(t *testing.T) {
	drifting := having("drift: 1") + ", triggers: [{by: a, say: b}]"
	for _, c := range []struct{ rules, edit, pointer string }{
		{drifting, `{"variables": []}`, "/variables"},
		{drifting, `{"variables": [{"name": "y", "value": 0}]}`, "/variables/0/name"},
		{drifting, `{"drift_carry": []}`, "/drift_carry"},
		{drifting, `{"drift_carry": [1000]}`, "/drift_carry/0"},
		{drifting, `{"spent_triggers": [1]}`, "/spent_triggers"},
		{drifting, `{"spent_triggers": [-1]}`, "/spent_triggers"},
		{drifting, `{"start_variables": [{"name": " ", "value": 0}]}`, "/start_variables/0/name"},
		{drifting, `{"start_health_left": -1}`, "/start_health_left"},
		{drifting, `{"clock": "turns"}`, "/clock"},
		{drifting, `{"status": "failed", "result": "lost"}`, "/ending"},
		{quiet, `{"now": 0.5}`, "/now"},
		{quiet, `{"clock_turns": -1}`, "/clock_turns"},
		{quiet, `{"clock_turns": 1}`, "/now"},
		{quiet + ", start: {delay: 2}", `{"timer": 1.5}`, "/timer"},
	} {
		core := load(t, c.rules)
		state := play(t, core, "").State
		if err := decode.Merge([]byte(c.edit), &state, &pacifist.State{}); err != nil {
			t.Fatal(err)
		}
		_, err := core.Advance(&pacifist.Request{State: state})
		refused(t, err, fault.InvalidState, "/state"+c.pointer)
	}
}

func TestAValueThatFloat32HasRoundedPastItsBoundComesBack(t *testing.T) {
	core := load(t, having("start: 16777219, max: 16777219"))
	expect(t, new(advance(t, core, pacifist.Request{State: throughFloat32(t, play(t, core, "").State, 64)})), "$x=16777219")
}
