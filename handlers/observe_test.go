package handlers_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/handlers"
)

func (s *service) wantMetrics(lines ...string) (all string) {
	s.t.Helper()
	all = s.get("/metrics", "Accept-Encoding", "gzip").has("Content-Encoding", "").body
	for _, line := range lines {
		if !strings.Contains(all, "\n"+line+"\n") {
			s.t.Errorf("the metrics lack %s", line)
		}
	}
	return all
}

func TestUnknownRoutesAndMethodsAreProblems(t *testing.T) {
	s := newService(t)
	s.post("/v1/mercy/strik", "{}").refuses(404, "unknown_route", `mean \"/v1/mercy/strike\"`)
	s.get(strikePath).refuses(405, "method_not_allowed").has("Allow", "POST")
	s.call(http.MethodDelete, "/v1/rules", "").refuses(405, "method_not_allowed").has("Allow", "GET, POST")
	s.call("BREW", "/v1/rules/kern/current", "").refuses(405, "method_not_allowed").has("Allow", "GET, PUT")
	s.call("BREW", "/teapot", "").refuses(404, "unknown_route")
	s.get("/v1/rules/kern/1?format=yaml").refuses(422, "invalid_request", "format")
	if head := s.call(http.MethodHead, "/healthz", ""); head.status != http.StatusOK {
		t.Errorf("HEAD got %d", head.status)
	}
}

func TestEachRequestIsLoggedUnderItsID(t *testing.T) {
	s := newService(t)
	s.get("/v1/nothing%0Aforged", "X-Request-Id", "frame-7").has("X-Request-Id", "frame-7")
	line := &answer{t: t, status: 200, body: s.log.String()}
	line.ok(`{"level": "info", "request_id": "frame-7", "method": "GET", "route": "", "status": 404, "code": "unknown_route"}`)

	made := s.get("/healthz", "X-Request-Id", `"; rm`).header.Get("X-Request-Id")
	if strings.Contains(made, "rm ") || made == `"; rm` || !strings.Contains(s.log.String(), `"request_id":"`+made+`"`) || made == s.get("/healthz").header.Get("X-Request-Id") {
		t.Errorf("the id %q is not a fresh one that is in the log", made)
	}
}

func TestTheLogHasRoutesAndNoIDs(t *testing.T) {
	s := newServiceWith(t, handlers.Options{AuthorKeys: []string{"key"}})
	for _, key := range []string{"Bearer key", ""} {
		for _, route := range []string{"DELETE /v1/owners/", "DELETE /v1/playthroughs/", "GET /v1/playthroughs/", "GET /v1/resolutions/", "GET /v1/owner/", "GET /v1/owners/", "GET /v1/stats?owner="} {
			method, path, _ := strings.Cut(route, " ")
			s.call(method, path+"private-id", "", "Authorization", key)
		}
	}
	if log := s.log.String(); strings.Contains(log, "private-id") || strings.Count(log, `"route":"/v1/owners/{owner}"`) != 2 {
		t.Errorf("the log holds an id, or lacks a route:\n%s", log)
	}
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("a private detail") }

func TestAFailureWhileReadingFailsOneRequestAndStoresNothing(t *testing.T) {
	var log strings.Builder
	s := newService(t).bare(handlers.Options{MaxInFlight: 1, Logger: zerolog.New(&log)})
	cutOffBy := func(end io.Reader) *answer {
		body := io.MultiReader(strings.NewReader(object(duel, `"id": "a"`)), end)
		return s.serve(httptest.NewRequest(http.MethodPost, "http://localhost"+strikePath, body))
	}
	failed := cutOffBy(panicking{}).refuses(500, "internal")
	if strings.Contains(failed.body, "private") || !strings.Contains(log.String(), "a private detail") {
		t.Errorf("the cause belongs in the log alone.\nreply: %s\nlog: %s", failed.body, &log)
	}
	cutOffBy(iotest.ErrReader(io.ErrUnexpectedEOF)).refuses(400, "unreadable", "cut short")
	s.get("/v1/resolutions").ok(`{"resolutions": []}`)
}

func TestCallsThatNeedNoStorageOutliveIt(t *testing.T) {
	s := newService(t)
	s.publish("1", capped(3))
	s.strikeUnder("gentle@1").ok(`{}`)
	offer := s.offered("p")
	if err := s.store.Close(); err != nil {
		t.Fatal(err)
	}

	s.get("/healthz").ok(`{}`)
	s.strikeUnder("mineuchi").ok(`{}`)
	s.strikeUnder("gentle@1").ok(`{"damage": 3}`)
	s.post(advancePath, object(offer, spareAt346, `"dry_run": true`)).ok(`{}`)
	for _, a := range []*answer{s.get("/readyz"), s.post(advancePath, object(offer)), s.post(strikePath, object(duel, `"id": "a"`)), s.publish("2", capped(2))} {
		a.refuses(503, "storage_unavailable").has("Retry-After", "1")
	}
}

func TestMetricsCountPlay(t *testing.T) {
	s := newService(t)
	for range 2 {
		s.post(strikePath, object(duel, sureHit, `"id": "a"`))
	}
	s.post(strikePath, object(duel, sureHit, `"overrides": {"force_blunt": false}`))
	s.post(strikePath, object(duel, sureHit, `"document": "{name: draft, extends: mineuchi}"`))
	offer := s.offered("p")
	s.post(advancePath, object(offer, spareAt346))
	s.post(advancePath, object(offer, killAt3))
	s.post(advancePath, `{"rules": "kern", "events": [`+sheathe+`, {"at": 1, "type": "action", "name": "swing"}]}`)
	s.wantMetrics(
		`rulesd_request_duration_seconds_count{route="/v1/mercy/strike",status="200"} 4`,
		`rulesd_strikes_total{outcome="hit",status="standing"} 1`,
		`rulesd_strikes_replayed_total 1`,
		`rulesd_endings_total{result="spared"} 1`,
		`rulesd_endings_overruled_total 1`,
		`rulesd_resets_total{cause="swing"} 1`,
	)
}

func TestUsersCannotGrowTheMetricsWithoutBound(t *testing.T) {
	s := newService(t)
	var actions []string
	events := items(60, func(i int) string {
		actions = append(actions, fmt.Sprintf(`"a%d": "reset"`, i))
		return fmt.Sprintf(`{"at": %d, "type": "action", "name": "a%d"}`, i+1, i)
	})
	s.post("/v1/rules", `{"name": "boss", "extends": "kern", "pacifist": {"actions": `+object(actions...)+`}}`).is(http.StatusCreated, `{}`)
	s.post(advancePath, `{"rules": "boss", "events": [`+sheathe+`, `+events[1:]+`}`).ok(`{}`)
	s.get("/v1/playthroughs/made-up")
	s.get("/made-up")

	all := s.wantMetrics(`rulesd_resets_total{cause="other"} 10`, `rulesd_request_duration_seconds_count{route="none",status="404"} 1`)
	if strings.Contains(all, "made-up") {
		t.Error("a path became a label")
	}
}
