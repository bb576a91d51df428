package pacifist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// pack is a group of foes a, b, c and so on. Each is spared after a pat, unless its changes say otherwise.
func pack(changes ...string) string {
	foes := make([]string, len(changes))
	for i, change := range changes {
		name := string(rune('a' + i))
		foes[i] = fmt.Sprintf("{name: %[1]s, pacifist: {<<: {boss: {name: Wolf, health: 10}, condition: {count: {action: pat, times: 1}}, "+
			"outcomes: {spared: {rewards: [gift], story_flags: [%[1]s_spared]}, defeated: {rewards: [pelt], story_flags: [blood]}}}, %[2]s}}", name, change)
	}
	return "group foes: [" + strings.Join(foes, ", ") + "]"
}

var pair = pack("", "")

const byItself = "choice: {mode: automatic}"

func TestWhereAGroupsEventsGo(t *testing.T) {
	tell(t, []example{
		{"to the foe named", pair, "action pat target=B", "a.status=tracking b.status=choice-offered"},
		{"to each foe", pair, "action pat; flag x; phase 2", "a.status=choice-offered b.status=choice-offered a.flags=x b.phase=2"},
		{"to each that has no result", pair, "finish target=a; flag x; damage 1 target=all", "a.flags= b.flags=x b.boss_health=9"},
		{"not to one that has", pair, "finish target=a; heal 5 target=a", "rejected=1:already_resolved"},
		{"taken if any takes it", pair, "action pat target=b; spare", "a.result= b.result=spared"},
		{"else with the first one's code", pack("choice: {agreement: host}", ""), "start players=ada,bo; spare bo", "rejected=0:not_eligible"},
		{"the first that has no result", pack("choice: {agreement: host}", ""), "start players=ada,bo; finish target=a; spare bo", "rejected=1:not_offered"},
		{"harm needs a target", pair, "damage 1; heal 1; finish", "boss_health=20 rejected=0:unknown_target,1:unknown_target,2:unknown_target"},
		{"any event's target must be known", pair, "action pat target=z; retry target=z", "attempt=1 rejected=0:unknown_target,1:unknown_target"},
		{"harm to a bystander goes to their guard", pack("", "condition: {protect: {actor: pup, seconds: 5}}"), "damage 1 target=pup", "a.last_reset= b.last_reset=attack boss_health=20"},
		{"an interruption stops them all", pack("condition: {restraint: {seconds: 5}}", "resolve: {commit_seconds: 2}"),
			"action pat target=b; spare; 1 interrupt target=a | 11 resume", "clock=1 next_at=12 a.progress=0.2 b.status=choice-committed"},
		{"a resume counts from the start of its instant", pair, "action pat; interrupt | 1 spare; 1 resume", "result=spared"},
		{"unless it is rejected", pair, "action pat; interrupt | 1 spare; 1 resume target=z", "interrupted=true rejected=0:interrupted,1:unknown_target"},
		{"the roster is one", pair, "finish target=a; join bo; leave player | retry; action pat", "eligible=bo a.eligible=bo"},
		{"a party that falls fails every route", pair, "down", "a.status=failed b.status=failed status=tracking"},
	})
}

func TestFoesLearnOfEachOthersResults(t *testing.T) {
	vengeful, shy := "lock_when: {flag: blood}", "condition: {holds: {alone: true}}"
	tell(t, []example{
		{"by story flags", pack("", vengeful), "finish target=a |", "b.status=failed b.shared_flags=blood"},
		{"which meet requirements", pack("", "requires: {flags: [a_spared]}"), "action pat; 3 spare", "b.started_at=3"},
		{"and can be cleared", pack("", "condition: {holds: {flag: blood}}"), "finish target=a | unflag blood", "b.status=tracking"},
		{"by being left alone", pack("", "", shy), "finish target=a; 1 finish target=b", "c.path=unavailable@0,tracking@0,condition-complete@1,choice-offered@1"},
		{"only once the event has reached them all", pack("", shy), "action pat target=a; spare", "a.result=spared b.status=choice-offered"},
		{"even where it comes early for one and late for another", pack("", "choice: {tie: lethal}, lock_when: {flag: a_spared}"), "action pat | 1 flag x; 1 spare", "result=spared"},
		{"so one spare takes two who would lock each other", pack("lock_when: {flag: b_spared}", "lock_when: {flag: a_spared}"), "action pat; spare", "result=spared"},
		{"from a timer, at its time", pack("condition: {restraint: {seconds: 5}}, "+byItself, "requires: {when: {alone: true}}, condition: {restraint: {seconds: 2}}, "+byItself),
			"now 1e9", "a.resolved_at=5 b.resolved_at=7 resolved_at=7"},
		{"from a buffered spare too", pack("condition: {restraint: {seconds: 5}}, choice: {buffer: 9}", shy), "spare target=a; now 60", "b.path=unavailable@0,tracking@0,condition-complete@5,choice-offered@5"},
		{"in a chain", pack("", "condition: {holds: {flag: blood}}, "+byItself, shy+", "+byItself), "finish target=a", "result=mixed c.result=spared"},
	})
}

func TestAGroupsRetry(t *testing.T) {
	tell(t, []example{
		{"starts every foe afresh", pair, "finish target=a; damage 1 target=b | retry", "path=encounter-reset@0,tracking@0 a.result= boss_health=20 attempt=2"},
		{"even from an offer", pair, "action pat | retry", "path=encounter-reset@0,tracking@0"},
		{"takes the story flags away", pack("", "lock_when: {flag: blood}"), "finish target=a | retry", "b.status=tracking b.shared_flags="},
		{"even those that met a requirement", pack("", "requires: {flags: [blood]}"), "finish target=a; retry", "b.status=unavailable"},
		{"but not one that the game set too", pair, "finish target=a; flag blood | retry", "b.flags=blood"},
		{"keeps a lock that the rules keep", pack("actions: {kick: close}, retry: {keep_lock: true}", ""), "action kick; finish target=a | retry |", "a.status=failed a.result= a.disqualifier=locked"},
		{"but never a check's", pack("lock_when: {phase: 2}, retry: {keep_lock: true}", ""), "phase 2; finish target=a | retry", "a.status=tracking"},
		{"has the lowest limit of any foe", pack("", "retry: {attempts: 2}"), "retry; retry", "attempt=2 rejected=1:no_retries_left"},
		{"or the group's own", pair + ", retry: {attempts: 1}", "retry", "rejected=0:no_retries_left"},
		{"never undoes the group's result", pair, "finish target=all | retry |", "status=encounter-reset result=defeated a.result=defeated"},
	})
}

func TestAGroupsResult(t *testing.T) {
	slow := pack("resolve: {commit_seconds: 1, settle_seconds: 4}", "")
	const ends = "stop_attacks@2,settle_projectiles@2,cancel_callbacks@2"
	tell(t, []example{
		{"none until every foe has one", pair, "action pat target=a; spare |", "result= resolution_id= rewards= status=tracking"},
		{"its status follows the offers", pair, "1 action pat target=a; 2 action pat target=b; 3 spare target=a; 4 fight", "path=tracking@0,choice-offered@1,tracking@4"},
		{"theirs if they agree", pair, "action pat; spare", "result=spared status=spared rewards=gift,gift story_flags=a_spared,b_spared ending="},
		{"else mixed, in the foes' order", pair, "finish target=b; action pat; spare", "result=mixed status=failed rewards=gift,pelt cue.key=status.mixed"},
		{"the last to end gives the claimant", pair, "start players=ada,bo; 1 finish ada target=b; 2 finish bo target=a", "claimant=bo resolved_at=2"},
		{"or of two at once, the later in the group", pair, "start players=ada,bo; finish ada target=b; finish bo target=a", "claimant=ada"},
		{"its phase is the highest", pair, "phase 3 target=a", "phase=3"},
		{"resolving until each ending has played", slow, "action pat; 1 spare target=a | 2 finish target=b; now 9", "path=resolving@2,failed@6 orders=" + ends + ",open_exit@6 a.orders="},
		{"and accepted back meanwhile", slow, "action pat; spare | now 4.999", "status=resolving next_at=5"},
		{"a foe stops its own attacks, and opens no exit", pair, "action pat; 2 spare target=a", "a.orders=" + ends + " orders="},
		{"nor does a group that is all dead", pair, "2 finish target=all", "result=defeated path=tracking@0,resolving@2,failed@2 orders=" + ends},
	})
}

func TestEachFoeSettlesItsOwnRace(t *testing.T) {
	differing := pack("", "choice: {tie: lethal}")
	tell(t, []example{
		{"a blow listed first", differing, "action pat | 1 finish target=all; 1 spare", "a.result=spared b.result=defeated"},
		{"a spare listed first", differing, "action pat | 1 spare; 1 finish target=all", "a.result=spared b.result=defeated"},
		{"a spare that races for one foe is early for all", pair, "action pat target=a | 1 action pat target=b; 1 spare", "a.result=spared b.status=choice-offered"},
		{"so the others hear of it before their blow", pack("", "endings: [{name: yields, by: kill, when: {alone: true}, result: spared}]"),
			"action pat target=a | 1 finish target=b; 1 spare", "result=spared"},
	})
}

func TestAnOfferOutlastsAnotherFoesTimerAtItsDeadline(t *testing.T) {
	core := load(t, pack("condition: {restraint: {seconds: 1}}, choice: {window: 1}", "condition: {restraint: {seconds: 2}}"))
	same(t, "signals", signalsOf(play(t, core, "now 2"), play(t, core, "now 2 | now 2.5")), play(t, core, "now 2.5").Signals)
}

func TestFoesShareTheirRolls(t *testing.T) {
	const net = "endings: [{name: netted, by: net, result: spared, chance: {full_health: 0.5, no_health: 0.5}}]"
	group, boss := load(t, pack(net+", choice: {tie: lethal}", net)), load(t, "plain "+net)
	expect(t, new(play(t, group, "")), "open=a.netted:0.5,b.netted:0.5")
	for seed := range 20 {
		start := fmt.Sprint("start seed=s", seed)
		both := play(t, group, start+"; 1 action net").State
		for i, foe := range both.Foes {
			alone := play(t, boss, start).State
			alone.Rolls = i
			request := parseCall(t, "action net")
			request.State = alone
			same(t, start+": "+foe.Name, advance(t, boss, request).State.Result, foe.Result)
		}
		same(t, "rolls", 2, both.Rolls)
	}
}

func TestWhoWasSparedIsPartOfTheID(t *testing.T) {
	core := load(t, pair)
	first, second := play(t, core, "finish target=a; action pat; spare").State, play(t, core, "finish target=b; action pat; spare").State
	if first.ResolutionID == second.ResolutionID {
		t.Errorf("both endings are %s", first.ResolutionID)
	}
}

func TestAGroupIsOverruledWhole(t *testing.T) {
	core := load(t, pack("resolve: {commit_seconds: 9}", ""))
	recorded := play(t, core, "finish target=b; action pat; spare").State
	reply := core.Overrule(&recorded, 0, 1)
	expect(t, &reply, "status=failed result=mixed a.status=spared b.status=failed next_at=-1 rejected=0:already_resolved orders="+endOfFight+",open_exit@0")
	same(t, "the id", recorded.ResolutionID, advance(t, core, pacifist.Request{State: reply.State}).State.ResolutionID)
}

func TestALongJumpOfAGroupKeepsTheLatestOfEachSort(t *testing.T) {
	waiting := "condition: {restraint: {seconds: %v}}, choice: {window: 0.001}"
	reply := play(t, load(t, pack(fmt.Sprintf(waiting, 0.002), fmt.Sprintf(waiting, 0.004))), "now 1e9")
	same(t, "transitions", 1000, len(reply.Transitions))
	// Offers open at 2 ms of every 3, and at 4 of every 5. 1e9 s is 1 ms into the one's round, and the other's deadline.
	expect(t, &reply, "a.status=tracking b.status=choice-offered status=choice-offered deadline=1000000000")
}

func TestALongJumpOfAGroupGivesTheLastSignalsOfShortSteps(t *testing.T) {
	const restless = "condition: {restraint: {seconds: %v}}, choice: {window: %v}, pattern: {from: tracking, every: 2, attacks: [{name: bite, at: 0, until: 0.5}]}"
	// The third foe's offer opens before the statuses that are kept, and is still open among them.
	core := load(t, pack(fmt.Sprintf(restless, 1, 1), fmt.Sprintf(restless, 2, 1), fmt.Sprintf(restless, 1, 1150), fmt.Sprintf(restless, 0.5, 0.5)))
	var all []pacifist.Signal
	var state pacifist.State
	for now := 10 * fixed.Unit; now <= 1200*fixed.Unit; now += 10 * fixed.Unit {
		step := advance(t, core, pacifist.Request{State: state, Now: now})
		all, state = append(all, step.Signals...), step.State
	}
	var want []pacifist.Signal
	counts := map[pacifist.SignalType]int{}
	for _, signal := range slices.Backward(all) {
		counts[signal.Type]++
		if counts[signal.Type] <= 1000 {
			want = append(want, signal)
		}
	}
	slices.Reverse(want)
	same(t, "the signals", want, play(t, core, "now 1200").Signals)
}
