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
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
)

// MaxEvents is the most that one call takes.
const MaxEvents = 10_000

const (
	maxPlayers      = 64
	maxNames        = 1000 // This bounds flags, rewards, actions, sources, steps and labels.
	maxNodes        = 100
	maxMilestones   = 100
	maxAttacks      = 100
	maxEndings      = 100
	maxVariables    = 64
	maxTriggers     = 100
	maxPicks        = 100 // This is for one trigger.
	maxTriggerFlags = 500
	maxFormulas     = 10_000
	maxFormulaBytes = 200_000   // This is for them all, since parsing takes over a hundred times their size.
	maxChecks       = 1000      // This is for a rule set, and counts checks inside others.
	maxCount        = 1_000_000 // This bounds a phase, and how often an action is taken.
	maxAttempts     = 1_000_000_000
	maxRolls        = 1_000_000_000
	maxScale        = 1000 * fixed.One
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
	origin Origin
	// Every fight is a group of foes. If lone is set, the group is one boss, whose own snapshot, cue and signals the game is given.
	foes []*foeRules
	lone bool
	// own has the set's own name and words. They are those of the boss, if it is lone.
	own *foeRules

	targets  targetIndex
	attempts int
	// askedStory has the flags of the story that any foe's checks ask about.
	askedStory flagList
	// knownStory is set only by [Core.InStory].
	knownStory story.Tally
	// isImagined and odds are set only by [Core.Imagined].
	isImagined bool
	odds       fixed.Micro
	hasChance  bool
	inTurns    bool
	// formulas and triggers are how many it has in all.
	formulas formulaTally
	triggers int
}

// Compile checks rules and reports all of their mistakes in one [fault.Error].
// The core shares the rules' maps and lists, so the caller must not change them.
func Compile(rules Rules, origin Origin) (*Core, error) {
	origin.Rules, origin.Hash = cmp.Or(origin.Rules, unnamed), cmp.Or(origin.Hash, unnamed)
	origin.MechanicsHash = cmp.Or(origin.MechanicsHash, origin.Hash)
	c := &Core{origin: origin, lone: len(rules.Foes) == 0, attempts: rules.Retry.limit()}

	var r validate.Report
	if c.lone {
		c.own = compileFoe(&r, "", &rules, "", formulaTally{})
		c.add(c.own)
	} else {
		c.compileGroup(&r, &rules)
	}
	if asked := len(c.askedStory.names); asked > maxChecks {
		r.Addf(either(c.lone, "", "/foes"), "ask about %d flags of the story together; keep to at most %d", asked, maxChecks)
	}
	if err := r.Err(fault.InvalidRules); err != nil {
		return nil, err
	}
	c.targets = c.compileTargets()
	return c, nil
}

func (c *Core) add(foe *foeRules) {
	c.foes = append(c.foes, foe)
	c.attempts = min(c.attempts, foe.rules.Retry.limit())
	c.inTurns = foe.inTurns
	c.noteNeedsOf(foe)
}

// noteNeedsOf notes what a foe's rules, or the group's own, need of a call: a seed, a story, and a tariff.
func (c *Core) noteNeedsOf(rules *foeRules) {
	c.hasChance = c.hasChance || rules.hasChance
	c.formulas, c.triggers = rules.tally, c.triggers+len(rules.triggers)
	for _, flag := range rules.askedStory.names {
		c.askedStory.include(flag)
	}
}

// Attempts is how many a fight may have, counting the first.
func (c *Core) Attempts() int { return c.attempts }

// InTurns reports whether the clock counts turns, and not seconds.
func (c *Core) InTurns() bool { return c.inTurns }

// Clock is the unit of its time, and is never empty.
func (c *Core) Clock() Clock { return either(c.inTurns, ClockTurns, ClockSeconds) }

// HasChance reports whether any ending or pick is rolled for, so that [Start.Seed] matters.
func (c *Core) HasChance() bool { return c.hasChance }

// AskedStory lists the flags of the story that the rules ask about, each once.
// With none, an encounter needs no story.
func (c *Core) AskedStory() []string { return slices.Clone(c.askedStory.names) }

func (c *Core) hasFormulaOrTrigger() bool { return c.formulas.count+c.triggers > 0 }
