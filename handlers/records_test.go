package handlers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
)

// withHistory records, in this order, five strikes, a spare and a defeat.
func withHistory(t *testing.T) (s *service, ids []string) {
	t.Helper()
	s = newService(t)
	for i, version := range []string{"1.0.0", "1.1.0", "1.1.0", "1.1.0", "1.1.0"} {
		ids = append(ids, s.post(strikePath, object(duel, fmt.Sprintf(`"id": "%d", "rules": "mineuchi@%s"`, i, version))).at("resolution_id"))
	}
	return s, append(ids,
		s.post(advancePath, object(s.offered("p"), spareAt346)).at("state.resolution_id"),
		s.post(advancePath, object(s.offered("q"), killAt3)).at("state.resolution_id"))
}

func listing(ids []string, indexes ...int) string {
	list := ""
	for _, i := range indexes {
		list += `, {"resolution_id": ` + ids[i] + `}`
	}
	return `{"resolutions": [` + list[min(len(list), 2):] + `]}`
}

func TestRecordsAreFilteredNewestFirst(t *testing.T) {
	s, ids := withHistory(t)
	spareTime := url.QueryEscape(s.get("/v1/resolutions?result=spared").text("resolutions.0.recorded_at"))
	for query, want := range map[string][]int{
		"":                           {6, 5, 4, 3, 2, 1, 0},
		"rules=mineuchi":             {4, 3, 2, 1, 0},
		"rules=mineuchi@1.0.0":       {0},
		"rules=mine":                 {},
		"kind=encounter":             {6, 5},
		"kind=strike&result=spared":  {},
		"result=defeated":            {6},
		"since=" + spareTime:         {6, 5},
		"limit=2&until=" + spareTime: {4, 3},
		"until=2001-01-01":           {},
	} {
		t.Log(query)
		s.get("/v1/resolutions?" + query).ok(listing(ids, want...))
	}
}

func TestPagesHoldStillWhileRecordsArrive(t *testing.T) {
	s, ids := withHistory(t)
	first := s.get("/v1/resolutions?limit=4").ok(listing(ids, 6, 5, 4, 3))
	s.post(strikePath, object(duel, `"id": "late"`)).ok(`{}`)
	s.get("/v1/resolutions?limit=4&cursor=" + first.text("next_cursor")).ok(listing(ids, 2, 1, 0)).ok(`{"next_cursor": ""}`)
}

func TestAFilterThatCannotBeMeantIsRefused(t *testing.T) {
	s := newService(t)
	for query, words := range map[string]string{
		"kind=encountr":                     `mean \"encounter\"`,
		"result=sparred":                    `mean \"spared\"`,
		"since=yesterday":                   "2030-01-31",
		"since=2030-01-02&until=2030-01-01": "swap",
		"rule=kern":                         `mean \"rules\"`,
		"kind=strike&kind=encounter":        "twice",
		"limit=0":                           "at least 1",
		"limit=1001":                        "at most 1000",
		"cursor=abc":                        "cursor",
	} {
		s.get("/v1/resolutions?"+query).refuses(422, "invalid_request", words)
	}
	s.get("/v1/resolutions?limit=1000").ok(`{}`)
	s.tolerant().get("/v1/resolutions?since=2030-01-31T18:00:00+01:00&kind=Strike").ok(`{}`)
}

func TestStatsCountOutcomesByVersion(t *testing.T) {
	s, _ := withHistory(t)
	const kern = `{"rules": "kern@1", "kind": "encounter", "records": 2, "results": [{"result": "defeated", "records": 1}, {"result": "spared", "records": 1}]}`
	s.get("/v1/stats").ok(`{"versions": [` + kern + `, {"rules": "mineuchi@1.0.0", "records": 1},
		{"rules": "mineuchi@1.1.0", "kind": "strike", "results": [{"result": "standing", "records": 4}]}]}`)
	s.get("/v1/stats?rules=kern").ok(`{"versions": [` + kern + `]}`)
}

func TestALossIsRecordedLikeAnyResult(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", `{"name": "jailer", "extends": "kern", "pacifist": {"endings": [
		{"name": "again", "by": "party_down", "when": {"story": {"flag": "result:lost"}}, "result": "lost"},
		{"name": "jailed", "by": "party_down", "result": "lost"}]}}`).is(http.StatusCreated, `{}`)
	s.post(advancePath, `{"rules": "kern", "start": {"playthrough": "p"}, "events": [{"type": "finish"}]}`).ok(`{"record": "written"}`)
	s.post(advancePath, `{"rules": "jailer", "start": {"playthrough": "p"}, "events": [{"type": "down"}]}`).ok(`{"state": {"ending": "jailed"}}`)
	s.post(advancePath, `{"rules": "jailer", "start": {"playthrough": "p", "encounter": "second"}, "events": [{"type": "down"}]}`).ok(`{"state": {"ending": "again"}}`)

	s.get("/v1/resolutions?result=lost").ok(`{"resolutions": [{"encounter": "second", "result": "lost"}, {"encounter": "jailer", "result": "lost"}]}`)
	s.get("/v1/stats?result=lost").ok(`{"versions": [{"rules": "jailer@1", "results": [{"result": "lost", "records": 2}]}]}`)
	s.get("/v1/playthroughs/p").ok(`{"resolutions": [{"result": "defeated"}, {"result": "lost"}, {"result": "lost"}]}`)
	s.get("/v1/playthroughs/p/story").ok(`{"story": [{"flag": "kern_defeated"}, {"flag": "result:defeated"}, {"flag": "result:lost", "count": 2}]}`)
}
