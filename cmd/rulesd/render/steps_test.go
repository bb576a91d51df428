package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/pacifist"
)

func TestStepsGoByFoeAndThenAlongTheRoute(t *testing.T) {
	steps := []pacifist.StepCount{
		{Status: pacifist.StatusTracking, Cause: "start", Foe: "ann", Count: 2000},
		{Status: pacifist.StatusChoiceOffered, Count: 500},
		{Status: pacifist.StatusReset, Cause: "expired", Count: 100},
		{Status: pacifist.StatusReset, Cause: "attack", Count: 1000},
	}
	steps = pacifist.SumSteps(steps)
	bars := func(n int) string { return strings.Repeat("█", n) }
	for shown, want := range map[int][]string{
		3: {"step cause times", "reset attack 1,000 " + bars(20), "reset expired 100 " + bars(2), "choice-offered 500 " + bars(10)},
		4: {
			"foe step cause times", "(group) reset attack 1,000 " + bars(10), "(group) reset expired 100 " + bars(1),
			"(group) choice-offered 500 " + bars(5), "ann tracking start 2,000 " + bars(20),
		},
	} {
		var text strings.Builder
		page{console.New(&text)}.steps(steps[:shown])
		var got []string
		for line := range strings.Lines(strings.TrimSpace(text.String())) {
			got = append(got, strings.Join(strings.Fields(line), " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
