package check

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// The two values of an ending's by that are no action.
const (
	bySpare = string(pacifist.EventSpare)
	byKill  = "kill"
)

// foe is a boss, or one member of a group, with its rules read into the forms that the tools need.
type foe struct {
	name  string
	rules *pacifist.Rules
	// core plays the foe by itself.
	core             *pacifist.Core
	actions, sources triggers
	// blows are the sources' names, with the default first.
	blows   []string
	leaves  []leaf
	endings []*namedEnding
	// opening is what tracking requires. needs adds what must hold at some time for the route to be finished.
	opening, needs, lock *claim
	// checks and storyAsked are how many checks it has, and how many flags of the story they ask about.
	checks, storyAsked int
	// woundsLock is whether a loss of health can bring lock_when about.
	woundsLock bool
	// shared has, folded, the story flags that other foes' results can give it.
	shared map[string]bool
}

// leaf is one node of the condition, in the order of a snapshot's.
type leaf struct {
	pacifist.Leaf
	rules *pacifist.Condition
	// gate is the check that it holds, or that it counts under.
	gate *claim
	help map[string]fixed.Milli
}

type namedEnding struct {
	pacifist.Ending
	when, unless *claim
}

func newFoe(name string, rules *pacifist.Rules, core *pacifist.Core) *foe {
	f := &foe{name: name, rules: rules, core: core, actions: triggersOf(rules.Actions), sources: triggersOf(rules.Damage), shared: map[string]bool{}}
	f.blows, f.storyAsked = f.sources.all(), len(core.AskedStory())
	if attack, known := f.sources[defaultSource]; known {
		f.blows = slices.Insert(slices.DeleteFunc(f.blows, func(name string) bool { return name == attack.name }), 0, attack.name)
	}
	for _, name := range rules.Nonlethal {
		f.sources.update(name, func(t *trigger) { t.nonlethal = true })
	}

	f.opening, f.lock = allOf(f.requirements(), f.claimOf(rules.Requires.When, always)), f.claimOf(rules.LockWhen, never)
	f.woundsLock = f.lock.has(func(b *bound) bool { return b.topic == aboutHurt && (!b.admits(0) || b.outside && b.high < b.most) })
	f.needs = never
	if described := core.Leaves(); len(described) > 0 {
		f.needs = allOf(f.opening, f.readCondition(&rules.Condition, described))
	}
	for _, name := range f.routeActions() {
		f.actions.use(name)
	}
	for _, end := range rules.Endings {
		f.readEnding(end)
	}
	return f
}

// readCondition notes the leaves, and returns what their gates ask.
func (f *foe) readCondition(node *pacifist.Condition, described []pacifist.Leaf) *claim {
	var parts []*claim
	for _, children := range [][]pacifist.Condition{node.All, node.Any, node.Then} {
		for i := range children {
			parts = append(parts, f.readCondition(&children[i], described))
		}
	}
	if len(parts) > 0 {
		return &claim{parts: parts, either: len(node.Any) > 0}
	}
	gate := node.Holds
	if node.Count != nil {
		gate = node.Count.When
	}
	l := leaf{described[len(f.leaves)], node, f.claimOf(gate, always), f.helpOf(node.Meter)}
	for _, source := range l.Sources {
		f.sources.update(source, func(t *trigger) { t.feeds = true })
	}
	f.leaves = append(f.leaves, l)
	return l.gate
}

// readEnding spells by as the rules' other parts do, and fills in a spare's result.
func (f *foe) readEnding(rules pacifist.Ending) {
	end := &namedEnding{Ending: rules, when: f.claimOf(rules.When, always)}
	end.unless, end.Result = end.when.not(), cmp.Or(end.Result, pacifist.Spared)
	if by := names.Fold(end.By); by == bySpare || by == byKill {
		end.By = by
	} else {
		end.By = f.actions.use(end.By)
		f.actions.update(end.By, func(t *trigger) { t.endings = append(t.endings, end) })
	}
	for b := range end.when.bounds() {
		if b.topic == aboutSource && !b.outside && end.By == byKill {
			f.sources.update(f.blows[b.low], func(t *trigger) { t.killEndings = slices.Compact(append(t.killEndings, end.Name)) })
		}
	}
	f.endings = append(f.endings, end)
}

func (end *namedEnding) byAction() bool { return end.By != bySpare && end.By != byKill }

// needsRoute reports whether a failed route shuts the ending.
func (end *namedEnding) needsRoute() bool { return end.byAction() && end.Result == pacifist.Spared }

func (f *foe) hasRoute() bool { return len(f.leaves) > 0 }

func (f *foe) isAutomatic() bool { return f.rules.Choice.Mode == pacifist.ModeAutomatic }

func (f *foe) hasDeadline() bool { return !f.isAutomatic() && f.rules.Choice.Window > 0 }

// outcome is what a result gives with no named ending.
func (f *foe) outcome(result pacifist.Result) *pacifist.Outcome {
	if result == pacifist.Spared {
		return f.rules.Outcomes.Spared
	}
	return f.rules.Outcomes.Defeated
}

// storyFlags lists those of all its results.
func (f *foe) storyFlags() []string {
	flags := slices.Concat(f.outcome(pacifist.Spared).StoryFlags, f.outcome(pacifist.Defeated).StoryFlags)
	for _, end := range f.endings {
		flags = append(flags, end.StoryFlags...)
	}
	return flags
}

// routeActions lists, once each, the actions that the start and the condition name.
func (f *foe) routeActions() []string {
	named := []string{f.rules.Start.Action}
	for _, leaf := range f.leaves {
		named = append(named, leaf.Actions...)
	}
	return names.Distinct(named)
}

// protected lists, once each, the actors whom the condition says to keep from harm.
func (f *foe) protected() []string {
	var actors []string
	for _, leaf := range f.leaves {
		actors = append(actors, leaf.Protects)
	}
	return names.Distinct(actors)
}

// say puts the name of a group's foe before a message about it.
func (f *foe) say(message string) string {
	if f.name == "" {
		return message
	}
	return f.name + ": " + message
}
