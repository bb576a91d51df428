package rules_test

import (
	"testing"

	"github.com/rulesd/rulesd/rules"
)

func TestEndingsAndFoesGoByName(t *testing.T) {
	const (
		fled, bolted = "{name: fled, by: flee, result: escaped}", "{name: fled, by: bolt, result: escaped}"
		slain        = "{name: slain, by: kill, result: defeated}"
	)
	boss := func(section string) *rules.Set { return parse(t, "name: a\nextends: kern\npacifist: "+section) }
	wantChanges(t, boss("{endings: ["+fled+"]}"), boss("{endings: ["+slain+", "+bolted+"]}"),
		`endings.fled.by: "flee" → "bolt"`, `endings.slain: null → {"name":"slain","by":"kill","r`)
	wantChanges(t, boss("{endings: ["+slain+"]}"), builtin(t, "kern"), `endings.slain: {"name":"slain","by":"kill","r → null`)
	// Their order decides which applies, so a move must show.
	wantChanges(t, boss("{endings: [{name: a, by: spare}, {name: b, by: spare}]}"), boss("{endings: [{name: b, by: spare}, {name: a, by: spare}]}"),
		`endings.0.name: "a" → "b"`, `endings.1.name: "b" → "a"`)

	group := func(before, ending string) *rules.Set {
		return parse(t, "name: a\npacifist: {foes: ["+before+"{name: imp, pacifist: {boss: {name: Imp, health: 1}, outcomes: {defeated: {}}, endings: ["+ending+"]}}]}")
	}
	wantChanges(t, group("", fled), group("{name: guard, rules: kern}, ", bolted),
		`foes.imp.pacifist.endings.fled.by: "flee" → "bolt"`, `foes.guard: null → {"name":"guard","rules":"kern@`)
}

func TestOtherNamedItemsGoByIndex(t *testing.T) {
	jab := func(at string) *rules.Set {
		return parse(t, "name: a\nextends: kern\npacifist: {pattern: {attacks: [{name: jab, until: 9, at: "+at+"}]}}")
	}
	wantChanges(t, jab("1"), jab("2"), "pattern.attacks.0.at: 1 → 2")
}

func TestVariablesAndTriggersGoOneByOne(t *testing.T) {
	const (
		bow, wave = "{by: bow, add: {calm: 1}}", "{by: wave, say: hello}"
		calmed    = "{when: {value: {of: calm, at_least: 3}}, flag: calm}"
	)
	section := func(variables, triggers string) string {
		return "{boss: {name: Imp, health: 1}, condition: {holds: {flag: calm}}, outcomes: {spared: {}, defeated: {}}, variables: {" + variables + "}, triggers: [" + triggers + "]}"
	}
	boss := func(variables, triggers string) *rules.Set {
		return parse(t, "name: a\npacifist: "+section(variables, triggers))
	}
	wantChanges(t, boss("", ""), boss("calm: {max: 5}", wave), `triggers.0: null → {"by":"wave","say":"hello"}`, `variables.calm: null → {"max":5}`)
	wantChanges(t, boss("calm: {max: 5}, fear: {}", bow+", "+wave), boss("calm: {max: 9}", bow),
		`triggers.1: {"by":"wave","say":"hello"} → null`, "variables.calm.max: 5 → 9", "variables.fear: {} → null")
	wantChanges(t, boss("calm: {}", bow+", "+calmed), boss("calm: {}", wave+", {by: bow, set: {calm: 1}}, {when: {value: {of: calm, at_least: 4}}, flag: calm}"),
		`triggers.0: null → {"by":"wave","say":"hello"}`, `triggers.1.add.calm: "1" → null`, `triggers.1.set.calm: null → "1"`, "triggers.2.when.value.at_least: 3 → 4")
	// Their order decides what each sees, so a move must show.
	wantChanges(t, boss("", "{by: bow, say: a}, {by: bow, say: b}"), boss("", "{by: bow, say: b}, {by: bow, say: a}"),
		`triggers.0: {"by":"bow","say":"a"} → null`, `triggers.1: null → {"by":"bow","say":"a"}`)

	group := func(picks string) *rules.Set {
		return parse(t, "name: a\npacifist: {foes: [{name: imp, pacifist: "+section("", "{by: start, pick: ["+picks+"]}")+"}]}")
	}
	wantChanges(t, group("{weight: 1, say: b}"), group("{say: a}, {weight: 2, say: b}"),
		`foes.imp.pacifist.triggers.0.pick.0: null → {"say":"a"}`, "foes.imp.pacifist.triggers.0.pick.1.weight: 1 → 2")
}
