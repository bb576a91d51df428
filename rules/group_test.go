package rules_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

const wolfRules = "{boss: {name: Wolf, health: 10}, condition: {count: {action: pat, times: 1}}, outcomes: {spared: {}, defeated: {}}}"

func groupOf(section string) []byte {
	return []byte("name: pack\nversion: 1\npacifist: {" + section + "}")
}

func wolf(t *testing.T, version string) func(string) (*rules.Set, error) {
	set := parse(t, "name: wolf\nversion: "+version+"\npacifist: "+wolfRules)
	return func(string) (*rules.Set, error) { return set, nil }
}

func parsePack(t *testing.T, wolfVersion string) *rules.Set {
	t.Helper()
	set, err := rules.Parse(groupOf("foes: [{name: a, rules: wolf}, {name: b, rules: wolf}]"), wolf(t, wolfVersion))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestAGroupIsStoredWhole(t *testing.T) {
	set := parsePack(t, "3")
	if pinned := set.Document().Pacifist.Foes[0].Rules; pinned != "wolf@3" {
		t.Errorf("the foe's rules are %q, want wolf@3", pinned)
	}
	stored := encode.JSON(set.Document())
	restored, err := rules.Restore(stored, set.Hash())
	if err != nil {
		t.Fatal(err)
	}
	reply, err := restored.Pacifist().Advance(&pacifist.Request{Events: []pacifist.Event{{Type: pacifist.EventAction, Name: "pat"}, {Type: pacifist.EventSpare}}})
	if err != nil || reply.State.Result != pacifist.Spared {
		t.Errorf("the stored group gives %q and %v", reply.State.Result, err)
	}

	for server, find := range map[string]func(string) (*rules.Set, error){"this": wolf(t, "3"), "an empty": nil} {
		if again, err := rules.Parse(stored, find); err != nil || again.Hash() != set.Hash() {
			t.Errorf("posting it to %s server: %v", server, err)
		}
	}
}

func TestAGroupsHashIsOfItsFoesParameters(t *testing.T) {
	written := parse(t, string(groupOf("foes: [{name: a, pacifist: &wolf "+wolfRules+"}, {name: b, pacifist: *wolf}]")))
	if first, later := parsePack(t, "1").Hash(), parsePack(t, "7").Hash(); first != later || first != written.Hash() {
		t.Errorf("the same foes hash to %s, %s and %s", first, later, written.Hash())
	}
}

func TestMistakesInAGroup(t *testing.T) {
	group := parsePack(t, "1")
	find := func(ref string) (*rules.Set, error) {
		if set, found := rules.Builtin(ref); found {
			return set, nil
		}
		if ref == "pack" {
			return group, nil
		}
		return nil, fault.New(fault.UnknownRules, "no such set")
	}
	for _, c := range []struct {
		section string
		code    fault.Code
		pointer string
	}{
		{"foes: [{name: a, rules: wlof}]", fault.UnknownRules, "/foes/0/rules"},
		{"foes: [{name: a, rules: mineuchi}]", fault.InvalidRules, "/foes/0/rules"},
		{"foes: [{name: a, rules: pack}]", fault.InvalidRules, "/foes/0/rules"},
		{"foes: [{name: a, rules: kern, pacifist: " + wolfRules + "}]", fault.InvalidRules, "/foes/0/rules"},
		{"foes: [{name: a, rules: kern}], choice: {window: 5, delay: 1}", fault.InvalidRules, "/choice"},
		{"foes: [{name: a, rules: kern}], outcomes: {spared: {rewards: [gold]}}", fault.InvalidRules, "/outcomes"},
		{"foes: [{name: a, rules: kern}], retry: {attempts: 2, keep_lock: true}", fault.InvalidRules, "/retry/keep_lock"},
	} {
		_, err := rules.Parse(groupOf(c.section), find)
		if !fault.Is(err, c.code) || len(fault.From(err).Fields) != 1 || fault.From(err).Fields[0].Pointer != "/pacifist"+c.pointer {
			t.Errorf("%s: got %v, want only %s at %s", c.section, err, c.code, c.pointer)
		}
	}
}

func TestAGroupOverOneMiBIsRefused(t *testing.T) {
	steps := strings.Repeat(strings.Repeat("s", 199)+", ", 1000)
	large := parse(t, "name: large\nversion: 1\nextends: kern\npacifist: {condition: {sequence: {steps: ["+steps+"]}}}")
	foes := "foes: [{name: a, rules: large}, {name: b, rules: large}, {name: c, rules: large}, {name: d, rules: large}, {name: e, rules: large}"
	find := func(string) (*rules.Set, error) { return large, nil }
	if _, err := rules.Parse(groupOf(foes+"]"), find); err != nil {
		t.Errorf("five foes of 200 KB: %v", err)
	}
	if _, err := rules.Parse(groupOf(foes+", {name: f, rules: large}]"), find); !fault.Is(err, fault.InvalidRules) {
		t.Errorf("six foes of 200 KB: %v", err)
	}
}

func TestOverridingAGroup(t *testing.T) {
	set := parsePack(t, "1")
	changed, err := set.Override([]byte(`{"foes": [{"name": "x", "rules": "wolf"}, {"name": "y", "rules": "kern"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if foes := changed.Document().Pacifist.Foes; foes[0].Pacifist.Boss.Name != "Wolf" || foes[1].Pacifist.Boss.Name != "Kern" || set.Document().Pacifist.Foes[0].Name != "a" {
		t.Errorf("the foes are %s", encode.JSON(foes))
	}
	if _, err := set.Override([]byte(`{"foes": [{"name": "x", "rules": "bear"}]}`)); !fault.Is(err, fault.UnknownRules) {
		t.Errorf("a set that it cannot look up gives %v", err)
	}
}

func TestAnInheritedCheckIsReplacedWhole(t *testing.T) {
	base := parse(t, "name: a\nversion: 1\nextends: kern\npacifist: {lock_when: {flag: a}, requires: {when: {flag: a}}}")
	changed, err := base.Override([]byte(`{"lock_when": {"phase": 2}, "requires": {"when": null}, "endings": [], "retry": {"clear_flags": []}}`))
	if err != nil {
		t.Fatal(err)
	}
	wantChanges(t, base, changed, `lock_when.flag: "a" → null`, "lock_when.phase: null → 2", `requires.when: {"flag":"a"} → null`)
}
