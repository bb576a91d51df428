package pacifist_test

import (
	"strings"
	"testing"
)

// together gives a pack an ending of its own, by run.
func together(fields string, changes ...string) string {
	return strings.Replace(pack(changes...), "foes:", "endings: [{name: fled, by: run, rewards: [breath], story_flags: [coward], "+fields+"}], foes:", 1)
}

func TestAGroupsOwnEnding(t *testing.T) {
	const (
		ownRun      = "endings: [{name: own, by: run, result: spared}]"
		hopelessRun = "endings: [{name: own, by: run, result: spared, chance: {formula: 0}}]"
	)
	flees := together("result: escaped", "", "")
	tell(t, []example{
		{"is in the cue", together("result: escaped, chance: {formula: 0.5}", ownRun, ""), "", "open=fled:0.5,a.own:1"},
		{"unless it is hidden", together("result: escaped, hidden: true", "", ""), "", "open="},
		{"ends every foe, and gives once", flees, "action run |",
			"result=escaped ending=fled rewards=breath story_gain=coward*1,result:escaped*2 a.ending=fled a.ended_with_group=true b.result=escaped"},
		{"but for one that has its result", flees, "finish target=a; action run |", "result=mixed ending=fled rewards=pelt,breath a.result=defeated a.ended_with_group=false"},
		{"with one roll", together("result: escaped, chance: {full_health: 1, no_health: 1}", "", ""), "action run", "result=escaped rolls=1"},
		{"whose failure is each foe's", together("result: escaped, "+neverWon, "triggers: [{by: run, say: hi}]", ""), "action run",
			"rolls=1 orders=ending_failed@0 a.disqualifier=run b.status=failed a.said="},
		{"and needs an amount", together("result: escaped, chance: {formula: amount}", "", ""), "action run amount=0", "rolls=0 rejected=0:no_amount"},
		{"before a foe's", together("result: escaped", ownRun, ""), "action run", "a.ending=fled"},
		{"unless it is aimed at that foe", together("result: escaped", ownRun, ""), "action run target=a", "a.ending=own b.result="},
		{"and not at one who does not know it", together("result: escaped", ownRun, ""), "action run target=b", "result=escaped"},
		{"shut, it goes to the foes", together("result: escaped, when: {flag: a}", ownRun, ""), "action run", "a.ending=own result="},
		{"and is known though they do not", together("result: escaped, when: {flag: a}", "", ""), "action run", "result="},
		{"not in an interruption", flees, "interrupt; action run", "rejected=1:interrupted"},
		{"nor by a stranger", flees, "action run actor=zed", "rejected=0:not_eligible"},
		{"nor by a guest, if any foe has a vote", together("result: escaped", "", "choice: {agreement: majority}"), duo + "action run actor=bo", "rejected=0:not_eligible"},
		{"it races", flees, duo + "1 finish bo target=all; 1 action run", "result=escaped rejected=0:already_resolved"},
		{"and goes last if any foe says so", together("result: escaped", "", "choice: {tie: lethal}"), duo + "1 action run; 1 finish bo target=all", "result=defeated rejected=0:already_resolved"},
		{"it is not tried again once a foe has had the action", together("result: escaped, when: {flag: x}", hopelessRun, hopelessRun+tieLethal),
			duo + "1 action run; 1 flag x actor=bo", "result= rolls=2 open=fled:1,a.own:0,b.own:0"},
		{"one that spares plays out", together("result: spared", "", "resolve: {settle_seconds: 2}"), "action run | now 5", "path=spared@2"},
		{"and is shut by a route that has failed", together("result: spared", "", "actions: {jeer: close}"), "action jeer target=b; action run", "result= open="},
	})
}

// The two give other rewards, so a ledger must be able to tell them apart.
func TestAGroupsEndingHasAnotherIDThanItsFoesOfThatName(t *testing.T) {
	core := load(t, together("result: escaped", "endings: [{name: fled, by: run, result: escaped}]"))
	if all, one := play(t, core, "action run").State, play(t, core, "action run target=a").State; all.ResolutionID == one.ResolutionID {
		t.Errorf("both have the id %s", all.ResolutionID)
	}
}

func TestAGroupsChecksSeeOneFoe(t *testing.T) {
	when := func(check string) string { return together("result: escaped, when: "+check, "", "") }
	tell(t, []example{
		{"with the health of them all", together("result: escaped, chance: {formula: health / max_health}", "", ""), "damage 4 target=a; finish target=b", "open=fled:0.3"},
		{"the highest phase", when("{phase: 3}"), "phase 3 target=a; phase 2 target=b", "open=fled:1"},
		{"any flag", when("{flag: x}"), "flag x target=b", "open=fled:1"},
		{"of those that stand", when("{any: [{flag: x}, {phase: 2}]}"), "flag x target=b; phase 2 target=b; finish target=b", "open="},
		{"and those that results have given", when("{flag: blood}"), "finish target=b", "open=fled:1"},
		{"and who sent the event", when("{actor: bo}"), duo + "action run; action run actor=bo", "claimant=bo"},
	})
}
