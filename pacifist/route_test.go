package pacifist_test

import (
	"strings"
	"testing"
)

func TestStart(t *testing.T) {
	tell(t, []example{
		{"defaults", "kern", "", "path=unavailable@0 rules=kern@1 encounter=kern attempt=1 phase=1 boss_health=100 draft=true " +
			"started_at=-1 deadline=-1 disqualified_at=-1 result= resolution_id= rewards="},
		{"every field", "kern", "start playthrough=p encounter=rematch at=7 boss_health=40 phase=3 flags=a,b",
			"path=unavailable@7 playthrough=p encounter=rematch boss_health=40 phase=3 flags=a,b draft=false"},
		{"with nothing to wait for, tracking is instant", "plain", "", "path=unavailable@0,tracking@0 started_at=0"},
		{"the delay is not over 1 ms early", "kern", sheathed + "now 0.549", "status=unavailable next_at=0.55"},
		{"the delay runs from the first start action", "kern", sheathed + "0.5 action sheathe; now 0.55", "status=tracking started_at=0.55"},
		{"the delay runs from when requires holds", "plain requires: {flags: [a, b]}, start: {delay: 1}", "1 flag a; 2 flag B; now 3", "started_at=3"},
		{"the action must come after requires holds", "kern requires: {flags: [a]}", sheathed + "1 flag a; now 9", "status=unavailable"},
		{"a later phase is not the phase required", "plain requires: {phase: 2}", "1 phase 3; 2 phase 2", "started_at=2"},
		{"requires gates only the start", "plain requires: {phase: 1}", "1 phase 2; 2 damage 1; now 12", "status=choice-offered"},
	})
}

func TestStatuses(t *testing.T) {
	const ended = "stop_attacks@3.46,settle_projectiles@3.46,cancel_callbacks@3.46"
	tell(t, []example{
		{"Kern's timeline", "kern", sheathed + "3.46 spare; 5.2 retry", "path=unavailable@0,tracking@0.55,condition-complete@2.6," +
			"choice-offered@2.82,choice-committed@3.46,resolving@3.58,spared@3.88,encounter-reset@5.2 orders=" + ended + ",open_exit@3.88"},
		{"the condition is not a result", "kern", sheathed + "now 2.6", "status=condition-complete progress=1 result= eligible= deadline=-1 next_at=2.82"},
		{"the offer", "kern", sheathed + "now 2.82", "status=choice-offered deadline=3.88 eligible=player cue.marker=true next_at=3.881"},
		{"the deadline is inclusive", "kern", sheathed + "now 3.88 | 3.88 spare", "result=spared"},
		{"expiry is stamped at the deadline", "kern", sheathed + "now 3 | now 3.881",
			"path=failed@3.88 disqualifier=expired disqualified_at=3.88 result= progress=1 started_at=0.55 deadline=-1 next_at=-1"},
		{"expiry can reset", "kern choice: {on_expiry: reset}", sheathed + "now 3 | now 4.38", "path=reset@3.88,tracking@4.38"},
		{"a window of 0 has no deadline", "plain", "now 1e9", "status=choice-offered deadline=-1 next_at=-1"},
		{"the result is reserved at the commit", "kern", sheathed + "3.46 spare",
			"status=choice-committed result=spared claimant=player rewards=open_rune story_flags=kern_spared next_at=3.58 orders=" + ended},
		{"automatic mode credits the host", "plain choice: {mode: automatic, agreement: unanimous}", "start players=ada,bo | now 10",
			"path=condition-complete@10,choice-offered@10,choice-committed@10,resolving@10,spared@10 claimant=ada"},
		{"a kill credits the killer", "kern", "start players=ada,bo; 3.46 damage 100 actor=bo", "status=failed result=defeated claimant=bo " +
			"disqualifier=killed boss_health=0 rewards=kern_core story_flags=kern_defeated cue.key=status.defeated orders=" + ended},
		{"the fight goes on after the route is shut", "kern", sheathed + "now 4 | 5 damage 30; 6 finish", "path=failed@6 result=defeated"},
		{"a result rejects all but retry", "kern", sheathed + "2 damage 5 source=aura; 3 spare | damage 100; heal 5; finish; spare; leave; action typo",
			"boss_health=95 rejected=0:already_resolved,1:already_resolved,2:already_resolved,3:already_resolved,4:already_resolved,5:already_resolved"},
	})
}

func TestEffects(t *testing.T) {
	const locking = "kern damage: {attack: close}"
	tell(t, []example{
		{"a neutral action", "kern", sheathed + "1.575 action dodge", "status=tracking progress=0.5"},
		{"a reset names its action and actor", "kern", "start players=ada,bo;" + sheathed + "1 action swing actor=bo",
			"status=reset progress=0 started_at=-1 disqualifier=swing disqualified_by=bo disqualified_at=1"},
		{"tracking clears the disqualifier", "kern", sheathed + "1 damage 1; now 1.5", "started_at=1.5 disqualifier= disqualified_by= disqualified_at=-1"},
		{"another reset restarts the wait", "kern", sheathed + "1 damage 1; 1.4 damage 1 source=dot; now 2", "started_at=1.9"},
		{"a reset does nothing before tracking", "kern", sheathed + "0.5 damage 1; now 0.55", "started_at=0.55 boss_health=99"},
		{"a reset does not reopen a shut route", "kern", sheathed + "now 4 | 5 damage 1; now 9", "path= disqualifier=expired"},
		{"close locks before tracking", locking, "0.1 damage 1;" + sheathed + "now 9", "path=unavailable@0,failed@0.1 disqualifier=attack result="},
		{"close keeps the progress", locking, sheathed + "1.575 damage 1; now 9", "status=failed progress=0.5 started_at=0.55"},
		{"close works during a reset", locking, sheathed + "1 action swing; 1.1 damage 1; now 9", "status=failed disqualified_at=1.1"},
		{"after_complete: close", "kern", sheathed + "2.6 action swing", "status=failed disqualifier=swing"},
		{"after_complete: reset", "kern after_complete: reset", sheathed + "3 action swing", "status=reset"},
		{"after_complete: neutral", "kern after_complete: neutral", sheathed + "3 action swing", "status=choice-offered"},
		{"after_complete does not soften a close", locking + ", after_complete: neutral", sheathed + "3 damage 1", "status=failed"},
		{"an unknown action", "kern", "action sheath; now 9", "status=unavailable rejected=0:unknown_action"},
		{"an action in another case", "kern", "0.42 action SHEATHE; now 0.55", "status=tracking"},
	})
}

func TestDamage(t *testing.T) {
	examples := []example{
		{"a source that the rules add", "plain damage: {curse: close}", "damage 1 source=curse", "status=failed"},
		{"an unknown source costs nothing", "plain", "damage 100 source=curse", "boss_health=100 rejected=0:unknown_source"},
		{"just under lethal", "plain", "damage 99.999", "boss_health=0.001 result="},
		{"a neutral source kills", "plain", "damage 250 source=thorns", "boss_health=0 result=defeated"},
		{"damage takes any actor", "plain", "damage 100 actor=turret", "claimant=turret"},
		{"the boss by any of its names", "plain", "damage 1; damage 2 target=boss; damage 4 target=ogre", "boss_health=93"},
		{"a player as the target", "plain", "5 damage 100 target=player; finish target=player", "boss_health=100 progress=0.5"},
		{"healing stops at the start's health", "plain", "start boss_health=50; damage 20; heal 5 | heal 99", "boss_health=50"},
		{"healing adds its amount", "plain", "damage 20; heal 5; heal 5 target=player", "boss_health=85"},
		{"a shot from before tracking", "kern", sheathed + "1 damage 5 flight=0.451", "status=tracking boss_health=95"},
		{"a shot from the moment of tracking", "kern", sheathed + "1 damage 5 flight=0.45", "status=reset"},
		{"a shot in flight can count", "kern in_flight: counts", sheathed + "1 damage 5 flight=0.9", "status=reset"},
		{"a shot in flight still kills", "kern", sheathed + "1 damage 100 flight=0.9", "result=defeated"},
	}
	for _, source := range []string{"attack", "projectile", "mercy_strike", "dot", "counter", "summon"} {
		examples = append(examples, example{source + " resets", "kern", sheathed + "1 damage 1 source=" + source, "status=reset disqualifier=" + source})
	}
	for _, source := range []string{"auto_attack", "companion", "reflect", "thorns", "aura", "hazard"} {
		examples = append(examples,
			example{source + " is neutral", "kern", sheathed + "1 damage 1 source=" + source, "status=tracking boss_health=99"},
			example{source + " resets Baby Plum", "baby-plum", "10 damage 1 flight=20 source=" + source + "; now 39.999", "started_at=10 next_at=40"})
	}
	tell(t, examples)
}

func TestInterruption(t *testing.T) {
	tell(t, []example{
		{"stops the start's delay", "kern", sheathed + "0.5 interrupt; 2.5 resume; now 3", "started_at=2.55"},
		{"stops the condition", "plain", "2 interrupt; now 50", "progress=0.2 next_at=-1 cue.progress_per_second=0"},
		{"stops the wait after a reset", "kern", sheathed + "1 action swing; 1.2 interrupt; 3.2 resume; now 4", "started_at=3.5"},
		{"slides the deadline", "kern", sheathed + "3 interrupt; now 10", "status=choice-offered deadline=10.88 eligible= cue.marker=false"},
		{"at the deadline keeps the offer", "kern", sheathed + "3.88 interrupt; 9 resume | 9 spare", "result=spared"},
		{"does not nest", "plain", "1 interrupt; 2 interrupt; 3 resume; now 4", "progress=0.2"},
		{"rejects a vote, even a stranger's", "kern", sheathed + "3 interrupt | spare; fight zed", "rejected=0:interrupted,1:interrupted"},
		{"lets damage count", "kern", sheathed + "1 interrupt; 2 damage 5", "status=reset boss_health=95"},
		{"lets actions count", "capture", "interrupt; action subdued", "status=choice-offered eligible="},
		{"is ended by a result", "plain", "interrupt; finish", "interrupted=false"},
		{"is ended by a retry", "plain", "interrupt; 1 retry; now 2", "progress=0.1"},
	})
}

func TestRetry(t *testing.T) {
	const keeping = "kern retry: {keep_lock: true}"
	tell(t, []example{
		{"goes back to the start", "kern", "start boss_health=50 phase=2;" + sheathed + "1 phase 3; 2.7 damage 9 | 4 retry",
			"path=encounter-reset@4,unavailable@4 attempt=2 boss_health=50 phase=2 progress=0 started_at=-1 disqualifier="},
		{"raises the fallen, clears votes, keeps flags and connections", "plain choice: {agreement: unanimous}",
			"start players=ada,bo,cy,di; flag seen; down bo; leave cy; 10 spare ada; 11 retry; now 21", "eligible=ada,bo,di votes= flags=seen"},
		{"drops a buffered spare", "plain choice: {buffer: 60}", "1 spare; 2 retry; now 12", "status=choice-offered"},
		{"attempts count the first", "plain retry: {attempts: 2}", "retry; retry", "attempt=2 rejected=1:no_retries_left"},
		{"forgets a lock", "kern", sheathed + "2.7 damage 1; 4 retry", "status=unavailable"},
		{"keep_lock keeps it", keeping, sheathed + "2.7 damage 1; 4 retry | 5 retry", "path=encounter-reset@5,failed@5 attempt=3 boss_health=100 disqualifier=attack"},
		{"expiry is no lock", keeping, sheathed + "4 retry", "status=unavailable"},
		{"refusal is no lock", keeping, sheathed + "3 fight; 4 retry", "status=unavailable"},
		{"a close effect on a shut route is no lock", keeping + ", damage: {attack: close}", sheathed + "4 damage 1; 5 retry", "status=unavailable"},
		{"is rejected while the ending plays", "kern", sheathed + "3 spare | 3.1 retry; 3.2 retry", "status=resolving rejected=0:already_resolved,1:already_resolved"},
		{"leaves a result standing, once", "kern retry: {attempts: 1}", sheathed + "3 spare | 4 retry; 5 retry",
			"status=encounter-reset result=spared attempt=1 started_at=-1 rejected=1:already_resolved"},
		{"does not raise the dead", "kern", "finish; retry", "status=encounter-reset result=defeated boss_health=0"},
	})
}

func TestAssists(t *testing.T) {
	tell(t, []example{
		{"duration_scale holds across calls", "kern", "assists duration_scale=0.5;" + sheathed + "now 1 | now 1.575", "path=condition-complete@1.575"},
		{"duration_scale covers protect", "plain condition: {protect: {actor: pup, seconds: 10}}", "assists duration_scale=2; now 5", "progress=0.25"},
		{"duration_scale can meet the condition at once", "plain", "now 6 | assists duration_scale=0.5", "path=condition-complete@6,choice-offered@6"},
		{"new assists replace the old", "plain", "assists duration_scale=2 | assists buffer=1; now 5", "progress=0.5"},
		{"choice_scale", "kern", "assists choice_scale=2;" + sheathed + "now 3", "deadline=4.94"},
		{"a window is at least 1 ms", "kern", "assists choice_scale=0.000001;" + sheathed + "now 2.82", "deadline=2.821"},
		{"an open offer keeps its deadline", "kern", sheathed + "now 3 | assists choice_scale=2", "deadline=3.88"},
		{"no deadline stays none", "plain", "assists choice_scale=2; now 10", "deadline=-1"},
		{"buffer replaces the rules'", "plain choice: {buffer: 5}", "assists buffer=1; 8 spare; now 10", "status=choice-offered"},
	})
}

func TestPattern(t *testing.T) {
	const jabbing = "plain pattern: {every: 4, attacks: [{name: jab, at: 0, until: 1}]}"
	tell(t, []example{
		{"plays once", "kern", "now 99", "attacks=lane_1@0.96,/lane_1@1.22,lane_2@1.72,/lane_2@1.98,lane_3@2.25,/lane_3@2.5 next_at=-1"},
		{"repeats from the attempt's start", jabbing, "start at=100; now 108", "attacks=jab@100,/jab@101,jab@104,/jab@105,jab@108 next_at=109"},
		{"is not signalled twice", jabbing, "now 4 | now 5", "attacks=/jab@5"},
		{"an attack can span a repeat", "plain pattern: {every: 2, attacks: [{name: jab, at: 1, until: 3}]}", "now 3", "attacks=jab@1,/jab@3,jab@3"},
		{"starts again on a retry", jabbing, "now 2 | 3 retry; now 4", "attacks=jab@3,/jab@4"},
		{"stops in an interruption", jabbing, "2 interrupt | 12 resume; now 14", "attacks=jab@14"},
		{"outlasts a reset and a shut route", jabbing, "2 damage 1; 3 down | now 4", "status=failed attacks=jab@4"},
		{"ends with a result", jabbing, "2 finish | now 99", "attacks= next_at=-1"},
	})
}

func TestAPatternTimedFromTracking(t *testing.T) {
	const jabs = "plain start: {action: bow}, restart_after: 1, pattern: {from: tracking, attacks: [{name: hiss}, {name: jab, at: 2, until: 4}]}"
	tell(t, []example{
		{"waits for it", jabs, "now 99", "attacks= next_at=-1"},
		{"plays from its start", jabs, "50 action bow | now 55", "attacks=jab@52,/jab@54"},
		{"starts again with it", jabs, "action bow; 5 damage 1 | now 9", "attacks=hiss@6,/hiss@6,jab@8"},
		{"and ends the attack that this cuts short", jabs, "action bow; 2.5 damage 1 | now 4", "attacks=/jab@3.5,hiss@3.5,/hiss@3.5 next_at=5.5"},
		{"goes on once the route is shut", jabs + ", actions: {jeer: close}", "action bow; action jeer | now 3", "attacks=jab@2"},
		{"plays alike in the idle rounds after an odd one", strings.Replace(jabs, "start: {action: bow}, ", "", 1) + ", condition: {any: [{restraint: {seconds: 10}}, {count: {action: a, times: 1}}]}, choice: {window: 1}",
			"0.5 action a | now 50", "attacks=jab@2,/jab@2.5,hiss@2.5,/hiss@2.5,jab@4.5,/jab@6.5,hiss@14.5,/hiss@14.5,jab@16.5,/jab@18.5," +
				"hiss@26.5,/hiss@26.5,jab@28.5,/jab@30.5,hiss@38.5,/hiss@38.5,jab@40.5,/jab@42.5"},
		{"waits again after a retry", jabs, "action bow | retry; now 9", "attacks="},
	})
}

func TestTheLastReset(t *testing.T) {
	tell(t, []example{
		{"outlasts the restart", "plain", "damage 1 source=dot | now 5", "status=tracking disqualifier= last_reset=dot"},
		{"may be an expiry", "plain choice: {window: 1}", "now 1e6", "last_reset=expired"},
		{"is of this attempt", "plain", "damage 1 | retry", "last_reset="},
	})
}

func TestAnInstantThatEndsResumed(t *testing.T) {
	const paused = "11 interrupt | "
	tell(t, []example{
		{"keeps a spare listed after the resume", "plain", paused + "20 resume; 20 spare", "result=spared"},
		{"or before it", "plain choice: {tie: lethal}", paused + "20 spare; 20 resume", "result=spared"},
		{"or an action's ending", fled, paused + "20 resume; 20 action run", "result=escaped"},
		{"whatever came between", "plain", paused + "resume; interrupt; spare; resume", "result=spared"},
		{"but not if it ends interrupted", "plain", paused + "20 resume; 20 spare; 20 interrupt", "result= interrupted=true rejected=1:interrupted"},
	})
}
