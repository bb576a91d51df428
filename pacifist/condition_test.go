package pacifist_test

import (
	"strings"
	"testing"
)

func under(condition string) string { return "plain condition: {" + condition + "}" }

func TestRestraint(t *testing.T) {
	tell(t, []example{
		{"1 ms short", "kern", sheathed + "now 2.599", "status=tracking progress=0.999512 cue.progress_per_second=0.487805"}, // 2.049 and 1, over 2.05
		{"of no length", under("restraint: {seconds: 0}"), "", "path=unavailable@0,tracking@0,condition-complete@0,choice-offered@0"},
	})
}

func TestCount(t *testing.T) {
	bows, turns := under("count: {action: bow, times: 3}"), under("count: {action: bow, times: 3, once_per: turn}")
	const spareAndPass = "spare; action end_turn;"
	tell(t, []example{
		{"progress", bows, "action bow; action bow", "progress=0.666667 next_at=-1"},
		{"met", bows, "action bow; action bow; action bow", "status=choice-offered"},
		{"wiped by a reset", bows, "action bow; damage 1; action bow", "progress=0.333333"},
		{"fed only while tracking", bows + ", start: {delay: 1}", "action bow; now 1", "status=tracking progress=0"},
		{"once between two turns", turns, "action bow; action bow | action turn; action turn; action bow; action bow", "progress=0.666667"},
		{"the effect comes first", bows + ", actions: {bow: reset}", "action bow", "status=tracking progress=0"},
		{"Toriel after 23 spares", "toriel", strings.Repeat(spareAndPass, 23) + "damage 50", "status=tracking progress=0.958333"},
		{"Toriel after 24", "toriel", strings.Repeat(spareAndPass, 24), "status=choice-offered deadline=-1 votes="},
		{"Toriel after 25", "toriel", strings.Repeat(spareAndPass, 24) + "spare", "status=spared"},
		{"a spare that does not count", "toriel", "spare; spare", "progress=0.041667 rejected=1:not_offered"},
		{"a spare that is progress is not buffered", under("count: {action: spare, times: 1}"), "assists buffer=5; spare", "status=choice-offered"},
		{"a capture", "capture", "damage 40 source=mercy_strike; action subdued", "status=choice-offered boss_health=60"},
	})
}

func TestSequence(t *testing.T) {
	lax, strict := under("sequence: {steps: [a, b, a, c]}"), under("sequence: {steps: [a, b, a, c], wrong_step: reset}")
	tell(t, []example{
		{"in order", strict, "action a; action b | action a; action c", "status=choice-offered"},
		{"a wrong step is ignored", lax, "action a; action c; action a; action b", "progress=0.5"},
		{"or resets the route", strict + ", restart_after: 1", "action a; action c", "status=reset disqualifier=c"},
		{"another action is no wrong step", strict + ", actions: {dodge: neutral}", "action a; action dodge", "progress=0.25"},
		{"Fajar", "fajar", "start flags=spare_route_unlocked; 1 phase 2; action structure_break; damage 40; action decline_takedown;" +
			"action structure_recover; action structure_break", "path=unavailable@0,tracking@1,condition-complete@1,choice-offered@1"},
	})
}

func TestMeter(t *testing.T) {
	falling := under("meter: {name: anger, from: 80, to: 20, changes: {calm: -15, taunt: 30}, drift_per_second: -3}")
	leaking := under("meter: {name: trust, from: 0, to: 10, changes: {feed: 6}, drift_per_second: -1}")
	tell(t, []example{
		{"actions and drift add up", falling, "5 action calm", "progress=0.5 cue.progress_per_second=0.05 next_at=15"},
		{"drift alone meets it", falling, "now 1 | now 99", "path=condition-complete@20,choice-offered@20"},
		{"a change stops at from", falling, "1 action taunt; action calm", "progress=0.25"},
		{"drift stops at from", leaking, "1 action feed; 100 action feed", "progress=0.6 cue.progress_per_second=-0.1 next_at=-1"},
		{"drift takes progress back", leaking, "1 action feed; 3.001 action feed", "status=tracking progress=0.9999"},
		{"reaching to exactly", leaking, "1 action feed; 3 action feed", "status=choice-offered"},
		{"met at the first whole millisecond past it", under("meter: {from: 0, to: 1, drift_per_second: 3}"), "now 0.333", "status=tracking next_at=0.334"},
	})
}

func TestProtect(t *testing.T) {
	const guard = "protect: {actor: pup, seconds: 10}"
	guarding := under(guard) + ", restart_after: 1"
	tell(t, []example{
		{"met by time", guarding, "5 damage 1 target=player; now 10", "status=choice-offered"},
		{"harm from any source resets", guarding, "5 damage 1 target=pup source=hazard", "status=reset disqualifier=hazard boss_health=100"},
		{"more harm restarts the wait", guarding, "5 damage 1 target=pup; 5.5 damage 1 target=pup; now 7", "started_at=6.5"},
		{"a shot from before tracking is excused", guarding, "5 damage 1 target=pup flight=5.001", "status=tracking progress=0.5"},
		{"a shot from the moment of tracking is not", guarding, "5 damage 1 target=pup flight=5", "status=reset"},
		{"a shot in flight can count", guarding + ", in_flight: counts", "5 damage 1 target=pup flight=5.001", "status=reset"},
		{"a fall closes", guarding, "5 down pup", "status=failed disqualifier=protected_down disqualified_by=pup result="},
		{"a fall is a lock", guarding + ", retry: {keep_lock: true}", "5 down pup; retry", "status=failed"},
		{"harm after it is met", guarding, "10 damage 1 target=pup", "status=choice-offered"},
		{"harm before its turn", under("then: [{count: {action: a, times: 2}}, {" + guard + "}]"), "action a; damage 1 target=pup", "progress=0.25"},
	})
}

func TestJoins(t *testing.T) {
	const nodes = ": [{restraint: {seconds: 10}}, {count: {action: bow, times: 2}}]"
	const bow = "{count: {action: bow, times: 1}}"
	tell(t, []example{
		{"all takes the mean", under("all" + nodes), "2 action bow", "progress=0.35 cue.progress_per_second=0.05"},
		{"all needs every one", under("all" + nodes), "2 action bow | 30 action bow", "path=condition-complete@30,choice-offered@30"},
		{"any takes the best", under("any" + nodes), "2 action bow", "progress=0.5"},
		{"any needs one", under("any" + nodes), "2 action bow; now 10", "status=choice-offered"},
		{"then feeds only the node whose turn it is", under("then" + nodes), "2 action bow; 10 action bow", "progress=0.75"},
		{"then starts a node when the last is met", under("then: [" + bow + ", {restraint: {seconds: 10}}]"), "7 action bow; now 12", "progress=0.75 next_at=17"},
		{"one action feeds one step of a then", under("then: [" + bow + ", " + bow + "]"), "action bow", "progress=0.5"},
		{"one action feeds every node of an all", under("all: [" + bow + ", " + bow + "]"), "action bow", "status=choice-offered"},
		{"a met node stays met", under("all: [{meter: {from: 0, to: 1, changes: {up: 1, back: -1}, drift_per_second: -1}}, " + bow + "]"),
			"action up; 5 action back; action bow", "status=choice-offered"},
		{"nested", under("then: [{any" + nodes + "}, {all" + nodes + "}]"), "1 action bow; 2 action bow; now 6", "progress=0.6"}, // (1 + 0.4/2) / 2
	})
}

func TestMilestones(t *testing.T) {
	const marks = ", milestones: [{progress: 0.6, name: b}, {progress: 0.5, name: a}]"
	leaking := under("meter: {from: 0, to: 10, changes: {feed: 6}, drift_per_second: -1}") + marks
	tell(t, []example{
		// 0.34 and 0.67 of 2.05 s are 0.697 s and 1.3735 s.
		{"stamped when they are passed", "kern", sheathed + "now 9", "milestones=challenge_fades@1.247,question_forms@1.924"},
		{"next_at stops for one", "kern", sheathed + "now 1.22", "next_at=1.247"},
		{"several at once, in order of progress", leaking, "1 action feed", "milestones=a@1,b@1"},
		{"once in a run", leaking, "1 action feed | 50 action feed", "milestones="},
		{"again after a reset", leaking, "1 action feed | 50 damage 1; action feed", "milestones=a@50,b@50"},
	})
}

func TestMeterByAmount(t *testing.T) {
	const sources = ", damage: {dart: neutral}"
	stamina := under("meter: {from: 100, to: 0, by_amount: true, changes: {dart: -1, choke: -0.5, dot: -1}}") + sources
	tell(t, []example{
		{"a blow's amount", stamina, "damage 30 source=dart", "progress=0.3 boss_health=70"},
		{"a blow of none", stamina, "damage 0 source=dart", "progress=0"},
		{"an action's amount", stamina, "action choke amount=40", "progress=0.2"},
		{"is 1 when left out", stamina, "action choke; action choke", "progress=0.01"},
		{"the source's effect comes first", stamina, "damage 30 source=dart; damage 5 source=dot", "progress=0"},
		{"a blow that kills does not drain", stamina, "damage 100 source=dart", "result=defeated"},
		{"unless it cannot kill", stamina + ", nonlethal: [dart]", "damage 100 source=dart", "status=choice-offered boss_health=1"},
		{"nor does a shot that was in flight", stamina + ", start: {delay: 1}", "1.5 damage 30 source=dart flight=1", "progress=0 boss_health=70"},
		{"a source is no action", stamina, "action dart", "rejected=0:unknown_action"},
		{"unless the rules have both", stamina + ", actions: {dart: neutral}", "action dart amount=5; damage 5 source=dart", "progress=0.1"},
		{"otherwise amounts and blows do nothing", under("meter: {to: 10, changes: {dart: 1}}") + sources, "action dart amount=5; damage 5 source=dart", "progress=0.1"},
		{"the largest amounts", under("meter: {to: 1e9, by_amount: true, changes: {a: 1e9, b: -1e9}}"), "action a amount=0.5; action b amount=1e9; action a amount=1e9", "status=choice-offered"},
	})
}
