package transcripts_test

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// turnsFor has what a player may do under each set that counts turns.
var turnsFor = map[string][]object{
	"owl": {
		action("hum"), action("hum"), action("end_turn"), action("end_turn"), {"type": "spare"},
		{"type": "set", "name": "calm", "amount": -1}, {"type": "damage", "amount": 3}, {"type": "retry"},
	},
	"two-geese": {
		action("feed"), action("end_turn"), action("end_turn"), action("run"), {"type": "spare"}, {"type": "spare", "target": "left"},
		{"type": "damage", "target": "right", "amount": 4},
	},
}

// turnsSteps plays a fight in turns over a random network, with times and ticks that must do no harm.
// It wants what the referee gives when each thing that is sent is one call, with no time.
func turnsSteps(t *testing.T, luck *rand.Rand) (list steps) {
	rules := pick(luck, "owl", "two-geese")
	start := object{"playthrough": "one", "players": []string{"ada", "bo"}, "seed": luck.IntN(1000), "at": pick(luck, 0, 20000)}
	perfect := newPerfectNetwork(t, rules, start, 0)
	list.add("begin", object{"rules": rules, "start": start})
	list.add("grace", pick(luck, 0, 0.25))

	answers, ticks := pick(luck, 1, 3, 10, 30), luck.IntN(2) == 0
	times := pick(luck, []any{nil}, []any{nil, nil, nil, 0.5, 30000, -1, "soon"})
	for range 40 {
		event := maps.Clone(pick(luck, turnsFor[rules]...))
		event["actor"] = pick(luck, "ada", "bo")
		perfect.advance(object{"events": []object{event}})
		event["at"] = pick(luck, times...)
		list.add("send", event)
		if luck.IntN(10) == 0 {
			assists := object{"duration_scale": pick(luck, 0.5, 1, 2), "choice_scale": pick(luck, 1, 3)}
			list.add("set_assists", assists)
			perfect.advance(object{"assists": assists})
		}
		if ticks {
			list.add("tick", pick(luck, 0, 1.0/60, 2))
		}
		list.addNetwork(luck, answers)
	}
	list.add("try_again", nil) // as a game that has never had an answer would
	list.add("answer", nil)
	list.add("wait", 5)
	list.add("idle", nil)
	list.wantAsIf(perfect)
	return list
}
