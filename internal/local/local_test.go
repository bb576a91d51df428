package local_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/internal/local"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/storage"
)

var documents = []string{
	"name: warden\nversion: 1\nextends: kern",
	"name: warden\nversion: 2\nextends: warden@1\npacifist: {boss: {health: 7}}",
	"name: abbot\nextends: warden",
	"name: abbey\ncampaign: {fights: [{name: warden}, {name: abbot}], endings: [{name: silence}]}",
}

func open(t testing.TB, texts ...string) *local.Server {
	t.Helper()
	var files [][]byte
	for _, text := range texts {
		files = append(files, []byte(text))
	}
	server, err := local.Open(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

type caller func(method, target, body string) (status int, reply string)

func callerOf(t testing.TB, server *local.Server) caller {
	return func(method, target, body string) (int, string) {
		status, reply := server.Call(t.Context(), method, target, []byte(body))
		return status, string(reply)
	}
}

func realServer(t *testing.T) caller {
	t.Helper()
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "rulesd.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	handler, err := handlers.New(t.Context(), store, handlers.Options{})
	if err != nil {
		t.Fatal(err)
	}
	call := func(method, target, body string) (int, string) {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), method, "http://localhost"+target, strings.NewReader(body)))
		return recorder.Code, recorder.Body.String()
	}
	for _, text := range documents {
		if status, reply := call(http.MethodPost, "/v1/rules?current", text); status != http.StatusCreated {
			t.Fatal(reply)
		}
	}
	return call
}

func field(reply, name string) string {
	return regexp.MustCompile(`"` + name + `":"([^"]*)"`).FindStringSubmatch(reply)[1]
}

func TestEveryPlayRouteAnswersAsAServerDoes(t *testing.T) {
	const blow = `attacker: {melee: 9}, target: {body: human}`
	ownToEach := regexp.MustCompile(`"(recorded_at|published_at|next_cursor)":"[^"]+"`)
	callers := []caller{realServer(t), callerOf(t, open(t, documents[3], documents[2], documents[1], documents[0]))}
	var last [2]string
	succeeded := map[string]bool{}
	for _, line := range []string{
		"POST /v1/mercy/strike {id: a, seed: s, explain: true, " + blow + "}",
		"GET /v1/resolutions/$resolution_id",
		"POST /v1/mercy/strike {id: a, seed: s, explain: true, " + blow + "}",
		"POST /v1/mercy/strike {id: a, " + blow + "}",
		"POST /v1/mercy/strike?dry_run=true {" + blow + "}",
		"POST /v1/mercy/strike {attacker: ",
		"POST /v1/mercy/round {id: a, seed: s, targets: [{name: t, target: {body: wolf}}], strikes: [{attacker: {melee: 20}, target_name: t}]}",
		"POST /v1/mercy/odds {" + blow + "}",
		"POST /v1/mercy/recover {target: {body: human, suppression: 0.5}, elapsed_hours: 3}",
		"POST /v1/pacifist/advance {rules: warden, start: {playthrough: a/b}, events: [{type: damage, amount: 7}]}",
		"POST /v1/pacifist/advance {rules: warden, start: {playthrough: a/b}, lookahead: 5}",
		"POST /v1/campaign/progress {rules: abbey, playthrough: a/b}",
		"POST /v1/campaign/progress {rules: abbey, endings: [{encounter: warden, result: spared}, {encounter: abbot, result: lost}]}",
		"POST /v1/campaign/progress {rules: abbot}",
		"POST /v1/pacifist/advance {rules: abbot, start: {playthrough: a/b}, events: [{type: finish}]}",
		"POST /v1/pacifist/advance {rules: wardn}",
		"POST /v1/pacifist/audit {rules: abbot, loadout: [{action: swing}]}",
		"POST /v1/pacifist/describe {rules: warden@1}",
		"GET /v1/playthroughs/a%2Fb",
		"GET /v1/playthroughs/a%2Fb?limit=1",
		"GET /v1/playthroughs/a%2Fb?limit=1&cursor=$next_cursor",
		"GET /v1/playthroughs/a%2Fb?limit=0",
		"GET /v1/playthroughs/a%2Fb?cursor=x",
		"GET /v1/playthroughs/nobody",
		"GET /v1/playthroughs/a%2Fb/story",
		"GET /v1/resolutions/none",
		"GET /v1/rules",
		"GET /v1/rules/warden",
		"GET /v1/rules/warden/current",
		"GET /v1/rules/capture/1",
		"GET /v1/rules/abbey/1",
	} {
		words := append(strings.SplitN(line, " ", 3), "")
		var answers [2]string
		for side, call := range callers {
			target, name, refers := strings.Cut(words[1], "$")
			if refers {
				target += field(last[side], name)
			}
			status, reply := call(words[0], target, words[2])
			last[side], answers[side] = reply, fmt.Sprint(status, ownToEach.ReplaceAllString(reply, "$1"))
			if status != http.StatusOK {
				_, problem, _ := strings.Cut(reply, `"code"`)
				answers[side] = fmt.Sprint(status, problem)
			}
			succeeded[words[0]+" "+words[1]] = succeeded[words[0]+" "+words[1]] || status == http.StatusOK
		}
		if answers[0] != answers[1] {
			t.Errorf("%s\nserver: %s\nlocal:  %s", line, answers[0], answers[1])
		}
	}

	for _, op := range operations.Play() {
		route := regexp.MustCompile("^" + op.Info().Method + " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(op.Info().Path, "[^/]+") + "$")
		played := false
		for call, ok := range succeeded {
			played = played || ok && route.MatchString(call)
		}
		if !played {
			t.Errorf("no call to %s succeeded", op.Info().Name)
		}
	}
}

func TestOnlyPlayRoutesAreOffered(t *testing.T) {
	call := callerOf(t, open(t))
	for _, line := range []string{"POST /v1/rules", "GET /v1/mercy/strike", "GET /v1/stats", "GET /v1/rules/%zz", "GET "} {
		method, target, _ := strings.Cut(line, " ")
		if status, reply := call(method, target, ""); status != http.StatusNotFound || field(reply, "code") != "unknown_route" {
			t.Errorf("%s: %d %s", line, status, reply)
		}
	}
}

// The module has no validator, so a tag would be checked by a server alone.
func TestNoPlayRequestNeedsTheValidator(t *testing.T) {
	for _, op := range operations.Play() {
		if _, ok := op.NewRequest().(interface{ Validate() error }); ok {
			t.Errorf("%s has a Validate method", op.Info().Name)
		}
		for _, f := range reflect.VisibleFields(reflect.TypeOf(op.NewRequest()).Elem()) {
			if tag := f.Tag.Get("validate"); tag != "" && tag != "-" {
				t.Errorf("%s: %s has the tag %q", op.Info().Name, f.Name, tag)
			}
		}
	}
}

func TestOnlyOrdinaryPlayIsAnsweredWhenTried(t *testing.T) {
	const blow = `{attacker: {melee: 9}, target: {body: human}`
	server := open(t)
	for line, want := range map[string]int{
		"POST /v1/mercy/strike " + blow + "}":                                http.StatusOK,
		"POST /v1/mercy/strike {":                                            http.StatusBadRequest,
		"POST /v1/mercy/strike " + blow + "}" + strings.Repeat(" ", 16<<10):  0,
		"POST /v1/mercy/strike " + blow + ", document: 'extends: rimworld'}": 0,
		"POST /v1/mercy/round {}":                                            0,
		"GET /v1/playthroughs/p/story ":                                      0,
	} {
		words := strings.SplitN(line, " ", 3)
		if status, reply := server.TryCall(t.Context(), words[0], words[1], []byte(words[2])); status != want {
			t.Errorf("%.90s: %d %s", line, status, reply)
		}
	}
}

func TestAPanicIsAnError(t *testing.T) {
	status, reply := callerOf(t, new(local.Server))(http.MethodGet, "/v1/rules", "")
	if status != http.StatusInternalServerError || !strings.Contains(field(reply, "detail"), "nil pointer") {
		t.Errorf("%d %s", status, reply)
	}
}
