package handlers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
)

func TestRecordsAreFoundAndErasedByPlayer(t *testing.T) {
	s := newService(t)
	const odd = "slot 1/é%2F?"
	for _, r := range [][2]string{{odd, "ada"}, {"p", "ada"}, {"q", odd}} {
		who := fmt.Sprintf(`"playthrough": %q, "owner": %q`, r[0], r[1])
		s.post(advancePath, `{"rules": "kern", "start": {`+who+`}, "events": [{"type": "finish"}]}`).ok(`{"record": "written"}`)
		s.post(strikePath, object(`"id": "1"`, who, duel)).ok(`{}`)
	}
	s.get("/v1/resolutions?playthrough=" + url.QueryEscape(odd)).ok(fmt.Sprintf(
		`{"resolutions": [{"kind": "strike", "playthrough": %[1]q, "owner": "ada"}, {"kind": "encounter", "playthrough": %[1]q, "owner": "ada"}]}`, odd))
	s.get("/v1/resolutions?owner=ada&kind=encounter").ok(`{"resolutions": [{"playthrough": "p"}, {}]}`)
	s.get("/v1/stats?owner=ada").ok(`{"versions": [{"rules": "kern@1", "records": 2}, {"kind": "strike", "records": 2}]}`)
	s.get("/v1/playthroughs/p").ok(`{"resolutions": [{"kind": "encounter"}]}`)
	s.get("/v1/playthroughs/" + url.PathEscape(odd) + "/story").ok(`{"endings": [{"encounter": "kern", "result": "defeated"}]}`)

	s.call(http.MethodDelete, "/v1/playthroughs/"+url.PathEscape(odd), "").ok(`{"erased": 2}`)
	s.call(http.MethodDelete, "/v1/owners/"+url.PathEscape(odd), "").ok(`{"erased": 2}`)
	s.get("/v1/resolutions").ok(`{"resolutions": [{"playthrough": "p"}, {"playthrough": "p"}]}`)
}

func TestAnEmptyIDInAFilterIsRefused(t *testing.T) {
	s := newService(t).tolerant()
	s.post(strikePath, object(`"id": "1"`, duel)).ok(`{}`)
	for query, field := range map[string]string{"id=": "id", "id": "id", "ID=": "id", "kind=strike&owner=": "owner", "Playthrough=": "playthrough"} {
		for _, path := range []string{"/v1/resolutions?", "/v1/stats?"} {
			s.get(path+query).refuses(http.StatusUnprocessableEntity, "invalid_request", field, "is empty")
		}
	}
	const others = "rules=&kind=&result=&since=&until="
	s.get("/v1/resolutions?cursor=&limit=&" + others).ok(`{"resolutions": [{"kind": "strike"}]}`)
	s.get("/v1/stats?" + others).ok(`{"versions": [{"records": 1}]}`)
}

func TestAnErasureThatMayBeMeantOtherwiseIsRefused(t *testing.T) {
	s := newService(t).tolerant()
	s.post(strikePath, object(`"id": "1", "playthrough": "p"`, duel)).ok(`{}`)
	for _, c := range []struct {
		path, body string
		status     int
	}{
		{"/v1/playthroughs/p?dry_run=true", "", http.StatusUnprocessableEntity},
		{"/v1/playthroughs/p", `{"dry_run": true}`, http.StatusUnprocessableEntity},
		{"/v1/playthroughs/p%00", "", http.StatusUnprocessableEntity},
		{"/v1/playthroughs/p/story", "", http.StatusMethodNotAllowed},
		{"/v1/owners/", "", http.StatusNotFound},
	} {
		if got := s.call(http.MethodDelete, c.path, c.body); got.status != c.status {
			t.Errorf("%s with %q: got %d %s, want %d", c.path, c.body, got.status, got.body, c.status)
		}
	}
	s.call(http.MethodDelete, "/v1/playthroughs/p", "{}").ok(`{"erased": 1}`)
}

func TestASnapshotPlaysOnWhereItsRulesHaveAnotherNumber(t *testing.T) {
	const document = "name: ogre\nextends: kern\npacifist: {boss: {health: %d}}"
	old, fresh := newService(t).tolerant(), newService(t).tolerant()
	old.post("/v1/rules", fmt.Sprintf(document, 10))
	old.post("/v1/rules", fmt.Sprintf(document, 20))
	fresh.post("/v1/rules", fmt.Sprintf(document, 20))
	state := old.post(advancePath, `{"rules": "ogre@2", "events": [{"type": "damage", "amount": 3}]}`).at("state")
	fresh.post(advancePath, `{"state": `+state+`}`).ok(`{"state": {"rules": "ogre@1", "attempt": 1, "boss_health": 17}}`)
}

func TestASnapshotPlaysOnUnderAnEarlierVersionWithOtherWords(t *testing.T) {
	const document = "name: ogre\nextends: kern\npacifist: {boss: {health: %d}, captions: {unavailable: %s}}"
	old, fresh := newService(t).tolerant(), newService(t).tolerant()
	old.post("/v1/rules", "version: old\n"+fmt.Sprintf(document, 20, "Wiat"))
	fresh.post("/v1/rules", fmt.Sprintf(document, 20, "Wait"))
	fresh.post("/v1/rules?current=true", fmt.Sprintf(document, 10, "Wiat"))
	state := old.post(advancePath, `{"rules": "ogre", "events": [{"type": "damage", "amount": 3}]}`).at("state")
	fresh.post(advancePath, `{"state": `+state+`}`).ok(`{"state": {"rules": "ogre@1", "attempt": 1, "boss_health": 17}, "cue": {"caption": "Wait"}}`)
}
