package pacifist

import (
	"cmp"
	"slices"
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

func (b *StoryBounds) compile(r *validate.Report) (least, most int) {
	r.Name("/flag", b.Flag)
	if result, isResult := strings.CutPrefix(names.Fold(b.Flag), "result:"); isResult && !slices.Contains([]Result{Spared, Defeated, Escaped}, Result(result)) {
		r.Addf("/flag", "is %s, which no foe's result gives; use result:spared, result:defeated or result:escaped", names.Quote(b.Flag))
	}
	if b.AtLeast == nil && b.AtMost == nil {
		return 1, story.MaxCount
	}
	least, most = *cmp.Or(b.AtLeast, new(0)), *cmp.Or(b.AtMost, new(story.MaxCount))
	validate.Range(r, "/at_least", least, 0, story.MaxCount)
	validate.Range(r, "/at_most", most, 0, story.MaxCount)
	if b.AtLeast != nil && b.AtMost != nil && least > most {
		r.Addf("/at_least", "is above at_most, so the check never holds; swap them")
	}
	return least, most
}

// AskedStory lists the flags of the story that the rules ask about, each once.
// With none, an encounter needs no story.
func (c *Core) AskedStory() []string { return slices.Clone(c.askedStory.names) }

func (c *Core) askStory(flag string) {
	if key := names.Fold(flag); !c.askedStory.has(key) {
		c.askedStory.add(flag, key)
	}
}

func checkStoryCounts(r *validate.Report, counts []story.Count, most int) {
	if !r.Length("/story", len(counts), most) {
		return
	}
	for i, c := range counts {
		r.Item("/story", i, func() {
			r.Name("/flag", c.Flag)
			validate.Range(r, "/count", c.Count, 0, story.MaxCount)
		})
	}
}

// askedCounts keeps the counts that the rules ask about, by folded flag. It adds up those of one flag.
func (c *Core) askedCounts(counts []story.Count) map[string]int {
	if len(c.askedStory.keys) == 0 {
		return nil
	}
	asked := make(map[string]int, len(c.askedStory.keys))
	for _, count := range counts {
		if key := names.Fold(count.Flag); c.askedStory.has(key) {
			asked[key] = min(asked[key]+count.Count, story.MaxCount)
		}
	}
	return asked
}

func (e *encounter) storyCounts() []story.Count {
	counts := make([]story.Count, len(e.askedStory.keys))
	for i, key := range e.askedStory.keys {
		counts[i] = story.Count{Flag: e.askedStory.names[i], Count: e.story[key]}
	}
	return counts
}

// storyGain is empty until there is a result.
func (s *State) storyGain() []story.Count {
	switch {
	case s.Result == "":
		return []story.Count{}
	case len(s.Foes) == 0:
		return story.Gain(s.StoryFlags, []string{string(s.Result)})
	}
	return story.Gain(s.StoryFlags, convert(s.Foes, func(f FoeState) string { return string(f.Result) }))
}

// canTurn reports whether a check might yet be what is wanted. The story is the one thing that no event changes.
func (e *encounter) canTurn(k *check, wanted bool) bool {
	turns := func(child *check) bool { return e.canTurn(child, wanted) }
	switch {
	case k.kind == checkStory:
		return e.holds(k, nil) == wanted
	case k.kind == checkNot:
		return e.canTurn(k.children[0], !wanted)
	case k.kind == checkAll && !wanted, k.kind == checkAny && wanted:
		return slices.ContainsFunc(k.children, turns)
	}
	return !slices.ContainsFunc(k.children, func(child *check) bool { return !turns(child) })
}
