package check

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
)

// author adds random players to random documents.
type author struct{ labtest.Author }

// remembering turns some of a document's checks into ones of the story, whose ranges overlap.
var remembering = strings.NewReplacer("phase: 2", "story: {flag: x}", "flag: told", "story: {flag: x, at_most: 1}")

// mash is a player who knows nothing, and sends a boss random events at random times.
func (a author) mash() (events []pacifist.Event) {
	for at := fixed.Milli(1); len(events) < 25; at += fixed.Milli(1 + 700*a.IntN(2)) {
		event := pacifist.Event{At: at, Type: pacifist.EventType(a.Pick("action", "action", "action", "damage", "flag", "unflag", "phase", "spare", "spare"))}
		event.Name, event.Source, event.Phase = a.Pick("x", "told", "dead"), a.Pick("attack", "aura"), 1+a.IntN(2)
		event.Amount = new(fixed.Milli(1+a.IntN(45)) * fixed.Unit)
		if event.Type == pacifist.EventAction {
			event.Name = a.Pick("a", "a", "b", "c")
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
	c, err := newChecker(set, new(Request), newMemory)
	if err != nil {
		t.Fatal(err)
	}
	return set, c
}

func TestWitnessesAreTrueAndNeverMeansNever(t *testing.T) {
	a, verdicts := author{labtest.Author{Rand: rand.New(rand.NewPCG(3, 4))}}, map[EndingVerdict]int{}
	for i := range 200 {
		foes := []int{1, 1, 2, 3}[i%4]
		document := a.Document(foes)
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
