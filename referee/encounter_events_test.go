package referee_test

import (
	"fmt"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

func TestAStrikesEncounterEvents(t *testing.T) {
	ref := referee.New(referee.Sets(), new(ledger.Memory))
	blow := func(source string) pacifist.Event {
		return pacifist.Event{Type: pacifist.EventDamage, Source: source, Target: "left"}
	}
	subdued, finish := pacifist.Event{Type: pacifist.EventAction, Name: "subdued", Target: "left"}, pacifist.Event{Type: pacifist.EventFinish, Target: "left"}
	const merciful, lethal = "attacker: {melee: 10}", "attacker: {melee: 10, mercy: false}; aim: {part: torso}"
	for _, c := range []struct {
		name, attack, target string
		hit, suppress        float64
		want                 []pacifist.Event
	}{
		{"a miss", merciful, "", 0.999, 0, []pacifist.Event{}},
		{"a mercy strike", merciful, "", 0, 0.999, []pacifist.Event{blow("mercy_strike")}},
		{"one that fells", merciful, "suppression: 0.5", 0, 0, []pacifist.Event{blow("mercy_strike"), subdued}},
		// Two hours take 0.1 off its suppression, so it stands when the blow comes.
		{"one that fells a target who had just risen", merciful + "; elapsed_hours: 2", "suppression: 0.6", 0, 0, []pacifist.Event{blow("mercy_strike"), subdued}},
		{"one that is withheld", merciful, "suppression: 1", 0, 0, []pacifist.Event{}},
		{"a blow on the fallen", lethal, "suppression: 1", 0, 0, []pacifist.Event{blow("attack")}},
		{"a kill", lethal, "wounds: [{part: torso, hp: 0.001}]", 0, 0, []pacifist.Event{blow("attack"), finish}},
	} {
		request := fmt.Sprintf("seed: a; foe: left; %s; target: {body: human, %s}; rolls: [{name: hit, value: %v}, {name: suppress, value: %v}]", c.attack, c.target, c.hit, c.suppress)
		equal(t, c.name, strike(t, ref, request+"; encounter_events: true").EncounterEvents, c.want)
		equal(t, c.name+", unasked", strike(t, ref, request).EncounterEvents, nil)
	}

	_, err := ref.Strike(t.Context(), parse[referee.StrikeRequest](t, merciful+`; target: {body: human}; foe: "a\tb"`))
	wantFault(t, err, fault.InvalidRequest, "/foe")
}
