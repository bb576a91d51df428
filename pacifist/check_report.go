package pacifist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
)

// CheckValue is how one of the rules' checks stands in a snapshot.
type CheckValue struct {
	// Foe is empty but in a group.
	Foe string `json:"foe"`
	// Place is requires, lock_when, holds, count, ending or trigger. Name is the counted action, the ending's, or the trigger's disqualifier.
	Place string `json:"place"`
	Name  string `json:"name"`
	// Asks is the check in words, for a designer.
	Asks string `json:"asks"`
	// Holds is true of a check on a blow's source or on the actor if any would pass it. An amount counts as 1.
	Holds bool `json:"holds"`
}

// Checks answers every check of the rules for a snapshot, foe by foe. A bad snapshot gives a [fault.Error].
func (c *Core) Checks(state *State) ([]CheckValue, error) {
	g := new(fight).prepare(c, neverStop)
	if err := g.open(&Request{State: *state}); err != nil {
		return nil, err
	}
	values := []CheckValue{}
	for _, f := range g.foes {
		values = f.appendChecks(values)
	}
	if !c.lone && len(c.own.endings) > 0 {
		values = g.asOneFoe().appendChecks(values)
	}
	return values, nil
}

func (f *foe) appendChecks(values []CheckValue) []CheckValue {
	add := func(place, name string, k *check, blows ...*input) {
		if k != nil {
			values = append(values, CheckValue{f.name, place, name, k.String(), f.holdsForAny(k, blows)})
		}
	}
	add("requires", "", f.opensWhen)
	add("lock_when", "", f.lockWhen)
	for _, n := range f.leaves {
		d := n.leaf.describe()
		add(n.kind, d.counted, d.asks)
	}
	for _, ending := range f.endings {
		add("ending", ending.Name, ending.when, f.askedSources...)
	}
	for _, t := range f.triggers {
		add("trigger", t.cause, t.when)
	}
	return values
}

// holdsForAny tries each of some blows, and each actor whom the rules name, while the call's work lasts.
func (f *foe) holdsForAny(k *check, blows []*input) bool {
	defer func() { f.inHand = noEvent }()
	return slices.ContainsFunc(append([]string{""}, f.askedActors.names...), func(actor string) bool {
		f.inHand.actor = actor
		return (actor == "" || f.fight.mayGoOn()) && (f.holds(k, nil) || slices.ContainsFunc(blows, func(blow *input) bool { return f.holds(k, blow) }))
	})
}

func (k *check) String() string {
	if k.question != nil {
		return k.question.String()
	}
	parts := convert(k.children, func(child *check) string {
		if len(child.children) > 1 {
			return "(" + child.String() + ")"
		}
		return child.String()
	})
	if k.join == checkNot {
		return "not " + parts[0]
	}
	return strings.Join(parts, either(k.join == checkAll, " and ", " or "))
}

// between leaves out a bound that rules nothing out.
func between[N int | fixed.Micro](low, high, highest N, unit string) string {
	switch {
	case high == highest:
		return fmt.Sprint("at least ", low, unit)
	case low == 0:
		return fmt.Sprint("at most ", high, unit)
	}
	return fmt.Sprint("from ", low, unit, " to ", high, unit)
}
