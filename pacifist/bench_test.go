package pacifist_test

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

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

func midEncounter(b *testing.B) pacifist.Request {
	text, err := os.ReadFile("../examples/requests/advance-mid-encounter.json")
	if err != nil {
		b.Fatal(err)
	}
	return read[pacifist.Request](b, text)
}

func BenchmarkMidEncounter(b *testing.B) { measure(b, load(b, "kern"), midEncounter(b)) }

// moody is Kern with 8 variables, of which 3 drift, and 16 triggers, of which 6 have no by.
const moody = `kern variables: {
	anger: {start: 40, min: 0, max: 100, drift: -2}, breath: {start: 50, min: 0, max: 100, drift: 5}, doubt: {min: 0, max: 100, drift: 0.5},
	dodges: {}, fear: {min: 0}, hits: {}, pride: {start: 10}, respect: {min: 0, max: 100}},
triggers: [
	{by: start, set: {pride: 10 + attempt}},
	{by: sheathe, add: {respect: 5}, say: notices},
	{by: dodge, add: {dodges: 1, respect: 2 * amount}},
	{by: dodge, when: {value: {of: breath, at_least: 20}}, add: {breath: -10}},
	{by: dodge, when: {value: {of: dodges, at_least: 5}}, once: true, say: impressed},
	{by: swing, add: {anger: 15}, set: {doubt: 0}},
	{by: taunt, pick: [{weight: 3, add: {anger: 10}}, {add: {doubt: 5}}]},
	{by: bow, add: {respect: 'max(1, 10 - pride)'}},
	{by: attack, add: {hits: 1, fear: amount / max_health * 100}},
	{by: projectile, add: {anger: amount}},
	{when: {value: {of: anger, at_least: 80}}, flag: furious, say: roars},
	{when: {all: [{flag: furious}, {value: {of: anger, at_most: 20}}]}, unflag: furious},
	{when: {value: {of: doubt, at_least: 50}}, once: true, say: wonders},
	{when: {value: {of: respect - fear, at_least: 60}}, flag: friendly},
	{when: {value: {of: hits, at_least: 10}}, effect: close},
	{when: {health: {at_most: 0.25}}, add: {fear: 30}, say: staggers}]`

// The same call should take at most 1.5 times as long under moody. The two take short turns, and each is
// judged by its tenth best in a hundred, so that other work on the machine does not show.
func BenchmarkTriggers(b *testing.B) {
	const callsPerTurn = 200
	request := midEncounter(b)
	cores, times := []*pacifist.Core{load(b, "kern"), load(b, moody)}, [2][]time.Duration{}
	requests := []pacifist.Request{request, request}
	requests[1].State = play(b, cores[1], sheathed+"now "+request.State.Now.String()).State
	for b.Loop() {
		for i, core := range cores {
			start := time.Now()
			for range callsPerTurn {
				if _, err := core.Advance(&requests[i]); err != nil {
					b.Fatal(err)
				}
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	low := func(turns []time.Duration) float64 {
		return float64(slices.Sorted(slices.Values(turns))[len(turns)/10]) / callsPerTurn
	}
	b.ReportMetric(low(times[1]), "ns/op")
	b.ReportMetric(low(times[1])/low(times[0]), "x-kern")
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
