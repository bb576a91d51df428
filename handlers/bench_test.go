package handlers_test

import (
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
		store, err := storage.Open(b.Context(), filepath.Join(b.TempDir(), "rulesd.db"))
		if err != nil {
			b.Fatal(err)
		}
		defer store.Close()
		handler, err := handlers.New(b.Context(), store, handlers.Options{Logger: zerolog.New(io.Discard).With().Timestamp().Logger()})
		if err != nil {
			b.Fatal(err)
		}
		reader := strings.NewReader(body)
		request, w := httptest.NewRequest(http.MethodPost, "http://localhost"+path, reader), httptest.NewRecorder()
		b.ReportAllocs()
		for b.Loop() {
			reader.Reset(body)
			w.Body.Reset()
			if handler.ServeHTTP(w, request); w.Code != http.StatusOK {
				b.Fatal(w.Body)
			}
		}
	}
}
