package pacifist

import (
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
)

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

func (g *fight) storyCounts() []story.Count {
	asked := &g.core.askedStory
	counts := make([]story.Count, len(asked.keys))
	for i, key := range asked.keys {
		counts[i] = story.Count{Flag: asked.names[i], Count: g.story[key]}
	}
	return counts
}

// storyGain is empty until there is a result.
func (g *fight) storyGain() []story.Count {
	if g.Result == "" {
		return []story.Count{}
	}
	return story.Gain(g.StoryFlags, convert(g.foes, func(f *foe) string { return string(f.Result) }))
}
