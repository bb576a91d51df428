package pacifist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
)

// CheckValue is how one of the rules' checks stands in a snapshot.
type CheckValue struct {
	// Foe is empty but in a group.
	Foe string `json:"foe"`
	// Place is requires, lock_when, holds, count or ending. Name is the counted action, or the ending's.
	Place string `json:"place"`
	Name  string `json:"name"`
	// Asks is the check in words, for a designer.
	Asks string `json:"asks"`
	// Holds is true of a check on a blow's source if any blow would pass it.
	Holds bool `json:"holds"`
}

// Checks answers every check of the rules for a snapshot, foe by foe. A bad snapshot gives a [fault.Error].
func (c *Core) Checks(state *State) ([]CheckValue, error) {
	f, e := new(room).newFight(c, func() error { return nil })
	if err := e.open(f, &Request{State: *state}); err != nil {
		return nil, err
	}
	values := e.appendChecks([]CheckValue{}, "")
	if g, isGroup := f.(*group); isGroup {
		for _, foe := range g.foes {
			values = foe.appendChecks(values, foe.name)
		}
	}
	return values, nil
}

func (e *encounter) appendChecks(values []CheckValue, foe string) []CheckValue {
	add := func(place, name string, k *check, blows ...*trigger) {
		if k != nil {
			holds := e.holds(k, nil) || slices.ContainsFunc(blows, func(blow *trigger) bool { return e.holds(k, blow) })
			values = append(values, CheckValue{foe, place, name, k.String(), holds})
		}
	}
	add("requires", "", e.opensWhen)
	add("lock_when", "", e.lockWhen)
	for _, n := range e.leaves {
		switch leaf := n.leaf.(type) {
		case *holding:
			add("holds", "", leaf.check)
		case *counter:
			add("count", leaf.action.name, leaf.when)
		}
	}
	for _, ending := range e.endings {
		add("ending", ending.name, ending.when, e.askedSources...)
	}
	return values
}

func (k *check) String() string {
	switch k.kind {
	case checkHealth:
		return "health " + between(k.low*100, k.high*100, 100*fixed.One, "%")
	case checkFlag:
		return "flag " + k.flagKey
	case checkPhase:
		return fmt.Sprint("phase ", k.phase)
	case checkStory:
		return "story " + k.flagKey + " " + between(k.least, k.most, story.MaxCount, "")
	case checkAlone:
		return "alone"
	case checkStatus:
		return "status " + string(k.status)
	case checkSource:
		return "source " + k.source.name
	}
	parts := convert(k.children, func(child *check) string {
		if len(child.children) > 1 {
			return "(" + child.String() + ")"
		}
		return child.String()
	})
	if k.kind == checkNot {
		return "not " + parts[0]
	}
	if k.kind == checkAll {
		return strings.Join(parts, " and ")
	}
	return strings.Join(parts, " or ")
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
