package pacifist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
)

// StoryBounds are on how often a flag has been given by the endings of other fights.
// They are inclusive, and with neither it must have been given at least once.
type StoryBounds struct {
	Flag    string `json:"flag" read:"required"`
	AtLeast *int   `json:"at_least,omitzero"`
	AtMost  *int   `json:"at_most,omitzero"`
}

type storyCheck struct {
	storyFact
	word        word
	least, most int
}

func (c *foeRules) compileStory(r *validate.Report, b *StoryBounds) question {
	key := c.askStory(r, "/flag", b.Flag)
	least, most := *cmp.Or(b.AtLeast, new(0)), *cmp.Or(b.AtMost, new(story.MaxCount))
	if b.AtLeast == nil && b.AtMost == nil {
		least = 1
	}
	validate.Range(r, "/at_least", least, 0, story.MaxCount)
	validate.Range(r, "/at_most", most, 0, story.MaxCount)
	if b.AtLeast != nil && b.AtMost != nil && least > most {
		r.Addf("/at_least", "is above at_most, so the check never holds; swap them")
	}
	return &storyCheck{storyFact{key}, c.wordFor(b.Flag), least, most}
}

// askStory notes that the rules ask about a flag of the story, and returns it folded.
func (c *foeRules) askStory(r *validate.Report, pointer, flag string) (key string) {
	c.askedStory.include(flag)
	r.Name(pointer, flag)
	key = names.Fold(flag)
	if result, isResult := strings.CutPrefix(key, "result:"); isResult && !slices.Contains(foeResults, Result(result)) {
		r.Addf(pointer, "asks about %s, which no foe's result gives; use result:spared, result:defeated, result:escaped or result:lost", names.Quote(flag))
	}
	return key
}

func (k *storyCheck) holds(f *foe, _ *input) bool {
	count := f.fight.story[k.key]
	return k.least <= count && count <= k.most
}

func (*storyCheck) readsStory() bool { return true }

func (*storyCheck) isSettled() bool { return true }

func (k *storyCheck) hint(f *foe, h *hint, wanted bool) {
	least, most := k.least, k.most
	switch {
	case wanted:
	case least > 0:
		least, most = 0, least-1
	default:
		least = most + 1
	}
	switch tooFew := f.fight.story[k.key] < least; {
	case tooFew && least == 1:
		h.say(sayStory, k.word)
	case tooFew:
		h.say(sayStoryAtLeast, k.word, verbatim(strconv.Itoa(least)))
	case most == 0:
		h.say(sayNotStory, k.word)
	default:
		h.say(sayStoryAtMost, k.word, verbatim(strconv.Itoa(most)))
	}
}

func (k *storyCheck) String() string {
	return "story " + k.key + " " + between(k.least, k.most, story.MaxCount, "")
}

func (k *storyCheck) claim(p *Profile) *claim {
	if settled := p.settledClaim(k); settled != nil {
		return settled
	}
	return &claim{leaf: &bound{fact: k.storyFact, low: int64(k.least), high: int64(k.most), most: story.MaxCount}}
}

// storyFact is how often earlier endings gave the flag with this folded name.
type storyFact struct{ key string }

func (flag storyFact) value(f *foe) (int64, bool) { return int64(f.fight.story[flag.key]), true }

// storyQuestion is a [question] that may read the story.
type storyQuestion interface {
	readsStory() bool
	// isSettled reports whether it reads nothing that an event can change.
	isSettled() bool
}

func (k *check) asksStory() bool {
	if k == nil {
		return false
	}
	q, mayRead := k.question.(storyQuestion)
	return mayRead && q.readsStory() || slices.ContainsFunc(k.children, (*check).asksStory)
}

// canTurn reports whether a check might yet be what is wanted. The story is the one thing that no event changes.
func (f *foe) canTurn(k *check, wanted bool) bool {
	turns := func(child *check) bool { return f.canTurn(child, wanted) }
	switch {
	case k == nil:
		return wanted
	case k.question != nil:
		q, mayBeSettled := k.question.(storyQuestion)
		return !mayBeSettled || !q.isSettled() || f.holds(k, nil) == wanted
	case k.join == checkNot:
		return f.canTurn(k.children[0], !wanted)
	case wanted == (k.join == checkAny):
		return slices.ContainsFunc(k.children, turns)
	}
	return every(k.children, turns)
}
