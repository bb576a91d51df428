package pacifist_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
)

func refused(t *testing.T, err error, code fault.Code, pointer string) {
	t.Helper()
	if !fault.Is(err, code) || !slices.ContainsFunc(fault.From(err).Fields, func(f fault.Field) bool { return f.Pointer == pointer }) {
		t.Errorf("got %v, want %s at %s", err, code, pointer)
	}
}

func TestBadRules(t *testing.T) {
	for _, c := range []struct{ rules, pointer string }{
		{"plain boss: {health: 0}", "/boss/health"},
		{"plain outcomes: {spared: null}", "/outcomes/spared"},
		{"plain restart_after: -1", "/restart_after"},
		{"plain actions: {swing: rest}", "/actions/swing"},
		{"plain choice: {on_expiry: neutral}", "/choice/on_expiry"},
		{"plain milestones: [{progress: 50, name: half}]", "/milestones/0/progress"},
		{"plain pattern: {attacks: [{name: jab, at: 2, until: 1}]}", "/pattern/attacks/0/until"},
		{under("any: []"), "/condition"},
		{under("restraint: {seconds: 1}, count: {action: a, times: 1}"), "/condition"},
		{under("all: [" + strings.Repeat("{restraint: {seconds: 1}}, ", 100) + "]"), "/condition"},
		{under("then: [{count: {action: a, times: 0}}]"), "/condition/then/0/count/times"},
		{under("count: {action: a, times: 2, once_per: a}"), "/condition/count/once_per"},
		{under("sequence: {steps: []}"), "/condition/sequence/steps"},
		{under("meter: {from: 5, to: 5, drift_per_second: 1}"), "/condition/meter/to"},
		{under("meter: {from: 5, to: 0, changes: {a: 1}, drift_per_second: 1}"), "/condition/meter"},
		{under("protect: {actor: ogre, seconds: 1}"), "/condition/protect/actor"},
		{"plain condition: null", "/condition"},
		{"plain pattern: {from: start}", "/pattern/from"},
		{"plain nonlethal: [swipe]", "/nonlethal/0"},
		{"plain labels: {bow: ' '}", "/labels/bow"},
		{"plain lock_when: {flag: a, phase: 2}", "/lock_when"},
		{"plain lock_when: {all: []}", "/lock_when"},
		{"plain lock_when: {status: tracking}", "/lock_when/status"},
		{"plain requires: {when: {not: {source: dot}}}", "/requires/when/not/source"},
		{holding("phase: 0"), "/condition/holds/phase"},
		{holding("story: {at_least: 1}"), "/condition/holds/story/flag"},
		{asking(", at_least: 2, at_most: 1"), "/condition/holds/story/at_least"},
		{holding("story: {flag: 'result:killed'}"), "/condition/holds/story/flag"},
		{asking(", at_most: -1"), "/condition/holds/story/at_most"},
		{pack("lock_when: {any: ["+numbered("{story: {flag: a%d}}", 501, ", ")+"]}", "lock_when: {any: ["+numbered("{story: {flag: b%d}}", 500, ", ")+"]}"), "/foes"},
		{holding("health: {}"), "/condition/holds/health"},
		{holding("health: {at_most: 25}"), "/condition/holds/health/at_most"},
		{holding("health: {at_least: 0.5, at_most: 0.4}"), "/condition/holds/health/at_least"},
		{holding("any: [" + strings.Repeat("{flag: a}, ", 1000) + "]"), "/condition/holds/any/999"},
		{ending("{name: a, by: run}"), "/endings/0/result"},
		{ending("{name: a, by: run, result: mixed}"), "/endings/0/result"},
		{ending("{name: a, by: spare, result: escaped}"), "/endings/0/result"},
		{ending("{name: a, by: spare}, {name: A, by: spare}"), "/endings/1/name"},
		{ending("{name: a, by: kill, result: spared, when: {source: pomel}}"), "/endings/0/when/source"},
		{ending("{name: a, by: kill, result: spared, chance: {full_health: 1, no_health: 1}}"), "/endings/0/chance"},
		{netted("full_health: 0.5"), "/endings/0/chance/no_health"},
		{ending(numbered("{name: e%d, by: spare}", 101, ", ")), "/endings"},
		{"group foes: [{name: a}]", "/foes/0/rules"},
		{"group foes: [{name: All, rules: kern}]", "/foes/0/name"},
		{"group foes: [{name: a, rules: kern}, {name: A, rules: kern}]", "/foes/1/name"},
		{"group foes: [" + numbered("{name: f%d, rules: kern}", 17, ", ") + "]", "/foes"},
		{pack("", "condition: {protect: {actor: A, seconds: 1}}"), "/foes/0/name"},
		{pack("", "restart_after: -1"), "/foes/1/pacifist/restart_after"},
		{pack("foes: [{name: cub, rules: kern}]"), "/foes/0/pacifist/foes"},
		{pack("", "endings: [{name: a, by: spare, rewards: ["+numbered("r%d", 1000, ", ")+"]}]"), "/foes"},
	} {
		_, err := compile(c.rules)
		refused(t, err, fault.InvalidRules, "/pacifist"+c.pointer)
	}
}

func TestBadRequests(t *testing.T) {
	core := load(t, "kern")
	for _, c := range []struct{ script, pointer string }{
		{"now 5 | now 4.999", "/now"},
		{"start at=5; now 4", "/now"},
		{"3 spare; now 2.999", "/now"},
		{"now 10000000000.001", "/now"},
		{"start encounter=rematch", "/start/encounter"},
		{"start players=ada,ada", "/start/players/1"},
		{"start boss_health=1000000000.001", "/start/boss_health"},
		{"assists duration_scale=-1", "/assists/duration_scale"},
		{"spare; dance", "/events/1/type"},
		{"action", "/events/0/name"},
		{"flag", "/events/0/name"},
		{"unflag", "/events/0/name"},
		{"start seed=" + strings.Repeat("x", 201), "/start/seed"},
		{"start payee=" + strings.Repeat("x", 201), "/start/payee"},
		{"phase", "/events/0/phase"},
		{"-1 spare", "/events/0/at"},
		{"damage -5", "/events/0/amount"},
		{"spare " + strings.Repeat("x", 201), "/events/0/actor"},
	} {
		_, err := try(t, core, c.script)
		refused(t, err, fault.InvalidRequest, c.pointer)
	}
}

func TestNoFieldOfStartButTheStoryGoesWithAState(t *testing.T) {
	for field := range reflect.TypeFor[pacifist.Start]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "story" {
			continue
		}
		value := "1"
		if name == "variables" {
			value = "x:1"
		}
		_, err := try(t, load(t, "kern"), "| start "+name+"="+value)
		refused(t, err, fault.InvalidRequest, "/start")
	}
}

func TestABlankIDIsRefused(t *testing.T) {
	_, err := load(t, "kern").Advance(&pacifist.Request{Start: pacifist.Start{Playthrough: " "}})
	refused(t, err, fault.InvalidRequest, "/start/playthrough")
}

func TestImpossibleSnapshots(t *testing.T) {
	const tracking, open, spared = sheathed + "now 1", sheathed + "now 3", sheathed + "3 spare; now 9"
	const player = `{"players": [{"name": "player", "connected": true, `
	core := load(t, "kern")
	for _, c := range []struct{ script, edit, pointer string }{
		{tracking, `{"status": "asleep"}`, "/status"},
		{tracking, `{"playthrough": "  "}`, "/playthrough"},
		{tracking, `{"payee": "  "}`, "/payee"},
		{tracking, `{"status": "spared"}`, "/result"},
		{tracking, `{"result": "spared"}`, "/result"},
		{tracking, `{"status": "choice-offered"}`, "/progress"},
		{tracking, `{"status": "failed"}`, "/disqualifier"},
		{tracking, `{"progress": 1.5}`, "/progress"},
		{tracking, `{"nodes": []}`, "/nodes"},
		{tracking, `{"nodes": [{"started": true, "value": 3}]}`, "/nodes/0/value"},
		{tracking, `{"nodes": [{"started": true, "since": 3}]}`, "/nodes/0/since"},
		{tracking, `{"nodes": [{"met": true}]}`, "/nodes/0"},
		{tracking, `{"milestones_passed": 3}`, "/milestones_passed"},
		{tracking, `{"boss_health": 101}`, "/boss_health"},
		{tracking, `{"boss_health": 0}`, "/boss_health"},
		{tracking, `{"started_at": -1}`, "/started_at"},
		{tracking, `{"started_at": 2}`, "/now"},
		{tracking, `{"attempt": 0}`, "/attempt"},
		{tracking, `{"locked": true}`, "/locked"},
		{tracking, `{"persisted": true}`, "/persisted"},
		{tracking, `{"players": []}`, "/players"},
		{tracking, player + `"vote": "spare", "vote_order": 1}]}`, "/players/0/vote"},
		{tracking, player + `"buffered_at": 2}]}`, "/players/0/buffered_at"},
		{open, player + `"vote": "spare"}]}`, "/players/0/vote"},
		{open, `{"timer": 2}`, "/timer"},
		{tracking, `{"timer": 2}`, "/timer"},
		{spared, `{"claimant": ""}`, "/claimant"},
		{spared, `{"claimant": "zed"}`, "/claimant"},
		{spared, `{"interrupted": true}`, "/interrupted"},
		{spared, `{"ending": "napped"}`, "/ending"},
		{tracking, `{"status": "failed", "result": "escaped"}`, "/ending"},
		{tracking, `{"status": "failed", "result": "mixed"}`, "/result"},
		{tracking, `{"rolls": -1}`, "/rolls"},
		{tracking, `{"pattern_start": 2}`, "/pattern_start"},
		{tracking, `{"foes": [{"name": "a"}]}`, "/foes"},
	} {
		state := play(t, core, c.script).State
		if err := decode.Merge([]byte(c.edit), &state, &pacifist.State{}); err != nil {
			t.Fatal(err)
		}
		_, err := core.Advance(&pacifist.Request{State: state})
		refused(t, err, fault.InvalidState, "/state"+c.pointer)
	}
}

func TestImpossibleSnapshotsOfAGroup(t *testing.T) {
	core := load(t, pack("", "choice: {agreement: unanimous}"))
	for pointer, edit := range map[string]func(*pacifist.State){
		"/foes":                  func(s *pacifist.State) { s.Foes = s.Foes[1:] },
		"/foes/0/name":           func(s *pacifist.State) { s.Foes[0].Name = "b" },
		"/foes/0/boss_health":    func(s *pacifist.State) { s.Foes[0].BossHealth = 1 },
		"/foes/0/status":         func(s *pacifist.State) { s.Foes[0].Status = pacifist.StatusEncounterReset },
		"/foes/1/result":         func(s *pacifist.State) { s.Foes[1].Result = pacifist.Spared },
		"/foes/1/votes/0/player": func(s *pacifist.State) { s.Foes[1].Votes[0].Player = "zed" },
		"/foes/1/votes/0/vote":   func(s *pacifist.State) { s.Players[0].Down = true },
		"/players/0/vote":        func(s *pacifist.State) { s.Players[0].Vote, s.Players[0].VoteOrder = pacifist.VoteSpare, 1 },
		"/status":                func(s *pacifist.State) { s.Status = pacifist.StatusTracking },
		"/result":                func(s *pacifist.State) { s.Status, s.Result = pacifist.StatusSpared, pacifist.Spared },
	} {
		state := play(t, core, "start players=ada,bo; finish target=a; action pat; spare ada").State
		edit(&state)
		_, err := core.Advance(&pacifist.Request{State: state})
		refused(t, err, fault.InvalidState, "/state"+pointer)
	}
}

func TestASnapshotOfOtherRules(t *testing.T) {
	state, other := play(t, load(t, "kern"), "").State, load(t, "kern restart_after: 1")
	_, err := other.Advance(&pacifist.Request{State: state})
	refused(t, err, fault.RulesDiffer, "/state/rules_hash")

	// Mending its other fields would not help, so they are not what it is refused for.
	_, err = other.Advance(&pacifist.Request{State: pacifist.State{RulesHash: state.RulesHash, Status: state.Status}})
	refused(t, err, fault.RulesDiffer, "/state/rules_hash")

	state.Status = pacifist.StatusSpared
	_, err = other.Advance(&pacifist.Request{State: state})
	refused(t, err, fault.InvalidState, "/state/result")
}
