package handlers_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/storage"
)

// BenchmarkServe is a request's whole way, but for the socket.
func BenchmarkServe(b *testing.B) {
	for _, name := range []string{"strike-raider", "strike-inline-body", "advance-mid-encounter"} {
		word, _, _ := strings.Cut(name, "-")
		b.Run(name, repeating(routeOf[word], readFile(b, "../examples/requests/"+name+".json")))
	}
}

// BenchmarkGroup is the whole way of an advance in mid-fight. A group of n foes should cost at most n times the boss.
func BenchmarkGroup(b *testing.B) {
	const opening = `"events": [{"at": 0.42, "type": "action", "name": "sheathe"}], "now": 1.5, "start": {"playthrough": "slot"}`
	for _, foes := range []int{0, 1, 2, 4, 16} {
		name, document := "boss", `{"name": "fight", "extends": "kern"}`
		if foes > 0 {
			name = fmt.Sprint("foes=", foes)
			document = `{"name": "fight", "pacifist": {"foes": ` + items(foes, func(i int) string { return fmt.Sprintf(`{"name": "f%d", "rules": "kern"}`, i) }) + `}}`
		}
		b.Run(name, func(b *testing.B) {
			post := serving(b)
			post("/v1/rules", document)
			var opened struct{ State json.RawMessage }
			if err := json.Unmarshal(post(advancePath, `{"rules": "fight", `+opening+`}`), &opened); err != nil {
				b.Fatal(err)
			}
			body := fmt.Sprintf(`{"state": %s, "events": [{"at": 1.72, "type": "action", "name": "dodge"}]}`, opened.State)
			for b.Loop() {
				post(advancePath, body)
			}
		})
	}
}

// BenchmarkGrowth gives pairs whose second is ten times the first, and should cost about ten times as much.
func BenchmarkGrowth(b *testing.B) {
	document := func(n int) string {
		return `{"name": "a", "extends": "kern", "tests": ` + items(n, func(int) string { return `{"name": "a", "expect": {"next_at": 0.96}}` }) + `}`
	}
	for _, c := range []struct {
		name, path string
		size       int
		body       func(int) string
	}{{"parts", strikePath, 100, chain}, {"events", advancePath, 1000, dodges}, {"tests", "/v1/rules?dry_run=true", 100, document}} {
		for _, size := range []int{c.size, 10 * c.size} {
			b.Run(fmt.Sprint(c.name, "=", size), repeating(c.path, c.body(size)))
		}
	}
}

func repeating(path, body string) func(*testing.B) {
	return func(b *testing.B) {
		post := serving(b)
		for b.Loop() {
			post(path, body)
		}
	}
}

func benchHandler(b *testing.B) http.Handler {
	store, err := storage.Open(b.Context(), filepath.Join(b.TempDir(), "rulesd.db"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { store.Close() })
	handler, err := handlers.New(b.Context(), store, handlers.Options{Logger: zerolog.New(io.Discard).With().Timestamp().Logger()})
	if err != nil {
		b.Fatal(err)
	}
	return handler
}

// serving starts a server. What post returns lasts until its next call.
func serving(b *testing.B) (post func(path, body string) []byte) {
	handler := benchHandler(b)
	b.ReportAllocs()
	reader, w, requests := strings.NewReader(""), httptest.NewRecorder(), map[string]*http.Request{}
	return func(path, body string) []byte {
		reader.Reset(body)
		if requests[path] == nil || requests[path].ContentLength != int64(len(body)) {
			requests[path], w = httptest.NewRequest(http.MethodPost, "http://localhost"+path, reader), httptest.NewRecorder()
		}
		w.Body.Reset()
		handler.ServeHTTP(w, requests[path])
		if w.Code >= http.StatusMultipleChoices {
			b.Fatal(w.Body)
		}
		return w.Body.Bytes()
	}
}
