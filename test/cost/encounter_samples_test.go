package cost

import "strings"

// group turns a built-in set into 16 foes, each with these rules.
func group(foe, rest string) string {
	return `{"rules": "capture@1", "overrides": {"boss": null, "condition": null, "actions": null, "damage": null, "outcomes": null, "foes": [` +
		times(16, `{"name": "f#", "pacifist": {`+anyBoss+foe+`}}`) + `]}, ` + rest + `}`
}

// boss plays a built-in set with a route of its own.
func boss(rules, rest string) string {
	return `{"rules": "capture@1", "overrides": {` + anyBoss + rules + `}, ` + rest + `}`
}

func events(n int, format string) string { return `"events": [` + times(n, format) + `]` }

const anyBoss = `"boss": {"name": "b", "health": 100}, "outcomes": {"spared": {}, "defeated": {}}, `

// encounterSamples multiply one list by another, in groups, checks, endings and patterns.
func encounterSamples() []sample {
	const (
		waits    = `"condition": {"restraint": {"seconds": 1e9}}`
		restless = `"condition": {"restraint": {"seconds": 0.01}}, "choice": {"window": 0.01}, "restart_after": 0.01`
		blow     = `{"at": #, "type": "damage", "target": "all"}`
		swing    = `{"at": #, "type": "action", "name": "a"}`
	)
	var (
		wide       = strings.Repeat("É", 95)
		longFlags  = times(1000, `"`+wide+`#"`)
		players    = `"start": {"players": [` + times(64, `"`+wide+`#"`) + `]}, `
		checks     = `{"any": [` + times(990, `{"flag": "x#"}`) + `]}`
		nodes      = `"condition": {"all": [` + times(99, `{"restraint": {"seconds": 1e9}}`) + `]}`
		milestones = `"milestones": [` + times(100, `{"progress": 0.#1, "name": "m#"}`) + `]`
		attacks    = `"attacks": [` + times(100, `{"name": "a#", "at": 0, "until": 5}`) + `]`
		afresh     = `"pattern": {"from": "tracking", "every": 7, ` + attacks + `}`
		shut       = func(endings, checks int) string {
			return `"endings": [` + times(endings, `{"name": "e#", "by": "a", "result": "escaped", "when": {"any": [`+times(checks, `{"phase": 2}`)+`]}}`) + `]`
		}
		unlucky  = `"endings": [{"name": "e", "by": "a", "result": "spared", "chance": {"full_health": 0, "no_health": 0}}]`
		generous = `"endings": [{"name": "e", "by": "a", "result": "escaped", "story_flags": [` + times(62, `"`+wide+`#"`) + `]}]`
	)
	return []sample{
		written("foes times actions", advance, 200, group(waits+`, "actions": {"a": "neutral"}`, events(10_000, swing))),
		written("foes times actions in one instant", advance, 200, group(waits+`, `+shut(1, 1), events(10_000, `{"type": "action", "name": "a"}`))),
		written("foes times resets", advance, playedOrStopped, group(waits, events(10_000, blow))),
		written("foes times nodes times resets", advance, playedOrStopped, group(nodes, events(10_000, blow))),
		written("foes times lost rolls", advance, playedOrStopped, group(unlucky, events(10_000, swing))),
		written("foes times retries", advance, playedOrStopped, group(waits, events(10_000, `{"type": "retry"}`))),
		written("foes times retries times players", advance, playedOrStopped, group(waits, players+events(10_000, `{"type": "retry"}`))),
		written("foes times joins times players", advance, playedOrStopped, group(waits, players+events(4000, `{"type": "join", "actor": "`+wide+`63"}`))),
		written("foes times early spares times players", advance, playedOrStopped, group(waits+`, "choice": {"buffer": 1e9}`, players+events(4000, `{"type": "spare", "actor": "`+wide+`63"}`))),
		written("foes times story flags times retries", advance, playedOrStopped, group(generous, events(620, times(15, `{"type": "action", "name": "a", "target": "f#"}`)+`, {"type": "retry"}`))),
		written("foes times misspelt actions", advance, playedOrStopped, group(waits+`, "actions": {`+times(100, `"`+wide+`#": "reset"`)+`}`, events(3000, `{"type": "action", "name": "`+wide+`"}`))),

		written("unflags times long flags", advance, playedOrStopped, boss(waits, `"start": {"flags": [`+longFlags+`]}, `+events(1700, `{"type": "unflag", "name": "`+wide+`0"}, {"type": "flag", "name": "`+wide+`0"}`))),
		written("unflags times required flags", advance, playedOrStopped, boss(waits+`, "requires": {"flags": [`+longFlags+`]}`, `"start": {"flags": [`+times(999, `"`+wide+`#"`)+`]}, `+events(5000, `{"type": "unflag", "name": "x"}, {"type": "phase", "phase": 1}`))),
		written("foes times unflags times flags", advance, playedOrStopped, group(waits, `"start": {"flags": [`+times(1000, `"x#"`)+`]}, `+events(5000, `{"type": "unflag", "name": "x0"}, {"type": "flag", "name": "x0"}`))),
		written("foes times long flags", advance, 422, group(waits, `"start": {"flags": [`+longFlags+`]}, `+events(1, `{"type": "unflag", "name": "x"}`))),
		written("retries times cleared flags", advance, playedOrStopped, boss(waits+`, "retry": {"clear_flags": [`+longFlags+`]}`, `"start": {"flags": [`+times(1000, `"`+wide+`-#"`)+`]}, `+events(10_000, `{"type": "retry"}`))),

		written("unknown targets times players", advance, playedOrStopped, boss(waits, players+events(4000, `{"type": "damage", "target": "`+wide+`-x"}`))),
		written("short unknown targets times players", advance, playedOrStopped, boss(waits, players+events(10_000, `{"type": "damage", "target": "x#"}`))),
		written("unknown foes times players", advance, playedOrStopped, group(waits, players+events(10_000, `{"type": "spare", "target": "x#"}`))),

		written("checks times events", advance, 200, boss(waits+`, "actions": {"a": "neutral"}, "lock_when": `+checks, events(10_000, swing))),
		written("checks of a node times events", advance, playedOrStopped, boss(`"actions": {"a": "neutral"}, "condition": {"holds": `+checks+`}`, events(10_000, swing))),
		written("checks of long flags times events", advance, playedOrStopped, boss(waits+`, "actions": {"a": "neutral"}, "lock_when": {"any": [`+times(990, `{"flag": "`+wide+`#"}`)+`]}`, `"start": {"flags": [`+times(1000, `"`+wide+`-#"`)+`]}, `+events(10_000, swing))),
		written("foes times checks times events", advance, playedOrStopped, group(waits+`, "actions": {"a": "neutral"}, "lock_when": `+checks, events(2500, swing))),
		written("lapses times milestones", advance, playedOrStopped, boss(`"condition": {"holds": {"flag": "x"}}, `+milestones, events(5000, `{"type": "flag", "name": "x"}, {"type": "unflag", "name": "x"}`))),
		written("endings times actions", advance, playedOrStopped, boss(waits+`, `+shut(100, 8), events(10_000, swing))),
		written("foes times endings times actions", advance, playedOrStopped, group(waits+`, `+shut(100, 4), events(5000, swing))),

		written("a long story times checks of it", advance, 200, boss(waits+`, "lock_when": {"any": [`+times(990, `{"story": {"flag": "x#", "at_least": 2}}`)+`]}`,
			`"start": {"story": [`+times(10_000, `{"flag": "X#", "count": 1}`)+`]}`)),
		written("checks of the story times their depth", advance, 200, boss(`"condition": {"holds": `+strings.Repeat(`{"all": [{"phase": 2}, `, 10)+
			`{"any": [`+times(900, `{"story": {"flag": "x#"}}`)+`]}`+strings.Repeat(`]}`, 10)+`}`, `"now": 1`)),

		written("patterns from tracking times resets", advance, playedOrStopped, boss(waits+`, `+afresh, events(10_000, `{"at": #, "type": "damage"}`))),
		written("foes times patterns from tracking times resets", advance, playedOrStopped, group(waits+`, `+afresh, events(5000, blow))),
		written("a jump through patterns from tracking", advance, 200, boss(restless+`, `+afresh, `"now": 1e10`)),
		written("a jump of restless foes", advance, 200, group(restless, `"now": 1e10`)),
		written("a jump of restless foes with patterns and milestones", advance, 200, group(restless+`, `+milestones+`, `+afresh, `"now": 1e10`)),
		written("jumps times restless foes", advance, playedOrStopped, group(restless, events(10_000, `{"at": "#00000", "type": "phase", "phase": 1}`))),
		written("a jump of restless foes beside one that ends by itself", advance, 200, strings.Replace(group(restless, `"now": 1e10`), restless, waits+`, "choice": {"mode": "automatic"}`, 1)),
	}
}
