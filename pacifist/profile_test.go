package pacifist_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

func TestLeavesDescribeThemselves(t *testing.T) {
	const second = fixed.Unit
	core := load(t, under(`then: [
		{any: [{restraint: {seconds: 5}}, {protect: {actor: Pup, seconds: 2}}]},
		{all: [{meter: {to: 6, drift_per_second: 2, changes: {taunt: -1}}}, {count: {action: Hum, times: 2, once_per: turn}}]},
		{sequence: {steps: [bow, kneel]}},
		{meter: {to: 6, drift_per_second: 2, changes: {pet: 1}}}]`))
	same(t, "the leaves", []pacifist.Leaf{
		{WaitUntil: 5 * second, Outlasts: true},
		{Protects: "Pup", Resets: true, WaitUntil: 2 * second, Outlasts: true},
		{Actions: []string{"taunt"}, WaitFrom: 2 * second, WaitUntil: 5 * second, Outlasts: true},
		{Actions: []string{"Hum", "turn"}, WaitFrom: 2 * second, WaitUntil: 2 * second, Outlasts: true},
		{Actions: []string{"bow", "kneel"}, WaitFrom: 5 * second, WaitUntil: 5 * second, Outlasts: true},
		{Actions: []string{"pet"}, WaitFrom: 5 * second, WaitUntil: 5 * second},
	}, core.Profiles()[0].Leaves)
}

func TestDistance(t *testing.T) {
	const (
		count    = "count: {action: a, times: 3, once_per: turn}"
		sequence = "sequence: {steps: [b, c]}"
	)
	for _, c := range []struct {
		name, rules, script string
		want                int64
	}{
		{"a wait is one move", "plain", "now 1", 1},
		{"turns come between actions", under(count), "now 1", 5},
		{"a turn is owed", under(count), "action a", 4},
		{"steps", under(sequence), "action b", 1},
		{"a meter's best change", under("meter: {from: 10, to: 0, changes: {a: -3, b: -1}}"), "action b", 3},
		{"but not one that resets", under("meter: {to: 10, changes: {a: 5, b: 1}}") + ", actions: {a: reset}", "now 1", 10},
		{"all adds up", under("all: [{" + count + "}, {" + sequence + "}]"), "now 1", 7},
		{"a leaf that is met adds nothing", under("all: [{" + count + "}, {" + sequence + "}]"), "action b; action c", 5},
		{"any takes the nearest", under("any: [{" + count + "}, {" + sequence + "}]"), "now 1", 2},
		{"and avoids what breaks the route", under("any: [{"+count+"}, {"+sequence+"}]") + ", actions: {c: close}", "now 1", 5},
	} {
		core := load(t, c.rules)
		reply := play(t, core, c.script)
		boss := core.Profiles()[0]
		// A move is worth 8,192 checks, and taking the offer is one more move.
		same(t, c.name, (c.want+1)<<13, boss.Goals()[1].Distance(boss.In(&reply.State)))
	}
}
