package handlers_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/handlers"
)

// items is a JSON list of n things.
func items(n int, item func(i int) string) string {
	list := make([]string, n)
	for i := range list {
		list[i] = item(i)
	}
	return "[" + strings.Join(list, ",") + "]"
}

// chain is a strike on a body of n parts, each below the last.
func chain(n int) string {
	return `{"attacker": {"melee": 10}, "target": {"kind": "human", "parts": ` + items(n, func(i int) string {
		if i == 0 {
			return `{"id": "p0", "max_hp": 40}`
		}
		return fmt.Sprintf(`{"id": "p%d", "parent": "p%d", "max_hp": 9}`, i, i-1)
	}) + `}}`
}

// dodges is a fight with n events.
func dodges(n int) string {
	return `{"rules": "kern", "events": ` + items(n, func(i int) string { return fmt.Sprintf(`{"at": %d, "type": "action", "name": "dodge"}`, i+1) }) + `}`
}

func TestEachLimitHoldsJustUnderAndJustOver(t *testing.T) {
	s := newService(t)
	long := func(format string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, strings.Repeat("x", n)) }
	}
	milli := func(format string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, fmt.Sprintf("%d.%03d", n/1000, n%1000)) }
	}
	for name, c := range map[string]struct {
		path  string
		limit int
		body  func(n int) string
		over  int
	}{
		"body":   {strikePath, 1 << 20, func(n int) string { return object(duel) + strings.Repeat(" ", n-len(object(duel))) }, 413},
		"parts":  {strikePath, 1000, chain, 422},
		"events": {advancePath, 10_000, dodges, 422},
		"players": {advancePath, 64, func(n int) string {
			return `{"rules": "kern", "start": {"players": ` + items(n, func(i int) string { return fmt.Sprintf(`"p%d"`, i) }) + `}}`
		}, 422},
		"id":          {strikePath, 200, long(object(duel, `"id": "%s"`)), 422},
		"seed":        {strikePath, 200, long(object(duel, `"seed": "%s"`)), 422},
		"playthrough": {advancePath, 200, long(`{"rules": "kern", "start": {"playthrough": "%s"}}`), 422},
		"rules' name": {"/v1/rules?dry_run=true", 64, long(`{"name": "%s", "extends": "kern"}`), 422},
		"time":        {advancePath, 1e13, milli(`{"rules": "baby-plum", "now": %s}`), 422},
		"hit points":  {advancePath, 1e12, milli(`{"rules": "kern", "start": {"boss_health": %s}}`), 422},
		"damage":      {advancePath, 1e12, milli(`{"rules": "kern", "events": [{"type": "damage", "amount": %s}]}`), 422},
		"melee":       {strikePath, 100_000, milli(`{"attacker": {"melee": %s}, "target": {"body": "human"}}`), 422},
	} {
		if under := s.post(c.path, c.body(c.limit)); under.status != http.StatusOK {
			t.Errorf("%s at its limit: status %d: %.300s", name, under.status, under.body)
		}
		if over := s.post(c.path, c.body(c.limit+1)); over.status != c.over {
			t.Errorf("%s over its limit: status %d, want %d", name, over.status, c.over)
		}
	}
	s.post(strikePath, object(duel, `"id": "a\nb"`)).refuses(422, "invalid_request", "/id", "control character")
}

func TestABodyOfUnknownLengthHasTheSameLimit(t *testing.T) {
	s := newService(t)
	for size, status := range map[int]int{1 << 20: 200, 1<<20 + 1: 413} {
		chunked := io.MultiReader(strings.NewReader(object(duel)), strings.NewReader(strings.Repeat(" ", size-len(object(duel)))))
		s.serve(httptest.NewRequest(http.MethodPost, "http://localhost"+strikePath, chunked)).is(status, `{}`)
	}
}

// bare serves without the contract's check, which would read each body before the handler does.
func (s *service) bare(options handlers.Options) *service {
	s.t.Helper()
	handler, err := handlers.New(s.t.Context(), s.store, options)
	if err != nil {
		s.t.Fatal(err)
	}
	return &service{t: s.t, handler: handler, store: s.store}
}

func TestEachAddressHasItsOwnRate(t *testing.T) {
	s := newServiceWith(t, handlers.Options{RateLimit: 3})
	from := func(address string) *answer {
		request := httptest.NewRequest(http.MethodGet, "http://localhost/v1/rules", nil)
		request.RemoteAddr = address + ":1"
		request.Header.Set("X-Forwarded-For", "192.0.2.99")
		return s.serve(request)
	}
	for range 3 {
		from("192.0.2.1").ok(`{}`)
	}
	// The fourth is refused, unless a second has just turned over.
	over := from("192.0.2.1")
	for tries := 0; over.status == http.StatusOK && tries < 20; tries++ {
		over = from("192.0.2.1")
	}
	over.refuses(429, "rate_limited").has("Retry-After", "1")
	from("192.0.2.2").ok(`{}`)
	s.get("/healthz").ok(`{}`)
}

func TestEachReplyIsAcceptedBack(t *testing.T) {
	s := newService(t).bare(handlers.Options{})
	// The root is lost, so every part is listed among the wounds.
	wrecked := func(letter string) *answer {
		id := func(i int) string { return fmt.Sprintf("%q", fmt.Sprintf("%03d", i)+strings.Repeat(letter, 197)) }
		return s.post(strikePath, `{"attacker": {"melee": 10}, "target": {"kind": "human", "wounds": [{"part": `+id(0)+`, "hp": 0}], "parts": `+items(1000, func(i int) string {
			if i == 0 {
				return `{"id": ` + id(0) + `, "max_hp": 1e9}`
			}
			return `{"id": ` + id(i) + `, "parent": ` + id(0) + `, "max_hp": 9}`
		})+`}}`)
	}
	s.post(strikePath, `{"attacker": {"melee": 10}, "target": `+wrecked("x").ok(`{}`).at("target")+`}`).ok(`{}`)
	wrecked(`"`).refuses(422, "invalid_request", "/target/parts", "sent back")

	quotes := items(1000, func(i int) string { return fmt.Sprintf("%q", fmt.Sprint(i)+strings.Repeat(`"`, 197)) })
	s.post("/v1/rules", `{"name": "a", "extends": "kern", "pacifist": {"outcomes": {"defeated": {"rewards": `+quotes+`, "story_flags": `+quotes+`}}}}`).is(201, `{}`)
	s.post(advancePath, `{"rules": "a", "start": {"flags": `+quotes+`}, "events": [{"type": "finish"}]}`).refuses(422, "invalid_request", "sent back")

	// Kern's first attack is 0.96 s in.
	last := s.post(advancePath, `{"rules": "kern", "start": {"at": 9999999999.04}}`).ok(`{"next_at": 10000000000}`)
	s.post(advancePath, `{"state": `+last.at("state")+`, "now": `+last.at("next_at")+`}`).ok(`{"next_at": -1}`)
}
