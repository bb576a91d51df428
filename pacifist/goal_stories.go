package pacifist

import (
	"errors"
	"iter"
	"slices"

	"github.com/rulesd/rulesd/base/story"
)

// No move changes the story, so each story is a search of its own. maxStories bounds how many one aim gets.
const maxStories = 64

var (
	// ErrNoStory ends [Core.Stories] if it has none to give. Any other error means that it could not give them all.
	ErrNoStory        = errors.New("every story rules the aim out")
	errTooManyStories = errors.New("there are too many stories to try")
)

// Stories gives one story for each way in which the checks that bear on an aim can be answered, but for those that rule it out.
// ways has the goals that are to be tried for each foe. With no aim, every foe must reach one of them.
func (c *Core) Stories(aim *Goal, ways [][]*Goal, b Budget) iter.Seq2[[]story.Count, error] {
	return func(yield func([]story.Count, error) bool) {
		questions, untried := storyQuestions(aim, ways)
		if len(questions) == 0 {
			yield(c.storyIn(nil), nil)
			return
		}
		for tried := 0; ; tried++ {
			found, answer := solve(untried, nil, b)
			switch {
			case answer == unsolvable && tried == 0:
				yield(nil, ErrNoStory)
				return
			case answer == unsolvable:
				return
			case answer == unknown || tried == maxStories:
				yield(nil, errTooManyStories)
				return
			case !yield(c.storyIn(found), nil):
				return
			}
			untried.parts = append(untried.parts, anyOf(convert(questions, func(question *claim) *claim {
				if question.allows(func(about fact) (int64, bool) { return found[about], true }) {
					return question.not()
				}
				return question
			})...))
		}
	}
}

// storyQuestions gives all that a search can learn of the story, and what the aim needs of it.
func storyQuestions(aim *Goal, ways [][]*Goal) (questions []*claim, needed *claim) {
	needed = allOf()
	for _, goals := range ways {
		p := goals[0].Foe
		if p.StoryAsked == 0 {
			continue
		}
		checks, anyWay := slices.Concat([]*claim{p.opening, p.lock}, p.helpsProgress().parts, p.causes.firing), anyOf()
		for _, g := range goals {
			way := g.needs
			if g.needsOffer {
				way = allOf(way, p.lock.not())
			}
			checks, anyWay.parts = append(checks, g.open), append(anyWay.parts, way.storyOnly())
		}
		for _, c := range checks {
			questions = append(questions, c.storyParts()...)
		}
		if aim == nil || aim.Foe == p {
			needed.parts = append(needed.parts, anyWay)
		}
	}
	return questions, needed
}

// storyParts are the largest parts of a claim that ask about the story and nothing else.
func (c *claim) storyParts() (parts []*claim) {
	if asks[storyFact](c) && !c.has(func(b *bound) bool { return !is[storyFact](b.fact) }) {
		return []*claim{c}
	}
	for _, part := range c.parts {
		parts = append(parts, part.storyParts()...)
	}
	return parts
}

// storyOnly is what a claim asks of the story, if all else goes its way.
func (c *claim) storyOnly() *claim {
	if c.leaf != nil && !is[storyFact](c.leaf.fact) {
		return always
	}
	return &claim{leaf: c.leaf, either: c.either, parts: convert(c.parts, (*claim).storyOnly)}
}

// storyIn lists the counts above 0 of a world, or of the known story. With none it gives one of 0, since an empty story stands for a ledger's.
func (c *Core) storyIn(w world) (counts []story.Count) {
	for i, key := range c.askedStory.keys {
		if count := w[storyFact{key}] + int64(c.knownStory[key]); count > 0 {
			counts = append(counts, story.Count{Flag: c.askedStory.names[i], Count: int(count)})
		}
	}
	if len(counts) == 0 && len(c.askedStory.names) > 0 {
		return []story.Count{{Flag: c.askedStory.names[0]}}
	}
	return counts
}
