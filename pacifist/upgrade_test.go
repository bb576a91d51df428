package pacifist_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

const patched = "plain boss: {health: 50}"

// upgrade plays a script under one set of rules, and then one call with upgrade under another.
func upgrade(t *testing.T, from, script, to, call string) (pacifist.Reply, error) {
	request := parseCall(t, "upgrade;"+call)
	request.State = play(t, load(t, from), script).State
	return load(t, to).Advance(&request)
}

func TestUpgrade(t *testing.T) {
	const (
		keepsLock = ", actions: {swing: close}, retry: {keep_lock: true, attempts: 1}"
		remembers = patched + ", lock_when: {story: {flag: kill}}"
	)
	for _, c := range []struct{ name, from, script, to, call, want string }{
		{"the next attempt, with the new health", "plain", "start boss_health=900 phase=2; 3 phase 3; damage 5; now 4", patched, "",
			"rules=plain@changed attempt=2 boss_health=50 start_health=50 phase=2 now=4 causes=upgraded@4,upgraded@4,started@4 path=encounter-reset@4,unavailable@4,tracking@4"},
		{"past the limit, and with no lock", "plain boss: {health: 9}" + keepsLock, "action swing", patched + keepsLock, "", "attempt=2 status=tracking locked=false"},
		{"flags stay, less those that a retry clears", "plain", "flag a; flag b", patched + ", retry: {clear_flags: [a]}", "", "flags=b"},
		{"so does who the fight is for", "plain", "start playthrough=p encounter=e owner=ada payee=slot seed=s", patched, "", "playthrough=p encounter=e owner=ada payee=slot seed=s draft=false"},
		{"and whom a group pays", pair, "start payee=slot", pack("", "", ""), "", "attempt=2 payee=slot"},
		{"a roll is never had twice", "plain endings: [{name: net, by: net, result: spared, chance: {full_health: 0, no_health: 0}}]", "action net; action net", patched, "", "rolls=2"},
		{"the start's variables stay, but not its wounds", "plain variables: {x: {}, y: {}}", "start variables=x:7,y:1 health_left=9; set x amount=2",
			patched + ", variables: {x: {max: 5}, z: {start: 3}}", "", "$x=5 $z=3 boss_health=50"},
		{"a draft stays one", "plain", "", patched, "", "draft=true"},
		{"votes and pauses go", "plain choice: {agreement: unanimous}", "start players=ada,bo; 10 spare ada; interrupt", patched, "", "votes= interrupted=false"},
		{"one who has left stays away", "plain", "start players=ada,bo; leave bo", patched, "spare bo", "rejected=0:not_eligible"},
		{"its events follow it", "plain", "now 4", patched, "14 spare", "result=spared"},
		{"a condition of another shape", "plain", "now 4", under("all: [{count: {action: a, times: 1}}, {restraint: {seconds: 1}}]"), "action a", "progress=0.5"},
		{"a story beside it", "plain", "", remembers, "start story=kill", "status=failed story=kill*1"},
		{"in place of the snapshot's", asking(", at_least: 9"), "start story=kill", remembers, "start story=other", "status=tracking"},
		{"with none, the snapshot's", asking(", at_least: 9"), "start story=kill", remembers, "", "status=failed"},
		{"on the same rules, nothing", asking(""), "damage 5", asking(""), "", "attempt=1 boss_health=95 path="},
		{"under other words, only those", "plain", "damage 5; now 4", "plain captions: {tracking: Wait.}", "", "attempt=1 boss_health=95 progress=0.4 path= rules=plain@changed cue.caption=Wait."},
		{"foes start afresh, each with its flags", pair, "flag all; flag mine target=b; finish target=a", pack("", "", ""), "",
			"attempt=2 a.result= a.boss_health=10 a.flags=all b.flags=all,mine b.shared_flags= c.flags=all c.status=tracking"},
		{"a boss becomes a group", "plain", "flag x", pair, "", "a.flags=x b.flags=x flags= boss_health=20"},
		{"a group becomes a boss", pair, "flag all; flag mine target=a", patched, "", "flags=all foes= boss_health=50"},
	} {
		t.Run(c.name, func(t *testing.T) {
			reply, err := upgrade(t, c.from, c.script, c.to, c.call)
			if err != nil {
				t.Fatal(err)
			}
			expect(t, &reply, c.want)
		})
	}
}

func TestWhatAnUpgradeRefuses(t *testing.T) {
	_, err := upgrade(t, "plain", "finish", patched, "")
	refused(t, err, fault.RulesDiffer, "/state/rules_hash")
	_, err = upgrade(t, "plain", "", patched, "start story=a phase=2")
	refused(t, err, fault.InvalidRequest, "/start")

	state := play(t, load(t, pair), "").State
	state.Foes[1].Flags = []string{" "}
	_, err = load(t, patched).Advance(&pacifist.Request{State: state, Upgrade: true})
	refused(t, err, fault.InvalidState, "/state/foes/1/flags/0")
}

func TestAnyOpenSnapshotUpgradesToOneThatPlaysOn(t *testing.T) {
	forAll(t, func(w *world) {
		old := pick(w, w.replies(w.drawHistory())...).State
		if old.Result != "" {
			return
		}
		old.RulesHash, old.MechanicsHash = "before the patch", ""
		now := old.Now
		if w.oneIn(3) {
			w.inTurns, w.tick = !w.inTurns, fixed.Unit
			if w.inTurns {
				now = 0
			}
		}
		w.play(w.drawRules())
		moved := advance(w, w.core, pacifist.Request{State: old, Upgrade: true}).State
		same(w, "the attempt and the time", []any{old.Attempt + 1, now}, []any{moved.Attempt, moved.Now})
		sentBack := pacifist.Request{State: read[pacifist.State](w, encode.JSON(moved)), Upgrade: true}
		same(w, "the snapshot, sent back", moved, advance(w, w.core, sentBack).State)
	})
}
