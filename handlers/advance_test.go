package handlers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

const (
	spareAt346 = `"events": [{"at": 3.46, "type": "spare"}]`
	killAt3    = `"events": [{"at": 3, "type": "damage", "amount": 100}]`
)

// offered plays a recorded Kern up to the open offer, and returns the state as a request's field.
func (s *service) offered(playthrough string) string {
	s.t.Helper()
	return s.post(advancePath, fmt.Sprintf(`{"rules": "kern", "start": {"playthrough": %q}, "events": [%s], "now": 2.82}`, playthrough, sheathe)).
		ok(`{"record": "none", "state": {"status": "choice-offered", "persisted": false, "draft": false}}`).state()
}

func (a *answer) state() string {
	a.t.Helper()
	return `"state": ` + a.at("state")
}

func TestAnEndingIsWrittenOnceAndThenFound(t *testing.T) {
	s := newService(t)
	offer := s.offered("p")
	spared := s.post(advancePath, object(offer, spareAt346)).ok(`{"record": "written", "state": {"status": "choice-committed", "result": "spared", "persisted": true}}`)
	same := `"resolution_id": ` + spared.at("state.resolution_id")

	s.post(advancePath, object(offer, spareAt346)).ok(`{"record": "found", "state": {"persisted": true, ` + same + `}}`)
	s.post(advancePath, object(spared.state(), `"now": 3.88`)).ok(`{"record": "found", "state": {"status": "spared", ` + same + `}}`)
	s.get("/v1/resolutions/" + spared.text("state.resolution_id")).ok(object(same, `"reply": `+spared.body, `"request": `+object(spareAt346),
		`"kind": "encounter", "rules": "kern@1", "playthrough": "p", "encounter": "kern", "result": "spared", "claimant": "player"`,
		`"boss_health": 100, "rewards": ["open_rune"], "story_flags": ["kern_spared"]`))
	s.get("/v1/stats").ok(`{"versions": [{"records": 1}]}`)
}

func TestTheRecordOverrulesEveryOtherHistory(t *testing.T) {
	s := newService(t)
	offer := s.offered("p")
	id := s.post(advancePath, object(offer, spareAt346)).at("state.resolution_id")

	for name, c := range map[string]struct{ request, now, rejected string }{
		"a rollback to a kill":   {object(offer, killAt3), "3", `[{"index": 0, "code": "already_resolved"}]`},
		"a later spare":          {object(offer, `"events": [{"at": 3.5, "type": "spare"}]`), "3.5", `[{"index": 0, "code": "already_resolved"}]`},
		"an old save":            {object(offer), "2.82", `[]`},
		"a new start":            {`{"rules": "kern", "start": {"playthrough": "p"}}`, "0", `[]`},
		"a start on other rules": {`{"rules": "toriel", "start": {"playthrough": "p", "encounter": "kern"}, "now": 9}`, "9", `[]`},
	} {
		t.Log(name)
		overruled := s.post(advancePath, c.request).ok(object(`"record": "overruled", "next_at": -1, "rejected": `+c.rejected,
			`"signals": [{"name": "spared"}, {"type": "stop_attacks"}, {"type": "settle_projectiles"}, {"type": "cancel_callbacks"}, {"type": "open_exit"}]`,
			`"state": {"rules": "kern@1", "status": "spared", "boss_health": 100, "persisted": true, "resolution_id": `+id+`, "now": `+c.now+`}`))
		s.post(advancePath, object(overruled.state())).ok(`{"record": "found"}`)
	}
	s.get("/v1/stats").ok(`{"versions": [{"records": 1}]}`)
}

func TestADefeatOverrulesASpare(t *testing.T) {
	s := newService(t)
	offer := s.offered("p")
	s.post(advancePath, object(offer, killAt3)).ok(`{"record": "written"}`)
	s.post(advancePath, object(offer, spareAt346)).
		ok(`{"record": "overruled", "state": {"status": "failed", "result": "defeated", "boss_health": 0, "rewards": ["kern_core"]}}`)
}

func TestRivalEndingsLeaveOneRecord(t *testing.T) {
	s := newService(t)
	offer := s.offered("p")
	answers := together(48, func(i int) *answer {
		ending := []string{"spare", "finish"}[i%2]
		return s.post(advancePath, object(offer, fmt.Sprintf(`"events": [{"at": 3.%02d, "type": %q}]`, i, ending)))
	})
	record := s.get("/v1/playthroughs/p").ok(`{"resolutions": [{}]}`)
	written := 0
	for _, a := range answers {
		a.ok(`{"state": {"persisted": true, "result": ` + record.at("resolutions.0.result") + `, "resolution_id": ` + record.at("resolutions.0.resolution_id") + `}}`)
		if a.text("record") == "written" {
			written++
		}
	}
	if written != 1 {
		t.Errorf("%d callers were told that they wrote the record", written)
	}
}

func TestADryRunLeavesTheLedgerAlone(t *testing.T) {
	s := newService(t)
	offer := s.offered("p")
	predicted := s.post(advancePath, object(offer, spareAt346, `"dry_run": true`)).ok(`{"record": "none", "state": {"result": "spared", "persisted": false}}`)
	s.get("/v1/playthroughs/p").ok(`{"resolutions": [], "story_flags": []}`)

	// The rules' rewards are written, whatever the snapshot says.
	forged := strings.Replace(predicted.state(), "open_rune", "crown", 1)
	s.post(advancePath, object(forged)).ok(`{"record": "written", "state": {"persisted": true, "rewards": ["open_rune"]}}`)
	s.get("/v1/playthroughs/p").ok(`{"resolutions": [{"rewards": ["open_rune"]}]}`)
	s.post(advancePath, object(offer, killAt3, `"dry_run": true`)).ok(`{"record": "none", "state": {"result": "defeated"}}`)
}

func TestADraftNeverTouchesTheLedger(t *testing.T) {
	s := newService(t)
	const draft = `{"record": "none", "state": {"result": "defeated", "draft": true, "persisted": false}}`
	s.post(advancePath, object(`"rules": "kern"`, killAt3)).ok(draft)
	overridden := s.post(advancePath, `{"rules": "kern", "start": {"playthrough": "p"}, "overrides": {"restart_after": 1}}`)
	s.post(advancePath, object(overridden.state(), killAt3)).ok(draft)
	s.post(advancePath, object(s.offered("p"), killAt3, `"overrides": {"restart_after": 1}`)).ok(draft)
	s.get("/v1/resolutions").ok(`{"resolutions": []}`)
}

func TestAStatePinsItsRules(t *testing.T) {
	s := newService(t)
	const boss = `{"name": "boss", "extends": "kern", "pacifist": {"condition": {"restraint": {"seconds": %d}}}}`
	s.post("/v1/rules", fmt.Sprintf(boss, 1)).is(http.StatusCreated, `{}`)
	begun := s.post(advancePath, `{"rules": "boss", "events": [`+sheathe+`]}`).state()
	s.post("/v1/rules?current=true", fmt.Sprintf(boss, 9)).is(http.StatusCreated, `{"rules": "boss@2"}`)

	s.post(advancePath, object(begun, `"rules": "boss", "now": 1.55`)).ok(`{"state": {"rules": "boss@1", "status": "condition-complete"}}`)
	s.post(advancePath, object(begun, `"rules": "boss@2"`)).refuses(422, "invalid_request", "/rules", "boss@1")
	ended := s.post(advancePath, object(begun, killAt3)).state()
	s.post(advancePath, object(ended, `"rules": "boss@2"`)).ok(`{"state": {"rules": "boss@1"}}`)

	other := newService(t)
	other.post(advancePath, object(begun)).refuses(404, "unknown_rules", "/state/rules")
	other.post("/v1/rules", fmt.Sprintf(boss, 9)).is(http.StatusCreated, `{"rules": "boss@1"}`)
	other.post(advancePath, object(begun)).refuses(409, "rules_differ")
}

func TestAnImpossibleStateIsRefused(t *testing.T) {
	s := newService(t)
	offer := s.offered("p")
	for old, forged := range map[string]string{
		`"status":"choice-offered"`: `"status":"spared"`,
		`"progress":1`:              `"progress":[1,2]`,
		`"rules":"kern@1"`:          `"rules":"mineuchi@1.1.0"`,
		`"kern@1"`:                  `""`,
	} {
		s.post(advancePath, object(strings.Replace(offer, old, forged, 1))).refuses(422, "invalid_state", "/state/")
	}
	s.post(advancePath, `{}`).refuses(422, "invalid_request", "/rules")
}

func TestAPlaythroughListsItsEndings(t *testing.T) {
	s := newService(t)
	const id = "Slot 1/ü%?#'"
	for _, encounter := range []string{"gate", "rematch"} {
		s.post(advancePath, object(fmt.Sprintf(`"rules": "kern", "start": {"playthrough": %q, "encounter": %q}`, id, encounter), killAt3)).ok(`{"record": "written"}`)
	}
	s.post(advancePath, object(s.offered(id), spareAt346)).ok(`{"record": "written"}`)

	s.get("/v1/playthroughs/" + url.PathEscape(id)).ok(`{"story_flags": ["kern_defeated", "kern_spared"],
		"resolutions": [{"encounter": "gate"}, {"encounter": "rematch"}, {"encounter": "kern"}]}`)
	s.get("/v1/playthroughs/" + url.PathEscape(strings.ToLower(id))).ok(`{"resolutions": []}`)
	s.get("/v1/resolutions/nothing").refuses(404, "unknown_record")
}

func TestANumberThatRoundsToZeroIsNotTakenForLeftOut(t *testing.T) {
	s := newService(t).tolerant()
	for _, c := range []struct{ path, body, tiny, field string }{
		{advancePath, `{"rules": "kern", "start": {"boss_health": NUMBER}}`, "0.0004", "boss_health"},
		{advancePath, `{"rules": "kern", "assists": {"duration_scale": NUMBER}}`, "4e-7", "duration_scale"},
		{advancePath, `{"rules": "kern", "assists": {"choice_scale": NUMBER}}`, "4e-7", "choice_scale"},
		{"/v1/mercy/odds", `{"attacker": {"melee": 1}, "target": {"body": "human", "health_scale": NUMBER}}`, "0.0004", "health_scale"},
		{"/v1/mercy/odds", `{"attacker": {"melee": 1}, "target": {"body": "human"}, "aim": {"part": "head", "accuracy": NUMBER}}`, "4e-7", "accuracy"},
	} {
		s.post(c.path, strings.Replace(c.body, "NUMBER", c.tiny, 1)).refuses(422, "invalid_request", c.field, "rounds to 0")
		s.post(c.path, strings.Replace(c.body, "NUMBER", "0.0e1", 1)).ok(`{}`)
	}
}
