package cost

import (
	"fmt"
	"strings"
)

// letters joins a copy of format for each small letter.
func letters(format, separator string) string {
	var list []string
	for letter := 'a'; letter <= 'z'; letter++ {
		list = append(list, fmt.Sprintf(format, letter))
	}
	return strings.Join(list, separator)
}

// triggerSamples multiply triggers, formulas and drift by each other, by events and by time.
func triggerSamples() []sample {
	const (
		waits    = `"condition": {"restraint": {"seconds": 1e9}}`
		restless = `"condition": {"restraint": {"seconds": 0.001}}, "choice": {"window": 0.001}`
		swing    = `{"at": #, "type": "action", "name": "a"}`
		endTurn  = `{"type": "action", "name": "end_turn"}`
		retry    = `{"type": "retry"}`
		jump     = `"now": 1e10`
		still    = `"variables": {"x": {}}`
		rising   = `"variables": {"x": {"drift": 1}}`
		lost     = `"endings": [{"name": "e", "by": "trigger", "result": "lost", "chance": {"formula": 0, "on_fail": "reset"}}]`
	)
	var (
		wide    = strings.Repeat("É", 95)
		players = `"start": {"players": [` + times(64, `"`+wide+`#"`) + `]}`
		many    = `"variables": {` + times(64, `"v#": {"drift": 1}`) + `}`
		nodes   = `"condition": {"all": [` + times(99, `{"restraint": {"seconds": 1e9}}`) + `]}`
		attacks = func(n int) string {
			return `"pattern": {"every": 0.001, "attacks": [` + times(n, `{"name": "a#"}`) + `]}`
		}
		// longest is a formula of nearly 500 bytes.
		longest  = func(piece string) string { return `"` + strings.Repeat(piece, 498/len(piece)) + `x"` }
		triggers = func(n int, format string) string { return `"triggers": [` + times(n, format) + `]` }
		// cycling fires so often, for ever.
		cycling = func(every, does string) string {
			return rising + `, "triggers": [{"when": {"value": {"of": "x", "at_least": ` + every + `}}, "set": {"x": 0}` + does + `}]`
		}
		picks = func(n, each int, format string) string {
			return triggers(n, `{"by": "a", "pick": [`+times(each, format)+`]}`)
		}
		// bands turn twice each as x rises, and never all hold.
		bands = func(n int) string {
			return `{"all": [` + times(n, `{"not": {"value": {"of": "x", "at_least": #, "at_most": #.5}}}`) + `, {"phase": 2}]}`
		}
		ladder = func(n int) string {
			return `{"any": [` + times(n, `{"value": {"of": "x", "at_least": "#.1", "at_most": "#.2"}}`) + `]}`
		}
		actors = `"endings": [` + times(100, `{"name": "e#", "by": "a#", "result": "escaped", "when": {"any": [`+times(8, `{"actor": "`+wide+`-#"}`)+`]}}`) + `]`
		// chain has triggers of which each is fired by the one after it, so that every pass fires one.
		chain = func(check string) string {
			var list []string
			for i := range 99 {
				list = append(list, fmt.Sprintf(`{"when": {"all": [%s, {"value": {"of": "x", "at_least": %d}}]}, "add": {"x": 1}}`, check, 99-i))
			}
			return still + `, "triggers": [` + strings.Join(list, ",") + `, {"by": "a", "set": {"x": "1 - min(x, 1)"}}]`
		}
		ownEnding = func(foes, when, rest string) string {
			return strings.Replace(group(waits, rest), `"foes": [`+times(16, `{"name": "f#", "pacifist": {`+anyBoss+waits+`}}`),
				`"endings": [{"name": "e", "by": "a", "result": "escaped", "when": `+when+`, "chance": {"full_health": 0, "no_health": 0, "on_fail": "reset"}}], "foes": [`+foes, 1)
		}
		someFoes = func(n int) string { return times(n, `{"name": "f#", "pacifist": {`+anyBoss+waits+`}}`) }
		allFlags = `{"all": [` + times(990, `{"flag": "x#"}`) + `]}`
		flagged  = `"start": {"flags": [` + times(1000, `"x#"`) + `]}, `
	)
	stopped := func(name, body string) sample { return written(name, advance, playedOrStopped, body) }
	return []sample{
		stopped("a jump through a trigger that cycles", boss(waits+`, `+cycling("0.001", ""), jump)),
		stopped("a jump through one that speaks", boss(waits+`, `+cycling("0.001", `, "say": "s"`), jump)),
		stopped("a jump through one that rolls and resets", boss(waits+`, `+lost+`, `+cycling("0.001", `, "pick": [{"ending": "e"}]`), jump)),
		stopped("a jump through one that resets many nodes", boss(nodes+`, `+cycling("0.001", `, "effect": "reset"`), jump)),
		stopped("a jump through one that sets a flag and clears it", boss(waits+`, `+cycling("0.001", `, "flag": "f", "unflag": "f"`), jump)),
		stopped("a jump through one among idle rounds", boss(restless+`, `+cycling("0.02", ""), jump)),
		stopped("a jump through one among attacks", boss(waits+`, `+attacks(1)+`, `+cycling("0.001", ""), jump)),
		stopped("a jump through one that makes the condition lapse", boss(`"condition": {"holds": {"value": {"of": "x", "at_least": 0.001}}}, `+cycling("0.002", ""), jump)),
		stopped("a jump through one among many drifts", boss(waits+`, `+strings.Replace(cycling("0.001", ""), `{"x"`, `{`+times(63, `"v#": {"drift": 1}`)+`, "x"`, 1), jump)),
		stopped("a jump of foes that cycle", group(waits+`, `+cycling("0.001", ""), jump)),
		stopped("a jump of restless foes that cycle among attacks", group(restless+`, `+attacks(100)+`, `+cycling("0.02", ""), jump)),
		stopped("a jump through drifting checks", boss(waits+`, `+rising+`, "lock_when": `+bands(499), jump)),
		stopped("a jump of foes through drifting checks", group(waits+`, `+rising+`, "lock_when": `+bands(499), jump)),
		stopped("looking ahead through a trigger that cycles", boss(waits+`, `+cycling("0.001", "")+`, "lock_when": `+bands(498), `"lookahead": 10`)),
		stopped("looking ahead through foes that cycle", group(waits+`, `+cycling("0.001", ""), `"lookahead": 10`)),
		written("hints and next_at of foes under drifting checks", advance, 200, group(`"condition": {"holds": {"all": [{"phase": 2}, `+ladder(620)+`]}}, `+rising, `"now": 0.01`)),
		written("next_at of foes under drifting triggers", advance, 200, group(waits+`, `+rising+`, `+triggers(100, `{"when": `+bands(4)+`, "say": "s"}`), `"now": 0.01`)),
		stopped("hints of long formulas times their depth", boss(still+`, "condition": {"holds": `+strings.Repeat(`{"all": [{"phase": 2}, `, 10)+
			`{"any": [`+times(400, `{"value": {"of": `+strings.ReplaceAll(longest("1/"), "x", "1")+`, "at_least": 2}}`)+`]}`+strings.Repeat(`]}`, 10)+`}`, `"now": 1`)),

		stopped("watchers times checks times events", boss(waits+`, `+still+`, "actions": {"a": "neutral"}, `+triggers(100, `{"when": {"any": [`+times(9, `{"value": {"of": "x", "at_least": 1}}`)+`]}, "say": "s"}`), events(10_000, swing))),
		stopped("watchers times long formulas times events", boss(waits+`, `+chain(`{"value": {"of": `+longest("x/")+`, "at_least": 0}}`), events(10_000, swing))),
		stopped("passes of watchers times events", boss(waits+`, `+chain(`{"phase": 1}`), events(10_000, swing))),
		stopped("foes times passes of watchers times events", group(waits+`, `+chain(`{"phase": 1}`), events(10_000, swing))),
		stopped("triggers times events", boss(waits+`, `+triggers(100, `{"by": "a", "unflag": "f#"}`), events(10_000, swing))),
		stopped("triggers times lines times events", boss(waits+`, `+triggers(100, `{"by": "a", "say": "s#"}`), events(10_000, swing))),
		stopped("triggers times changes times events", boss(waits+`, `+many+`, `+triggers(100, `{"by": "a", "add": {`+times(64, `"v#": 1`)+`}}`), events(10_000, swing))),
		stopped("triggers times rolls times events", boss(waits+`, `+picks(100, 1, `{}`), `"start": {"seed": "`+wide+`"}, `+events(10_000, swing))),
		stopped("triggers times long flags times events", boss(waits+`, `+triggers(100, `{"by": "a", "flag": "`+wide+`#", "unflag": "`+wide+`#"}`), `"start": {"flags": [`+times(900, `"`+wide+`-#"`)+`]}, `+events(10_000, swing))),
		stopped("flags times the room kept for triggers", boss(waits+`, `+triggers(5, `{"by": "a", "pick": [`+times(100, `{"flag": "`+wide+`#"}`)+`]}`), `"start": {"flags": [`+times(900, `"x#"`)+`]}, `+events(10_000, `{"type": "flag", "name": "y"}`))),
		stopped("foes times drifts times turns", group(`"clock": "turns", "condition": {"restraint": {"turns": 1}}, "choice": {"window": 1}, `+many, events(10_000, endTurn))),
		stopped("foes times misspelt variables", group(waits+`, "variables": {`+times(64, `"`+wide+`#": {}`)+`}`, events(3000, `{"type": "set", "name": "`+wide+`", "amount": 1}`))),
		stopped("foes times start triggers times retries", group(waits+`, `+still+`, `+triggers(100, `{"by": "start", "add": {"x": 1}}`), events(10_000, retry))),
		stopped("start variables times retries", `{"rules": "capture@1", "overrides": {"boss": null, "condition": null, "actions": null, "damage": null, "outcomes": null, "foes": [`+
			strings.ReplaceAll(times(15, `{"name": "f#", "pacifist": {`+anyBoss+waits+`, "variables": {`+strings.ReplaceAll(times(64, `"V@_#": {}`), "@", "#")+`}}}`), "V", "v")+
			`]}, "start": {"variables": [`+times(15, strings.ReplaceAll(times(64, `{"name": "V@_#", "value": 1}`), "@", "#"))+`]}, `+events(10_000, retry)+`}`),

		written("the most formulas", advance, 200, boss(waits+`, `+still+`, `+picks(100, 100, `{"add": {"x": "x+x+x+x+x+x+x+x+x+#"}}`), `"now": 1`)),
		written("too many formulas for a group", advance, 422, group(waits+`, `+many+`, `+triggers(46, `{"by": "a", "add": {`+times(64, `"v#":"v#+v1*v2"`)+`}}`), `"now": 1`)),
		written("the longest formulas", advance, 200, boss(waits+`, `+still+`, `+picks(4, 100, `{"add": {"x": `+longest("x+")+`}}`), `"now": 1`)),
		written("the longest formulas, of signs", advance, 200, boss(waits+`, `+still+`, `+picks(4, 100, `{"add": {"x": `+longest("-+")+`}}`), `"now": 1`)),
		written("the longest formulas, of calls", advance, 200, boss(waits+`, `+still+`, `+picks(4, 100, `{"add": {"x": `+longest("min(x,x,x)*")+`}}`), `"now": 1`)),
		written("the longest formulas, of the story", advance, 200, boss(waits+`, `+still+`, `+picks(4, 100, `{"add": {"x": `+longest(`story(\"A\")+`)+`}}`), `"now": 1`)),
		written("the longest formulas for each foe", advance, 200, group(waits+`, `+still+`, `+picks(1, 25, `{"add": {"x": `+longest("X*")+`}}`), `"now": 1`)),
		written("formulas of many names", advance, 200, group(waits+`, "variables": {`+letters(`"%c": {}`, ",")+`}, `+picks(2, 60, `{"add": {"x": "`+letters("%c", "+")+"+"+strings.ToUpper(letters("%c", "+"))+`"}}`), `"now": 1`)),
		written("the most formulas, of many names", advance, 200, boss(waits+`, "variables": {`+letters(`"%c": {}`, ",")+`}, `+picks(100, 100, `{"add":{"x":"A+B+C+D+E+F+G+H+I+J"}}`), `"now": 1`)),
		written("too many bytes of formulas", advance, 422, boss(waits+`, `+still+`, `+picks(20, 100, `{"add": {"x": `+longest("x+")+`}}`), `"now": 1`)),
		written("broken formulas", advance, 422, boss(waits+`, `+still+`, `+picks(4, 100, `{"add": {"x": `+longest("[(")+`}}`), `"now": 1`)),
		written("misspelt formulas", advance, 422, boss(waits+`, "variables": {"x": {}, `+times(63, `"`+wide+`#": {}`)+`}, `+picks(40, 100, `{"add": {"x": "`+wide+`"}}`), `"now": 1`)),
		written("picks times endings", advance, 200, boss(waits+`, "endings": [`+times(100, `{"name": "`+wide+`#", "by": "trigger", "result": "lost"}`)+`], `+picks(45, 100, `{"ending": "`+wide+`99"}`), `"now": 1`)),
		written("too many actors", advance, 422, boss(waits+`, "lock_when": {"any": [`+times(45_000, `{"actor": "a#"}`)+`]}`, `"now": 1`)),
		written("a default for many sources", advance, 422, boss(waits+`, "default_damage": "neutral", "damage": {`+times(55_000, `"s#": "reset"`)+`}`, `"now": 1`)),

		written("actors times players", advance, 200, boss(waits+`, `+actors, players)),
		stopped("foes times actors times players", group(waits+`, `+strings.ReplaceAll(actors, wide, wide[:20]), players)),
		stopped("actors times events", boss(waits+`, "endings": [{"name": "e", "by": "a", "result": "escaped", "when": {"any": [`+times(990, `{"actor": "`+wide+`-#"}`)+`]}}]`,
			players+`, `+events(3000, `{"type": "action", "name": "a", "actor": "`+wide+`63"}`))),
		stopped("a group's ending times flags times events", ownEnding(someFoes(1), allFlags, flagged+events(10_000, swing))),
		stopped("a group's ending times foes times flags times events", ownEnding(someFoes(16), `{"not": {"any": [`+times(990, `{"flag": "y#"}`)+`]}}`, flagged+events(10_000, swing))),
		stopped("a group's lost rolls times foes times players", ownEnding(someFoes(16), `{"phase": 1}`, players+`, `+events(10_000, swing))),
		written("resets times checks of the story", advance, 200, boss(`"damage": {"attack": "reset"}, "condition": {"count": {"action": "a", "times": 1, "when": {"any": [`+times(990, `{"story": {"flag": "x#"}}`)+`]}}}`,
			events(10_000, `{"at": #, "type": "damage"}`))),
		written("retries times a shut requirement", advance, 200, boss(waits+`, "requires": {"when": {"any": [`+times(990, `{"phase": 2}`)+`]}}`, events(10_000, retry))),
	}
}
