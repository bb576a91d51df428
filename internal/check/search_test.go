package check

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// Under Kern's rules, a swing resets the route.
var alphabet = []string{"a", "b", "c", "spare", "swing"}

func randomCondition(random *rand.Rand, depth int) pacifist.Condition {
	action := func() string { return alphabet[random.IntN(len(alphabet))] }
	amount := func(least, most int) fixed.Milli { return fixed.Milli(least+random.IntN(most-least+1)) * fixed.Unit }
	children := func() []pacifist.Condition {
		return []pacifist.Condition{randomCondition(random, depth-1), randomCondition(random, depth-1)}
	}
	switch random.IntN(4 + 3*depth) {
	case 0:
		return pacifist.Condition{Restraint: &pacifist.Restraint{Seconds: amount(0, 3)}}
	case 1:
		return pacifist.Condition{Count: &pacifist.Count{Action: action(), Times: 1 + random.IntN(3), OncePer: []string{"", action()}[random.IntN(2)]}}
	case 2:
		return pacifist.Condition{Sequence: &pacifist.Sequence{Steps: []string{action(), action()}, WrongStep: pacifist.WrongStepReset}}
	case 3:
		changes := map[string]fixed.Milli{action(): amount(1, 3), action(): amount(-2, 2)}
		return pacifist.Condition{Meter: &pacifist.Meter{To: amount(1, 4), Changes: changes, DriftPerSecond: amount(-1, 1)}}
	}
	return [...]pacifist.Condition{{All: children()}, {Any: children()}, {Then: children()}}[random.IntN(3)]
}

func press(button string) pacifist.Event {
	if button == "spare" {
		return pacifist.Event{Type: pacifist.EventSpare}
	}
	return pacifist.Event{Type: pacifist.EventAction, Name: button}
}

// metByMashing is a search that knows nothing: random buttons at random times.
func metByMashing(t *testing.T, random *rand.Rand, core *pacifist.Core) bool {
	t.Helper()
	events := []pacifist.Event{press("sheathe")}
	for at := fixed.Unit; len(events) < 400; at += fixed.Milli(random.IntN(3)/2) * 700 {
		event := press(alphabet[random.IntN(len(alphabet)-1)])
		event.At = at
		events = append(events, event)
	}
	reply, err := core.Advance(&pacifist.Request{Events: events})
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(reply.Transitions, func(t pacifist.Transition) bool { return t.Status == pacifist.StatusConditionComplete })
}

func findRoute(t *testing.T, parameters *pacifist.Rules) (*witness, searchLog) {
	t.Helper()
	core, err := pacifist.Compile(*parameters, pacifist.Origin{})
	if err != nil {
		t.Fatal(err)
	}
	p := newPlanner(core, pacifist.Assists{})
	return p.find(p.roles[0].route, &budget{maxMoveWeight, t.Context().Err})
}

func TestTheSearchFindsEveryRouteThatMashingDoes(t *testing.T) {
	kern, _ := rules.Builtin("kern")
	random, found, exhausted := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 600 {
		parameters := *kern.Document().Pacifist
		parameters.Condition = randomCondition(random, 3)
		core, err := pacifist.Compile(parameters, pacifist.Origin{})
		if err != nil {
			continue // such as a meter that nothing moves
		}
		w, log := findRoute(t, &parameters)
		if w != nil {
			found++
			continue
		}
		exhausted++
		if log.gaveUp == tooSlow || metByMashing(t, random, core) {
			t.Errorf("the search has no witness (%q), but there is a way to meet %s", log.gaveUp, encode.JSON(parameters.Condition))
		}
	}
	if found < 100 || exhausted < 50 {
		t.Errorf("the sample is lopsided: %d found, %d not", found, exhausted)
	}
}

func TestALongPlainRouteCostsAboutAStateAMove(t *testing.T) {
	kern, _ := rules.Builtin("kern")
	parameters := *kern.Document().Pacifist
	parameters.Condition = pacifist.Condition{}
	for i := range 99 {
		parameters.Condition.All = append(parameters.Condition.All, pacifist.Condition{Count: &pacifist.Count{Action: "a" + strconv.Itoa(i), Times: 10}})
	}
	// The sheathing comes first.
	if w, log := findRoute(t, &parameters); w == nil || len(w.lead) != 1+990 || log.states > 1000 {
		t.Errorf("got %+v after %d states", w, log.states)
	}
}
