package pacifist

import (
	"reflect"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
)

// luckySeed's first roll for an ending is 0, which any chance beats, and its next two are under 0.07.
const luckySeed = "lucky/166523178"

// startable is a [fact] that a [Start] can give a value above 0.
type startable interface {
	setAtStart(start *Start, b *bound, value int64)
}

// Starts lists the ways to begin, after a story, that are worth trying for a goal
// or, with nil, for sparing every foe. foes must be all of one call of [Core.Profiles].
func Starts(foes []*Profile, aim *Goal, past []story.Count, b Budget) []Start {
	bare := Start{Story: past}
	if foes[0].core.hasChance {
		bare.Seed = luckySeed
	}
	required := bare
	if boss := foes[0]; boss.core.lone {
		// In a group they would go to every foe, so events bring them instead.
		required.Flags = append([]string(nil), slices.DeleteFunc(slices.Clone(boss.Rules.Requires.Flags), boss.SetsFlag)...)
		required.Phase = boss.Rules.Requires.Phase
	}
	unlocked := allOf(convert(foes, func(p *Profile) *claim { return p.lock.not() })...)

	first, found := startWhere(foes, required, unlocked, b)
	if !found {
		first, found = startWhere(foes, bare, unlocked, b)
	}
	if !found && aim != nil {
		unlocked = aim.Foe.lock.not()
		first, _ = startWhere(foes, bare, unlocked, b)
	}
	starts := []Start{first}
	// An ending may need a route that has not opened yet.
	if aim != nil && !aim.IsRoute && aim.usesRoute() {
		if shut, found := startWhere(foes, bare, allOf(unlocked, aim.Foe.opening.not()), b); found && !reflect.DeepEqual(shut, first) {
			starts = append(starts, shut)
		}
	}
	return starts
}

// startWhere adds to a start what makes a claim hold. If nothing does, it adds nothing.
func startWhere(foes []*Profile, start Start, c *claim, b Budget) (Start, bool) {
	given := foes[0].core.factsAt(start)
	for asked := range c.bounds() {
		if is[storyFact](asked.fact) || slices.ContainsFunc(foes, func(p *Profile) bool { return p.isShared(asked.fact) || p.SetsFlag(asked.flagName) }) {
			given[asked.fact] = 0
		}
	}
	for _, told := range start.Story {
		given[storyFact{names.Fold(told.Flag)}] = int64(told.Count)
	}
	found, answer := solve(c, given, b)
	if answer != solved {
		return start, false
	}
	for asked := range c.bounds() {
		_, isGiven := given[asked.fact]
		if about, canStart := asked.fact.(startable); canStart && !isGiven && found[asked.fact] != 0 {
			given[asked.fact] = found[asked.fact]
			about.setAtStart(&start, asked, found[asked.fact])
		}
	}
	return start, true
}

// factsAt has the facts that a start settles, but for its story.
func (c *Core) factsAt(start Start) world {
	w := world{hurtFact{}: 0, aloneFact{}: bit(len(c.foes) == 1)}
	for _, flag := range start.Flags {
		w[flagFact{names.Fold(flag)}] = 1
	}
	if start.Phase != 0 {
		w[phaseFact{}] = int64(start.Phase - 1)
	}
	return w
}

// entryClaims has the check of each trigger that is tried as an attempt starts.
func (p *Profile) entryClaims() []*claim {
	return convert(p.ownTriggers(), func(t *trigger) *claim { return p.causes.firing[t.index] })
}

// isStartable reports whether a bound asks about something that is the game's to give in a start.
func (p *Profile) isStartable(b *bound) bool {
	if b.value != nil {
		return slices.ContainsFunc(b.value.of.appendVariables(nil), p.isSetByGame)
	}
	return is[startable](b.fact) && !p.SetsFlag(b.flagName) && !p.isShared(b.fact)
}

// maxEntries bounds [entries].
const maxEntries = 16

// entries gives a start, and then others like it under which the triggers that are tried at once may do otherwise.
func entries(foes []*Profile, start Start, b Budget) []Start {
	all := []Start{start}
	add := func(other Start) {
		if len(all) < maxEntries && !slices.ContainsFunc(all, func(known Start) bool { return reflect.DeepEqual(known, other) }) {
			all = append(all, other)
		}
	}
	start.Flags = slices.Clip(start.Flags)
	for _, p := range foes {
		claims := slices.DeleteFunc(p.entryClaims(), func(c *claim) bool { return !c.has(p.isStartable) })
		wanted := slices.Concat([]*claim{allOf(claims...).not(), anyOf(claims...).not(), allOf(claims...)}, claims)
		for i := 0; i < len(wanted) && len(claims) > 0 && len(all) < maxEntries; i++ {
			other, _ := startWhere(foes, start, allOf(wanted[i], p.lock.not()), b)
			add(other)
		}
		for _, v := range p.readAtEntry() {
			for _, value := range []fixed.Milli{v.start + 100*fixed.Unit, v.start - 100*fixed.Unit, v.max} {
				other := start
				other.Variables = []VariableValue{{v.name, v.bounded(value)}}
				add(other)
			}
		}
	}
	return all
}

// readAtEntry lists the game's variables that a trigger reads as an attempt starts.
func (p *Profile) readAtEntry() (read []*variable) {
	for _, t := range p.compiled.startTriggers {
		for _, b := range t.formulas() {
			read = b.appendVariables(read)
		}
	}
	for b := range allOf(append(p.entryClaims(), p.lock)...).bounds() {
		if b.value != nil {
			read = b.value.of.appendVariables(read)
		}
	}
	return slices.DeleteFunc(read, func(v *variable) bool { return !p.isSetByGame(v) })
}
