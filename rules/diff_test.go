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
