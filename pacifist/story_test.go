package pacifist_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
)

func asking(bounds string) string { return holding("story: {flag: kill" + bounds + "}") }

func TestTheStoryCheck(t *testing.T) {
	const met, unmet = "status=choice-offered", "status=tracking"
	tell(t, []example{
		{"with no bound, at least once", asking(""), "start story=kill", met},
		{"with no story", asking(""), "", unmet + " story=kill*0"},
		{"only what is asked is kept", asking(""), "start story=other,kill | now 1", "story=kill*1"},
		{"one flag's counts add up, in any case", asking(", at_least: 2"), "start story=Kill,kill", met + " story=kill*2"},
		{"below at_least", asking(", at_least: 2"), "start story=kill", unmet},
		{"at_most alone allows none", asking(", at_most: 1"), "", met},
		{"at at_most", asking(", at_most: 1"), "start story=kill", met},
		{"at_most 0 is a bound", asking(", at_most: 0"), "start story=kill", unmet},
		{"at_least 0 is a bound", asking(", at_least: 0"), "", met},
		{"a flag of the fight is not the story", asking(""), "start flags=kill", unmet},
		{"nor is the story a flag", holding("flag: kill"), "start story=kill", unmet},
		{"it outlasts a retry", "plain lock_when: {story: {flag: kill}}", "start story=kill | retry", "status=failed attempt=2 disqualifier=locked"},
		{"it opens an ending in a later call", ending("{name: cowed, by: glare, result: spared, when: {story: {flag: kill}}}"), "start story=kill | action glare", "ending=cowed"},
		{"foes share it", pack("lock_when: {story: {flag: x}}", "lock_when: {story: {flag: Y}}", "lock_when: {story: {flag: y}}"),
			"start story=y | retry", "a.status=tracking b.status=failed c.status=failed story=x*0,Y*1"},
		{"a foe's result is not yet in it", pack("", "lock_when: {story: {flag: blood}}"), "finish target=a", "b.status=tracking"},
	})
}

func TestStoryGain(t *testing.T) {
	tell(t, []example{
		{"none before a result", "kern", sheathed + "now 3", "story_gain="},
		{"flags, and then the result", "kern", "finish | now 9", "story_gain=kern_defeated*1,result:defeated*1"},
		{"a flag as often as it is given", "plain outcomes: {spared: {story_flags: [a, b, a]}}", "10 spare", "story_gain=a*2,b*1,result:spared*1"},
		{"an ending's own", ending("{name: fled, by: flee, result: escaped, story_flags: [coward]}"), "action flee", "story_gain=coward*1,result:escaped*1"},
		{"none until every foe has a result", pair, "finish target=a", "story_gain="},
		{"a result for each foe", pack("", "", ""), "finish target=a; finish target=c; action pat; 1 spare target=b",
			"result=mixed story_gain=blood*2,b_spared*1,result:defeated*2,result:spared*1"},
	})
}

func TestHintsOfTheStory(t *testing.T) {
	for _, s := range []example{
		{"", asking(""), "", "To spare Ogre: a past with kill."},
		{"", asking(", at_least: 3"), "", "a past with kill at least 3 times."},
		{"", asking(", at_most: 1"), "start story=kill,kill", "a past with kill at most 1 times."},
		{"", holding("not: {story: {flag: kill}}"), "start story=kill", "a past without kill."},
		{"", holding("not: {story: {flag: kill, at_most: 2}}"), "", "a past with kill at least 3 times."},
		{"a way that it has shut is left out", holding("any: [{story: {flag: kill}}, {phase: 2}]"), "", "To spare Ogre: reach phase 2."},
		{"", "plain lock_when: {all: [{story: {flag: kill}}, {phase: 2}]}", "start story=kill", "Avoid this: reach phase 2."},
	} {
		if hint := play(t, load(t, s.rules), s.script).Cue.Hint; !strings.Contains(hint, s.want) {
			t.Errorf("%s: the hint is %q, want %q", s.rules, hint, s.want)
		}
	}
	if hint := play(t, load(t, "plain lock_when: {all: [{story: {flag: kill}}, {phase: 2}]}"), "").Cue.Hint; strings.Contains(hint, "Avoid") {
		t.Errorf("%q warns of a lock that cannot come", hint)
	}
}

func TestBadStories(t *testing.T) {
	core := load(t, "kern")
	for counts, pointer := range map[string]string{
		`{"flag": "a", "count": -1}`:                                    "/start/story/0/count",
		`{"flag": "a", "count": 0}, {"flag": "b", "count": 1000000001}`: "/start/story/1/count",
		`{"flag": "a\u0007", "count": 1}`:                               "/start/story/0/flag",
		numbered(`{"flag": "f%d", "count": 1}`, 10_001, ", "):           "/start/story",
	} {
		_, err := core.Advance(new(read[pacifist.Request](t, []byte(`{"start": {"story": [`+counts+`]}}`))))
		refused(t, err, fault.InvalidRequest, pointer)
	}
}

func TestASnapshotThatHasLostItsStoryIsRefused(t *testing.T) {
	core := load(t, asking(", at_most: 0"))
	state := play(t, core, "start story=kill").State
	state.Story = nil
	_, err := core.Advance(&pacifist.Request{State: state})
	refused(t, err, fault.InvalidState, "/state/story")
}

func TestAPayeeIsCarriedAndDecidesNothing(t *testing.T) {
	for rules, kill := range map[string]string{"kern": "finish", pair: "finish target=all"} {
		core := load(t, rules)
		want := play(t, core, "start playthrough=p | retry |"+kill).State
		same(t, "the payee by default", "", want.Payee)
		want.Payee = "slot"
		same(t, "the ending", want, play(t, core, "start playthrough=p payee=slot | retry |"+kill).State)
	}
}

func TestAResultMovesToAnotherPlaythrough(t *testing.T) {
	for _, rules := range []string{"kern", pair} {
		core, kill := load(t, rules), "finish"
		if rules == pair {
			kill += " target=all"
		}
		state := play(t, core, "start playthrough=old owner=ada;"+kill).State
		state.Persisted = true
		same(t, "persisted where it was", true, advance(t, core, pacifist.Request{State: state}).State.Persisted)
		state.Playthrough = "new"
		same(t, "the moved ending", play(t, core, "start playthrough=new owner=ada;"+kill).State, advance(t, core, pacifist.Request{State: state}).State)
	}
}
