package pacifist_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
)

func TestEveryStatusCanBeSeenAndHeard(t *testing.T) {
	reply := play(t, load(t, "kern"), sheathed+"1 action swing; 4 action swing; 5 retry; action sheathe; 7.5 spare; now 9")
	seen := map[string]bool{}
	for i, signal := range ofType(pacifist.SignalStatus, reply.Signals) {
		seen[signal.Name] = true
		same(t, "status", reply.Transitions[i].Status, signal.Name)
		if signal.Caption == "" || signal.Key != "status."+signal.Name {
			t.Errorf("%+v needs a caption and its key", signal)
		}
		if (signal.Name == "reset" || signal.Name == "failed") && signal.Sound == "" {
			t.Errorf("%+v needs a sound", signal)
		}
	}
	same(t, "statuses seen", len(pacifist.StatusReset.Values()), len(seen))
}

func TestCue(t *testing.T) {
	tell(t, []story{
		{"tracking", "kern", sheathed + "now 1", "cue.key=status.tracking cue.shape=ring cue.marker=false"},
		{"broken", "kern", sheathed + "1 action swing", "cue.key=status.reset cue.shape=broken_ring cue.progress_per_second=0"},
		{"the rules' own words", "plain captions: {choice_offered: Mercy!}", "now 10", "cue.caption=Mercy! cue.shape=diamond cue.marker=true"},
	})
}

func TestStakes(t *testing.T) {
	core := load(t, "plain outcomes: {spared: {rewards: [key], consequence: It lives.}, defeated: {story_flags: [secret]}}")
	want := pacifist.Stakes{Spared: pacifist.Stake{Rewards: []string{"key"}, Consequence: "It lives."}}
	same(t, "stakes", want, play(t, core, "").Cue.Stakes)
}

func TestHint(t *testing.T) {
	for _, s := range []story{
		{"what opens the route", "fajar", "", "spare_route_unlocked, phase 2"},
		{"what locks it", "kern damage: {thorns: close}", "", "shut by: thorns"},
		{"what keeps the condition", "kern", "assists duration_scale=2;" + sheathed + "now 1", "hold back for 4.1 s"},
		{"what is left of it", under("all: [{count: {action: a, times: 1}}, {protect: {actor: pup, seconds: 5}}, {meter: {name: awe, to: 3, changes: {b: 1}}}]"),
			"action a", "Ogre: keep pup unharmed for 5 s, and bring awe to 3 with b."},
		{"what broke it", "kern", "start players=ada;" + sheathed + "1 damage 1 source=dot", "dot from ada"},
		{"who may commit", by("unanimous"), offered + "spare bo", "ada, cy may spare Ogre now. Everyone must agree"},
		{"that nobody is asked", "baby-plum choice: {delay: 1}", "now 30", "without being asked"},
		{"a lock that outlasts a retry", "kern retry: {keep_lock: true}", sheathed + "3 damage 1", "will not reopen"},
		{"the last attempt", "kern retry: {attempts: 1}", sheathed + "now 4", "The offer ran out. The fight goes on. No retries are left."},
	} {
		if hint := play(t, load(t, s.rules), s.script).Cue.Hint; !strings.Contains(hint, s.want) {
			t.Errorf("%s: %q does not say %q", s.name, hint, s.want)
		}
	}
}
