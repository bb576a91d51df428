package pacifist_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

func inTurns(condition string) string { return under(condition) + ", clock: turns" }

// turns ends so many.
func turns(count int) string { return strings.Repeat("action end_turn; ", count) }

var quiet = inTurns("restraint: {turns: 2}")

func TestTheClockOfTurns(t *testing.T) {
	tell(t, []example{
		{"is not the default", "plain", "now 2", "clock=2 clock_turns=0"},
		{"counts end_turn", quiet, turns(1), "clock=turns clock_turns=1 now=1 progress=0.5 next_at=-1 cue.progress_per_second=0"},
		{"however it is spelt", quiet, "action EndTurn", "now=1"},
		{"and no other time", quiet, "start at=50; 7 flag a; now 99 | -3 flag b; now 1", "now=0 progress=0"},
		{"not even a flight", quiet, turns(1) + "damage 1 flight=5", "status=reset"},
		{"events run as sent", quiet, turns(2) + "| 9 finish; 9 spare; 1 spare", "result=defeated rejected=1:already_resolved,2:already_resolved"},
		{"end_turn is an action first", inTurns("count: {action: end_turn, times: 1}") + ", triggers: [{by: end_turn, say: hm}]", turns(1), "said=hm@0 path=unavailable@0,tracking@0,condition-complete@0,choice-offered@0 now=1"},
		{"a rejected one moves nothing", quiet, "action end_turn actor=zed", "now=0 rejected=0:not_eligible"},
		{"an interruption stops the route's clock", quiet, "interrupt;" + turns(3) + "resume;" + turns(1), "now=4 clock_turns=1"},
		{"a retry starts that again", quiet, turns(3) + "retry;" + turns(1), "now=4 clock_turns=1 started_at=3"},
		{"a group has one", strings.Replace(pack("condition: {restraint: {turns: 1}}", "condition: {restraint: {turns: 2}}"), "foes:", "clock: turns, foes:", 1),
			"action end_turn target=a", "now=1 a.status=choice-offered b.progress=0.5"},
		{"which its foes may give", pack("clock: turns", "clock: turns"), turns(1), "clock=turns now=1"},
	})
}

func TestDurationsInTurns(t *testing.T) {
	window := quiet + ", choice: {window: 1}"
	tell(t, []example{
		{"a restraint", quiet, "|" + turns(2), "path=condition-complete@2,choice-offered@2"},
		{"a protect", inTurns("protect: {actor: pup, turns: 2}"), turns(1) + "damage 1 target=pup;" + turns(2), "progress=0.5"},
		{"the turn of a reset does not count", quiet, "| damage 1;" + turns(3), "path=reset@0,tracking@1,condition-complete@3,choice-offered@3"},
		{"and restart_after follows it", quiet + ", restart_after: 2", "| damage 1;" + turns(3), "path=reset@0,tracking@3"},
		{"nor does a turn whose end resets", quiet + ", triggers: [{by: end_turn, once: true, effect: reset}]", "|" + turns(2), "path=reset@0,tracking@1 progress=0.5"},
		{"a window of 1 is open for this turn", window, turns(2) + "flag a", "status=choice-offered deadline=2"},
		{"and closes at its end", window, turns(2) + "|" + turns(1), "causes=expired@3,restarted@3"},
		{"one that opens in mid-turn too", inTurns("count: {action: a, times: 1}") + ", choice: {window: 1}", "action a |" + turns(1), "causes=expired@1,restarted@1"},
		{"one that an end_turn earns outlasts it", inTurns("count: {action: end_turn, times: 1}") + ", choice: {window: 1}", turns(1), "status=choice-offered now=1 deadline=1"},
		{"delays", quiet + ", start: {delay: 1}, choice: {delay: 2}", "|" + turns(5), "path=tracking@1,condition-complete@3,choice-offered@5"},
		{"a buffer", quiet + ", choice: {buffer: 1}", turns(1) + "spare;" + turns(1), "result=spared"},
		{"that is too short", quiet + ", choice: {buffer: 1}", "spare;" + turns(2), "result="},
		{"a pattern", quiet + ", pattern: {every: 2, attacks: [{name: jab, at: 1, until: 2}]}", turns(3), "attacks=jab@1,/jab@2,jab@3"},
		{"an ending plays at once", quiet + ", resolve: {commit_seconds: 0.5, settle_seconds: 3}", turns(2) + "| spare", "path=choice-committed@2,resolving@2,spared@2"},
		{"a meter drifts by the turn", inTurns("meter: {to: 5, drift_per_second: 2}"), "|" + turns(3), "path=condition-complete@3,choice-offered@3"},
		{"a milestone waits for the turn's end", quiet + ", milestones: [{progress: 0.1, name: m}]", turns(1), "milestones=m@1"},
		{"and so does a variable", quiet + ", variables: {x: {drift: 0.4}}, triggers: [{when: " + xIsUp + ", say: up}]", turns(3), "said=up@3 $x=1.2"},
		{"which may pass a range by", inTurns("holds: {value: {of: x, at_least: 1, at_most: 2}}") + ", variables: {x: {drift: 3}}", "|" + turns(1), "path="},
		{"an assist rounds a wait up", quiet, "assists duration_scale=0.6;" + turns(1), "progress=0.5"},
		{"and a window", window, "assists choice_scale=1.1;" + turns(2), "deadline=3"},
		{"and a buffer", quiet, "assists buffer=0.2;" + turns(1) + "spare;" + turns(1), "result=spared"},
	})
}

// JsonUtility has one type for a field, so it sends a number for the word.
func TestASnapshotOfTurnsMayHaveANumberForItsClock(t *testing.T) {
	core := load(t, quiet)
	state := play(t, core, turns(1)).State
	for _, state.Clock = range []fixed.Clock{0, 7500, -2000} {
		expect(t, new(advance(t, core, pacifist.Request{State: state})), "clock=turns clock_turns=1 progress=0.5")
		expect(t, new(advance(t, load(t, quiet+", restart_after: 1"), pacifist.Request{State: state, Upgrade: true})), "attempt=2 now=1")
	}
}

func TestAnUpgradeToTurnsStartsAtZero(t *testing.T) {
	reply, err := upgrade(t, "plain", "now 4.5", quiet, turns(1))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, &reply, "attempt=2 now=1 progress=0.5")
}
