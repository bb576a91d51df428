package lab_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/pacifist"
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
		report := ask(t, server.Audit, c.request)
		remedies := "class_neutral lend_replacement warn_before_entry"
		if c.viable {
			remedies = ""
		}
		equal(t, c.request, []any{report.Findings[0].Effect, report.Viable, codesOf(report.Findings[0].Remedies)}, []any{c.effect, c.viable, remedies})
	}
}

func TestAuditNamesMissingFlags(t *testing.T) {
	without, with := ask(t, server.Audit, "rules: fajar; flags: [other]"), ask(t, server.Audit, "rules: fajar; flags: [Spare_Route_Unlocked]")
	equal(t, "without the flag", []any{without.Viable, without.MissingFlags}, []any{false, []string{"spare_route_unlocked"}})
	equal(t, "with it", []any{with.Viable, with.MissingFlags}, []any{true, []string{}})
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
		r := ask(t, server.Audit, request)
		equal(t, request, []any{r.ViolenceLocks, r.LockSurvivesRetry, strings.Join(r.LockedBy, " "), strings.Join(r.LockedOnceMetBy, " ")}, want)
	}
}

func TestAuditSetsTheRewardsSideBySide(t *testing.T) {
	equal(t, "toriel", ask(t, server.Audit, "rules: toriel").Rewards, lab.Rewards{Differ: true, OnlySpared: []string{}, OnlyDefeated: []string{"experience"}, Both: []string{"way_out"}})
	equal(t, "fajar", ask(t, server.Audit, "rules: fajar").Rewards.Differ, false)
}

func TestAuditRefusesWhatItCannotJudge(t *testing.T) {
	wantRefusals(t, server.Audit, "", []refusal{
		{"flags: [a]", "/rules", "is required"},
		{"rules: mineuchi", "/rules", "is a mercy set"},
		{"rules: kern; loadout: [{source: torns}]", "/loadout/0/source", `"thorns"`},
		{"rules: kern; loadout: [{action: swign}]", "/loadout/0/action", `"swing"`},
		{"rules: kern; loadout: [{name: ring}]", "/loadout/0", "exactly one"},
		{"rules: kern; loadout: [{source: aura, action: move}]", "/loadout/0", "exactly one"},
		{"rules: kern; loadout: [" + strings.Repeat("{source: aura},", 1001) + "]", "/loadout", "1000"},
	})
}
