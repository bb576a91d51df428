package handlers_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/encode"
)

// examplePrefix starts any name under which an example can store something.
const examplePrefix = "example-"

// needOwnData cannot succeed on a new server, so the contract leaves their paths for the user to fill in.
var needOwnData = []string{"getResolution", "promoteRules"}

type exampleCall struct{ method, target, body string }

func (c exampleCall) sendTo(s *service) *answer { return s.call(c.method, c.target, c.body) }

// offered gives the calls that a viewer fills in, by their examples' name. An operation with no example is sent bare.
func (op operation) offered() map[string]exampleCall {
	var bodies openapi3.Examples
	if op.RequestBody != nil {
		bodies = op.RequestBody.Value.Content["application/json"].Examples
	}
	names := slices.Collect(maps.Keys(bodies))
	for _, parameter := range op.Parameters {
		names = slices.AppendSeq(names, maps.Keys(parameter.Value.Examples))
	}
	if len(names) == 0 {
		names = []string{""}
	}

	calls := map[string]exampleCall{}
	for _, name := range names {
		call, query := exampleCall{method: op.method, target: op.route}, url.Values{}
		for _, ref := range op.Parameters {
			switch parameter, example := ref.Value, ref.Value.Examples[name]; {
			case example == nil:
			case parameter.In == openapi3.ParameterInPath:
				call.target = strings.Replace(call.target, "{"+parameter.Name+"}", fmt.Sprint(example.Value.Value), 1)
			default:
				query.Set(parameter.Name, fmt.Sprint(example.Value.Value))
			}
		}
		call.target += "?" + query.Encode()
		if body := bodies[name]; body != nil {
			call.body = string(encode.JSON(body.Value.Value))
		}
		calls[name] = call
	}
	return calls
}

// stored is all that a call could leave behind.
func (s *service) stored() string {
	return s.get("/v1/resolutions").ok(`{}`).body + s.get("/v1/rules").ok(`{}`).body
}

// Since none stores anything, their order cannot matter.
func TestContractExamplesSucceedTwiceAndStoreNothing(t *testing.T) {
	s := newService(t)
	before := s.stored()
	for _, op := range operations(t) {
		for name, call := range op.offered() {
			unfilled := strings.Contains(call.target, "{")
			if unfilled != slices.Contains(needOwnData, op.OperationID) {
				t.Errorf("%s has the path %s; only %v leave it unfilled", op.OperationID, call.target, needOwnData)
			}
			if unfilled {
				continue
			}
			for range 2 {
				if reply := call.sendTo(s); reply.status != http.StatusOK {
					t.Errorf("%s's example %q gets %d: %s", op.OperationID, name, reply.status, reply.body)
				}
			}
			if after := s.stored(); after != before {
				t.Errorf("%s's example %q stores something", op.OperationID, name)
				before = after
			}
		}
	}
}

// Some viewers fill in a body and leave out the query, and with it dry_run.
func TestExampleDocumentsAreNamedAsExamples(t *testing.T) {
	all := operations(t)
	publish := all[slices.IndexFunc(all, func(op operation) bool { return op.OperationID == "publishRules" })]
	s := newService(t)
	for name, call := range publish.offered() {
		if version := s.post(publish.route, call.body).is(http.StatusCreated, `{}`).text("rules"); !strings.HasPrefix(version, examplePrefix) {
			t.Errorf("%s publishes %s, a name that a game could want", name, version)
		}
	}
}

// callsBefore gives the calls that lead to a reply's example: its x-calls, or else the one that the operation offers.
func (op operation) callsBefore(name string, reply *openapi3.Example) (calls []exampleCall) {
	steps, _ := reply.Extensions["x-calls"].([]any)
	for _, step := range steps {
		var call exampleCall
		fields := step.(map[string]any)
		call.method, call.target, _ = strings.Cut(fields["call"].(string), " ")
		if body, ok := fields["body"]; ok {
			call.body = string(encode.JSON(body))
		}
		calls = append(calls, call)
	}
	if calls != nil {
		return calls
	}
	offered := op.offered()
	if call, ok := offered[name]; ok {
		return []exampleCall{call}
	}
	return []exampleCall{offered[""]}
}

// wallClock is the one part of a reply that no example can predict.
var wallClock = regexp.MustCompile(`("(?:recorded|published)_at"):"[^"]+"`)

func TestContractExamplesAreWhatTheServerSays(t *testing.T) {
	for _, op := range operations(t) {
		unanswered := op.offered()
		for code, response := range op.Responses.Map() {
			status, _ := strconv.Atoi(code)
			for _, media := range response.Value.Content {
				for name, example := range media.Examples {
					delete(unanswered, name)
					delete(unanswered, "")
					t.Run(name, func(t *testing.T) { checkReply(t, op.callsBefore(name, example.Value), status, example.Value.Value) })
				}
			}
		}
		if len(unanswered) > 0 && strings.HasPrefix(op.route, "/v1/") {
			t.Errorf("%s has no example of a reply to %v", op.OperationID, unanswered)
		}
	}
}

func checkReply(t *testing.T, calls []exampleCall, status int, want any) {
	t.Helper()
	s := newService(t)
	var reply *answer
	for _, call := range calls {
		if reply != nil && reply.status >= http.StatusBadRequest {
			t.Fatalf("an earlier call failed: %s", reply.body)
		}
		reply = call.sendTo(s)
	}
	var got any
	if err := json.Unmarshal([]byte(wallClock.ReplaceAllString(reply.is(status, `{}`).body, `$1:"2030-01-31T18:00:00Z"`)), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-example +reply)\n%s", diff)
	}
}

// routeOf gives the route of an example request by the first word of its file's name.
var routeOf = map[string]string{
	"strike": strikePath, "round": roundPath, "odds": "/v1/mercy/odds", "recover": "/v1/mercy/recover", "simulate": "/v1/mercy/simulate", "compare": "/v1/mercy/compare",
	"rank": "/v1/mercy/rank", "advance": advancePath, "audit": "/v1/pacifist/audit", "check": "/v1/pacifist/check", "replay": "/v1/replay",
	"progress": progressPath, "campaign": "/v1/campaign/check",
}

// Unlike the contract's, these may meet the ledger, which the benchmarks measure with them.
func TestExampleFilesSucceedTwiceUnderNamesOfTheirOwn(t *testing.T) {
	s := newService(t)
	paths, _ := filepath.Glob("../examples/requests/*")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		word, _, _ := strings.Cut(filepath.Base(path), "-")
		t.Log(path)
		body := readFile(t, path)
		s.post(routeOf[word], body).ok(`{}`)
		s.post(routeOf[word], body).ok(`{}`)

		var keys struct {
			ID    string `json:"id"`
			Start struct {
				Playthrough string `json:"playthrough"`
			} `json:"start"`
			State struct {
				Playthrough string `json:"playthrough"`
			} `json:"state"`
		}
		if err := json.Unmarshal([]byte(body), &keys); err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{keys.ID, keys.Start.Playthrough, keys.State.Playthrough} {
			if key != "" && !strings.HasPrefix(key, examplePrefix) {
				t.Errorf("%s uses %q in the ledger, which does not start with %q", path, key, examplePrefix)
			}
		}
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestARaiderIsBeatenIntoASafeCollapse(t *testing.T) {
	s := newService(t)
	const sureSuppression = `"rolls": [{"name": "hit", "value": 0}, {"name": "suppress", "value": 0}, {"name": "gain", "value": 0}]`
	target := `{"body": "human"}`
	// At melee 10 each blow adds 0.1 of suppression, and 0.6 downs. Six blows of 5 HP make only 0.375 of pain.
	for _, status := range []string{"standing", "standing", "standing", "standing", "standing", "downed"} {
		target = s.post(strikePath, object(`"attacker": {"melee": 10, "weapon": "longsword"}, "death_on_downed": 1, "seed": "a"`, sureSuppression, `"target": `+target)).
			ok(`{"target": {"bleeding": 0, "status": "` + status + `"}}`).at("target")
	}
	s.post(strikePath, object(`"attacker": {"melee": 10}, "target": `+target)).ok(`{"outcome": "withheld", "target": {"cause": "suppression"}}`)
}
