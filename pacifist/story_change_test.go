package pacifist_test

import (
	"testing"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
)

func TestAFightIsJudgedByTheStoryAsItIsNow(t *testing.T) {
	const (
		clean   = "{story: {flag: kill, at_most: 0}}"
		killed  = " | start story=kill"
		talk    = "{count: {action: talk, times: 2}}"
		unarmed = "plain lock_when: {not: {story: {flag: lute}}}, actions: {jeer: close}"
	)
	requiring, gated := "plain requires: {when: "+clean+"}", under("then: [{holds: "+clean+"}, "+talk+"]")
	counted := "{count: {action: talk, times: 2, when: " + clean + "}}"
	tell(t, []example{
		{"an ending shuts", ending("{name: peace, by: spare, when: " + clean + "}"), "now 10" + killed + "; spare", "result=spared ending= story=kill*1"},
		{"and stays shut with no story sent", ending("{name: peace, by: spare, when: " + clean + "}"), "now 10" + killed + " | spare", "ending="},
		{"a result keeps its story", asking(", at_most: 0"), "spare" + killed, "result=spared story=kill*0"},
		{"before the timers of its call", requiring + ", choice: {mode: automatic}", "now 9" + killed + "; now 11", "result="},

		{"lock_when shuts an offer", "plain lock_when: {not: " + clean + "}", "now 10" + killed + "; spare", "status=failed disqualifier=locked rejected=0:not_offered"},
		{"and opens again", unarmed, "now 3 | start story=lute", "path=unavailable@3,tracking@3 causes=story_changed@3,started@3 locked=false disqualifier="},
		{"unless something else has shut the route meanwhile", unarmed, "action jeer | start story=lute", "status=failed shut_again=true"},
		{"which a retry forgets", unarmed, "action jeer; retry | start story=lute", "status=tracking"},
		{"a lock that the story had no part in stays", "plain lock_when: {any: [{flag: angry}, {story: {flag: kill, at_least: 5}}]}", "flag angry; unflag angry" + killed, "status=failed"},
		{"nor does a story that is only worse lift it", "plain lock_when: {any: [{flag: angry}, {all: [{story: {flag: kill}}, {phase: 2}]}]}", "flag angry; unflag angry" + killed, "status=failed"},

		{"requires.when takes an offer back", requiring, "now 10" + killed + "; spare", "causes=story_changed@10 status=unavailable progress=0 rejected=0:not_offered"},
		{"and stops the wait for tracking", requiring + ", start: {delay: 5}", "now 1" + killed + "; now 9", "status=unavailable"},
		{"and for a restart", requiring + ", restart_after: 5", "damage 1" + killed + "; now 9", "status=unavailable disqualifier="},
		{"it opens a route", "plain requires: {when: {story: {flag: kill}}}", "now 3" + killed, "status=tracking started_at=3"},
		{"a story that changes no answer takes nothing back", "plain requires: {when: {all: [{phase: 1}, {story: {flag: kill, at_most: 1}}]}}", "phase 2; now 5" + killed, "progress=0.5 path="},
		{"nor does one that leaves its part of the check true", "plain requires: {when: {all: [{phase: 1}, {any: [{story: {flag: a}}, {story: {flag: b}}]}]}}",
			"start story=a; phase 2; now 5 | start story=b", "progress=0.5 path="},

		{"holds lapses", asking(", at_most: 0"), killed, "status=tracking causes=lapsed@0"},
		{"a step that was passed is undone, with those after it", gated, "action talk" + killed + "; action talk", "status=tracking progress=0"},
		{"even once the offer is open", gated, "action talk; action talk" + killed, "status=tracking progress=0"},
		{"but not those before it", under("then: [" + talk + ", {holds: " + clean + "}, {restraint: {seconds: 5}}]"), "action talk; action talk; now 5" + killed, "progress=0.333333"},
		{"a count is undone, and not its neighbour", under("all: [" + counted + ", {restraint: {seconds: 10}}]"), "action talk; now 5" + killed, "progress=0.25"},
		{"a count that had earned the offer", "plain condition: " + counted, "action talk; action talk" + killed, "status=tracking progress=0"},
		{"but not one that had no part in it", under("any: [{count: {action: bow, times: 1}}, " + counted + "]"), "action bow" + killed + "; spare", "result=spared"},

		{"each foe for itself", pack("requires: {when: "+clean+"}", "lock_when: {not: "+clean+"}", ""), "action pat target=a" + killed,
			"a.status=unavailable b.status=failed c.status=tracking path=tracking@0"},
	})
}

func TestAnOfferInASnapshotOfFormat2FollowsTheStory(t *testing.T) {
	core := load(t, "plain condition: {count: {action: talk, times: 1, when: {story: {flag: kill, at_most: 0}}}}")
	offered := play(t, core, "action talk").State
	offered.Nodes = nil
	for call, want := range map[string]string{"flag a; spare": "result=spared", "start story=kill": "status=tracking causes=lapsed@0"} {
		request := parseCall(t, call)
		request.State = offered
		expect(t, new(advance(t, core, request)), want)
	}
}

func TestAnySnapshotTakesAnotherStoryAndPlaysOn(t *testing.T) {
	forAll(t, func(w *world) {
		state := pick(w, w.replies(w.drawHistory())...).State
		for range 3 {
			told := pacifist.Start{Story: []story.Count{{Flag: "a", Count: w.number(0, 1)}, {Flag: "b", Count: w.number(0, 1)}}}
			state = w.from(state, pacifist.Request{Start: told}).State
			again := w.from(state, pacifist.Request{Start: told})
			same(w, "after the same story again", []any{state, 0}, []any{again.State, len(again.Signals)})
			state = w.from(state, pacifist.Request{Events: []pacifist.Event{w.drawEvent(state.Now + w.tick)}}).State
		}
	})
}
