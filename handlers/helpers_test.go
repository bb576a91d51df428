package handlers_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/internal/jsonmatch"
	"github.com/rulesd/rulesd/storage"
)

const (
	strikePath  = "/v1/mercy/strike"
	advancePath = "/v1/pacifist/advance"

	// duel is the fields of a strike, and sureHit pins its first die.
	duel    = `"attacker": {"melee": 10, "weapon": "longsword"}, "target": {"body": "human"}`
	sureHit = `"rolls": [{"name": "hit", "value": 0}]`
	// sheathe opens Kern's offer from 2.82 to 3.88.
	sheathe = `{"at": 0.42, "type": "action", "name": "sheathe"}`
)

// service is the API on a new database. Any request or reply that departs from the contract fails the test.
type service struct {
	t       *testing.T
	handler http.Handler
	store   *storage.Store
	log     *contractLog
}

func newService(t *testing.T) *service { return newServiceWith(t, handlers.Options{}) }

func newServiceWith(t *testing.T, options handlers.Options) *service {
	t.Helper()
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "rulesd.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return serviceOn(t, store, options)
}

// serviceOn is another replica, if store already has one.
func serviceOn(t *testing.T, store *storage.Store, options handlers.Options) *service {
	t.Helper()
	s := &service{t: t, store: store, log: &contractLog{t: t}}
	options.CheckContract, options.Logger = true, zerolog.New(s.log)
	var err error
	if s.handler, err = handlers.New(t.Context(), store, options); err != nil {
		t.Fatal(err)
	}
	return s
}

// tolerant lets requests take the forms that engines send, which the contract leaves out.
func (s *service) tolerant() *service {
	s.log.tolerant = true
	return s
}

type contractLog struct {
	t        *testing.T
	tolerant bool
	mu       sync.Mutex
	lines    strings.Builder
}

func (l *contractLog) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("reply departs from the contract")) || !l.tolerant && bytes.Contains(line, []byte("request departs from the contract")) {
		l.t.Errorf("%s", line)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(line)
}

func (l *contractLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.String()
}

// call takes headers as a name, its value, a name, its value.
func (s *service) call(method, path, body string, headers ...string) *answer {
	request := httptest.NewRequestWithContext(s.t.Context(), method, "http://localhost"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	return s.serve(request)
}

func (s *service) serve(request *http.Request) *answer {
	recorder := httptest.NewRecorder()
	s.handler.ServeHTTP(recorder, request)
	return &answer{t: s.t, status: recorder.Code, header: recorder.Header(), body: recorder.Body.String()}
}

func (s *service) get(path string, headers ...string) *answer {
	return s.call(http.MethodGet, path, "", headers...)
}

func (s *service) post(path, body string, headers ...string) *answer {
	return s.call(http.MethodPost, path, body, headers...)
}

// object joins fields into a JSON object.
func object(fields ...string) string { return "{" + strings.Join(fields, ", ") + "}" }

type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

// is checks the status, and that the body holds part, as a rule set's test would.
func (a *answer) is(status int, part string) *answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("status %d, want %d: %.2000s", a.status, status, a.body)
	}
	for _, mismatch := range jsonmatch.Subset(decode.Raw(part), decode.Raw(a.body)) {
		a.t.Error(mismatch)
	}
	return a
}

func (a *answer) ok(part string) *answer {
	a.t.Helper()
	return a.is(http.StatusOK, part)
}

// refuses checks for a problem whose text holds each of words.
func (a *answer) refuses(status int, code string, words ...string) *answer {
	a.t.Helper()
	a.is(status, object(`"status": `+strconv.Itoa(status), `"code": "`+code+`"`)).has("Content-Type", "application/problem+json")
	for _, word := range words {
		if !strings.Contains(a.body, word) {
			a.t.Errorf("the problem does not say %q: %.2000s", word, a.body)
		}
	}
	return a
}

func (a *answer) has(header, value string) *answer {
	a.t.Helper()
	if got := a.header.Get(header); got != value {
		a.t.Errorf("header %s is %q, want %q", header, got, value)
	}
	return a
}

// at returns the JSON at a path of fields and indexes, such as "state.players.0".
func (a *answer) at(path string) string {
	a.t.Helper()
	value := decode.Raw(a.body)
	for key := range strings.SplitSeq(path, ".") {
		var fields map[string]decode.Raw
		var items []decode.Raw
		if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &items) == nil && i < len(items) {
			value = items[i]
		} else if json.Unmarshal(value, &fields) == nil && fields[key] != nil {
			value = fields[key]
		} else {
			a.t.Fatalf("no %s in %.2000s", path, a.body)
		}
	}
	return string(value)
}

// text is at for a string that needs no escapes.
func (a *answer) text(path string) string {
	a.t.Helper()
	return strings.Trim(a.at(path), `"`)
}
