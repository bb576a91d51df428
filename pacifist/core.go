// Package pacifist advances encounters with a boss that can be spared.
//
// The player earns the right to spare the boss by meeting a condition, and then
// has to use it. Whatever happens, an encounter reaches at most one result.
//
// The package is pure. It has no clock, I/O, randomness or floating point: the
// game keeps the [State] and says what time it is. [Compile] turns [Rules] into
// a [Core]; package rules loads the built-in ones.
//
// The pattern comes from the Boss Fight Atlas (CC BY 4.0).
package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
)

const (
	maxEvents     = 10_000
	maxPlayers    = 64
	maxNames      = 1000 // flags, rewards, actions, sources or steps
	maxNodes      = 100
	maxMilestones = 100
	maxAttacks    = 100
	maxCount      = 1_000_000 // a phase, or how often an action is taken
	maxAttempts   = 1_000_000_000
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
	// Draft marks rules that differ from that version. Their results must not be recorded.
	Draft bool
}

// Core applies one rule set. It is safe for concurrent use.
type Core struct {
	rules  Rules
	origin Origin

	// These are keyed by folded name.
	actions, sources map[string]*trigger

	startAction *trigger // nil if tracking starts by itself
	condition   *node
	leaves      []*node
	passWork    int
	milestones  []milestone
	pattern     pattern
	wording     wording
}

// trigger is an action or a source of damage, under the name that the rules give it.
type trigger struct {
	name   string
	effect Effect
}

type milestone struct {
	progress fixed.Micro
	signal   Signal
}

// Compile checks rules and reports all of their mistakes in one [fault.Error].
// The core shares the rules' maps and lists, so the caller must not change them.
func Compile(rules Rules, origin Origin) (*Core, error) {
	var r validate.Report
	rules.check(&r)
	origin.Rules, origin.Hash = cmp.Or(origin.Rules, unnamed), cmp.Or(origin.Hash, unnamed)
	c := &Core{rules: rules, origin: origin}
	c.actions = compileTriggers(&r, "/actions", rules.Actions)
	c.sources = compileTriggers(&r, "/damage", rules.Damage)
	if rules.Start.Action != "" {
		c.startAction = c.useAction(&r, "/start/action", rules.Start.Action)
	}
	r.In("/condition", func() {
		if r.Length("", rules.Condition.size(), maxNodes) {
			c.condition = c.compileNode(&r, &rules.Condition)
		}
	})
	if err := r.Err(fault.InvalidRules); err != nil {
		return nil, err
	}

	for _, m := range rules.Milestones {
		signal := Signal{Type: SignalMilestone, Name: m.Name, Key: "milestone." + m.Name, Caption: m.Caption}
		c.milestones = append(c.milestones, milestone{m.Progress, signal})
	}
	slices.SortStableFunc(c.milestones, func(a, b milestone) int { return cmp.Compare(a.progress, b.progress) })
	c.passWork = c.condition.cost(0)
	c.pattern = compilePattern(&rules.Pattern, rules.Boss.Name)
	c.wording = c.compileWording()
	return c, nil
}

func compileTriggers(r *validate.Report, pointer string, effects map[string]Effect) map[string]*trigger {
	r.Length(pointer, len(effects), maxNames)
	return validate.Entries(r, pointer, effects, func(name string, effect Effect) *trigger {
		validate.OneOf(r, "", effect)
		return &trigger{name, effect}
	})
}

// useAction makes an action known: it is neutral unless the rules list it.
func (c *Core) useAction(r *validate.Report, pointer, name string) *trigger {
	r.Name(pointer, name)
	action, listed := names.Find(c.actions, name)
	if !listed {
		action = &trigger{name, Neutral}
		c.actions[names.Fold(name)] = action
	}
	return action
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
