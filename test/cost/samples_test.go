package cost

import (
	"fmt"
	"net/http"
	"strings"
)

type sample struct {
	name, path string
	body       func() string
	// status is what shows that the body got as far as it was meant to, or 0 for any.
	status int
}

// playedOrStopped stands for either status of a sound request that is near the core's limit on work.
const playedOrStopped = -1

func (s sample) gotFarEnough(got reading) bool {
	if s.status == playedOrStopped {
		return got.status == http.StatusOK || strings.Contains(got.reply, "too much work")
	}
	return s.status == 0 || got.status == s.status
}

const (
	strike  = "/v1/mercy/strike"
	round   = "/v1/mercy/round"
	odds    = "/v1/mercy/odds"
	advance = "/v1/pacifist/advance"
	audit   = "/v1/pacifist/audit"

	duel = `"attacker": {"melee": 10}, "target": {"body": "human"}`
)

// times joins n copies of format with commas, each with its number for any #.
func times(n int, format string) string {
	list := make([]string, n)
	for i := range list {
		list[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(list, ",")
}

func written(name, path string, status int, parts ...string) sample {
	return sample{name, path, func() string { return strings.Join(parts, "") }, status}
}

// writtenSamples are costly in ways that a schema does not show: their names refer to each other, or they are not plain JSON.
func writtenSamples() []sample {
	var (
		huge  = strings.Repeat("x", 900_000)
		wide  = strings.Repeat("É", 95)
		flat  = `x: {` + times(99_000, "a#") + `}`
		parts = `"parts": [{"id": "root", "max_hp": 40},` + times(999, `{"id": "`+wide+`#", "parent": "root", "max_hp": 9}`) + `]`

		encounter = func(overrides, events string) string {
			return `{"rules": "fajar", "overrides": {` + overrides + `}, "events": [` + events + `]}`
		}
		rests      = `"start": {"action": "", "delay": 0}, "restart_after": 0, "damage": {"attack": "reset"}, "requires": {"flags": [], "phase": 0}, `
		milestones = `"milestones": [` + times(100, `{"progress": 0.#1, "name": "m#"}`) + `]`
		attacks    = `"pattern": {"every": 0.2, "attacks": [` + times(100, `{"name": "a#", "at": 0.0#, "until": 0.1#}`) + `]}`

		giant = func(more string) string {
			return `"overrides": {"weapons": {"w": {"tools": [{"id": "a", "type": "blunt", "power": 0.001, "extra": [` + more + `]}]}}, "bodies": {"g": {"kind": "mechanoid", "parts": [{"id": "root", "max_hp": 1e6},` +
				times(999, `{"id": "`+wide+`#", "parent": "root", "max_hp": 1e6, "mobility": "limb"}`) + `]}}}`
		}
		blows = `"strikes": [` + times(1000, `{"attacker": {"melee": 9, "hit_chance": 1, "weapon": "w"}, "target_name": "t0"}`) + `]`
	)
	return []sample{
		written("the largest round of humans", round, 200, `{"id": "a", "targets": [`+times(2000, `{"name": "t#", "target": {"body": "human"}}`)+`], "strikes": [`+times(1000, `{"attacker": {"melee": 20}, "target_name": "t#"}`)+`]}`),
		written("targets times parts", round, 422, `{`+giant("")+`, "targets": [`+times(2000, `{"name": "t#", "target": {"body": "g"}}`)+`]}`),
		written("targets times lost parts", round, 422, `{`+giant("")+`, "targets": [`+times(2000, `{"name": "t#", "target": {"body": "g", "wounds": [{"part": "root", "hp": 0}]}}`)+`]}`),
		written("strikes times parts", round, 422, `{`+giant("")+`, "targets": [{"name": "t0", "target": {"body": "g"}}], `+blows+`}`),
		written("strikes times parts times extra damage", round, 422, `{`+giant(times(100, `{"type": "fire", "amount": 0.001}`))+`, "targets": [{"name": "t0", "target": {"body": "g"}}], `+blows+`}`),
		written("targets times misspelt targets", round, 422, `{"targets": [`+times(2000, `{"name": "`+wide+`#", "target": {"body": "human"}}`)+`], "strikes": [`+times(1000, `{"attacker": {"melee": 1}, "target_name": "`+wide+`-#"}`)+`]}`),
		written("looking ahead over nodes, milestones and attacks", advance, 200, `{"lookahead": 10, `+encounter(rests+`"condition": {"then": [`+times(99, `{"restraint": {"seconds": 0.1}}`)+`]}, `+milestones+`, `+attacks, "")[1:]),
		written("a long name over empty tools", strike, 422, `{`+duel+`, "overrides": {"weapons": {"`, huge, `": {"tools": [`+times(100, "{}")+`]}}}}`),
		written("kinds times bodies", strike, 422, `{`+duel+`, "overrides": {"kinds": {`+times(24_000, `"k#":{}`)+`}, "bodies": {`+times(24_000, `"b#":{}`)+`}}}`),
		written("kinds times misspelt kinds", strike, 422, `{`+duel+`, "overrides": {"kinds": {`+times(20_000, `"`+huge[:35]+`#":{}`)+`}, "bodies": {`+times(100, `"b#":{"kind": "`+huge[:40]+`"}`)+`}}}`),
		written("parts times misspelt wounds", strike, 422, `{"attacker": {"melee": 10}, "target": {"kind": "human", `+parts+`, "wounds": [`+times(1000, `{"part": "`+wide+`-#", "hp": 1}`)+`]}}`),
		written("parts times extra damage", odds, 422, `{"attacker": {"melee": 10, "tools": [{"id": "a", "type": "blunt", "power": 9, "extra": [`+times(100, `{"type": "fire", "amount": 4}`)+`]}]}, "target": {"kind": "human", `+parts+`}}`),
		written("packets that move on from part to part", odds, 200, `{"attacker": {"melee": 10, "tools": [{"id": "a", "type": "blunt", "power": 9, "extra": [`+times(3, `{"type": "fire", "amount": 4}`)+`]}]}, "target": {"kind": "human", "parts": [{"id": "root", "max_hp": 40},`+times(150, `{"id": "p#", "parent": "root", "max_hp": 9}`)+`]}}`),
		written("limbs times extra damage", odds, 422, `{"attacker": {"melee": 10, "tools": [{"id": "a", "type": "blunt", "power": 9, "extra": [`+times(100, `{"type": "fire", "amount": 4}`)+`]}]}, "target": {"kind": "human", "parts": [{"id": "root", "max_hp": 40},`+times(300, `{"id": "p#", "parent": "root", "max_hp": 9, "mobility": "limb"}`)+`]}}`),
		written("a number of a million digits", strike, 422, `{"seed": 9007199254740992.`, strings.Repeat("0", 900_000), `1, `+duel+`}`),

		written("YAML of nothing but keys", strike, 413, `x: {`+times(520_000, "a")+`}`),
		written("YAML of keys, under the limit", strike, 400, `x: {`+times(149_000, "a")+`}`),
		written("YAML of keys, as a document", audit, 422, `{"document": "`+flat+`"}`),
		written("YAML of pairs, as a strike's document", strike, 422, `{"document": "name: a\nextends: kern\npacifist: {actions: {`+times(85_000, "a#: x")+`}}", `+duel+`}`),
		written("YAML of pairs, as a document", audit, 422, `{"document": "name: a\nextends: kern\npacifist: {actions: {`+times(85_000, "a#: x")+`}}"}`),
		written("YAML of comments", strike, 422, "b:\n"+strings.Repeat("- #\n\n#\n", 49_000)),
		written("YAML of pairs in a list", audit, 422, `{"document": "name: a\nextends: kern\npacifist: {condition: {all: [`+times(99_000, "all: ~")+`]}}"}`),
		written("YAML of documents", strike, 400, strings.Repeat("---\n", 149_000)),
		written("YAML of open brackets", strike, 400, "a: "+strings.Repeat("[", 149_000)),
		written("YAML of aliases", strike, 413, "a: &a ["+times(1000, "{}")+"]\nb: &b ["+times(1000, "*a")+"]\nc: ["+times(1000, "*b")+"]"),
		written("YAML of merges", strike, 413, "a: &a {"+times(1000, "k#: 1")+"}\nb: {<<: ["+times(100_000, "*a")+"]}"),
		written("YAML of a long tag", strike, 400, "%TAG !a! tag:"+huge[:500_000]+"\n---\nx: ["+times(50_000, "!a!b c")+"]"),
		written("a long name over a long list, as a document", audit, 422, `{"document": "{\"`, huge[:500_000], `\": [`+times(200_000, "1")+`]}"}`),

		written("a jump to the end of time", advance, 200, `{"rules": "fajar", "start": {"playthrough": "a"}, "events": [{"at": 1e10, "type": "finish"}]}`),
		written("events times required flags", advance, 200, `{"rules": "kern", "start": {"flags": [`+times(999, `"`+wide+`#"`)+`]}, "overrides": {"start": {"action": ""}, "requires": {"flags": [`+times(1000, `"`+wide+`#"`)+`]}}, "events": [`+times(10_000, `{"type": "phase", "phase": 1}`)+`]}`),
		written("events times protected actors", advance, 200, encounter(rests+`"condition": {"all": [`+times(99, `{"protect": {"actor": "a#", "seconds": 9}}`)+`]}`, times(4000, `{"type": "damage", "target": "`+wide+`"}`))),
		written("events times steps", advance, 200, encounter(rests+`"actions": {"b": "neutral"}, "condition": {"all": [`+times(45, `{"sequence": {"wrong_step": "reset", "steps": [`+times(1000, `"a"`)+`]}}`)+`]}`, times(10_000, `{"type": "action", "name": "b"}`))),
		written("events times milestones times attacks", advance, 422, encounter(rests+`"condition": {"restraint": {"seconds": 10.5}}, `+milestones+`, `+attacks, times(10_000, `{"at": "#0", "type": "damage"}`))),
		written("events times milestones", advance, 422, encounter(rests+`"condition": {"restraint": {"seconds": 10.5}}, `+milestones, times(10_000, `{"at": "#0", "type": "damage"}`))),
		written("events times milestones times nodes", advance, 422, encounter(rests+`"condition": {"all": [`+times(99, `{"restraint": {"seconds": 10.5}}`)+`]}, `+milestones, times(10_000, `{"at": "#0", "type": "damage"}`))),
		written("events times nested nodes", advance, 422, encounter(rests+`"actions": {"b": "neutral"}, "condition": `+strings.Repeat(`{"any": [`, 12)+times(87, `{"meter": {"to": 1e6, "drift_per_second": 1, "changes": {"b": 1}}}`)+strings.Repeat(`]}`, 12), times(10_000, `{"at": #, "type": "action", "name": "b"}`))),
		written("events times misspelt actions", advance, 200, encounter(`"actions": {`+times(990, `"`+wide+`#": "reset"`)+`}`, times(3000, `{"type": "action", "name": "`+wide+`"}`))),
		written("events times players", advance, 200, `{"rules": "kern", "start": {"players": [`+times(64, `"`+wide+`#"`)+`]}, "events": [`+times(4000, `{"type": "spare", "actor": "`+wide+`63"}`)+`]}`),
		written("items times misspelt actions", audit, 422, `{"rules": "kern", "overrides": {"condition": {"all": [`+times(45, `{"sequence": {"steps": [`+times(1000, `"a#"`)+`]}}`)+`]}}, "loadout": [`+times(1000, `{"action": "`+huge[:40]+`"}`)+`]}`),
	}
}
