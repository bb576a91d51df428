package handlers_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/handlers"
	tables "github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/token"
)

var players = handlers.Players{Secret: strings.Repeat("s", 32)}

// visitor is someone with a token or a key.
type visitor struct {
	*service
	authorization []string
}

func hosted(t *testing.T) (s *service, author visitor) {
	s = newServiceWith(t, handlers.Options{Players: players, AuthorKeys: []string{"author"}})
	return s, visitor{s, []string{"Authorization", "Bearer author"}}
}

func (s *service) player(name string, shared ...string) visitor {
	text, err := token.Sign(players, token.Player{Name: name, Shared: shared}, time.Now().Add(time.Hour))
	if err != nil {
		s.t.Fatal(err)
	}
	return visitor{s, []string{"Authorization", "Bearer " + text}}
}

func (v visitor) get(path string) *answer { return v.service.get(path, v.authorization...) }
func (v visitor) post(path, body string) *answer {
	return v.service.post(path, body, v.authorization...)
}

func kill(start string) string {
	return `{"rules": "kern", "start": {` + start + `}, "events": [{"type": "finish"}]}`
}

func TestTokensCloseEveryRouteAndOpenOnlyAPlayers(t *testing.T) {
	s := newServiceWith(t, handlers.Options{Players: players}).tolerant()
	ada := s.player("ada")
	open := []string{"strike", "round", "odds", "recover", "advance", "progress", "audit", "getResolution", "getPlaythrough", "getStory"}
	for _, op := range slices.Concat(tables.Play(), author.Operations()) {
		info := op.Info()
		path := strings.NewReplacer("{id}", "ada~1", "{owner}", "ada", "{name}", "kern", "{version}", "1").Replace(info.Path)
		s.call(info.Method, path, "").refuses(401, "unauthorized", "token")
		got := s.call(info.Method, path, "", ada.authorization...)
		if isForbidden := got.status == http.StatusForbidden; isForbidden == slices.Contains(open, info.Name) || got.status >= 500 {
			t.Errorf("%s: %d %s", info.Name, got.status, got.body)
		}
	}
	ada.get("/metrics").refuses(403, "forbidden")
	s.post(strikePath, object(duel), append(ada.authorization, "Host", "game.example")...).ok(`{}`)
	s.post(strikePath, object(duel), "Authorization", ada.authorization[1]+"x").refuses(401, "unauthorized").has("WWW-Authenticate", "Bearer")
}

func TestAPlayerNamesOnlyTheirOwnPlaythroughs(t *testing.T) {
	s, author := hosted(t)
	ada, bo := s.player("ada"), s.player("bo")
	hers := ada.post(advancePath, `{"rules": "kern", "start": {"playthrough": "ada~1"}}`).ok(`{}`).at("state")
	for path, bodies := range map[string][]string{
		advancePath: {
			kill(`"playthrough": "ada~1"`), kill(`"playthrough": "bo"`), kill(`"playthrough": "bo~x~1"`), `{"dry_run": true, "rules": "kern", "start": {"playthrough": "ada~1"}}`,
			`{"state": ` + strings.Replace(hers, `"owner":"ada"`, `"owner":""`, 1) + `, "events": [{"type": "finish"}]}`,
		},
		strikePath:        {object(duel, `"id": "a"`), object(duel, `"id": "a", "playthrough": "ada~1"`), object(duel, `"playthrough": "ada~1"`)},
		"/v1/mercy/odds":  {object(duel, `"playthrough": "ada~1"`)},
		"/v1/mercy/round": {`{"id": "a", "targets": [], "strikes": []}`, `{"id": "a", "playthrough": "ada~1", "targets": [], "strikes": []}`},
	} {
		for _, body := range bodies {
			bo.post(path, body).refuses(403, "forbidden", "playthrough", "bo~slot-1")
		}
	}
	s.post(strikePath, object(duel), append(bo.authorization, "Idempotency-Key", "a")...).refuses(403, "forbidden", "/playthrough")
	author.get("/v1/resolutions").ok(`{"resolutions": []}`)

	id := ada.post(advancePath, `{"state": `+hers+`, "events": [{"type": "finish"}]}`).ok(`{"record": "written"}`).text("state.resolution_id")
	for _, path := range []string{"/v1/playthroughs/ada~1", "/v1/playthroughs/ada%7E1?limit=1", "/v1/playthroughs/ada~1/story"} {
		ada.get(path).ok(`{}`)
		bo.get(path).refuses(403, "forbidden")
	}
	ada.get("/v1/resolutions/" + id).ok(`{"owner": "ada"}`)
	nobodys := author.post(strikePath, object(duel, `"id": "a"`)).text("resolution_id")
	unknown := bo.get("/v1/resolutions/none").refuses(404, "unknown_record").body
	for _, other := range []string{id, nobodys} {
		if got := bo.get("/v1/resolutions/" + other).body; got != strings.Replace(unknown, "none", other, 1) {
			t.Errorf("another's record is told apart from none: %s", got)
		}
	}
}

func TestThePlayerOwnsEachRecord(t *testing.T) {
	s, author := hosted(t)
	ada := s.player("ada")
	open := ada.post(advancePath, `{"rules": "kern", "start": {"playthrough": "ada~2"}}`).at("state")
	withOwner := func(owner string) string {
		return `{"state": ` + strings.Replace(open, `"owner":"ada"`, `"owner":"`+owner+`"`, 1) + `, "events": [{"type": "finish"}]}`
	}
	ada.post(advancePath, withOwner("bo")).refuses(403, "forbidden", "/state/owner")
	ada.post(advancePath, kill(`"playthrough": "ada~1", "owner": "bo"`)).refuses(403, "forbidden", "/start/owner")
	ada.post(strikePath, object(duel, `"id": "a", "playthrough": "ada~1", "owner": "bo"`)).refuses(403, "forbidden", "/owner")

	ada.post(advancePath, withOwner("")).ok(`{"state": {"owner": "ada"}}`)
	ada.post(advancePath, kill(`"playthrough": "ada~1"`)).ok(`{}`)
	ada.post("/v1/mercy/round", `{"id": "a", "playthrough": "ada~1", "targets": [], "strikes": []}`).ok(`{}`)
	ada.post(strikePath, object(duel, `"id": "a", "playthrough": "ada~1"`)).ok(`{}`)
	ada.post(strikePath, object(duel, `"id": "a", "playthrough": "ada~1", "owner": "ada"`)).has("Idempotent-Replayed", "true")
	s.call(http.MethodDelete, "/v1/owners/ada", "", author.authorization...).ok(`{"erased": 4}`)
}

func TestPlayersShareAPlaythroughThatTheirTokensList(t *testing.T) {
	s, author := hosted(t)
	ada, bo := s.player("ada"), s.player("bo", "ada~raid")
	hers := ada.post(advancePath, `{"rules": "kern", "start": {"playthrough": "ada~raid"}}`).at("state")
	id := bo.post(advancePath, `{"state": `+hers+`, "events": [{"type": "finish"}]}`).ok(`{"record": "written"}`).text("state.resolution_id")
	author.get("/v1/resolutions/" + id).ok(`{"owner": "bo"}`)
	bo.get("/v1/playthroughs/ada~raid").ok(`{"resolutions": [{"owner": "bo"}]}`)
	for _, path := range []string{"/v1/playthroughs/ada~raid", "/v1/resolutions/" + id} {
		if got := ada.get(path).ok(`{}`).body; strings.Contains(got, `"bo"`) {
			t.Errorf("ada is told another's account: %s", got)
		}
	}
	bo.get("/v1/playthroughs/ada~solo").refuses(403, "forbidden")
}

func TestAPlayerPlaysOnlyReleasedRules(t *testing.T) {
	s, author := hosted(t)
	ada := s.player("ada")
	for _, version := range []string{"1", "2", "secret"} {
		author.post("/v1/rules", fmt.Sprintf(`{"name": "warden", "version": %q, "extends": "kern", "pacifist": {"boss": {"health": %d}}}`, version, 10+len(version)+int(version[0]))).is(201, `{}`)
		author.post("/v1/rules", object(`"name": "gentle", "version": "`+version+`"`, capped(3))).is(201, `{}`)
	}
	promote := func(version string) {
		s.call(http.MethodPut, "/v1/rules/warden/current", `{"version": "`+version+`"}`, author.authorization...).ok(`{}`)
	}
	promote("2")
	for rules, want := range map[string]string{"warden": "warden@2", "warden@1": "warden@1", "kern@1": "kern@1"} {
		ada.post(advancePath, `{"rules": "`+rules+`"}`).ok(`{"state": {"rules": "` + want + `"}}`)
	}
	ada.post(strikePath, object(duel, `"rules": "mineuchi@1.0.0"`)).ok(`{}`)

	unreleased := author.post(advancePath, `{"rules": "warden@secret", "start": {"playthrough": "ada~1"}}`).at("state")
	ada.post(strikePath, object(duel, `"rules": "gentle@2"`)).refuses(404, "unknown_rules")
	ada.post("/v1/pacifist/audit", `{"rules": "warden@secret"}`).refuses(404, "unknown_rules")
	ada.post(advancePath, `{"rules": "warden@secret"}`).refuses(404, "unknown_rules")
	ada.post(advancePath, `{"state": `+unreleased+`}`).refuses(404, "unknown_rules")
	// A snapshot finds its rules by their hash too.
	ada.post(advancePath, `{"state": `+strings.Replace(unreleased, "warden@secret", "warden@9", 1)+`}`).refuses(404, "unknown_rules")
	ada.post(advancePath, `{"state": `+strings.Replace(unreleased, "warden@secret", "warden@1", 1)+`}`).refuses(409, "rules_differ")
	for asked, hidden := range map[string]string{"warden@secrex": "secret", "wardex": "warden"} {
		if got := ada.post(advancePath, `{"rules": "`+asked+`"}`).refuses(404, "unknown_rules").body; strings.Contains(got, hidden) {
			t.Errorf("a refusal names other rules: %s", got)
		}
	}

	promote("secret")
	promote("1")
	ada.post(advancePath, `{"state": `+unreleased+`}`).ok(`{"state": {"rules": "warden@secret"}}`)
}

func TestAPlayerAsksOnlyOfTheirOwnGamesInReleasedCampaigns(t *testing.T) {
	s, author := hosted(t)
	for _, version := range []string{"1", "secret"} {
		author.post("/v1/rules", road(version)).is(201, `{}`)
	}
	const hers = `{"rules": "road", "playthrough": "ada~1"}`
	ada := s.player("ada")
	ada.post(advancePath, kill(`"playthrough": "ada~1"`)).ok(`{}`)
	ada.post(progressPath, hers).ok(`{"rules": "road@1", "open": [{"name": "avenger"}]}`)
	s.player("bo", "ada~1").post(progressPath, hers).ok(`{"open": [{"name": "avenger"}]}`)
	s.player("bo").post(progressPath, hers).refuses(403, "forbidden", "/playthrough", "bo~slot-1")

	ada.post(progressPath, `{"rules": "road", "endings": [{"encounter": "kern", "result": "spared"}]}`).ok(`{"ending": "peace"}`)
	ada.post(progressPath, `{"rules": "road@secret"}`).refuses(404, "unknown_rules")
	author.post(progressPath, `{"rules": "road@secret"}`).ok(`{}`)
}

func TestAPlayerBringsNoRules(t *testing.T) {
	s, author := hosted(t)
	author.post("/v1/rules", road("1")).is(201, `{}`)
	ada := s.player("ada")
	for path, fields := range map[string]string{
		strikePath: duel, "/v1/mercy/odds": duel, "/v1/mercy/round": `"targets": [], "strikes": []`,
		"/v1/mercy/recover": `"target": {"body": "human"}, "elapsed_hours": 1`, advancePath: `"rules": "kern"`, "/v1/pacifist/audit": `"rules": "kern"`,
		progressPath: `"rules": "road"`,
	} {
		ada.post(path, object(fields, `"overrides": {}`)).ok(`{}`)
		ada.post(path, object(fields, `"overrides": {"a": 1}`)).refuses(403, "forbidden", "/overrides")
		ada.post(path, object(fields, `"document": "name: a"`)).refuses(403, "forbidden", "/document")
	}
}

func TestEachPlayerHasARateLimit(t *testing.T) {
	for limit, wantRefused := range map[int]bool{1: true, 0: false} {
		s := newServiceWith(t, handlers.Options{Players: players, PlayerRateLimit: &limit})
		refused := false
		for range 50 {
			refused = s.player("ada").get("/v1/playthroughs/ada~1/story").status == http.StatusTooManyRequests || refused
		}
		if refused != wantRefused {
			t.Errorf("with a limit of %d, whether any was refused is %t", limit, refused)
		}
		s.player("bo").get("/v1/playthroughs/bo~1/story").ok(`{}`)
	}
}
