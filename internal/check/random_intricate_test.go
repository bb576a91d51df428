package check

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
	"github.com/rulesd/rulesd/test/testkit"
)

// mashIntricate sets only the flag that is the game's.
func (a author) mashIntricate() (events []pacifist.Event) {
	for at := fixed.Milli(1); len(events) < 30; at += fixed.Milli(1 + 700*a.IntN(2)) {
		kind, name, _ := strings.Cut(a.Pick("action a", "action a", "action b", "action b", "action c", "action d", "action end_turn", "action end_turn",
			"flag g", "unflag g", "spare", "damage", a.Pick("spare", "down")), " ")
		events = append(events, pacifist.Event{At: at, Type: pacifist.EventType(kind), Name: name, Source: "aura", Amount: new(20 * fixed.Unit)})
	}
	return events
}

func TestUnderIntricateRulesWitnessesAreTrueAndMashingFindsNoMore(t *testing.T) {
	a, verdicts := author{labtest.Author{Rand: rand.New(rand.NewPCG(5, 6))}}, map[EndingVerdict]int{}
	documents := testkit.Size(40, 300)
	for i := range documents {
		isGroup := i%5 == 4
		document := a.IntricateDocument(either(isGroup, 2, 1), i%2 == 0)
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
			start, events := pacifist.Start{Seed: strconv.Itoa(j), Players: []string{a.Pick("ada", "bo")}}, a.mashIntricate()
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
