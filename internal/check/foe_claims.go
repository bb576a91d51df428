package check

import (
	"math"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// openStatuses are those that a foe can have before its result.
var openStatuses = []pacifist.Status{
	pacifist.StatusUnavailable, pacifist.StatusTracking, pacifist.StatusReset,
	pacifist.StatusConditionComplete, pacifist.StatusChoiceOffered, pacifist.StatusFailed,
}

func statusIs(status pacifist.Status) *claim {
	if !slices.Contains(openStatuses, status) {
		return never
	}
	return equals(aboutStatus, statusValue(status), int64(len(openStatuses)-1))
}

func statusValue(status pacifist.Status) int64 { return int64(slices.Index(openStatuses, status)) }

func inStatus(status pacifist.Status) facts {
	return only(fact{topic: aboutStatus}, statusValue(status))
}

func flagIsSet(name string) *claim {
	c := equals(aboutFlag, 1, 1)
	c.leaf.flag, c.leaf.spelt = names.Fold(name), name
	return c
}

func phaseIs(phase int) *claim { return equals(aboutPhase, int64(phase-1), math.MaxInt32) }

// noBlow is the source of what is not a blow: past the end of the list.
func (f *foe) noBlow() int64 { return int64(len(f.blows)) }

func (f *foe) hurtWithin(low, high fixed.Milli) *claim {
	return &claim{leaf: &bound{fact: fact{topic: aboutHurt}, low: int64(low), high: int64(high), most: int64(f.rules.Boss.Health - 1)}}
}

// requirements are requires.flags and requires.phase.
func (f *foe) requirements() *claim {
	c := allOf()
	for _, flag := range f.rules.Requires.Flags {
		c.parts = append(c.parts, flagIsSet(flag))
	}
	if phase := f.rules.Requires.Phase; phase != 0 {
		c.parts = append(c.parts, phaseIs(phase))
	}
	return c
}

// claimOf gives absent for no check.
func (f *foe) claimOf(check *pacifist.Check, absent *claim) *claim {
	if check == nil {
		return absent
	}
	f.checks++
	switch {
	case check.Health != nil:
		return f.healthWithin(check.Health)
	case check.Flag != "":
		return flagIsSet(check.Flag)
	case check.Phase != nil:
		return phaseIs(*check.Phase)
	case check.Story != nil:
		return storyWithin(check.Story)
	case check.Alone != nil && *check.Alone:
		return equals(aboutAlone, 1, 1)
	case check.Alone != nil:
		return equals(aboutAlone, 0, 1)
	case check.Status != "":
		return statusIs(check.Status)
	case check.Source != "":
		source, _ := names.Find(f.sources, check.Source)
		return equals(aboutSource, int64(slices.Index(f.blows, source.name)), f.noBlow())
	case check.Not != nil:
		return f.claimOf(check.Not, nil).not()
	}
	c := &claim{either: len(check.Any) > 0}
	for _, part := range slices.Concat(check.All, check.Any) {
		c.parts = append(c.parts, f.claimOf(&part, nil))
	}
	return c
}

func (f *foe) healthWithin(bounds *pacifist.HealthBounds) *claim {
	full := f.rules.Boss.Health
	least, most := fixed.Milli(0), full
	if bounds.AtLeast != nil {
		least = fixed.MulDivUp(full, *bounds.AtLeast, fixed.One)
	}
	if bounds.AtMost != nil {
		most = fixed.MulDivTrunc(full, *bounds.AtMost, fixed.One)
	}
	return f.hurtWithin(full-most, full-least)
}

// gates is every check of the condition.
func (f *foe) gates() *claim {
	c := allOf()
	for _, leaf := range f.leaves {
		c.parts = append(c.parts, leaf.gate)
	}
	return c
}

// atCompletion is the checks that must hold at once for a node to be met.
func (f *foe) atCompletion(node *pacifist.Condition) *claim {
	if n := len(node.Then); n > 0 {
		return f.atCompletion(&node.Then[n-1])
	}
	if node.Holds != nil {
		return f.leaves[slices.IndexFunc(f.leaves, func(l leaf) bool { return l.rules == node })].gate
	}
	c := &claim{either: len(node.Any) > 0}
	for _, children := range [][]pacifist.Condition{node.All, node.Any} {
		for i := range children {
			c.parts = append(c.parts, f.atCompletion(&children[i]))
		}
	}
	return c
}

// helpsProgress is the gates, and that the route's actions have no open ending, which would take them instead.
func (f *foe) helpsProgress() *claim {
	c := f.gates()
	for _, action := range f.routeActions() {
		for _, end := range f.actions.named(action).endings {
			c.parts = append(c.parts, end.unless)
		}
	}
	return c
}

// claims is every check of the rules, for looking through.
func (f *foe) claims() *claim {
	c := allOf(f.opening, f.gates(), f.lock)
	for _, end := range f.endings {
		c.parts = append(c.parts, end.when)
	}
	return c
}

// fromOthers reports whether only the results of other foes can change a fact.
func (f *foe) fromOthers(about fact) bool {
	return about.topic == aboutAlone || about.topic == aboutFlag && f.shared[about.flag]
}
