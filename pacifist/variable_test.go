package pacifist_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// having has one variable, x, and a route that takes long enough to be out of the way.
func having(x string) string {
	return under("restraint: {seconds: 1000}") + ", variables: {x: {" + x + "}}"
}

// watching is met while the variable x is within some bounds.
func watching(x, bounds string) string {
	return holding("value: {of: x, "+bounds+"}") + ", variables: {x: {" + x + "}}"
}

func TestVariables(t *testing.T) {
	bounded := having("start: 5, min: -10, max: 10")
	tell(t, []example{
		{"start at 0", having(""), "", "$x=0"},
		{"or at the bound that is nearest", having("max: -2"), "", "$x=-2"},
		{"are listed by name", "plain variables: {b: {start: 1.5}, a: {}}", "", "variables={name:a,value:0},{name:b,value:1.5}"},
		{"a start replaces the value", bounded, "start variables=X:-3", "$x=-3"},
		{"even with 0", bounded, "start variables=x:0", "$x=0"},
		{"within the bounds", bounded, "start variables=x:11", "$x=10"},
		{"a set does too", bounded, "set x amount=-99", "$x=-10"},
		{"and there 0 is a value", bounded, "set X amount=0", "$x=0"},
		{"to 3 decimals", bounded, "set x amount=1.0005", "$x=1.001"},
		{"as far as a formula goes", having(""), "set x amount=-1e12 |", "$x=-1000000000000"},
		{"an unknown name is rejected", bounded, "set y amount=1", "$x=5 rejected=0:unknown_variable"},
		{"a reset leaves them alone", bounded, "set x amount=7; damage 1", "last_reset=attack $x=7"},
		{"a retry restores them", bounded, "set x amount=7 | retry", "$x=5"},
		{"to what the start gave", bounded, "start variables=x:2; set x amount=7 | retry; set x amount=8; retry", "$x=2"},
	})
}

func TestEachFoeHasItsOwnVariables(t *testing.T) {
	wolves := pack("variables: {x: {start: 1}}", "variables: {x: {max: 4}, y: {}}", "")
	tell(t, []example{
		{"and the group has none", wolves, "", "a.$x=1 b.$x=0 c.variables= variables="},
		{"a start goes to each that has it", wolves, "start variables=x:9,y:2 | retry", "a.$x=9 b.$x=4 b.$y=2"},
		{"and so does a set", wolves, "set x amount=9", "a.$x=9 b.$x=4"},
		{"unless it is aimed", wolves, "set x amount=3 target=b", "a.$x=1 b.$x=3"},
		{"it is rejected if none has it", wolves, "set z amount=1; set y amount=1 target=a", "rejected=0:unknown_variable,1:unknown_variable"},
	})
}

func TestDrift(t *testing.T) {
	rising, slow := having("drift: 2, max: 50"), having("drift: -0.003")
	tell(t, []example{
		{"runs from the start of the attempt", rising, "start at=10; now 11.5", "$x=3"},
		{"and afresh from a retry", rising, "4 retry; now 5", "$x=2"},
		{"stops at a bound", rising, "now 100 | set x amount=49; now 100.25", "$x=49.5"},
		{"before the route opens", rising + ", start: {action: bow}", "now 1", "status=unavailable $x=2"},
		{"once it has failed", rising + ", actions: {jeer: close}", "action jeer; now 1", "status=failed $x=2"},
		{"not in an interruption", rising, "1 interrupt; 5 resume; now 6", "$x=4"},
		{"nor with everyone away", rising, "1 leave; now 9", "$x=2"},
		{"nor after a result", rising, "1 finish; now 9", "$x=2"},
		{"nor after a foe's own", pack("variables: {x: {drift: 1}}", "variables: {x: {drift: 1}}"), "1 finish target=a; now 9", "a.$x=1 b.$x=9"},
		{"by whole thousandths", slow, "now 0.333", "$x=0 drift_carry=999"},
		{"with the rest carried", slow, "now 0.1 | now 0.2 | now 0.334", "$x=-0.001 drift_carry=2"},
		{"a set drops what was carried", slow, "0.3 set x amount=0; now 0.6", "$x=0 drift_carry=900"},
		{"an add does not", slow + ", triggers: [{by: a, add: {x: 1}}]", "0.3 action a; now 0.6", "$x=0.999 drift_carry=800"},
		{"the fastest, for the longest", having("drift: 1e9, start: -1e12"), "now 1999.999 | now 1e10", "$x=1000000000000"},
		{"the slowest, for the longest", having("drift: 0.001"), "now 1e10", "$x=10000000"},
	})
}

func TestACheckThatDriftTurns(t *testing.T) {
	const reaches = "{value: {of: x, at_least: 1}}"
	thirds := having("drift: 3")
	tell(t, []example{
		{"next_at is the first millisecond", watching("drift: 3", "at_least: 1"), "now 0.333", "status=tracking next_at=0.334"},
		{"at which it holds", watching("drift: 3", "at_least: 1"), "now 9", "path=unavailable@0,tracking@0,condition-complete@0.334,choice-offered@0.334"},
		{"or no longer does", watching("drift: -1, start: 2", "at_least: 1"), "| now 9", "causes=lapsed@1.001"},
		{"a bound may lie between two values", watching("drift: -0.001", "at_most: -0.0014"), "", "next_at=2"},
		{"on either side", watching("drift: 0.001", "at_least: 0.0014"), "", "next_at=2"},
		{"a range is entered and left", watching("drift: 1", "at_least: 1, at_most: 2"), "| now 9", "path=condition-complete@1,choice-offered@1,tracking@2.001"},
		{"unless a millisecond jumps over it", watching("drift: 10", "at_least: 1.001, at_most: 1.009"), "| now 9", "path= next_at=-1"},
		{"the variable's own bound keeps it away", watching("drift: 1, max: 0.999", "at_least: 1"), "", "next_at=-1"},
		{"or just lets it in", watching("drift: 1, max: 1", "at_least: 1"), "", "next_at=1"},
		{"lock_when", thirds + ", lock_when: " + reaches, "now 9", "status=failed disqualified_at=0.334"},
		{"which keeps the progress of that instant", having("drift: 0.004") + ", lock_when: " + reaches, "now 100 | now 900", "status=failed progress=0.25"},
		{"and comes before its timers", having("drift: 0.001") + ", lock_when: " + reaches, "| now 1000", "path=failed@1000"},
		{"requires.when", thirds + ", requires: {when: " + reaches + "}", "now 9", "started_at=0.334"},
		{"a trigger", thirds + ", triggers: [{when: " + reaches + ", say: now}]", "now 9", "said=now@0.334"},
		{"next_at passes over a turn that does nothing", thirds + ", lock_when: {all: [" + reaches + ", {value: {of: x, at_least: 6}}]}", "", "next_at=2"},
		{"and one that leaves a check true", thirds + ", triggers: [{when: {any: [" + reaches + ", {value: {of: x, at_most: 2}}]}, say: a}]", "", "next_at=1000"},
		{"and over a trigger that has had its once", thirds + ", triggers: [{when: " + reaches + ", once: true, set: {x: 0}}]", "now 0.4", "next_at=1000"},
		{"an ending is not watched, so its formula is free", thirds + ", endings: [{name: e, by: a, result: lost, when: {value: {of: x * 2, at_least: 6}}}]", "now 1", "open=e:1 next_at=1000"},
	})
}

func TestALookAheadLeavesTheSnapshotAlone(t *testing.T) {
	request := parseCall(t, "start flags=a,b")
	request.Lookahead = 2 * fixed.Unit
	reply := advance(t, load(t, having("drift: 1")+", triggers: [{when: {value: {of: x, at_least: 1}}, unflag: a, say: gone}]"), request)
	expect(t, &reply, "flags=a,b $x=0 said= spent_triggers=")
	same(t, "upcoming", []pacifist.Signal{{At: fixed.Unit, Type: pacifist.SignalSay, Name: "gone", Key: "say.gone"}}, reply.Upcoming)
}

// computing sets x to a formula at each a.
func computing(formula string) string {
	return "plain variables: {x: {}, Type: {start: 4}}, damage: {dart: neutral}, triggers: [{by: a, set: {x: '" + formula + "'}}, {by: dart, set: {x: '" + formula + "'}}]"
}

func TestWhatAFormulaReads(t *testing.T) {
	tell(t, []example{
		{"a variable, in any case, though it is a word of Go", computing("type * TYPE"), "action a", "$x=16"},
		{"health", computing("health / max_health"), "start boss_health=80; damage 20; action a", "$x=0.75"},
		{"after the blow in hand", computing("health"), "damage 30 source=dart", "$x=70"},
		{"the attempt", computing("attempt"), "retry; retry; action a", "$x=3"},
		{"an action's amount", computing("amount"), "action a amount=2.5", "$x=2.5"},
		{"which is 1 if left out", computing("amount"), "action a", "$x=1"},
		{"and may be 0", computing("amount + 5"), "action a amount=0", "$x=5"},
		{"a blow's amount", computing("amount"), "damage 30 source=dart", "$x=30"},
		{"the story", computing(`story("Kill") + story("none")`), "start story=kill,kill | action a", "$x=2 story=Kill*2,none*0"},
		{"6 decimals on the way, and 3 at the end", computing("1 / 3 * 1000 + 0.0005"), "action a", "$x=333.334"},
		{"a check has all 6", holding("value: {of: 1 / 3, at_least: 0.333333, at_most: 0.333333}"), "", "status=choice-offered"},
		{"a check follows events", holding("value: {of: max_health - health, at_least: 30}"), "damage 29.999 | damage 0.001", "path=condition-complete@0,choice-offered@0"},
		{"and a change of story", holding(`value: {of: 'story("kill")', at_most: 0}`), "| start story=kill", "causes=lapsed@0"},
	})
}

func TestAChanceByFormula(t *testing.T) {
	tell(t, []example{
		{"follows the fight", netted("formula: 1 - health / max_health"), "damage 30", "open=netted:0.3"},
		{"is kept under 1", netted("formula: 7"), "", "open=netted:1"},
		{"and over 0", netted("formula: -7"), "action net", "open=netted:0 result= rolls=1"},
		{"is shown for an amount of 1", netted("formula: amount / 4"), "", "open=netted:0.25"},
		{"takes the amount where it names it", netted("formula: amount - 1"), "action net amount=2", "ending=netted"},
		{"and not elsewhere", netted("formula: 0.000001"), "start seed=luck; action net amount=1e9", "result= rolls=1"},
		{"so that 0 does no harm", netted("formula: 1"), "action net amount=0", "ending=netted"},
		{"unless it leaves no chance", netted("formula: amount"), "action net amount=0", "rolls=0 rejected=0:no_amount"},
		{"which it need not", netted("formula: amount + 1"), "action net amount=0", "ending=netted"},
		{"a failure has its effect", netted("formula: 0, on_fail: close"), "action net", "status=failed disqualifier=net"},
	})
}

func TestTheActorCheck(t *testing.T) {
	healer, counted := ending("{name: calmed, by: calm, when: {actor: Bo}, result: spared}"), under("count: {action: talk, times: 2, when: {actor: bo}}")
	tell(t, []example{
		{"opens an ending to one player", healer, duo + "action calm; action calm actor=bo", "claimant=bo"},
		{"which the cue lists", healer, duo, "open=calmed:1"},
		{"while they are up", healer, duo + "down bo", "open="},
		{"and may end the fight", healer + ", choice: {agreement: host}", duo, "open="},
		{"no actor is the host", healer, "start players=bo,ada; action calm", "claimant=bo"},
		{"a count", counted, duo + "action talk; action talk actor=bo", "progress=0.5"},
		{"a trigger", "plain triggers: [{by: attack, when: {actor: turret}, say: whirr}]", "damage 1; 2 damage 1 actor=turret", "said=whirr@2"},
		{"whoever spares", ending("{name: hers, by: spare, when: {actor: bo}}"), duo + "10 spare bo", "ending=hers"},
		{"whoever kills", ending("{name: hers, by: kill, when: {actor: bo}, result: spared}"), duo + "finish bo", "ending=hers"},
	})
}

func TestAWoundedStart(t *testing.T) {
	tell(t, []example{
		{"keeps the full health", "plain", "start health_left=30", "boss_health=30 start_health=100"},
		{"which a heal can reach", "plain", "start boss_health=500 health_left=200; heal 999", "boss_health=500"},
		{"and checks go by", holding("health: {at_most: 0.3}"), "start health_left=30", "status=choice-offered"},
		{"a retry restores it", "plain", "start health_left=30; heal 50 | retry", "boss_health=30"},
		{"0 is left out", "plain", "start health_left=0", "boss_health=100"},
		{"a smaller foe starts whole", pack("", "boss: {name: Bear, health: 50}"), "start health_left=30", "a.boss_health=10 b.boss_health=30"},
	})
}

func TestDefaultDamage(t *testing.T) {
	tell(t, []example{
		{"is for sources that reset", "plain default_damage: neutral", "damage 1; damage 1 source=dot", "last_reset= boss_health=98"},
		{"and those that do not", "plain default_damage: close", "damage 1 source=thorns", "status=failed disqualifier=thorns"},
		{"but not those that are listed", "plain default_damage: neutral, damage: {dot: close}", "damage 1 source=dot", "status=failed"},
		{"nor unknown ones", "plain default_damage: neutral", "damage 1 source=dott", "rejected=0:unknown_source"},
		{"they are known to the rest of the rules", "plain default_damage: neutral, nonlethal: [attack]", "damage 999", "boss_health=1"},
	})
}
