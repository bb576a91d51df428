package pacifist_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
)

func measure(b *testing.B, core *pacifist.Core, request pacifist.Request) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := core.Advance(&request); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMidEncounter(b *testing.B) {
	text, err := os.ReadFile("../examples/requests/advance-mid-encounter.json")
	if err != nil {
		b.Fatal(err)
	}
	measure(b, load(b, "kern"), read[pacifist.Request](b, text))
}

// Both jumps fill the reply, and should cost the same.
func BenchmarkJump(b *testing.B) {
	for _, now := range []string{"10", "1e10"} {
		b.Run(now, func(b *testing.B) { measure(b, load(b, restless), parseCall(b, "now "+now)) })
	}
}

// Ten times the events should cost ten times as much.
func BenchmarkEvents(b *testing.B) {
	core := load(b, under("restraint: {seconds: 1e6}")+", actions: {dodge: neutral}")
	for _, events := range []int{1000, 10_000} {
		script := "start players=" + numbered("p%d", 64, ",") + ";" + numbered("%d action dodge actor=p64", events, ";")
		b.Run(fmt.Sprint(events), func(b *testing.B) { measure(b, core, parseCall(b, script)) })
	}
}

// A group of n foes should cost at most n times a group of one. Every foe is in mid-fight, and takes the event.
func BenchmarkGroup(b *testing.B) {
	call := func(rules string) func(*testing.B) {
		return func(b *testing.B) {
			core, request := load(b, rules), parseCall(b, "1.1 action dodge; now 1.3")
			request.State = play(b, core, sheathed+"now 1").State
			measure(b, core, request)
		}
	}
	b.Run("boss", call("kern"))
	for _, foes := range []int{1, 2, 4, 16} {
		b.Run(fmt.Sprint("foes=", foes), call("group foes: ["+numbered("{name: f%d, rules: kern}", foes, ", ")+"]"))
	}
}
