package pacifist_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

func ending(endings string) string {
	return "plain outcomes: {spared: {rewards: [peace]}, defeated: {rewards: [bone]}}, endings: [" + endings + "]"
}

var (
	lulled = ending("{name: lulled, by: sing, when: {flag: tired}, result: spared, story_flags: [friend]}")
	fled   = ending("{name: fled, by: run, result: escaped, rewards: [breath]}")
)

const endOfFight = "stop_attacks@0,settle_projectiles@0,cancel_callbacks@0"

func TestEndingsByAction(t *testing.T) {
	tell(t, []example{
		{"shut, it is a neutral action", lulled, "action sing", "result= status=tracking open="},
		{"shut, it has its listed effect", lulled + ", actions: {sing: close}", "action sing", "status=failed"},
		{"open", lulled, "flag tired", "open=lulled:1"},
		{"taken", lulled, "flag tired | action sing", "path=choice-committed@0,resolving@0,spared@0 ending=lulled rewards= story_flags=friend open="},
		{"with no other effect", lulled + ", actions: {sing: close}", "flag tired; action sing |", "result=spared locked=false"},
		{"before the route opens", lulled + ", start: {action: bow}", "flag tired; action sing |", "result=spared"},
		{"no sparing once the route has failed", lulled + ", actions: {jeer: close}", "flag tired; action jeer; action sing", "result= open="},
		{"but an escape", fled + ", actions: {jeer: close}", "action jeer | action run", "result=escaped status=failed orders=" + endOfFight + ",open_exit@0"},
		{"an escape is accepted back", fled, "action run | retry", "status=encounter-reset rewards=breath boss_health=100"},
		{"a defeat", ending("{name: smitten, by: smite, result: defeated}"), "action smite |", "boss_health=0 disqualifier=killed rewards="},
		{"the first that is open", ending("{name: a, by: x, when: {flag: a}, result: spared}, {name: b, by: x, result: escaped}, {name: c, by: x, result: spared}"),
			"", "open=b:1"},
		{"with no condition", fled + ", condition: null", "flag a; now 99", "path=unavailable@0 open=fled:1"},
		{"not in an interruption", fled, "interrupt; action run", "result= open= rejected=1:interrupted"},
		{"shut, it is an action in an interruption too", lulled, "interrupt; action sing", "result="},
		{"by any player under first", fled, "start players=ada,bo; action run actor=bo", "claimant=bo"},
		{"otherwise only by the host", fled + ", choice: {agreement: majority}", "start players=ada,bo; action run actor=bo; action run", "claimant=ada rejected=0:not_eligible"},
	})
}

func TestEndingsBySpareAndKill(t *testing.T) {
	unhurt := ending("{name: unhurt, by: spare, when: {health: {at_least: 1}}, rewards: [medal]}")
	blows := ending("{name: betrayed, by: kill, when: {status: choice-offered}, result: defeated, story_flags: [traitor]}, "+
		"{name: out, by: kill, when: {source: pommel}, result: spared}, {name: slipped, by: kill, when: {phase: 2}, result: escaped}") + ", damage: {pommel: reset}"
	tell(t, []example{
		{"a spare's ending", unhurt, "10 spare", "result=spared ending=unhurt rewards=medal"},
		{"an automatic one's", unhurt + ", choice: {mode: automatic}", "now 10", "ending=unhurt"},
		{"a spare with none open", unhurt, "damage 1; 10 spare", "result=spared ending= rewards=peace"},
		{"a kill with none open", blows, "damage 100", "result=defeated ending= rewards=bone"},
		{"the status before the blow", blows, "10 damage 100", "ending=betrayed rewards= story_flags=traitor boss_health=0"},
		{"a finish", blows, "10 finish", "ending=betrayed"},
		{"a blow that does not empty health", blows, "damage 99 source=pommel", "result="},
		{"a knock-out leaves 1", blows, "damage 500 source=pommel |", "status=spared ending=out boss_health=1"},
		{"or what there was", blows, "damage 99.5; finish source=pommel", "ending=out boss_health=0.5"},
		{"even on a route that is shut", blows + ", actions: {jeer: close}", "action jeer; finish source=pommel |", "status=spared"},
		{"its actor is the claimant", blows, "start players=ada,bo; finish bo source=pommel", "claimant=bo"},
		{"unless that is no player", blows, "start players=ada,bo; down ada; phase 2; finish turret", "result=escaped claimant=bo"},
		{"a finish must spell a source that matters", blows, "finish source=pomel", "result= rejected=0:unknown_source"},
		{"and need not otherwise", "plain", "finish source=cliff", "result=defeated"},
	})
}

func TestEndingsOfOneMomentHaveTheirOwnIDs(t *testing.T) {
	core := load(t, ending("{name: a, by: a, result: spared}, {name: b, by: b, result: spared}"))
	if a, b := play(t, core, "action a").State, play(t, core, "action b").State; a.ResolutionID == b.ResolutionID {
		t.Errorf("both endings are %s", a.ResolutionID)
	}
}

func TestStakesFollowTheOpenEnding(t *testing.T) {
	core := load(t, ending("{name: a, by: spare, when: {flag: a}, rewards: [medal]}, {name: b, by: kill, when: {flag: a}, result: defeated, consequence: Shame.}"))
	same(t, "shut", pacifist.Stakes{Spared: pacifist.Stake{Rewards: []string{"peace"}}, Defeated: pacifist.Stake{Rewards: []string{"bone"}}}, play(t, core, "").Cue.Stakes)
	same(t, "open", pacifist.Stakes{Spared: pacifist.Stake{Rewards: []string{"medal"}}, Defeated: pacifist.Stake{Consequence: "Shame."}}, play(t, core, "flag a").Cue.Stakes)
}

func netted(chance string) string {
	return ending("{name: netted, by: net, result: spared, chance: {"+chance+"}}") + harmless
}

func TestChance(t *testing.T) {
	sliding, hopeless := netted("full_health: 0.2, no_health: 0.8"), netted("full_health: 0, no_health: 0")
	tell(t, []example{
		{"at full health", sliding, "", "open=netted:0.2 rolls=0"},
		{"along the line", sliding, "damage 75", "open=netted:0.65"},
		{"an amount brings it up to 1", sliding, "action net amount=1e9", "result=spared rolls=1"},
		{"a failure", hopeless, "action net", "result= status=tracking orders=ending_failed@0 rolls=1"},
		{"has its own effect", netted("full_health: 0, no_health: 0, on_fail: close"), "action net; action net", "status=failed disqualifier=net rolls=1"},
		{"and not the action's", hopeless + ", actions: {net: close}", "action net", "status=tracking"},
		{"rolls go on across retries", hopeless, "action net | retry; action net", "rolls=2"},
		{"a refused action rolls nothing", hopeless, "interrupt; action net", "rolls=0 rejected=1:interrupted"},
		{"the seed is the playthrough and the encounter", sliding, "start playthrough=slot encounter=cave |", "seed=slot/cave"},
		{"with no chance there is none", "plain", "start playthrough=slot", "seed="},
	})
}

func TestAnAmountOfZero(t *testing.T) {
	const none = " rejected=0:no_amount"
	sure, dosed := netted("full_health: 1, no_health: 1"), "meter: {from: 0, to: 4, changes: {dart: 1}, by_amount: true}"
	tell(t, []example{
		{"casts no net", sure, "action net amount=0", "result= rolls=0" + none},
		{"nor does one that rounds to it", sure, "action net amount=0.0004", "result= rolls=0" + none},
		{"the least amount rolls", sure, "action net amount=0.0005", "rolls=1"},
		{"none at all is 1", sure, "action net", "ending=netted"},
		{"moves no meter", under(dosed), "action dart amount=0", "progress=0" + none},
		{"and has no effect", under(dosed) + ", actions: {dart: close}", "action dart amount=0", "status=tracking" + none},
		{"comes after the other refusals", sure + ", choice: {agreement: host}", duo + "action net amount=0 actor=bo", "rejected=0:not_eligible"},
		{"is harmless on a sure ending", fled, "action run amount=0", "result=escaped"},
		{"on a count", under("count: {action: pat, times: 2}"), "action pat amount=0", "progress=0.5"},
		{"on a meter that does not go by amount", under("meter: {from: 0, to: 4, changes: {dart: 1}}"), "action dart amount=0", "progress=0.25"},
		{"before the meter's turn", under("then: [{count: {action: dart, times: 1}}, {" + dosed + "}]"), "action dart amount=0", "progress=0.5"},
		{"and on a blow", "plain", "damage 0", "boss_health=100 last_reset=attack"},
	})
}

func TestARollIsTheDiceOfItsSeedAndNumber(t *testing.T) {
	roll := func(n int) fixed.Micro { return fixed.Micro(dice.New(fmt.Sprint("luck/", n)).Roll("ending")) }
	// The first net has no chance, so the second meets the second roll.
	script := "start seed=luck; action net | flag a; action net"
	for chance, result := range map[fixed.Micro]string{roll(2): "", roll(2) + 1: "spared"} {
		rules := ending(fmt.Sprintf("{name: a, by: net, when: {flag: a}, result: spared, chance: {full_health: %v, no_health: 0}}, "+
			"{name: b, by: net, result: spared, chance: {full_health: 0, no_health: 0}}", chance))
		expect(t, new(play(t, load(t, rules), script)), "rolls=2 result="+result)
	}
}

func TestRollsSucceedAsOftenAsTheirChance(t *testing.T) {
	const fights = 20_000
	core := load(t, netted("full_health: 0.2, no_health: 0.8"))
	for script, chance := range map[string]float64{
		"action net":                         0.2,
		"damage 50; action net":              0.5,
		"damage 50; action net amount=1.5":   0.75,
		"action net; action net; action net": 1 - 0.8*0.8*0.8,
	} {
		request, caught := parseCall(t, script), 0.0
		for i := range fights {
			request.Start.Playthrough = fmt.Sprint("slot-", i)
			if advance(t, core, request).State.Result != "" {
				caught++
			}
		}
		if spread := math.Sqrt(chance * (1 - chance) / fights); math.Abs(caught/fights-chance) > 4*spread {
			t.Errorf("%s: caught %.4f of the time, want %.4f", script, caught/fights, chance)
		}
	}
}

func TestNonlethalSources(t *testing.T) {
	const gentle = "plain nonlethal: [thorns, dot]"
	tell(t, []example{
		{"an ordinary wound", gentle, "damage 30 source=thorns", "boss_health=70"},
		{"leave 1", gentle, "damage 99.5 source=thorns; damage 999 source=thorns", "boss_health=1 result="},
		{"or what there was", gentle, "damage 99.5; damage 5 source=thorns", "boss_health=0.5"},
		{"keep their effect", gentle, "damage 999 source=dot", "boss_health=1 last_reset=dot"},
		{"take no ending by kill", ending("{name: out, by: kill, result: spared}") + ", nonlethal: [dot]", "damage 999 source=dot", "result="},
	})
}

func TestTheResultLost(t *testing.T) {
	const surrender = "{name: taken, by: yield, result: lost, rewards: [chains]}"
	tell(t, []example{
		{"opens no exit", ending(surrender), "action yield",
			"result=lost status=failed disqualifier=lost boss_health=100 rewards=chains story_gain=result:lost*1 cue.shape=triangle cue.key=status.lost orders=" + endOfFight},
		{"has its own caption", ending(surrender) + ", captions: {lost: Caught.}", "action yield |", "cue.caption=Caught."},
		{"stands through a retry", ending(surrender), "action yield | retry |", "result=lost status=encounter-reset"},
		{"by a spare", ending("{name: tricked, by: spare, result: lost}"), "10 spare |", "result=lost ending=tricked"},
		{"by a kill", ending("{name: cursed, by: kill, result: lost}"), "finish |", "result=lost boss_health=1"},
		{"one foe's shuts the group's exit", pack("endings: ["+surrender+"]", ""), "action yield; action pat; spare", "result=mixed orders=" + endOfFight},
	})
}

func TestAnEndingByPartyDown(t *testing.T) {
	const captured = "{name: taken, by: party_down, result: lost"
	tell(t, []example{
		{"waits for the last player", ending(captured + "}"), duo + "1 down ada; 2 down bo |", "ending=taken resolved_at=2 claimant=bo"},
		{"who may leave instead", ending(captured + "}"), duo + "down ada; leave bo", "ending=taken"},
		{"but not for everyone to leave", ending(captured + "}"), "leave", "result="},
		{"shut, the route fails as ever", ending(captured + ", when: {flag: a}}"), "down", "result= disqualifier=party_down"},
		{"one fall has one roll", ending(captured + ", chance: {formula: 0}}"), duo + "down ada; down bo; leave ada", "result= rolls=1 disqualifier=party_down"},
		{"it may spare, though the route has failed", ending("{name: pity, by: party_down, result: spared}") + ", actions: {jeer: close}", "action jeer; down |", "result=spared"},
	})
}

func TestAHiddenEnding(t *testing.T) {
	tell(t, []example{
		{"is not listed", ending("{name: secret, by: run, result: lost, hidden: true}, {name: fled, by: run, result: escaped}"), "", "open=fled:1"},
		{"but is taken", ending("{name: secret, by: run, result: lost, hidden: true}, {name: fled, by: run, result: escaped}"), "action run", "ending=secret"},
	})
	secrets := ending("{name: a, by: spare, result: lost, rewards: [chains], hidden: true}, {name: b, by: kill, result: spared, hidden: true}, {name: c, by: run, result: escaped, hidden: true}")
	same(t, "the cue", play(t, load(t, ending("")), "now 10").Cue, play(t, load(t, secrets), "now 10").Cue)
}
