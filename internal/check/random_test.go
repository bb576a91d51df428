package check

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// author writes random documents over a few names, so that their parts meet.
type author struct{ *rand.Rand }

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// maybe gives a field of a mapping one time in so many.
func (a author) maybe(odds int, field string) string {
	if a.IntN(odds) > 0 {
		return ""
	}
	return field + ", "
}

func (a author) check(depth int, inEnding bool) string {
	leaves := []string{"health: {at_most: 0.5}", "health: {at_most: 0.2}", "health: {at_least: 0.4}", "flag: x", "flag: told", "flag: dead", "phase: 2", "alone: true"}
	if inEnding {
		leaves = append(leaves, "source: aura", "status: "+a.pick("unavailable", "tracking", "reset", "condition-complete", "choice-offered", "failed"), "status: choice-offered")
	}
	switch a.IntN(3 + 3*depth) {
	case 0, 1, 2:
		return "{" + a.pick(leaves...) + "}"
	case 3:
		return "{not: " + a.check(depth-1, inEnding) + "}"
	}
	return fmt.Sprintf("{%s: [%s, %s]}", a.pick("all", "any"), a.check(depth-1, inEnding), a.check(depth-1, inEnding))
}

func (a author) condition(depth int) string {
	if a.IntN(2+depth) >= 2 {
		return fmt.Sprintf("{%s: [%s, %s]}", a.pick("all", "any", "then"), a.condition(depth-1), a.condition(depth-1))
	}
	return a.pick("{holds: "+a.check(1, false)+"}", "{restraint: {seconds: 2}}", "{count: {action: a, "+a.maybe(2, "when: "+a.check(0, false))+"times: 2}}",
		"{meter: {to: 40, changes: {"+a.pick("b", "aura", "attack")+": 1}, drift_per_second: "+a.pick("0", "-1")+", by_amount: true}}")
}

func (a author) foe() string {
	var endings []string
	for i := range a.IntN(4) {
		by := a.pick("by: spare", "by: kill, result: "+a.pick("spared", "defeated"),
			"by: "+a.pick("a", "c", "c")+", "+a.maybe(3, "chance: {full_health: "+a.pick("0", "0.3")+", no_health: 0.6}")+"result: "+a.pick("spared", "escaped"))
		endings = append(endings, fmt.Sprintf("{name: e%d, %s%s, when: %s}", i, a.maybe(3, "story_flags: [told]"), by, a.check(1, true)))
	}
	return "{boss: {name: Foe, health: 100}, condition: " + a.condition(2) + ", endings: [" + strings.Join(endings, ", ") + "], " +
		a.maybe(4, "lock_when: "+a.check(1, false)) + a.maybe(4, "requires: {when: "+a.check(0, false)+"}") + a.maybe(4, "start: {action: b, delay: 1}") +
		a.maybe(2, "restart_after: 1") + a.maybe(2, "damage: {"+a.pick("attack: neutral", "attack: close", "aura: reset")+"}") + a.maybe(4, "nonlethal: [attack]") +
		"choice: {" + a.maybe(5, "mode: automatic") + a.maybe(3, "window: 3, on_expiry: "+a.pick("reset", "close")) + a.maybe(3, "delay: 1") + "tie: " + a.pick("spare", "lethal") + "}, " +
		"outcomes: {spared: {}, defeated: {story_flags: [dead]}}}"
}

func (a author) document(foes int) string {
	section := a.foe()
	if foes > 1 {
		var list []string
		for i := range foes {
			list = append(list, fmt.Sprintf("{name: f%d, pacifist: %s}", i, a.foe()))
		}
		section = "{foes: [" + strings.Join(list, ", ") + "]}"
	}
	return "name: random\nversion: '1'\npacifist: " + section
}

// remembering turns some of a document's checks into ones of the story, whose ranges overlap.
var remembering = strings.NewReplacer("phase: 2", "story: {flag: x}", "flag: told", "story: {flag: x, at_most: 1}")

// mash is a player who knows nothing, and sends a boss random events at random times.
func (a author) mash() (events []pacifist.Event) {
	for at := fixed.Milli(1); len(events) < 25; at += fixed.Milli(1 + 700*a.IntN(2)) {
		event := pacifist.Event{At: at, Type: pacifist.EventType(a.pick("action", "action", "action", "damage", "flag", "unflag", "phase", "spare", "spare"))}
		event.Name, event.Source, event.Phase = a.pick("x", "told", "dead"), a.pick("attack", "aura"), 1+a.IntN(2)
		event.Amount = new(fixed.Milli(1+a.IntN(45)) * fixed.Unit)
		if event.Type == pacifist.EventAction {
			event.Name = a.pick("a", "a", "b", "c")
		}
		events = append(events, event)
	}
	return events
}

// fate is what became of a foe, or with no name of the boss.
func fate(t *testing.T, set *rules.Set, foe string, start pacifist.Start, events []pacifist.Event) (pacifist.Result, string) {
	t.Helper()
	reply, err := set.Pacifist().Advance(&pacifist.Request{Start: start, Events: events})
	if err != nil {
		t.Fatal(err)
	}
	if i := slices.IndexFunc(reply.State.Foes, func(f pacifist.FoeState) bool { return f.Name == foe }); i >= 0 {
		return reply.State.Foes[i].Result, reply.State.Foes[i].Ending
	}
	return reply.State.Result, reply.State.Ending
}

func checkerOf(t *testing.T, document string) (*rules.Set, *checker) {
	t.Helper()
	set, err := rules.Parse([]byte(document), nil)
	if err != nil {
		t.Fatalf("%s: %v", document, err)
	}
	c, err := newChecker(set, pacifist.Assists{}, newMemory)
	if err != nil {
		t.Fatal(err)
	}
	return set, c
}

func TestWitnessesAreTrueAndNeverMeansNever(t *testing.T) {
	a, verdicts := author{rand.New(rand.NewPCG(3, 4))}, map[EndingVerdict]int{}
	for i := range 200 {
		foes := []int{1, 1, 2, 3}[i%4]
		document := a.document(foes)
		if i%3 == 0 {
			document = remembering.Replace(document)
		}
		set, c := checkerOf(t, document)
		b := &budget{maxMoveWeight, t.Context().Err}
		route, _ := c.checkRoutes(b)
		c.checkEndings(t.Context(), b)

		var witnesses [][]pacifist.Event
		if route != nil {
			witnesses = append(witnesses, route.events())
			if result, _ := fate(t, set, route.foe.Name, route.start, route.events()); result != pacifist.Spared {
				t.Errorf("%s: the route's witness ends as %q", document, result)
			}
		}
		never := map[string]bool{"": route == nil}
		for _, end := range c.report.Endings {
			verdicts[end.Verdict]++
			if end.Verdict == EndingGaveUp && !strings.Contains(end.Message, "hold that foe back") {
				t.Errorf("%s: %s", document, end.Message)
			}
			witnesses, never[end.Name] = append(witnesses, end.Witness), end.Verdict != EndingFound
			if result, name := fate(t, set, end.Foe, end.Start, end.Witness); end.Verdict == EndingFound && (!end.OK || result != end.Result || name != end.Name) {
				t.Errorf("%s: the witness of %s ends as %q by %q: %s", document, end.Name, result, name, end.Message)
			}
		}
		if foes > 1 {
			if slices.ContainsFunc(slices.Concat(witnesses...), func(e pacifist.Event) bool { return e.Name == "dead" }) {
				t.Errorf("%s: a witness fakes another foe's flag", document)
			}
			continue
		}
		for j := range 40 {
			start, events := pacifist.Start{Story: []story.Count{{Flag: "x", Count: j % 3}}}, a.mash()
			if result, name := fate(t, set, "", start, events); never[name] && (name != "" || result == pacifist.Spared) {
				t.Errorf("%s: no way to %q was found, but these events are one after %v: %+v", document, name, start.Story, events)
				break
			}
		}
	}
	if verdicts[EndingFound] < 200 || verdicts[EndingNever] < 50 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}
