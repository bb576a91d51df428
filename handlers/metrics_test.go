package handlers_test

import (
	"fmt"
	"net/http"
	"testing"
)

// imp can be spared while it is calm, always flees when shooed, and is never caught.
const imp = `{"boss": {"name": "Imp", "health": 10}, "condition": {"holds": {"flag": "calm"}}, "outcomes": {"spared": {}, "defeated": {}}, "endings": [
	{"name": "fled", "by": "shoo", "result": "escaped"},
	{"name": "caught", "by": "net", "result": "spared", "chance": {"full_health": 0, "no_health": 1}}]}`

func TestMetricsCountEndingsRollsAndLapses(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", `{"name": "imp", "pacifist": `+imp+`}`).is(http.StatusCreated, `{}`)
	s.post("/v1/rules", `{"name": "imps", "pacifist": {"foes": [{"name": "a", "rules": "imp"}, {"name": "b", "rules": "imp"}]}}`).is(http.StatusCreated, `{}`)
	s.post(advancePath, `{"rules": "imp", "start": {"playthrough": "p"}, "events": [{"type": "action", "name": "shoo"}]}`).ok(`{"record": "written"}`)
	s.post(advancePath, `{"rules": "imps", "start": {"playthrough": "p"}, "events": [
		{"type": "flag", "name": "calm", "target": "a"}, {"type": "unflag", "name": "calm"}, {"type": "action", "name": "net"},
		{"type": "action", "name": "shoo", "target": "a"}, {"type": "finish", "target": "b"}]}`).ok(`{"record": "written"}`)
	s.wantMetrics(
		`rulesd_endings_total{result="escaped"} 1`,
		`rulesd_endings_total{result="mixed"} 1`,
		`rulesd_foe_results_total{result="escaped"} 1`,
		`rulesd_foe_results_total{result="defeated"} 1`,
		`rulesd_named_endings_total{ending="fled",result="escaped"} 2`,
		`rulesd_failed_rolls_total{ending="caught"} 2`,
		`rulesd_lapses_total 1`,
	)
}

func TestEndingsCannotGrowTheMetricsWithoutBound(t *testing.T) {
	s := newService(t)
	endings := items(60, func(i int) string {
		return fmt.Sprintf(`{"name": "e%d", "by": "a%[1]d", "result": "spared", "chance": {"full_health": 0, "no_health": 1}}`, i)
	})
	events := items(60, func(i int) string { return fmt.Sprintf(`{"type": "action", "name": "a%d"}`, i) })
	s.post("/v1/rules", `{"name": "boss", "extends": "kern", "pacifist": {"endings": `+endings+`}}`).is(http.StatusCreated, `{}`)
	s.post(advancePath, `{"rules": "boss", "events": `+events+`}`).ok(`{}`)
	s.wantMetrics(`rulesd_failed_rolls_total{ending="e49"} 1`, `rulesd_failed_rolls_total{ending="other"} 10`)
}

func TestMetricsCountLossesAndAGroupsOwnEndingOnce(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", `{"name": "imp", "pacifist": `+imp+`}`).is(http.StatusCreated, `{}`)
	s.post("/v1/rules", `{"name": "imps", "pacifist": {"foes": [{"name": "a", "rules": "imp"}, {"name": "b", "rules": "imp"}, {"name": "c", "rules": "imp"}], "endings": [
		{"name": "bluffed", "by": "bluff", "result": "spared", "chance": {"formula": 0}}, {"name": "gave_in", "by": "kneel", "result": "lost"}]}}`).is(http.StatusCreated, `{}`)
	const ends = `{"type": "action", "name": "bluff"}, {"type": "action", "name": "kneel"}`
	s.post(advancePath, `{"rules": "imps", "start": {"playthrough": "p"}, "events": [`+ends+`]}`).ok(`{"record": "written"}`)
	s.post(advancePath, `{"rules": "imps", "start": {"playthrough": "q"}, "events": [{"type": "finish", "target": "c"}, `+ends+`]}`).ok(`{"record": "written"}`)
	s.wantMetrics(
		`rulesd_endings_total{result="lost"} 1`,
		`rulesd_endings_total{result="mixed"} 1`,
		`rulesd_foe_results_total{result="lost"} 5`,
		`rulesd_named_endings_total{ending="gave_in",result="lost"} 2`,
		`rulesd_failed_rolls_total{ending="bluffed"} 2`,
	)
}

func TestTriggersCannotGrowTheMetricsWithoutBound(t *testing.T) {
	s := newService(t)
	triggers := items(60, func(i int) string { return fmt.Sprintf(`{"name": "t%d", "by": "a%[1]d", "effect": "reset"}`, i) })
	events := items(60, func(i int) string { return fmt.Sprintf(`{"at": %d, "type": "action", "name": "a%d"}`, 10*(i+1), i) })
	s.post("/v1/rules", `{"name": "boss", "extends": "baby-plum", "pacifist": {"triggers": `+triggers+`}}`).is(http.StatusCreated, `{}`)
	s.post(advancePath, `{"rules": "boss", "events": `+events+`}`).ok(`{}`)
	s.wantMetrics(`rulesd_resets_total{cause="t49"} 1`, `rulesd_resets_total{cause="other"} 10`)
}
