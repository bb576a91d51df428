package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/handlers"
)

func TestKeysOpenTheirRoutes(t *testing.T) {
	s := newServiceWith(t, handlers.Options{PlayKeys: []string{"old-secret", "new-secret", "both-secret"}, AuthorKeys: []string{"author-secret", "both-secret"}})
	for authorization, want := range map[string]struct{ play, author int }{
		"":                     {401, 401},
		"Bearer":               {401, 401},
		"Bearer old-secre":     {401, 401},
		"Bearer old-secrets":   {401, 401},
		"Bearer OLD-SECRET":    {401, 401},
		"Basic author-secret":  {401, 401},
		"author-secret":        {401, 401},
		"Bearer old-secret":    {200, 403},
		"bearer  new-secret":   {200, 403},
		"Bearer author-secret": {200, 200},
		"Bearer both-secret":   {200, 200},
	} {
		for path, status := range map[string]int{"/v1/rules": want.play, "/v1/stats": want.author, "/metrics": want.author, "/healthz": 200, "/readyz": 200} {
			if got := s.get(path, "Authorization", authorization); got.status != status {
				t.Errorf("%s with %q: status %d, want %d", path, authorization, got.status, status)
			}
		}
	}
	s.get("/v1/rules?key=old-secret").refuses(401, "unauthorized", "Authorization: Bearer").has("WWW-Authenticate", "Bearer")
	s.post("/v1/rules", object(`"name": "gentle"`, capped(3)), "Authorization", "Bearer old-secret").refuses(403, "forbidden")
	s.get("/v1/rules/gentle", "Authorization", "Bearer old-secret").refuses(404, "unknown_rules")
	if strings.Contains(strings.ToLower(s.log.String()), "secre") {
		t.Errorf("the log holds a key:\n%s", s.log)
	}
}

func TestAPlayKeyIsNeverToldAnOwner(t *testing.T) {
	const owner = `"owner": "private \"ada\\"`
	s := newServiceWith(t, handlers.Options{PlayKeys: []string{"play"}, AuthorKeys: []string{"author"}})
	post := func(path, body string) *answer { return s.post(path, body, "Authorization", "Bearer play") }
	open := post(advancePath, `{"rules": "kern", "start": {"playthrough": "p", "encounter": "resumed", `+owner+`}}`).at("state")
	paths := []string{"/v1/playthroughs/p", "/v1/playthroughs/p?limit=5"}
	for _, id := range []string{
		post(advancePath, `{"rules": "kern", "start": {"playthrough": "p", `+owner+`}, "events": [{"type": "finish"}]}`).text("state.resolution_id"),
		post(advancePath, `{"state": `+open+`, "events": [{"type": "finish"}]}`).text("state.resolution_id"),
		post("/v1/mercy/strike", object(`"id": "a", "attacker": {"melee": 1}, "target": {"body": "human"}`, owner)).text("resolution_id"),
		post("/v1/mercy/round", object(`"id": "a", "targets": [], "strikes": []`, owner)).text("resolution_id"),
	} {
		paths = append(paths, "/v1/resolutions/"+id)
	}
	for _, path := range paths {
		for key, isTold := range map[string]bool{"play": false, "author": true} {
			if got := s.get(path, "Authorization", "Bearer "+key).ok(`{}`); strings.Contains(got.body, "private") != isTold || strings.Contains(got.body, "ada") != isTold {
				t.Errorf("%s with the %s key: %s", path, key, got.body)
			}
		}
	}
	post(advancePath, `{"rules": "kern", "start": {"playthrough": "p"}}`).ok(`{"record": "overruled", "state": {"owner": ""}}`)
}

func TestAPlayKeyIsToldAPayee(t *testing.T) {
	s := newServiceWith(t, handlers.Options{PlayKeys: []string{"play"}, AuthorKeys: []string{"author"}})
	key := []string{"Authorization", "Bearer play"}
	s.post(advancePath, `{"rules": "kern", "start": {"playthrough": "p", "owner": "ada", "payee": "phone"}, "events": [{"type": "finish"}]}`, key...).ok(`{}`)
	s.post(advancePath, `{"rules": "kern", "start": {"playthrough": "p", "payee": "tablet"}}`, key...).ok(`{"state": {"owner": "", "payee": "phone"}}`)
	s.get("/v1/playthroughs/p", key...).ok(`{"resolutions": [{"reply": {"state": {"owner": "", "payee": "phone"}}}]}`)
	s.get("/v1/playthroughs/p/story", key...).ok(`{"endings": [{"payee": "phone"}]}`)
}

func TestOneKindOfKeyClosesEveryRoute(t *testing.T) {
	newServiceWith(t, handlers.Options{AuthorKeys: []string{"a"}}).post(strikePath, object(duel)).refuses(401, "unauthorized")
	newServiceWith(t, handlers.Options{PlayKeys: []string{"p"}}).get("/v1/stats").refuses(401, "unauthorized")
}

func TestWithNoKeyOnlyLoopbackNamesAreAnswered(t *testing.T) {
	s := newService(t)
	for _, host := range []string{"localhost:8080", "LOCALHOST", "game.localhost", "127.0.0.1:1", "127.8.9.10", "[::1]:8080", "[::1]"} {
		s.get("/v1/rules", "Host", host).ok(`{}`)
	}
	for _, host := range []string{"game.example", "localhost.game.example", "127.0.0.1.game.example", "notlocalhost", "0.0.0.0:8080", "192.0.2.1", ""} {
		s.get("/v1/rules", "Host", host).refuses(403, "host_not_allowed", "--open")
	}
	serviceOn(t, s.store, handlers.Options{Open: true}).get("/v1/rules", "Host", "game.example").ok(`{}`)
	serviceOn(t, s.store, handlers.Options{PlayKeys: []string{"p"}}).get("/v1/rules", "Host", "game.example", "Authorization", "Bearer p").ok(`{}`)
}

func TestOtherSitesPagesAreRefused(t *testing.T) {
	s := newServiceWith(t, handlers.Options{AllowOrigins: []string{"HTTPS://Game.example:443/"}})
	recorded := object(duel, `"id": "a"`)
	for _, origin := range []string{"https://other.example", "http://game.example", "https://game.example.other.example", "http://localhost:3000", "null", ""} {
		s.post(strikePath, recorded, "Origin", origin).refuses(403, "origin_not_allowed").has("Access-Control-Allow-Origin", "")
	}
	s.get("/v1/resolutions", "Origin", "http://localhost").ok(`{"resolutions": []}`)
	s.post(strikePath, recorded, "Origin", "https://game.example").ok(`{}`)
	serviceOn(t, s.store, handlers.Options{AllowOrigins: []string{"*"}}).get("/v1/rules", "Origin", "null").ok(`{}`).has("Access-Control-Allow-Origin", "null")
}

func TestAnAllowedOriginCanReadEveryReply(t *testing.T) {
	const game = "https://game.example"
	s := newServiceWith(t, handlers.Options{AllowOrigins: []string{game}, PlayKeys: []string{"p"}})
	from := []string{"Origin", game, "Accept-Encoding", "gzip", "Authorization", "Bearer p"}
	for status, a := range map[int]*answer{
		200: s.post(strikePath, object(duel), from...),
		400: s.post(strikePath, "{", from...),
		401: s.post(strikePath, object(duel), from[:2]...),
		403: s.get("/v1/stats", from...),
		404: s.get("/v2", from...),
		405: s.call(http.MethodDelete, strikePath, "", from...),
	} {
		a.is(status, `{}`).has("Access-Control-Allow-Origin", game).has("Content-Encoding", "")
		if exposed := a.header.Get("Access-Control-Expose-Headers"); !strings.Contains(exposed, "Idempotent-Replayed") || !strings.Contains(exposed, "Retry-After") {
			t.Errorf("with %d, a page may read only %q", status, exposed)
		}
	}

	preflight := s.call(http.MethodOptions, strikePath, "", "Origin", game, "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,idempotency-key")
	preflight.has("Access-Control-Allow-Origin", game).has("Access-Control-Allow-Headers", "Authorization, Idempotency-Key")
	if preflight.status != http.StatusOK {
		t.Errorf("a preflight, which carries no key, got %d", preflight.status)
	}
}

func TestOptionsThatCannotBeMeantAreRefused(t *testing.T) {
	store := newService(t).store
	for _, options := range []handlers.Options{
		{PlayKeys: []string{""}}, {AuthorKeys: []string{"  "}}, {PlayKeys: []string{"tab\there"}}, {MaxInFlight: -1},
		{AllowOrigins: []string{"game.example"}}, {AllowOrigins: []string{"https://game.example/play"}}, {AllowOrigins: []string{"https://*.example"}},
	} {
		if _, err := handlers.New(t.Context(), store, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestEveryOriginCanBeAllowedAsItsRefusalSays(t *testing.T) {
	closed := newService(t)
	for origin, listable := range map[string]bool{
		"file://": true, "null": true, "app://.": true, "capacitor://localhost": true, "http://game.example:80": true, "http://": false, "game.example": false,
	} {
		advice, allow := "that origin", origin
		if !listable {
			advice, allow = "'*'", "*"
		}
		closed.get("/v1/rules", "Origin", origin).refuses(403, "origin_not_allowed", advice)
		serviceOn(t, closed.store, handlers.Options{AllowOrigins: []string{allow}}).get("/v1/rules", "Origin", origin).ok(`{}`).has("Access-Control-Allow-Origin", origin)
	}
}
