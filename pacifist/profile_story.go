package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/story"
)

// This file lets a tool study a fight in the stories that a game really gives, and not in ones that a search invents.

// StoryQuestions gives all that the rules can learn of a story: the answers to some checks, and the counts of some
// folded flags that formulas mix with the fight's own numbers. A fight goes the same way in two stories that agree on them.
func (c *Core) StoryQuestions() (checks []*story.Check, counted []string) {
	var q storyReading
	all := c.foes
	if !c.lone {
		all = append(slices.Clip(all), c.own)
	}
	for _, f := range all {
		q.addCheck(f.opensWhen)
		q.addCheck(f.lockWhen)
		for _, n := range f.leaves {
			q.addCheck(n.leaf.describe().asks)
		}
		for _, end := range f.endings {
			q.addCheck(end.when)
			q.addFormulas(end.chance)
		}
		for _, t := range f.triggers {
			q.addCheck(t.when)
			q.addFormulas(t.formulas()...)
		}
	}
	return q.checks, q.counted.keys
}

type storyReading struct {
	checks  []*story.Check
	counted flagList
}

// addCheck keeps the parts that are about the story as large as it can, since each part doubles the stories that differ.
func (q *storyReading) addCheck(k *check) {
	if !k.asksStory() {
		return
	}
	if whole := k.onStory(); whole != nil {
		q.checks = append(q.checks, whole)
		return
	}
	if mixed, isFormula := k.question.(*valueCheck); isFormula {
		q.addFormulas(mixed.of)
	}
	joined := &story.Check{Any: k.join == checkAny}
	for _, child := range k.children {
		if part := child.onStory(); part != nil {
			joined.Parts = append(joined.Parts, part)
		} else {
			q.addCheck(child)
		}
	}
	if len(joined.Parts) > 0 {
		q.checks = append(q.checks, joined)
	}
}

// addFormulas passes over nil.
func (q *storyReading) addFormulas(formulas ...*boundFormula) {
	for _, b := range formulas {
		for i := 0; b != nil && i < len(b.operands); i++ {
			if o := b.operands[i]; o.kind == ofStory {
				q.counted.include(o.storyKey)
			}
		}
	}
}

// InStory returns a core whose profiles and goals know the story, which must not be nil. A search then tries no other.
func (c *Core) InStory(told story.Tally) *Core {
	knowing := *c
	knowing.knownStory = told
	return &knowing
}

// settledClaim is the answer to a question that a known story settles, or else nil.
func (p *Profile) settledClaim(q question) *claim {
	if p.core.knownStory == nil {
		return nil
	}
	if k := (&check{question: q}).onStory(); k != nil {
		return either(k.Holds(p.core.knownStory), always, impossible)
	}
	return nil
}

// IsRuledOut reports whether the goal is surely out of reach, with no search, if the other foes give only these folded flags.
func (g *Goal) IsRuledOut(coming map[string]bool, mayBeLast bool) bool {
	needs := g.needs
	if g.needsOffer || g.needsTracking {
		needs = allOf(needs, g.Foe.lock.not())
	}
	return !needs.allows(func(about fact) (int64, bool) {
		if is[aloneFact](about) {
			return 0, !mayBeLast && !g.Foe.IsGroup()
		}
		return 0, g.Foe.isShared(about) && !coming[about.(flagFact).key] && !g.Foe.SetsFlag(about.(flagFact).key)
	})
}

// Gives is what the goal's result gives.
func (g *Goal) Gives() *Outcome {
	if g.Name == "" {
		return g.Foe.compiled.outcome(g.Result, nil)
	}
	return &g.ending.outcome
}
