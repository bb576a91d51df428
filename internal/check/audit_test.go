package check_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestOnlyWhatBreaksTheRouteAndCannotBeTurnedOffBlocksIt(t *testing.T) {
	for _, c := range []struct {
		request string
		effect  pacifist.Effect
		viable  bool
	}{
		{"rules: kern; loadout: [{source: aura}]", pacifist.Neutral, true},
		{"rules: kern; loadout: [{action: sheathe}]", pacifist.Neutral, true},
		{"rules: kern; loadout: [{action: ' Swing'}]", pacifist.Reset, false},
		{"rules: kern; loadout: [{source: summon, can_disable: true}]", pacifist.Reset, true},
		{"rules: baby-plum; loadout: [{source: AutoAttack}]", pacifist.Reset, false},
		{"rules: kern; overrides: {damage: {acid: close}}; loadout: [{source: acid}]", pacifist.Close, false},
	} {
		report := labtest.Ask(t, check.Audit, c.request)
		remedies := "class_neutral lend_replacement warn_before_entry"
		if c.viable {
			remedies = ""
		}
		labtest.Equal(t, c.request, []any{report.Findings[0].Effect, report.Viable, codesOf(report.Findings[0].Remedies)}, []any{c.effect, c.viable, remedies})
	}
}

func TestAuditNamesMissingFlags(t *testing.T) {
	without, with := labtest.Ask(t, check.Audit, "rules: fajar; flags: [other]"), labtest.Ask(t, check.Audit, "rules: fajar; flags: [Spare_Route_Unlocked]")
	labtest.Equal(t, "without the flag", []any{without.Viable, without.MissingFlags}, []any{false, []string{"spare_route_unlocked"}})
	labtest.Equal(t, "with it", []any{with.Viable, with.MissingFlags}, []any{true, []string{}})
}

func TestAuditSaysWhatLocksTheRoute(t *testing.T) {
	for request, want := range map[string][]any{
		"rules: kern":      {true, false, "", "swing attack counter dot mercy_strike projectile summon"},
		"rules: baby-plum": {false, false, "", ""},
		// She leaves in the instant that the condition is met.
		"rules: baby-plum; overrides: {after_complete: close}":                          {false, false, "", ""},
		"rules: toriel; overrides: {damage: {attack: close}, retry: {keep_lock: true}}": {true, true, "attack", ""},
		"rules: toriel; overrides: {damage: {attack: close}, retry: {attempts: 1}}":     {true, true, "attack", ""},
	} {
		r := labtest.Ask(t, check.Audit, request)
		labtest.Equal(t, request, []any{r.ViolenceLocks, r.LockSurvivesRetry, strings.Join(r.LockedBy, " "), strings.Join(r.LockedOnceMetBy, " ")}, want)
	}
}

func audited(t *testing.T, subject lab.Subject, yaml string) *check.AuditReport {
	t.Helper()
	request := labtest.Parse[check.AuditRequest](t, yaml)
	request.Subject = subject
	report, err := check.Audit(t.Context(), labtest.Server, request)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAuditKnowsEndingsMetersAndNonlethalBlows(t *testing.T) {
	subject := labtest.Boss(`condition: {meter: {to: 9, changes: {aura: 1, thorns: -1}, by_amount: true}}, nonlethal: [hazard], actions: {bind: close, hush: reset}, endings: [` +
		`{name: fled, by: flee, result: escaped}, {name: bound, by: bind, result: spared}, {name: asleep, by: hush, when: {flag: tired}, result: spared}, ` +
		`{name: moved, by: plead, result: spared, chance: {full_health: 0.5, no_health: 0.5, on_fail: close}}, {name: out, by: kill, when: {source: reflect}, result: spared}]`)
	for item, want := range map[string]struct {
		effect pacifist.Effect
		blocks bool
		words  string
	}{
		"source: hazard":  {pacifist.Neutral, false, "nonlethal"},
		"source: aura":    {pacifist.Neutral, false, "toward its goal"},
		"source: thorns":  {pacifist.Neutral, false, "away from its goal"},
		"source: reflect": {pacifist.Neutral, false, "the ending out"},
		"action: flee":    {pacifist.Neutral, true, "ends the fight as escaped"},
		"action: bind":    {pacifist.Neutral, false, "the ending bound"}, // the ending always takes it, so its effect never applies
		"action: hush":    {pacifist.Reset, true, "the ending asleep"},
		"action: plead":   {pacifist.Close, true, "when its roll fails"},
	} {
		if f := audited(t, subject, "loadout: [{"+item+"}]").Findings[0]; f.Effect != want.effect || f.Blocks != want.blocks || !strings.Contains(f.Message, want.words) {
			t.Errorf("%s: got %+v", item, f)
		}
	}
	labtest.Equal(t, "what locks", audited(t, subject, "flags: []").LockedBy, []string{"plead"})
}

func TestAuditKnowsLockWhen(t *testing.T) {
	// Each has viable, locked on entry, violence locks and the lock survives a retry.
	for body, want := range map[string][]bool{
		"lock_when: {flag: cursed}":                                         {false, true, false, false},
		"lock_when: {all: [{flag: cursed}, {phase: 2}]}":                    {true, false, false, false},
		"lock_when: {health: {at_most: 0.5}}, retry: {keep_lock: true}":     {true, false, true, false},
		"lock_when: {not: {health: {at_least: 0.5}}}, retry: {attempts: 1}": {true, false, true, true},
	} {
		r := audited(t, labtest.Boss(talk+", "+body), "flags: [Cursed]")
		labtest.Equal(t, body, []any{[]bool{r.Viable, r.LockedOnEntry, r.ViolenceLocks, r.LockSurvivesRetry}, r.LockedBy}, []any{want, []string{"lock_when"}})
	}
}

func TestAuditSaysWhichFoe(t *testing.T) {
	subject := labtest.Group(talk+", requires: {flags: [b_spared, key]}", talk+", damage: {thorns: close}, endings: [{name: fed, by: feed, result: spared, rewards: [bone]}]")
	r := audited(t, subject, "loadout: [{source: thorns}, {source: summon}, {action: feed}]")
	labtest.Equal(t, "the foes", [][]string{r.Findings[0].Foes, r.Findings[1].Foes, r.Findings[2].Foes}, [][]string{{"b"}, {"a", "b"}, {"b"}})
	labtest.Equal(t, "the remedy", r.Findings[0].Remedies[0].Message, "Set damage.thorns to neutral.")
	labtest.Equal(t, "the flags that no foe gives", r.MissingFlags, []string{"key"})
	labtest.Equal(t, "the rewards", r.Rewards.Endings, []check.EndingRewards{{EndingName: check.EndingName{Name: "fed", Foe: "b", By: "feed", Result: pacifist.Spared}, Rewards: []string{"bone"}}})
}

func TestAuditSetsTheRewardsSideBySide(t *testing.T) {
	labtest.Equal(t, "toriel", labtest.Ask(t, check.Audit, "rules: toriel").Rewards, check.Rewards{Differ: true, OnlySpared: []string{}, OnlyDefeated: []string{"experience"}, Both: []string{"way_out"}, Endings: []check.EndingRewards{}})
	labtest.Equal(t, "fajar", labtest.Ask(t, check.Audit, "rules: fajar").Rewards.Differ, false)
}

func TestAuditRefusesWhatItCannotJudge(t *testing.T) {
	labtest.WantRefusals(t, check.Audit, "", []labtest.Refusal{
		{"flags: [a]", "/rules", "is required"},
		{"rules: mineuchi", "/rules", "is a mercy set"},
		{"rules: kern; loadout: [{source: torns}]", "/loadout/0/source", `"thorns"`},
		{"rules: kern; loadout: [{action: swign}]", "/loadout/0/action", `"swing"`},
		{"rules: kern; loadout: [{name: ring}]", "/loadout/0", "exactly one"},
		{"rules: kern; loadout: [{source: aura, action: move}]", "/loadout/0", "exactly one"},
		{"rules: kern; loadout: [" + strings.Repeat("{source: aura},", 1001) + "]", "/loadout", "1000"},
	})
}
