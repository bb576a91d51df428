package pacifist_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// firing has these triggers, and the variables x and y.
func firing(triggers string) string {
	return "plain variables: {x: {}, y: {min: 0, max: 10}}, triggers: [" + triggers + "]"
}

const (
	xIsUp    = "{value: {of: x, at_least: 1}}"
	givesUp  = ", endings: [{name: yields, by: trigger, result: spared, rewards: [sword]}]"
	neverWon = "chance: {formula: 0, on_fail: close}"
)

func TestWhatFiresATrigger(t *testing.T) {
	tell(t, []example{
		{"an action, which it makes known and neutral", firing("{by: pat, add: {x: 1}}"), "action pat; action PAT", "$x=2 last_reset="},
		{"unless it is listed", firing("{by: pat, add: {x: 1}}") + ", actions: {pat: reset}", "action pat", "$x=1 last_reset=pat"},
		{"a source of damage", firing("{by: dot, add: {x: 1}}"), "damage 1 source=dot; damage 1; action dot", "$x=1 rejected=2:unknown_action"},
		{"or both, if they share a name", firing("{by: dot, add: {x: 1}}") + ", actions: {dot: neutral}", "damage 1 source=dot; action dot", "$x=2"},
		{"not a blow at a bystander", firing("{by: attack, add: {x: 1}}"), "damage 1 target=player", "$x=0"},
		{"nor a rejected action", firing("{by: pat, add: {x: 1}}"), "action pat actor=zed", "$x=0 rejected=0:not_eligible"},
		{"the start of each attempt", firing("{by: start, add: {x: attempt + amount}, say: hi}"), "2 retry", "$x=3 said=hi@0,hi@2"},
		{"whose actor is the host", firing("{by: start, when: {actor: ada}, say: hi}"), duo + "1 leave ada; 2 retry", "said=hi@0"},
		{"an early spare", firing("{by: spare, add: {x: 1}}"), "spare; 10 spare", "$x=1 result=spared"},
		{"its check must hold", firing("{by: pat, when: {flag: a}, add: {x: 1}}"), "action pat; flag a; action pat", "$x=1"},
		{"once", firing("{by: pat, once: true, when: {flag: a}, add: {x: 1}}"), "action pat; flag a; action pat | damage 1; action pat", "$x=1 spent_triggers=0"},
		{"in each attempt", firing("{by: pat, once: true, say: hi}"), "action pat | 1 retry; 2 action pat", "said=hi@2"},
		{"the last of a hundred", firing(numbered("{by: a%d, once: true, add: {x: 1}}", 100, ", ")), "action a100; action a65 | action a100; action a1", "$x=3 spent_triggers=0,64,99"},
		{"a route that has failed", firing("{by: pat, add: {x: 1}}") + ", actions: {jeer: close}", "action jeer; action pat", "$x=1"},
	})
}

func TestATriggerWithNoBy(t *testing.T) {
	ring := "{when: " + xIsUp + ", set: {x: 0}, add: {y: 1}, flag: a}, {when: {flag: b}, set: {x: 1}, unflag: b}, {when: {flag: a}, flag: b, unflag: a}"
	const speaks = "{when: {flag: a}, say: hi}"
	tell(t, []example{
		{"fires as its check turns true", firing(speaks), "1 flag a; 2 flag b", "said=hi@1"},
		{"not again in a later call", firing(speaks), "flag a | flag b", "said= spent_triggers=0"},
		{"but each time that it turns", firing(speaks), "1 flag a; 2 unflag a; 3 flag a", "said=hi@1,hi@3"},
		{"unless it is for once", firing("{when: {flag: a}, once: true, say: hi}"), "1 flag a; 2 unflag a; 3 flag a", "said=hi@1"},
		{"at the start of each attempt", firing(speaks), "start flags=a; 2 retry", "said=hi@0,hi@2"},
		{"after those by start", firing("{when: {not: " + xIsUp + "}, say: low}, {by: start, set: {x: 1}}"), "", "said="},
		{"after those of the event", firing(speaks + ", {by: pat, flag: a}, {by: pat, say: ow}"), "action pat", "said=ow@0,hi@0"},
		{"until none fires", firing("{when: {flag: c}, say: third}, {when: {flag: b}, flag: c, say: second}, {when: {flag: a}, flag: b, say: first}"), "flag a", "said=first@0,second@0,third@0"},
		{"each at most once, though others turn it true again",
			firing(ring), "set x amount=1 | | action typo", "$x=1 $y=1 spent_triggers= rejected=0:unknown_action"},
		{"and is then held over to the next event", firing(ring), "set x amount=1 | phase 2", "$x=1 $y=2"},
		{"one that undoes its own check is ready again", firing("{when: " + xIsUp + ", set: {x: 0}, add: {y: 1}}"), "set x amount=1; set x amount=1", "$y=2 spent_triggers="},
		{"lock_when is asked before", firing("{when: "+xIsUp+", set: {x: 0}}") + ", lock_when: " + xIsUp, "set x amount=1", "status=failed $x=0"},
		{"and after", firing("{when: {flag: a}, set: {x: 1}}") + ", lock_when: " + xIsUp, "flag a", "status=failed"},
		{"the story turns it", firing("{when: {story: {flag: kill}}, say: hi}"), "now 2 | start story=kill", "said=hi@2"},
		{"and so does another foe's end", pack("", "triggers: [{when: {alone: true}, say: help}]"), "3 finish target=a", "b.said=help@3"},
		{"at the instant of that, in the middle of a jump",
			pack("variables: {x: {drift: 1}}, triggers: [{when: "+xIsUp+", ending: yields}]"+givesUp, "triggers: [{when: {alone: true}, say: help}]"), "now 9", "b.said=help@1"},
		{"drift keeps one going", having("drift: 1") + ", triggers: [{when: {value: {of: x, at_least: 2}}, set: {x: 0}, say: tick}]", "now 7", "said=tick@2,tick@4,tick@6 $x=1 next_at=8"},
	})
}

func TestWhatATriggerDoes(t *testing.T) {
	tell(t, []example{
		{"within the bounds", firing("{by: a, add: {y: 7}}, {by: b, set: {y: -1}}"), "action a; action a | action b; action a", "$y=7"},
		{"its formulas read the values from before it", firing("{by: a, set: {x: y, y: x}}"), "start variables=x:1,y:2; action a", "$x=2 $y=1"},
		{"but a later trigger sees what it did", firing("{by: a, set: {x: 3}}, {by: a, when: " + xIsUp + ", set: {y: x}}"), "action a", "$y=3"},
		{"and an earlier one does not", firing("{by: a, when: " + xIsUp + ", set: {y: 1}}, {by: a, set: {x: 3}}"), "action a", "$y=0"},
		{"flag, and then unflag", firing("{by: a, flag: Up, unflag: down}, {by: b, flag: c, unflag: c}"), "flag down; action a; action a; action b", "flags=Up"},
		{"a flag opens the route", firing("{by: a, flag: up}") + ", requires: {flags: [up]}", "3 action a", "started_at=3"},
		{"and outlasts a retry", firing("{by: a, flag: up}, {by: a, flag: gone}") + ", retry: {clear_flags: [gone]}", "action a; retry", "flags=up"},
		{"it always has room", firing("{by: a, flag: up}"), numbered("flag f%d", 1000, ";") + "; action a; unflag f1; flag up; flag g; flag h", "rejected=999:limit_reached,1004:limit_reached"},
		{"a reset, under its name", firing("{name: rude, by: a, effect: reset}"), "action a", "last_reset=rude"},
		{"or its by", firing("{by: a, effect: close}"), duo + "action a actor=bo", "status=failed locked=true disqualifier=a disqualified_by=bo"},
		{"or neither", firing("{when: {flag: a}, effect: close}"), "flag a", "disqualifier=triggered disqualified_by="},
		{"after_complete takes the place of a reset", firing("{by: a, effect: reset}") + ", after_complete: neutral", "10 action a", "status=choice-offered"},
		{"a shot in flight fires it, but for the effect", firing("{by: attack, add: {x: 1}, effect: close}"), "1 damage 1 flight=2", "$x=1 status=tracking"},
		{"an ending, which the host claims", firing("{by: a, ending: Yields}") + givesUp, duo + "action a actor=bo |", "result=spared ending=yields claimant=ada rewards=sword"},
		{"at the very start", firing("{by: start, ending: yields}") + givesUp, "|", "status=spared"},
		{"at a crossing", having("drift: 4") + ", triggers: [{when: " + xIsUp + ", ending: yields}]" + givesUp, "now 9", "resolved_at=0.25 $x=1"},
		{"if it is open", firing("{by: a, ending: e, add: {x: 0.5}}") + ", endings: [{name: e, by: trigger, result: lost, when: " + xIsUp + "}]", "1 action a; 2 action a", "resolved_at=2"},
		{"one that spares is shut with the route", firing("{by: a, effect: close, ending: yields}") + givesUp, "action a", "status=failed result="},
		{"no action takes it", firing("{by: a, ending: yields}") + givesUp, "action trigger", "open= rejected=0:unknown_action"},
		{"it may have a chance", firing("{name: panic, by: a, ending: e}") + ", endings: [{name: e, by: trigger, result: escaped, " + neverWon + "}]", "action a", "orders=ending_failed@0 disqualifier=panic rolls=1"},
		{"which a blow does not scale", firing("{by: attack, ending: e}") + ", endings: [{name: e, by: trigger, result: escaped, chance: {full_health: 1, no_health: 1}}]", "damage 0", "ending=e"},
	})
}

func TestATriggersPlaceInAnEvent(t *testing.T) {
	const counts = ", condition: {count: {action: a, times: 1, when: " + xIsUp + "}}"
	tell(t, []example{
		{"not after an ending", firing("{by: run, add: {x: 1}}") + ", endings: [{name: e, by: run, result: escaped}]", "action run", "ending=e $x=0"},
		{"nor a lost roll", firing("{by: run, add: {x: 1}}") + ", endings: [{name: e, by: run, result: escaped, " + neverWon + "}]", "action run", "rolls=1 $x=0"},
		{"nor a kill", firing("{by: attack, add: {x: 1}}, {when: {health: {at_most: 0.5}}, add: {y: 1}}"), "damage 100", "$x=0 $y=0"},
		{"the ending is tried before it", firing("{by: run, add: {x: 1}}") + ", endings: [{name: e, by: run, result: escaped, when: " + xIsUp + "}]", "action run", "result= open=e:1"},
		{"after the event's own effect", firing("{by: attack, effect: close}"), "| damage 1", "path=reset@0,failed@0"},
		{"and before a blow counts", firing("{by: dot, effect: reset}") + ", damage: {dot: neutral}, condition: {meter: {to: 1, changes: {dot: 1}, by_amount: true}}",
			"| damage 1 source=dot", "path=reset@0,tracking@0"},
		{"or an action", firing("{by: a, add: {x: 1}}") + counts, "action a", "status=choice-offered"},
		{"which it cannot, if that locks the route", firing("{by: a, add: {x: 1}}") + counts + ", lock_when: " + xIsUp, "| action a", "path=failed@0"},
		{"none fires after a result", firing("{by: a, say: bye, flag: b, ending: yields, pick: [{say: picked}]}, {by: a, say: more}, {when: {flag: b}, say: most}") + givesUp, "action a", "said=bye@0 rolls=0"},
	})
}

func TestSayHasAKeyAndItsLabel(t *testing.T) {
	reply := play(t, load(t, firing("{by: a, say: yawns}, {by: a, say: naps}")+", labels: {yawns: It yawns.}"), "| 2 action a")
	same(t, "the signals", []pacifist.Signal{
		{At: 2 * fixed.Unit, Type: "say", Name: "yawns", Key: "say.yawns", Caption: "It yawns."}, {At: 2 * fixed.Unit, Type: "say", Name: "naps", Key: "say.naps"},
	}, reply.Signals)
}

func TestAPickTakesTheNextRoll(t *testing.T) {
	// The net uses the first roll. The weights add up to 2, so the share is twice the second.
	share := 2 * fixed.Micro(dice.New("luck/2").Roll("pick"))
	weighing := func(first fixed.Micro) string {
		return netted("formula: 0") + fmt.Sprintf(", triggers: [{by: a, say: own, pick: [{weight: 0, say: none}, {weight: %v, say: first}, {weight: %v, say: second}]}]", first, 2*fixed.One-first)
	}
	const script = "start seed=luck; action net | action a"
	tell(t, []example{
		{"a total that is over the share", weighing(share + 1), script, "said=own@0,first@0 rolls=2"},
		{"and one that only meets it", weighing(share), script, "said=own@0,second@0"},
		{"a weight is 1 if left out", firing("{by: a, pick: [{weight: 0, set: {x: 1}}, {set: {x: 2}}]}"), "action a", "$x=2"},
		{"it sees what its trigger did", firing("{by: a, set: {x: 3}, pick: [{set: {y: x}}]}"), "action a", "$y=3"},
		{"at the start, it has the default seed", firing("{by: start, pick: [{}]}"), "start playthrough=slot encounter=cave; retry", "seed=slot/cave rolls=2"},
		{"foes share the rolls", pack("triggers: [{by: start, pick: [{}]}]", "triggers: [{by: start, pick: [{}]}]"), "", "rolls=2"},
	})
}

func TestAnExplainedCallListsItsPicks(t *testing.T) {
	const second = "pick: [{weight: 0}, {}]"
	core, err := compile(pack("triggers: [{by: start, pick: [{}]}]",
		"variables: {x: {drift: 1}}, triggers: [{by: start, say: hi}, {when: "+xIsUp+", "+second+"}, {when: {value: {of: x, at_least: 3}}, "+second+"}]"))
	if err != nil {
		t.Fatal(err)
	}
	request := parseCall(t, "now 2")
	request.Lookahead = 5 * fixed.Unit // The pick at 3 s is only foreseen.
	for _, request.Explain = range []bool{true, false} {
		reply, err := core.Advance(&request)
		if err != nil {
			t.Fatal(err)
		}
		var want []pacifist.Picked
		if foes := reply.State.Foes; request.Explain {
			want = []pacifist.Picked{{Foe: foes[0].Name}, {At: fixed.Unit, Foe: foes[1].Name, Trigger: 1, Entry: 1}}
		}
		if !slices.Equal(reply.Picks, want) {
			t.Errorf("explain %v gave the picks %v; want %v", request.Explain, reply.Picks, want)
		}
	}
}

func TestALongJumpThroughACycleIsRefusedForItsWork(t *testing.T) {
	core := load(t, having("drift: 1")+", triggers: [{when: "+xIsUp+", set: {x: 0}, say: tick}]")
	expect(t, new(play(t, core, "now 3600.5")), "$x=0.5")
	_, err := try(t, core, "now 1e10")
	refused(t, err, fault.InvalidRequest, "/events")
}
