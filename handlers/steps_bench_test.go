package handlers

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/storage"
)

// BenchmarkCountingSteps takes turns at an advance's whole way, but for the socket, and at the counting of its steps alone.
// Its percent is the second as a share of the rest of the first. The writes, one a second, go on meanwhile.
func BenchmarkCountingSteps(b *testing.B) {
	const turn = 200
	const document = `{name: boss, extends: kern, pacifist: {choice: {on_expiry: reset}}}`
	for _, c := range []struct {
		steps int
		now   string
	}{{1, "0.5"}, {5, "4"}, {1000, "3600"}} {
		b.Run(fmt.Sprint("steps=", c.steps), func(b *testing.B) {
			body := []byte(`{"rules": "boss", "start": {"playthrough": "p"}, "events": [{"at": 0.42, "type": "action", "name": "sheathe"}], "now": ` + c.now + `}`)
			store := must(storage.Open(b.Context(), filepath.Join(b.TempDir(), "rulesd.db")))
			defer store.Close()
			versions := must(registry.New(b.Context(), store))
			must(versions.Publish(b.Context(), []byte(document), registry.PublishOptions{}))
			handler := must(NewWithRegistry(b.Context(), versions, store, Options{Logger: zerolog.New(io.Discard).With().Timestamp().Logger()}))
			var call referee.AdvanceRequest
			if err := decode.Read(body, &call); err != nil {
				b.Fatal(err)
			}
			s, reply := &server{store: store}, must(referee.New(versions, new(ledger.Memory)).Advance(b.Context(), &call))
			reader, w := bytes.NewReader(body), httptest.NewRecorder()
			request := httptest.NewRequest(http.MethodPost, "http://localhost/v1/pacifist/advance", reader)

			var whole, counting time.Duration
			for b.Loop() {
				began := time.Now()
				for range turn {
					reader.Reset(body)
					w.Body.Reset()
					handler.ServeHTTP(w, request)
				}
				between := time.Now()
				for range turn {
					s.countSteps(reply)
				}
				whole, counting = whole+between.Sub(began), counting+time.Since(between)
			}
			if w.Code != http.StatusOK || reply.PlayedUnder == nil || len(reply.Transitions) != c.steps {
				b.Fatal(w.Body)
			}
			b.ReportMetric(float64(whole)/float64(b.N*turn), "ns/op")
			b.ReportMetric(100*float64(counting)/float64(whole-counting), "percent")
		})
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
