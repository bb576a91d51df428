package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// foeRules is the compiled rules of one foe.
type foeRules struct {
	// name is what an event's target calls the foe. A lone boss has none.
	name  string
	rules *Rules
	// isGroup marks a group's own rules, which have only words and endings.
	isGroup, inTurns bool

	// These are keyed by folded name.
	actions, sources map[string]*input
	labels           map[string]string

	requiredFlags, clearedFlags []string // These are folded.
	opensWhen, lockWhen         *check
	startAction                 *input // It is nil if tracking starts by itself.
	condition                   *node  // It is nil if there are only endings.
	leaves                      []*node
	milestones                  []milestone
	pattern                     pattern
	wording                     wording

	// variables are in order of name, and variableNamed is keyed by folded name.
	variables, drifting []*variable
	variableNamed       map[string]*variable
	// variablesBytes is more than they take in a snapshot.
	variablesBytes int
	// watched has the questions whose answers drift can change, wherever they are asked at every moment.
	watched []*valueCheck
	// triggers has them all. Of those, watchers have no by. The rest are listed under their inputs too.
	triggers, startTriggers, watchers []*trigger
	// triggerFlags are the flags that they set.
	triggerFlags flagList

	endings, spareEndings, killEndings, partyDownEndings []*namedEnding
	// endingByKey is keyed by folded name.
	endingByKey map[string]*namedEnding
	// These are what its checks and formulas ask about.
	asksAlone               bool
	askedSources            []*input
	askedActors, askedStory flagList

	// checks is how many it has, and passVisits how many visits a pass over its condition takes.
	checks, passVisits int
	// tally counts its formulas with those of the foes before it, since a group shares the limits.
	tally formulaTally
	// mayLapse is whether an event or a story can undo the condition once it is met.
	mayLapse bool
	// reviewed is whether it has any trigger, or the route any check that an event can turn.
	reviewed  bool
	hasChance bool
	// typos bounds the suggestions made while compiling.
	typos names.Suggester
}

type milestone struct {
	progress fixed.Micro
	signal   Signal
}

// compileFoe returns rules that are fit to play only if nothing has been reported.
func compileFoe(r *validate.Report, name string, rules *Rules, clockOfGroup Clock, earlier formulaTally) *foeRules {
	c := &foeRules{name: name, rules: new(*rules), tally: earlier}
	c.compileLabels(r)
	rules.validate(r)
	c.actions = c.compileInputs(r, "/actions", rules.Actions)
	c.compileSources(r)
	c.compileClock(r, clockOfGroup)
	c.compileVariables(r)
	if r.Length("/nonlethal", len(rules.Nonlethal), maxNames) {
		for i, name := range rules.Nonlethal {
			r.Item("/nonlethal", i, func() { c.useSource(r, name).nonlethal = true })
		}
	}
	if rules.Start.Action != "" {
		c.startAction = c.useAction(r, "/start/action", rules.Start.Action)
	}
	c.opensWhen = c.compileCheck(r, "/requires/when", rules.Requires.When, watched)
	c.lockWhen = c.compileCheck(r, "/lock_when", rules.LockWhen, watched)
	r.In("/condition", func() {
		if rules.hasRoute() && r.Length("", rules.Condition.size(), maxNodes) {
			c.condition = c.compileNode(r, &rules.Condition)
		}
	})
	c.compileEndings(r)
	c.compileTriggers(r)
	if r.OK() {
		c.derive()
	}
	return c
}

// derive works out, once, what every call would otherwise have to.
func (c *foeRules) derive() {
	for _, n := range c.leaves {
		if meter := n.leaf.describe().byAmount; meter != nil {
			meter.takeActionsNamedLikeSources(c)
		}
	}
	c.requiredFlags, c.clearedFlags = convert(c.rules.Requires.Flags, names.Fold), convert(c.rules.Retry.ClearFlags, names.Fold)
	if c.condition != nil {
		c.mayLapse = c.condition.lapses || slices.ContainsFunc(c.leaves, func(n *node) bool { return n.leaf.describe().asks.asksStory() })
		c.passVisits = c.condition.visits(0)
	}
	c.reviewed = c.opensWhen != nil || c.lockWhen != nil || c.mayLapse || len(c.triggers) > 0
	if len(c.variables) > 0 {
		c.noteWhatMovesVariables()
	}
	for _, m := range c.rules.Milestones {
		signal := Signal{Type: SignalMilestone, Name: m.Name, Key: "milestone." + m.Name, Caption: m.Caption}
		c.milestones = append(c.milestones, milestone{m.Progress, signal})
	}
	slices.SortStableFunc(c.milestones, func(a, b milestone) int { return cmp.Compare(a.progress, b.progress) })
	c.pattern = compilePattern(&c.rules.Pattern, c.rules.Boss.Name)
	c.wording = c.compileWording()
}
