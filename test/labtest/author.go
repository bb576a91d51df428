package labtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Author writes random documents over a few names, so that their parts meet.
type Author struct{ *rand.Rand }

// Pick gives one of the choices.
func (a Author) Pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// maybe gives a field of a mapping one time in so many.
func (a Author) maybe(odds int, field string) string {
	if a.IntN(odds) > 0 {
		return ""
	}
	return field + ", "
}

func (a Author) check(depth int, inEnding bool) string {
	leaves := []string{"health: {at_most: 0.5}", "health: {at_most: 0.2}", "health: {at_least: 0.4}", "flag: x", "flag: told", "flag: dead", "phase: 2", "alone: true"}
	if inEnding {
		leaves = append(leaves, "source: aura", "status: "+a.Pick("unavailable", "tracking", "reset", "condition-complete", "choice-offered", "failed"), "status: choice-offered")
	}
	switch a.IntN(3 + 3*depth) {
	case 0, 1, 2:
		return "{" + a.Pick(leaves...) + "}"
	case 3:
		return "{not: " + a.check(depth-1, inEnding) + "}"
	}
	return fmt.Sprintf("{%s: [%s, %s]}", a.Pick("all", "any"), a.check(depth-1, inEnding), a.check(depth-1, inEnding))
}

func (a Author) condition(depth int) string {
	if a.IntN(2+depth) >= 2 {
		return fmt.Sprintf("{%s: [%s, %s]}", a.Pick("all", "any", "then"), a.condition(depth-1), a.condition(depth-1))
	}
	return a.Pick("{holds: "+a.check(1, false)+"}", "{restraint: {seconds: 2}}", "{count: {action: a, "+a.maybe(2, "when: "+a.check(0, false))+"times: 2}}",
		"{meter: {to: 40, changes: {"+a.Pick("b", "aura", "attack")+": 1}, drift_per_second: "+a.Pick("0", "-1")+", by_amount: true}}")
}

func (a Author) foe() string {
	var endings []string
	for i := range a.IntN(4) {
		by := a.Pick("by: spare", "by: kill, result: "+a.Pick("spared", "defeated"),
			"by: "+a.Pick("a", "c", "c")+", "+a.maybe(3, "chance: {full_health: "+a.Pick("0", "0.3")+", no_health: 0.6}")+"result: "+a.Pick("spared", "escaped"))
		endings = append(endings, fmt.Sprintf("{name: e%d, %s%s, when: %s}", i, a.maybe(3, "story_flags: [told]"), by, a.check(1, true)))
	}
	return "{boss: {name: Foe, health: 100}, condition: " + a.condition(2) + ", endings: [" + strings.Join(endings, ", ") + "], " +
		a.maybe(4, "lock_when: "+a.check(1, false)) + a.maybe(4, "requires: {when: "+a.check(0, false)+"}") + a.maybe(4, "start: {action: b, delay: 1}") +
		a.maybe(2, "restart_after: 1") + a.maybe(2, "damage: {"+a.Pick("attack: neutral", "attack: close", "aura: reset")+"}") + a.maybe(4, "nonlethal: [attack]") +
		"choice: {" + a.maybe(5, "mode: automatic") + a.maybe(3, "window: 3, on_expiry: "+a.Pick("reset", "close")) + a.maybe(3, "delay: 1") + "tie: " + a.Pick("spare", "lethal") + "}, " +
		"outcomes: {spared: {}, defeated: {story_flags: [dead]}}}"
}

// Document has no variables, triggers or turns.
func (a Author) Document(foes int) string { return documentOf(foes, a.foe) }

// IntricateDocument has variables and triggers.
func (a Author) IntricateDocument(foes int, inTurns bool) string {
	return documentOf(foes, func() string { return a.intricateFoe(inTurns) })
}

func documentOf(foes int, foe func() string) string {
	section := foe()
	if foes > 1 {
		list := []string{"{name: f0, pacifist: " + section + "}"}
		for i := 1; i < foes; i++ {
			list = append(list, fmt.Sprintf("{name: f%d, pacifist: %s}", i, foe()))
		}
		section = "{foes: [" + strings.Join(list, ", ") + "]}"
	}
	return "name: random\nversion: '1'\npacifist: " + section
}

// intricateCheck asks about the variables, and about the flag that triggers set.
func (a Author) intricateCheck(depth int, onEvent bool) string {
	leaves := []string{"flag: t", "flag: g", "value: {of: x, at_least: 3}", "value: {of: x, at_most: 0}", "value: {of: y, at_least: 2, at_most: 4}", "value: {of: y * y - 1, at_least: 8}"}
	if onEvent && a.IntN(4) == 0 {
		leaves = []string{"actor: bo", "value: {of: x + y, at_least: 4}", "health: {at_most: 0.5}"}
	}
	switch a.IntN(4 + 2*depth) {
	case 4:
		return "{not: " + a.intricateCheck(depth-1, onEvent) + "}"
	case 5:
		return fmt.Sprintf("{%s: [%s, %s]}", a.Pick("all", "any"), a.intricateCheck(depth-1, onEvent), a.intricateCheck(depth-1, onEvent))
	}
	return "{" + a.Pick(leaves...) + "}"
}

func (a Author) reaction() string {
	return a.Pick("add: {x: 1}", "add: {x: 2, y: -1}", "add: {y: 1}", "add: {y: 1}", "add: {x: -1}", "set: {y: x}", "set: {x: 0}", "flag: t", "unflag: t",
		"ending: told", "effect: "+a.Pick("reset", "close"))
}

func (a Author) intricateFoe(inTurns bool) string {
	// These make the variables and the flag the rules' own, so that a search may not set them.
	triggers := []string{"{by: a, " + a.maybe(3, "once: true") + "add: {x: 1}}", "{by: b, when: " + a.intricateCheck(0, true) + ", add: {y: 1}, flag: t}"}
	for range a.IntN(4) {
		by, does := a.Pick("a", "b", "c", "aura", "start", "", ""), a.reaction()
		when := a.maybe(2, "when: "+a.intricateCheck(1, true))
		if by == "" {
			when = "when: " + a.intricateCheck(1, false) + ", "
		}
		if a.IntN(8) == 0 {
			does = "pick: [{" + does + "}, {weight: 2, " + a.reaction() + "}]"
		}
		triggers = append(triggers, "{by: '"+by+"', "+when+a.maybe(4, "once: true")+does+"}")
	}
	condition, wait, clock := "{holds: "+a.intricateCheck(1, false)+"}", "{restraint: {seconds: 2}}", ""
	if inTurns {
		wait, clock = "{restraint: {turns: 2}}", "clock: turns, "
	}
	condition = a.Pick(condition, "{all: ["+condition+", "+wait+"]}", "{then: [{count: {action: c, times: 2, when: "+a.intricateCheck(0, true)+"}}, "+condition+"]}")
	return "{boss: {name: Foe, health: 100}, outcomes: {spared: {}, defeated: {}}, condition: " + condition + ", triggers: [" + strings.Join(triggers, ", ") + "], " +
		"variables: {x: {min: 0, max: 5, " + a.maybe(3, "drift: "+a.Pick("1", "-1")) + "}, y: {min: -1, max: 6}}, " + a.maybe(5, "lock_when: "+a.intricateCheck(1, false)) +
		a.maybe(4, "choice: {delay: 1, window: 1}") + clock +
		"endings: [{name: told, by: trigger, " + a.maybe(2, "when: "+a.intricateCheck(0, true)) + "result: " + a.Pick("spared", "lost") + "}, " +
		"{name: taken, by: " + a.Pick("d", "d", "spare", "party_down") + ", when: " + a.intricateCheck(1, true) + ", result: " + a.Pick("spared", "lost") + "}]}"
}
