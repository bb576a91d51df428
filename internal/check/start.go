package check

import (
	"reflect"
	"slices"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
)

// startsFor lists the ways to begin, after a story, that are worth trying for a goal or, with nil, for sparing every foe.
// An ending may need a route that has not opened yet.
func (e *encounter) startsFor(g *goal, past []story.Count, b *budget) []pacifist.Start {
	bare := pacifist.Start{Story: past}
	required := bare
	if f := e.foes[0]; !e.isGroup() {
		// In a group they would go to every foe, so events bring them instead.
		required.Flags, required.Phase = append([]string(nil), f.rules.Requires.Flags...), f.rules.Requires.Phase
	}
	unlocked := allOf()
	for _, f := range e.foes {
		unlocked.parts = append(unlocked.parts, f.lock.not())
	}

	first, found := e.startWhere(required, unlocked, b)
	if !found {
		first, found = e.startWhere(bare, unlocked, b)
	}
	if !found && g != nil {
		unlocked = g.foe.lock.not()
		first, _ = e.startWhere(bare, unlocked, b)
	}
	starts := []pacifist.Start{first}
	if g != nil && g.ending != nil && g.usesRoute() {
		if shut, found := e.startWhere(bare, allOf(unlocked, g.foe.opening.not()), b); found && !reflect.DeepEqual(shut, first) {
			starts = append(starts, shut)
		}
	}
	return starts
}

// startWhere adds to a start the flags and the phase that make a claim hold. If there are none, it adds nothing but the seed.
func (e *encounter) startWhere(start pacifist.Start, c *claim, b *budget) (pacifist.Start, bool) {
	if e.core.HasChance() {
		start.Seed = luckySeed
	}
	given := e.atStart(start)
	for flag := range c.bounds() {
		if flag.topic == aboutStory || flag.topic == aboutFlag && slices.ContainsFunc(e.foes, func(f *foe) bool { return f.shared[flag.flag] }) {
			given[flag.fact] = 0
		}
	}
	given.add(start.Story)
	solved, verdict := solve(c, given, b)
	if verdict != Found {
		return start, false
	}
	for asked := range c.bounds() {
		if _, had := given[asked.fact]; had || solved[asked.fact] == 0 {
			continue
		}
		switch given[asked.fact] = solved[asked.fact]; asked.topic {
		case aboutFlag:
			start.Flags = append(start.Flags, asked.spelt)
		case aboutPhase:
			start.Phase = int(solved[asked.fact]) + 1
		}
	}
	return start, true
}

// atStart is the facts that a start settles, but for its story.
func (e *encounter) atStart(start pacifist.Start) world {
	w := world{{topic: aboutHurt}: 0, {topic: aboutAlone}: bit(len(e.foes) == 1)}
	for _, flag := range start.Flags {
		w[flagIsSet(flag).leaf.fact] = 1
	}
	if start.Phase != 0 {
		w[fact{topic: aboutPhase}] = int64(start.Phase - 1)
	}
	return w
}
