package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/internal/jsonmatch"
	"github.com/rulesd/rulesd/test/testkit"
)

var rounds = flag.Int("rounds", testkit.Size(1, 4), "how many times to repeat each fault")

func TestMain(m *testing.M) { testkit.Main(m) }

// patience bounds every wait, even on a machine that is overloaded.
const patience = time.Minute

var client = &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 2 * soakCallers}}

// call is a request that any server can be sent.
type call struct {
	method, path, body string
}

func get(path string) call { return call{http.MethodGet, path, ""} }

// strike has no seed, so a server that forgot it would answer differently.
func strike(id, rules string) call {
	return call{http.MethodPost, "/v1/mercy/strike", fmt.Sprintf(
		`{"id": %q, "rules": %q, "attacker": {"melee": 10}, "target": {"body": "human"}, "rolls": [{"name": "hit", "value": 0}]}`, id, rules)}
}

// endings are rivals: three events that each end Kern's encounter in another way.
var endings = []string{`{"at": 3.46, "type": "spare"}`, `{"at": 3.46, "type": "finish"}`, `{"at": 3.5, "type": "spare"}`}

func ending(playthrough string, rival int) call {
	return call{http.MethodPost, "/v1/pacifist/advance", fmt.Sprintf(
		`{"rules": "kern", "start": {"playthrough": %q}, "events": [{"at": 0.42, "type": "action", "name": "sheathe"}, %s], "now": 4}`,
		playthrough, endings[rival%len(endings)])}
}

func publish(name, version string, damageCap int) call {
	return call{http.MethodPost, "/v1/rules", fmt.Sprintf(
		`{"name": %q, "version": %q, "extends": "mineuchi@1.1.0", "mercy": {"kinds": {"human": {"damage_cap": %d}}}}`, name, version, damageCap)}
}

func promoteGentle(version string) call {
	return call{http.MethodPut, "/v1/rules/gentle/current", fmt.Sprintf(`{"version": %q}`, version)}
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

func (r reply) String() string { return fmt.Sprintf("%d %s", r.status, r.body) }

func (r reply) isOK() bool { return r.status == http.StatusOK || r.status == http.StatusCreated }

// isUnavailable reports whether this is the refusal that tells a game to try again.
func (r reply) isUnavailable() bool {
	return r.status == http.StatusServiceUnavailable && r.header.Get("Retry-After") != "" &&
		jsonmatch.Subset([]byte(`{"code": "storage_unavailable"}`), r.body) == nil
}

func (c call) try(ctx context.Context, s *testkit.Server) (reply, error) {
	return c.tryAs(ctx, s, "")
}

// tryAs sends a key or a token, unless that is empty.
func (c call) tryAs(ctx context.Context, s *testkit.Server, bearer string) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, c.method, s.URL+c.path, strings.NewReader(c.body))
	if err != nil {
		return reply{}, err
	}
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	response, err := client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, body}, err
}

func (c call) send(t *testing.T, s *testkit.Server) reply {
	t.Helper()
	r, err := c.try(t.Context(), s)
	check(t, err)
	return r
}

// succeeds wants a reply that holds part, which is JSON.
func (c call) succeeds(t *testing.T, s *testkit.Server, part string) reply {
	t.Helper()
	r := c.send(t, s)
	if !r.isOK() {
		t.Fatalf("%v got %v", c, r)
	}
	if mismatches := jsonmatch.Subset([]byte(part), r.body); mismatches != nil {
		t.Fatalf("%v: %v", c, mismatches)
	}
	return r
}

// isRefused wants a 503 that names its cause.
func (c call) isRefused(t *testing.T, s *testkit.Server, cause string) {
	t.Helper()
	if r := c.send(t, s); !r.isUnavailable() || !strings.Contains(string(r.body), cause) {
		t.Fatalf("%v got %v; want a 503 that says %q", c, r, cause)
	}
}

// playGoesOn wants an answer to each kind of call that needs no storage.
func playGoesOn(t *testing.T, s *testkit.Server) {
	t.Helper()
	get("/healthz").succeeds(t, s, `{"status": "ok"}`)
	strike("", "mineuchi").succeeds(t, s, `{"outcome": "hit"}`)
	ending("", 0).succeeds(t, s, `{"state": {"result": "spared", "persisted": false}, "record": "none"}`)
}

// rulesd runs a command that ends by itself.
func rulesd(t *testing.T, args ...string) (output string, exitCode int) {
	t.Helper()
	cmd := testkit.Command(t, args...)
	text, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); !ran {
		check(t, err)
	}
	return string(text), cmd.ProcessState.ExitCode()
}

func wantRun(t *testing.T, exitCode int, phrase string, args ...string) {
	t.Helper()
	if output, code := rulesd(t, args...); code != exitCode || !strings.Contains(output, phrase) || strings.Contains(output, testkit.PostgresPassword) {
		t.Fatalf("rulesd %s exited with %d: %s\nwant %d and %q, and no password", args[0], code, output, exitCode, phrase)
	}
}

func stop(t *testing.T, s *testkit.Server) {
	t.Helper()
	client.CloseIdleConnections() // net/http waits 5 s for a connection that has not yet been used
	check(t, s.Stdin.Close())
	same(t, "the exit code", s.Wait(t), 0)
}

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "rulesd.db") }

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if t.Failed() || time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func awaitInFlight(t *testing.T, s *testkit.Server, requests int) {
	t.Helper()
	awaitMetric(t, s, fmt.Sprint("rulesd_requests_in_flight ", requests))
}

func awaitMetric(t *testing.T, s *testkit.Server, line string) {
	t.Helper()
	await(t, line, func() bool { return strings.Contains(string(get("/metrics").send(t, s).body), "\n"+line+"\n") })
}

func read[T any](t *testing.T, body []byte) (value T) {
	t.Helper()
	check(t, json.Unmarshal(body, &value))
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return // cmp takes seconds over large values.
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
