package story_test

import (
	"slices"
	"testing"

	"github.com/rulesd/rulesd/base/story"
)

func TestASumKeepsTheOrderOfFirstAppearanceAndStopsAtItsLimit(t *testing.T) {
	var sum story.Sum
	if counts := sum.Counts(); counts == nil || len(counts) > 0 {
		t.Errorf("an empty story is %#v", counts)
	}
	sum.Add(story.Gain([]string{"b", "a", "b"}, []string{"spared"})...)
	sum.Add(story.Count{Flag: "a", Count: story.MaxCount}, story.Count{Flag: "A", Count: 0})
	want := []story.Count{{Flag: "b", Count: 2}, {Flag: "a", Count: story.MaxCount}, {Flag: "result:spared", Count: 1}, {Flag: "A", Count: 0}}
	if !slices.Equal(sum.Counts(), want) {
		t.Errorf("got %v, want %v", sum.Counts(), want)
	}
}
