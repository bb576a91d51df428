// Package pacifist advances encounters with a boss that can be spared.
//
// The player earns the right to spare the boss by meeting a condition, and then
// has to use it. An [Ending] is another way out, and a group of [Foe] values is
// played as one encounter. Whatever happens, it reaches at most one result.
//
// The package is pure. It has no clock, I/O or floating point, and its luck comes
// from a seed: the game keeps the [State] and says what time it is. [Compile] turns
// [Rules] into a [Core]; package rules loads the built-in ones.
//
// The pattern comes from the Boss Fight Atlas (CC BY 4.0).
package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

const (
	maxEvents     = 10_000
	maxPlayers    = 64
	maxNames      = 1000 // flags, rewards, actions, sources, steps or labels
	maxNodes      = 100
	maxMilestones = 100
	maxAttacks    = 100
	maxEndings    = 100
	maxChecks     = 1000      // in a rule set, counting those inside others
	maxStoryFlags = 10_000    // in the story that a request gives
	maxCount      = 1_000_000 // a phase, or how often an action is taken
	maxAttempts   = 1_000_000_000
	maxRolls      = 1_000_000_000
	maxScale      = 1000 * fixed.One
)

// never is a time that does not apply. It reads as -1.
const never = -fixed.Unit

const unnamed = "unnamed"

// Origin says which rules a core applies. Every snapshot is stamped with it,
// with "unnamed" for a name or hash that is left empty.
type Origin struct {
	// Rules is the full name, such as "kern@1".
	Rules string
	Hash  string
	// MechanicsHash is the Hash that the rules would have with no words for people. It is Hash if left empty.
	MechanicsHash string
	// Draft marks rules that differ from that version. Their results must not be recorded.
	Draft bool
}

// Core applies one rule set. It is safe for concurrent use.
type Core struct {
	rules  Rules
	origin Origin

	// These are keyed by folded name.
	actions, sources map[string]*trigger
	labels           map[string]string
	targets          targetIndex

	requiredFlags, clearedFlags []string // folded
	opensWhen, lockWhen         *check
	startAction                 *trigger // nil if tracking starts by itself
	condition                   *node    // nil if there are only endings
	leaves                      []*node
	mayLapse                    bool // whether an event or a story can undo the condition once it is met
	passWork                    int
	milestones                  []milestone
	pattern                     pattern
	attempts                    int
	wording                     wording

	endings, spareEndings, killEndings []*namedEnding
	// askedSources are those that an ending asks about.
	askedSources []*trigger
	// askedStory is the flags of the story that a check asks about, in a group those of its foes.
	askedStory flagList
	foes       []*Core

	// checks counts them. reviewed is whether the route has any that an event can turn.
	checks              int
	reviewed, hasChance bool
	// typos bounds the suggestions made while compiling.
	typos names.Suggester
}

// trigger is an action or a source of damage, under the name that the rules give it.
type trigger struct {
	name   string
	word   word
	effect Effect
	// endings are an action's, in order.
	endings []*namedEnding
	// nonlethal and feeds, which is whether a meter takes it, are for a source.
	nonlethal, feeds bool
}

type milestone struct {
	progress fixed.Micro
	signal   Signal
}

// Compile checks rules and reports all of their mistakes in one [fault.Error].
// The core shares the rules' maps and lists, so the caller must not change them.
func Compile(rules Rules, origin Origin) (*Core, error) {
	var r validate.Report
	origin.Rules, origin.Hash = cmp.Or(origin.Rules, unnamed), cmp.Or(origin.Hash, unnamed)
	origin.MechanicsHash = cmp.Or(origin.MechanicsHash, origin.Hash)
	c := compile(&r, &rules, origin)
	if err := r.Err(fault.InvalidRules); err != nil {
		return nil, err
	}
	return c, nil
}

// compile's core is fit to play only if nothing has been reported.
func compile(r *validate.Report, rules *Rules, origin Origin) *Core {
	c := &Core{rules: *rules, origin: origin, attempts: cmp.Or(rules.Retry.Attempts, maxAttempts)}
	if c.compileLabels(r); c.isGroup() {
		c.compileGroup(r)
	} else {
		c.compileBoss(r)
	}
	if r.OK() {
		c.targets, c.wording = c.compileTargets(), c.compileWording()
	}
	return c
}

func (c *Core) compileBoss(r *validate.Report) {
	rules := &c.rules
	rules.check(r)
	c.actions = c.compileTriggers(r, "/actions", rules.Actions)
	c.sources = c.compileTriggers(r, "/damage", rules.Damage)
	if r.Length("/nonlethal", len(rules.Nonlethal), maxNames) {
		for i, name := range rules.Nonlethal {
			r.Item("/nonlethal", i, func() { c.useSource(r, "", name).nonlethal = true })
		}
	}
	if rules.Start.Action != "" {
		c.startAction = c.useAction(r, "/start/action", rules.Start.Action)
	}
	c.opensWhen = c.compileCheck(r, "/requires/when", rules.Requires.When, onRoute)
	c.lockWhen = c.compileCheck(r, "/lock_when", rules.LockWhen, onRoute)
	r.In("/condition", func() {
		if rules.hasRoute() && r.Length("", rules.Condition.size(), maxNodes) {
			c.condition = c.compileNode(r, &rules.Condition)
		}
	})
	c.compileEndings(r)
	if !r.OK() {
		return
	}

	for _, n := range c.leaves {
		if m, isMeter := n.leaf.(*meter); isMeter {
			m.takeActionsNamedLikeSources(c)
		}
	}
	c.requiredFlags, c.clearedFlags = convert(rules.Requires.Flags, names.Fold), convert(rules.Retry.clearFlags(), names.Fold)
	c.reviewed = c.opensWhen != nil || c.lockWhen != nil
	if c.condition != nil {
		c.mayLapse = c.condition.lapses || slices.ContainsFunc(c.leaves, func(n *node) bool { return n.leaf.describe().asks.asksStory() })
		c.reviewed, c.passWork = c.reviewed || c.mayLapse, c.condition.cost(0)
	}
	for _, m := range rules.Milestones {
		signal := Signal{Type: SignalMilestone, Name: m.Name, Key: "milestone." + m.Name, Caption: m.Caption}
		c.milestones = append(c.milestones, milestone{m.Progress, signal})
	}
	slices.SortStableFunc(c.milestones, func(a, b milestone) int { return cmp.Compare(a.progress, b.progress) })
	c.pattern = compilePattern(&rules.Pattern, rules.Boss.Name)
}

func (c *Core) compileTriggers(r *validate.Report, pointer string, effects map[string]Effect) map[string]*trigger {
	r.Length(pointer, len(effects), maxNames)
	return validate.Entries(r, pointer, effects, func(name string, effect Effect) *trigger {
		validate.OneOf(r, "", effect)
		return &trigger{name: name, word: c.wordFor(name), effect: effect}
	})
}

// useAction makes an action known: it is neutral unless the rules list it.
func (c *Core) useAction(r *validate.Report, pointer, name string) *trigger {
	r.Name(pointer, name)
	action, listed := names.Find(c.actions, name)
	if !listed {
		action = &trigger{name: name, word: c.wordFor(name), effect: Neutral}
		c.actions[names.Fold(name)] = action
	}
	return action
}

// useSource reports a source that the rules do not list, since what its blows do to the route must be said.
func (c *Core) useSource(r *validate.Report, pointer, name string) *trigger {
	source, listed := names.Find(c.sources, name)
	if listed {
		return source
	}
	r.Addf(pointer, "must be listed under damage, with its effect: %s",
		c.typos.Unknown("source", name, func() []string { return triggerNames(c.sources, Neutral, Reset, Close) }))
	return new(trigger)
}

// triggerNames lists, in order, the triggers that have one of these effects.
func triggerNames(triggers map[string]*trigger, effects ...Effect) []string {
	var list []string
	for _, t := range triggers {
		if slices.Contains(effects, t.effect) {
			list = append(list, t.name)
		}
	}
	slices.Sort(list)
	return list
}
