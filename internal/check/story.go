package check

import (
	"cmp"
	"iter"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
)

// No move changes the story, so each story is a search of its own. This bounds how many one aim gets.
const maxStories = 64

func storyFact(flag string) fact { return fact{aboutStory, names.Fold(flag)} }

func (w world) add(counts []story.Count) {
	for _, c := range counts {
		if c.Count > 0 {
			w[storyFact(c.Flag)] = int64(c.Count)
		}
	}
}

func storyWithin(bounds *pacifist.StoryBounds) *claim {
	low, high := *cmp.Or(bounds.AtLeast, new(0)), *cmp.Or(bounds.AtMost, new(story.MaxCount))
	if bounds.AtLeast == nil && bounds.AtMost == nil {
		low = 1
	}
	return &claim{leaf: &bound{fact: storyFact(bounds.Flag), low: int64(low), high: int64(high), most: story.MaxCount}}
}

// stories gives one story for each way in which the checks that bear on the aim can be answered, but for those that rule it out.
func (p *plan) stories() iter.Seq[[]story.Count] {
	return func(yield func([]story.Count) bool) {
		questions, untried := p.storyChecks()
		if len(questions) == 0 {
			yield(p.storyIn(nil))
			return
		}
		for tried := 0; ; tried++ {
			solved, verdict := solve(untried, nil, p.budget)
			switch {
			case verdict == Exhausted:
				p.log.noStory = tried == 0
				return
			case verdict == GaveUp || tried == maxStories:
				p.log.gaveUp = atBound
				return
			case !yield(p.storyIn(solved)):
				return
			}
			another := anyOf()
			for _, question := range questions {
				if question.allows(func(about fact) (int64, bool) { return solved[about], true }) {
					question = question.not()
				}
				another.parts = append(another.parts, question)
			}
			untried.parts = append(untried.parts, another)
		}
	}
}

// storyChecks gives all that a search can learn of the story, and what the aim needs of it.
func (p *plan) storyChecks() (questions []*claim, needed *claim) {
	needed = allOf()
	for _, r := range p.cast {
		if r.storyAsked == 0 {
			continue
		}
		checks, ways := append([]*claim{r.opening, r.lock}, r.helpsProgress().parts...), anyOf()
		for _, g := range p.goalsOf(r) {
			way := g.needs()
			if g.needsOffer {
				way = allOf(way, r.lock.not())
			}
			checks, ways.parts = append(checks, g.open), append(ways.parts, way.atBest())
		}
		for _, check := range checks {
			questions = append(questions, check.storyParts()...)
		}
		if p.aim == nil || p.aim.foe == r.foe {
			needed.parts = append(needed.parts, ways)
		}
	}
	return questions, needed
}

// storyParts are the largest parts of a claim that ask about the story and nothing else.
func (c *claim) storyParts() (parts []*claim) {
	if c.asks(aboutStory) && !c.has(func(b *bound) bool { return b.topic != aboutStory }) {
		return []*claim{c}
	}
	for _, part := range c.parts {
		parts = append(parts, part.storyParts()...)
	}
	return parts
}

// atBest is what a claim asks of the story, if all else goes its way.
func (c *claim) atBest() *claim {
	if c.leaf != nil && c.leaf.topic != aboutStory {
		return always
	}
	best := &claim{leaf: c.leaf, either: c.either}
	for _, part := range c.parts {
		best.parts = append(best.parts, part.atBest())
	}
	return best
}

// storyIn lists a world's counts above 0. With none it gives one of 0, since an empty story stands for a ledger's.
func (e *encounter) storyIn(w world) (counts []story.Count) {
	asked := e.core.AskedStory()
	for _, flag := range asked {
		if count := w[storyFact(flag)]; count > 0 {
			counts = append(counts, story.Count{Flag: flag, Count: int(count)})
		}
	}
	if len(counts) == 0 && len(asked) > 0 {
		return []story.Count{{Flag: asked[0]}}
	}
	return counts
}
