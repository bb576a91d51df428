package pacifist_test

import (
	"slices"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
)

const (
	duo       = "start players=ada,bo; "
	tieLethal = ", choice: {tie: lethal}"
)

func TestAnActorsOwnEventsKeepTheirOrder(t *testing.T) {
	// The net fails at full health, and at 1 of 100 has 0.99 times its amount.
	eel := netted("full_health: 0, no_health: 1") + ", nonlethal: [attack]"
	flees := "endings: [{name: fled, by: run, result: escaped}]"
	tell(t, []example{
		{"a kill and then a flight", fled, "1 damage 999; 1 action run", "result=defeated rejected=1:already_resolved"},
		{"a flight and then a kill, under lethal", fled + tieLethal, "1 action run; 1 damage 999", "result=escaped rejected=1:already_resolved"},
		{"a slap and then the net", eel, "1 damage 999; 1 action net amount=2", "ending=netted"},
		{"the net and then a slap, under lethal", eel + tieLethal, "1 action net amount=2; 1 damage 999", "result= rolls=1 boss_health=1"},
		{"two nets round a slap", eel, "1 action net; 1 damage 999; 1 action net amount=2", "ending=netted rolls=2"},
		{"no actor is the host", fled, duo + "1 damage 999; 1 action run actor=ada", "result=defeated rejected=1:already_resolved"},
		{"an earlier event shuts the ending", lulled, "flag tired | 1 unflag tired; 1 action sing", "result="},
		{"in a group", pack(flees, flees), "1 finish target=a; 1 action run", "a.result=defeated b.result=escaped"},
		{"across foes", pack("", "endings: [{name: yields, by: run, when: {alone: true}, result: spared}, {name: fled, by: run, result: escaped}]"),
			"1 finish target=a; 1 action run target=b", "b.ending=yields"},
		{"where the foes' ties differ", pack(flees+tieLethal, flees), "1 action run; 1 finish target=all", "result=escaped rejected=1:already_resolved"},
		{"after a retry has brought a foe back", pack(flees, flees), "finish target=a | 1 retry; 1 action run", "result=escaped attempt=2"},
	})
}

func TestATieIsBetweenActors(t *testing.T) {
	const resolved = " rejected=0:already_resolved"
	hopeless := netted("full_health: 0, no_health: 0")
	tell(t, []example{
		{"ahead of another's blow", fled, duo + "1 finish bo; 1 action run", "result=escaped" + resolved},
		{"or behind it", fled + tieLethal, duo + "1 action run; 1 finish bo", "result=defeated" + resolved},
		{"a turret is another", fled, "1 finish turret; 1 action run", "result=escaped" + resolved},
		{"with its actor's earlier events", fled, duo + "1 finish bo; 1 damage 30; 1 action run", "result=escaped boss_health=70" + resolved},
		{"which go late with it", fled + tieLethal, duo + "1 finish; 1 action run; 1 finish bo", "claimant=bo rejected=0:already_resolved,1:already_resolved"},
		{"and not with its actor's later ones", hopeless, duo + "1 finish bo; 1 action net; 1 finish ada", "rolls=1 claimant=bo rejected=2:already_resolved"},
		{"ahead of a blow that another action took along", fled, duo + "1 finish; 1 action run; 1 action run actor=bo", "result=escaped claimant=bo rejected=0:already_resolved,1:already_resolved"},
		{"a shut ending does not race", lulled, duo + "1 flag tired actor=bo; 1 damage 1; 1 action sing", "ending=lulled"},
		{"in roster order", fled, duo + "1 action run actor=bo; 1 action run actor=ada", "claimant=ada" + resolved},
		{"as listed with no times", fled, duo + "finish bo; action run", "result=defeated rejected=1:already_resolved"},
		{"a spare passes even its own actor's blow", fled, "11 finish; 11 action run; 11 spare", "result=spared rejected=0:already_resolved,1:already_resolved"},
		{"and under lethal waits for a blow behind a net", hopeless + tieLethal, duo + "11 spare ada; 11 action net actor=bo; 11 finish bo", "result=defeated rolls=1" + resolved},
	})
}

// Events with no time never race, so they show what the order sent comes to.
func TestOneActorsInstantPlaysAsListed(t *testing.T) {
	forAll(t, func(w *world) {
		from := pick(w, w.replies(w.drawHistory())...).State
		var timed []pacifist.Event
		for range w.number(2, 6) {
			event := w.drawEvent(from.Now)
			event.Actor = "ada"
			if event.Type != pacifist.EventSpare {
				timed = append(timed, event)
			}
		}
		untimed := slices.Clone(timed)
		for i := range untimed {
			untimed[i].At = 0
		}
		// Foes whose ties differ take one action at two moments, and so roll in another order.
		if slices.ContainsFunc(w.rules.Foes, func(f pacifist.Foe) bool { return f.Pacifist.Choice.Tie != w.rules.Foes[0].Pacifist.Choice.Tie }) {
			return
		}
		same(w, "the reply", w.from(from, pacifist.Request{Events: untimed}), w.from(from, pacifist.Request{Events: timed}))
	})
}
