package check

import (
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
)

// Outcome is one way for a whole fight to end, as the rest of a game sees it.
type Outcome struct {
	// Key is the same in every story for outcomes that mean the same.
	Key    string
	Result pacifist.Result
	Ending string
	// Gain has only the flags that matter.
	Gain story.Tally
	// Rewards are those of one example.
	Rewards []string
	// IsWarned is whether a cue shows a consequence of it beforehand. In a group, each foe who is not spared needs one.
	IsWarned bool
	// Start and Events play it, if IsFound. Otherwise it may or may not be possible.
	IsFound bool
	Start   pacifist.Start
	Events  []pacifist.Event
}

// fates has a goal for each foe in order, or nil for one who stands until closing, the group's own ending.
type fates struct {
	goals   []*pacifist.Goal
	closing *pacifist.Goal
}

// fateKind is the fates that give one outcome.
type fateKind struct {
	*Outcome
	examples []fates
	hasMore  bool
}

const (
	maxFateKinds = 500
	maxExamples  = 4
)

// combine takes the goals of each foe, and then any of the group's own. It adds one foe at a time, and merges
// the fates that give the same so far, so that sixteen rats have seventeen kinds and not 65,536.
func combine(possible [][]*pacifist.Goal, foes int, matters map[string]bool) (all []*fateKind, isCutShort bool) {
	closings := append([]*pacifist.Goal{nil}, slices.Concat(possible[foes:]...)...)
	for _, closing := range closings {
		kinds := []*fateKind{{examples: []fates{{closing: closing}}}}
		for _, goals := range possible[:foes] {
			if closing != nil {
				goals = append([]*pacifist.Goal{nil}, goals...)
			}
			kinds = addFoe(kinds, goals, matters)
			if room := maxFateKinds / len(closings); len(kinds) > room {
				// The two ends are kept, since they are the most and the least merciful.
				kinds, isCutShort = slices.Delete(kinds, room/2, len(kinds)-room/2), true
			}
		}
		all = append(all, slices.DeleteFunc(kinds, func(k *fateKind) bool { return closing != nil && k.Ending == "" })...)
	}
	return all, isCutShort
}

func addFoe(kinds []*fateKind, goals []*pacifist.Goal, matters map[string]bool) (longer []*fateKind) {
	byKey := map[string]*fateKind{}
	for _, kind := range kinds {
		for _, g := range goals {
			var examples []fates
			for _, f := range kind.examples {
				examples = append(examples, fates{append(slices.Clip(f.goals), g), f.closing})
			}
			outcome := examples[0].outcome(matters)
			next := byKey[outcome.Key]
			if next == nil {
				next = &fateKind{Outcome: outcome}
				byKey[outcome.Key], longer = next, append(longer, next)
			}
			next.examples = append(next.examples, examples...)
			next.hasMore = next.hasMore || kind.hasMore || len(next.examples) > maxExamples
			next.examples = next.examples[:min(len(next.examples), maxExamples)]
		}
	}
	return longer
}

// outcome is what the fates so far give. Its Key holds all that can bear on what they give with more foes.
func (f fates) outcome(matters map[string]bool) *Outcome {
	o := new(Outcome)
	var results, flags []string
	var givers []*pacifist.Goal
	for _, g := range f.goals {
		switch {
		case g == nil && o.Ending == "":
			o.Ending, givers = f.closing.Name, append(givers, f.closing)
		case g != nil && g.Foe.Name == "":
			o.Ending, givers = g.Name, append(givers, g)
		case g != nil:
			givers = append(givers, g)
		}
		result := either(g == nil, f.closing, g).Result
		o.Result, results = either(o.Result == "" || o.Result == result, result, pacifist.Mixed), append(results, string(result))
	}
	o.IsWarned = true
	for _, g := range givers {
		gives := g.Gives()
		flags, o.Rewards = append(flags, gives.StoryFlags...), append(o.Rewards, gives.Rewards...)
		if !g.Spares() || o.Result == pacifist.Spared {
			o.IsWarned = o.IsWarned && gives.Consequence != "" && g.IsForetold()
		}
	}
	o.Gain = story.TallyOf(slices.DeleteFunc(story.Gain(flags, results), func(c story.Count) bool { return !matters[names.Fold(c.Flag)] }))
	o.Key = fmt.Sprintf("%s %q %#v %t %t", o.Result, o.Ending, o.Gain, o.IsWarned, len(o.Rewards) > 0)
	return o
}

// isRuledOut reports whether, in every order, some foe of a group needs a flag that those before it do not give, or to be the last.
// That is the only proof against fates. A plan that finds no way is none, since it tries few ways of ending two foes at once.
func (f fates) isRuledOut() bool {
	coming := map[string]bool{}
	waiting := slices.DeleteFunc(append(slices.Clone(f.goals), f.closing), func(g *pacifist.Goal) bool { return g == nil })
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(g *pacifist.Goal) bool { return !g.IsRuledOut(coming, len(waiting) == 1) })
		if next < 0 {
			return true
		}
		for _, flag := range waiting[next].StoryFlags {
			coming[names.Fold(flag)] = true
		}
		waiting = slices.Delete(waiting, next, next+1)
	}
	return false
}

func (f fates) planIn(p *planner) *plan {
	pl := &plan{planner: p, wanted: map[*role][]*pacifist.Goal{}, closing: f.closing}
	var last []*role // Once the players are down, they can do nothing for the other foes.
	for i, g := range f.goals {
		switch r := p.roles[i]; {
		case g == nil:
		case g.IsByPartyDown():
			last, pl.wanted[r] = append(last, r), []*pacifist.Goal{g}
		default:
			pl.roles, pl.wanted[r] = append(pl.roles, r), []*pacifist.Goal{g}
		}
	}
	pl.roles = append(pl.roles, last...)
	return pl
}
