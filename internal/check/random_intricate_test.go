package check

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/testkit"
)

// intricateCheck asks about the variables, and about the flag that triggers set.
func (a author) intricateCheck(depth int, onEvent bool) string {
	leaves := []string{"flag: t", "flag: g", "value: {of: x, at_least: 3}", "value: {of: x, at_most: 0}", "value: {of: y, at_least: 2, at_most: 4}", "value: {of: y * y - 1, at_least: 8}"}
	if onEvent && a.IntN(4) == 0 {
		leaves = []string{"actor: bo", "value: {of: x + y, at_least: 4}", "health: {at_most: 0.5}"}
	}
	switch a.IntN(4 + 2*depth) {
	case 4:
		return "{not: " + a.intricateCheck(depth-1, onEvent) + "}"
	case 5:
		return fmt.Sprintf("{%s: [%s, %s]}", a.pick("all", "any"), a.intricateCheck(depth-1, onEvent), a.intricateCheck(depth-1, onEvent))
	}
	return "{" + a.pick(leaves...) + "}"
}

func (a author) reaction() string {
	return a.pick("add: {x: 1}", "add: {x: 2, y: -1}", "add: {y: 1}", "add: {y: 1}", "add: {x: -1}", "set: {y: x}", "set: {x: 0}", "flag: t", "unflag: t",
		"ending: told", "effect: "+a.pick("reset", "close"))
}

func (a author) intricateFoe(inTurns bool) string {
	// These make the variables and the flag the rules' own, so that a search may not set them.
	triggers := []string{"{by: a, " + a.maybe(3, "once: true") + "add: {x: 1}}", "{by: b, when: " + a.intricateCheck(0, true) + ", add: {y: 1}, flag: t}"}
	for range a.IntN(4) {
		by, does := a.pick("a", "b", "c", "aura", "start", "", ""), a.reaction()
		when := a.maybe(2, "when: "+a.intricateCheck(1, true))
		if by == "" {
			when = "when: " + a.intricateCheck(1, false) + ", "
		}
		if a.IntN(8) == 0 {
			does = "pick: [{" + does + "}, {weight: 2, " + a.reaction() + "}]"
		}
		triggers = append(triggers, "{by: '"+by+"', "+when+a.maybe(4, "once: true")+does+"}")
	}
	condition, wait := "{holds: "+a.intricateCheck(1, false)+"}", "{restraint: {"+either(inTurns, "turns", "seconds")+": 2}}"
	condition = a.pick(condition, "{all: ["+condition+", "+wait+"]}", "{then: [{count: {action: c, times: 2, when: "+a.intricateCheck(0, true)+"}}, "+condition+"]}")
	return "{boss: {name: Foe, health: 100}, outcomes: {spared: {}, defeated: {}}, condition: " + condition + ", triggers: [" + strings.Join(triggers, ", ") + "], " +
		"variables: {x: {min: 0, max: 5, " + a.maybe(3, "drift: "+a.pick("1", "-1")) + "}, y: {min: -1, max: 6}}, " + a.maybe(5, "lock_when: "+a.intricateCheck(1, false)) +
		a.maybe(4, "choice: {delay: 1, window: 1}") + either(inTurns, "clock: turns, ", "") +
		"endings: [{name: told, by: trigger, " + a.maybe(2, "when: "+a.intricateCheck(0, true)) + "result: " + a.pick("spared", "lost") + "}, " +
		"{name: taken, by: " + a.pick("d", "d", "spare", "party_down") + ", when: " + a.intricateCheck(1, true) + ", result: " + a.pick("spared", "lost") + "}]}"
}

// mashIntricate sets only the flag that is the game's.
func (a author) mashIntricate() (events []pacifist.Event) {
	for at := fixed.Milli(1); len(events) < 30; at += fixed.Milli(1 + 700*a.IntN(2)) {
		kind, name, _ := strings.Cut(a.pick("action a", "action a", "action b", "action b", "action c", "action d", "action end_turn", "action end_turn",
			"flag g", "unflag g", "spare", "damage", a.pick("spare", "down")), " ")
		events = append(events, pacifist.Event{At: at, Type: pacifist.EventType(kind), Name: name, Source: "aura", Amount: new(20 * fixed.Unit)})
	}
	return events
}

func TestUnderIntricateRulesWitnessesAreTrueAndMashingFindsNoMore(t *testing.T) {
	a, verdicts := author{rand.New(rand.NewPCG(5, 6))}, map[EndingVerdict]int{}
	documents := testkit.Size(40, 300)
	for i := range documents {
		section, isGroup := a.intricateFoe(i%2 == 0), i%5 == 4
		if isGroup {
			section = "{foes: [{name: f0, pacifist: " + section + "}, {name: f1, pacifist: " + a.intricateFoe(i%2 == 0) + "}]}"
		}
		document := "name: random\nversion: '1'\npacifist: " + section
		set, c := checkerOf(t, document)
		route, _ := c.checkRoutes(&budget{maxMoveWeight / 20, t.Context().Err})
		c.checkEndings(t.Context(), &budget{maxMoveWeight / 10, t.Context().Err})

		missed := map[string]bool{"": route == nil || !route.spares}
		for _, end := range c.report.Endings {
			verdicts[end.Verdict]++
			missed[end.Name] = end.Verdict != EndingFound
			if result, name := fate(t, set, end.Foe, end.Start, end.Witness); end.Verdict == EndingFound && (!end.OK || result != end.Result || name != end.Name) {
				t.Errorf("%s: the witness of %s ends as %q by %q: %s", document, end.Name, result, name, end.Message)
			}
		}
		for j := 0; j < 60 && !isGroup; j++ {
			start, events := pacifist.Start{Seed: strconv.Itoa(j), Players: []string{a.pick("ada", "bo")}}, a.mashIntricate()
			if result, name := fate(t, set, "", start, events); missed[name] && (name != "" || result == pacifist.Spared) {
				t.Errorf("%s: no way to %q was found, but %s is one, from %s\n%+v", document, name, encode.JSON(events), encode.JSON(start), c.report.Search)
				break
			}
		}
	}
	if verdicts[EndingFound] < documents/2 || verdicts[EndingNever] < documents/4 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}
