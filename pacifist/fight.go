package pacifist

import (
	"slices"
	"sync"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// fight is one call in progress. It has what the foes share, and their status and result as a group.
type fight struct {
	core *Core
	// State has the fields of the snapshot that belong to no one foe. The rest of it is not kept up, and [fight.snapshot] fills it in.
	State
	// players has no votes, since each foe keeps those in a roster of its own.
	players roster
	foes    []*foe
	// whole is nil until [fight.asOneFoe] is first called.
	whole *foe
	// clock is the routes' own, which a snapshot has in Clock or ClockTurns.
	clock    fixed.Milli
	turnPart turnPart
	// standing counts the foes whose results the others do not know of.
	standing int
	// story has the counts that the rules ask about, by folded flag. earlierStory has the snapshot's, if the request has brought others.
	story, earlierStory map[string]int

	effort
	suggester names.Suggester
	rejected  []Rejection
	journal   journal
	// picked is kept only if the call explains.
	picked   []Picked
	explains bool
	// batch numbers the steps in which the foes act side by side, so that their signals can be put in order.
	batch int
	// offeredAtFirst has the foes whose offer was open when the journals were last empty.
	offeredAtFirst foeSet

	// These are scratch memory, which would otherwise be most of a call's garbage. No reply points into them.
	draftHint hint
	signals   []entry
}

// foe is the boss, or one member of a group, during a call.
type foe struct {
	*foeRules
	fight *fight
	// FoeState is kept up but for its flags, votes, spent triggers, Eligible and Deadline, which [foe.snapshot] fills in.
	FoeState
	players roster
	// sharedFlags are the story flags of the other foes' results.
	flags, sharedFlags flagList
	// flagsMet is how many of the required flags, from the first, are known to be set.
	flagsMet int
	spent    triggerSet
	inHand   eventInHand
	// firstValues and prospects are worked out when a call first needs them.
	firstValues []VariableValue
	prospects   prospects
	// hasSaidWhatComesFirst keeps a hint from following triggers back more than once.
	hasSaidWhatComesFirst bool
	// gives is what its result gives.
	gives *Outcome

	// now is the game's time, and clock the route's. Each foe runs by itself, so these equal the fight's only between steps.
	now, clock fixed.Milli
	// ahead is 0 but while [foe.turnsTo] asks checks about a later time.
	ahead   fixed.Milli
	journal journal
	// announced is set once the other foes know of its result. That waits until lastEvent has reached them all.
	announced bool
	lastEvent *delivery
}

var spareFights = sync.Pool{New: func() any { return new(fight) }}

// prepare keeps nothing of an earlier call but its memory. It fills the fight in where it lies, since a literal of this size would be built apart and copied.
func (g *fight) prepare(c *Core, stop func() error) *fight {
	size := len(c.foes)
	foes, whole, players, entries, draftHint, signals := g.foes, g.whole, g.players, g.journal.entries, g.draftHint, g.signals
	*g = fight{}
	g.core, g.effort, g.standing, g.journal = c, newEffort(c, stop), size, journal{batch: &g.batch, entries: emptied(entries)}
	g.foes, g.whole, g.players, g.draftHint, g.signals = slices.Grow(foes[:0], size)[:size], whole, players[:0], draftHint, signals
	for i, rules := range c.foes {
		if g.foes[i] == nil {
			g.foes[i] = new(foe)
		}
		g.foes[i].prepare(g, rules)
	}
	return g
}

func (f *foe) prepare(g *fight, rules *foeRules) {
	players, variables, carry, entries := f.players, f.Variables, f.DriftCarry, f.journal.entries
	*f = foe{}
	f.foeRules, f.fight, f.gives, f.inHand = rules, g, &noOutcome, noEvent
	f.players, f.Variables, f.DriftCarry = players[:0], variables[:0], carry[:0]
	f.journal = journal{pattern: &rules.pattern, batch: &g.batch, entries: emptied(entries)}
}
