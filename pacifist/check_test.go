package pacifist_test

import "testing"

// harmless lets blows land without resetting the route.
const harmless = ", damage: {attack: neutral}"

func holding(check string) string { return under("holds: {"+check+"}") + harmless }

func TestChecks(t *testing.T) {
	const met, unmet = "status=choice-offered progress=1", "status=tracking progress=0"
	tell(t, []example{
		{"just above at_most", holding("health: {at_most: 0.25}"), "damage 74.999", unmet},
		{"at at_most", holding("health: {at_most: 0.25}"), "damage 75", met},
		{"a share of this fight's health", holding("health: {at_most: 0.25}"), "start boss_health=8; damage 6", met},
		{"a share is not rounded", holding("health: {at_most: 0.333333}"), "start boss_health=3; damage 2", unmet},
		{"nor is at_least rounded down", holding("health: {at_least: 0.333334}"), "start boss_health=3; damage 2", unmet},
		{"at the most health", holding("health: {at_least: 1}"), "start boss_health=1e9; damage 0.001", unmet},
		{"at_most 0 is a bound", holding("health: {at_most: 0}"), "", unmet},
		{"between two bounds", holding("health: {at_least: 0.4, at_most: 0.5}"), "damage 60", met},
		{"a flag in any case", holding("flag: tired"), "flag Tired", met},
		{"a flag cleared in any case", holding("flag: tired"), "start flags=tired,TIRED; unflag Tired", unmet + " flags="},
		{"clearing a flag that is not set", holding("flag: tired"), "flag awake; unflag tired", "flags=awake"},
		{"a phase exactly", holding("phase: 2"), "phase 3", unmet},
		{"a boss is alone", holding("alone: true"), "", met},
		{"a boss is never in company", holding("alone: false"), "", unmet},
		{"all", holding("all: [{flag: a}, {not: {phase: 1}}]"), "flag a", unmet},
		{"any", holding("any: [{flag: a}, {not: {phase: 1}}]"), "phase 2", met},
	})
}

func TestRequiresWhen(t *testing.T) {
	const hurt = "plain requires: {when: {health: {at_most: 0.5}}}"
	tell(t, []example{
		{"shut until it holds", hurt, "1 damage 49; 2 damage 1", "path=unavailable@0,tracking@2"},
		{"beside the other requirements", "plain requires: {flags: [a], when: {flag: b}}", "flag a; unflag a; 1 flag b; 2 flag a", "started_at=2"},
		{"the start's action must follow it", hurt + ", start: {action: bow}", "action bow; damage 50", "status=unavailable"},
		{"not asked again once tracking", hurt, "damage 50; heal 50", "status=tracking"},
	})
}

func TestLockWhen(t *testing.T) {
	const cursed = "plain lock_when: {flag: cursed}"
	tell(t, []example{
		{"at the start", cursed, "start flags=cursed", "status=failed disqualifier=locked locked=true"},
		{"by the blow that would have met the condition", under("meter: {to: 50, changes: {attack: 1}, by_amount: true}") +
			", damage: {attack: neutral}, lock_when: {health: {at_most: 0.5}}", "1 damage 60", "path=unavailable@0,tracking@0,failed@1 progress=0"},
		{"during the offer", cursed, "11 flag cursed", "status=failed disqualified_at=11"},
		{"for the rest of the attempt", cursed, "flag cursed; unflag cursed", "status=failed"},
		{"each attempt asks afresh", cursed + ", retry: {keep_lock: true}", "flag cursed; unflag cursed | retry", "status=tracking locked=false"},
		{"and is locked again if it holds", cursed, "flag cursed | retry", "status=failed attempt=2"},
		{"unless the retry clears its flag", cursed + ", retry: {clear_flags: [Cursed]}", "flag cursed; flag kept | retry", "status=tracking flags=kept"},
		{"an action of that name is an ordinary lock", cursed + ", actions: {locked: close}, retry: {keep_lock: true}", "action locked | retry", "status=failed"},
		{"ahead of a condition that the same event meets", holding("flag: a") + ", lock_when: {flag: a}", "| flag a", "path=failed@0"},
	})
}

func TestLapsing(t *testing.T) {
	low := holding("health: {at_most: 0.25}")
	either := func(other string) string { return under("any: [{holds: {flag: a}}, {" + other + "}]") }
	tell(t, []example{
		{"from the offer", low, "damage 75 | 1 heal 1", "path=tracking@1 causes=lapsed@1 progress=0 started_at=0 disqualifier= last_reset="},
		{"before the offer", low + ", choice: {delay: 5}", "damage 75 | 1 heal 1; now 9", "path=tracking@1"},
		{"and back", low + ", choice: {window: 2}", "damage 75; 1 heal 1; 5 damage 1", "status=choice-offered deadline=7"},
		{"votes are cleared", low + ", choice: {agreement: unanimous}", "start players=ada,bo; damage 75; spare ada | heal 1; damage 1", "status=choice-offered votes="},
		{"a count is kept", under("all: [{count: {action: a, times: 2}}, {holds: {flag: a}}]"), "action a; action a; flag a | unflag a", "status=tracking progress=0.5"},
		{"a wait goes on from where it stood", either("restraint: {seconds: 10}"), "4 flag a | 15 phase 2 | 20 unflag a", "progress=0.4 next_at=26"},
		{"so does drift", either("meter: {to: 10, drift_per_second: 1}"), "4 flag a | 20 unflag a", "progress=0.4 next_at=26"},
		{"not while another node is met", either("holds: {flag: b}"), "flag a | flag b; unflag a", "path= status=choice-offered"},
		{"the rest of an any is fed meanwhile", under("all: [{restraint: {seconds: 9}}, {any: [{holds: {flag: a}}, {count: {action: a, times: 1}}]}]"),
			"flag a; action a; unflag a; now 9", "status=choice-offered"},
		{"not once a then has moved past", under("then: [{holds: {flag: a}}, {count: {action: a, times: 1}}]"), "flag a | unflag a | action a", "status=choice-offered"},
		{"but in a then's last step", under("then: [{count: {action: a, times: 1}}, {holds: {flag: a}}]"), "action a; flag a | unflag a", "status=tracking progress=0.5"},
		{"milestones do not start again", low + ", milestones: [{progress: 1, name: done}]", "damage 75 | heal 1 | damage 1", "status=choice-offered milestones="},
		{"nor does the pattern", low + ", pattern: {from: tracking, attacks: [{name: jab, at: 1, until: 2}]}", "damage 75; now 3 | heal 1; now 9", "attacks="},
		{"not after the spare", low + ", resolve: {commit_seconds: 5}", "damage 75; spare | heal 50", "status=choice-committed rejected=0:already_resolved"},
	})
}

func TestCountWhen(t *testing.T) {
	darts := under("count: {action: dart, times: 4, once_per: turn, when: {flag: trapped}}")
	tell(t, []example{
		{"only while it holds", darts, "action dart; flag trapped; action dart", "progress=0.25"},
		{"what counted stays, and turns pass", darts, "flag trapped; action dart; unflag trapped; action turn; flag trapped; action dart", "progress=0.5"},
	})
}
