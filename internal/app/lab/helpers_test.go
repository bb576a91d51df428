package lab_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/app/registry"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/storage"
)

var (
	// published has the built-in rules, and database no records.
	published *registry.Registry
	database  *storage.Store
	// server is a lab with a server's limits, and judge a referee on the same rules.
	server *lab.Lab
	judge  *referee.Referee
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "rulesd-lab-")
	if err == nil {
		defer os.RemoveAll(dir)
		database, err = storage.Open(context.Background(), filepath.Join(dir, "rulesd.db"))
	}
	if err == nil {
		defer database.Close()
		published, err = registry.New(context.Background(), database)
	}
	if err != nil {
		panic(err)
	}
	server, judge = labWith(lab.Options{Limits: lab.ServerLimits}), referee.New(published, new(ledger.Memory))
	m.Run()
}

func labWith(options lab.Options) *lab.Lab { return lab.New(published, database, options) }

type tool[Request, Reply any] = func(context.Context, *Request) (*Reply, error)

func parse[Request any](t testing.TB, yaml string) *Request {
	t.Helper()
	request := new(Request)
	if err := decode.Read([]byte(strings.ReplaceAll(yaml, "; ", "\n")), request); err != nil {
		t.Fatalf("reading %s: %v", yaml, err)
	}
	return request
}

// ask takes a request as YAML, with "; " for a new line.
func ask[Request, Reply any](t testing.TB, call tool[Request, Reply], yaml string) *Reply {
	t.Helper()
	reply, err := call(t.Context(), parse[Request](t, yaml))
	if err != nil {
		t.Fatalf("%s: %v", yaml, err)
	}
	return reply
}

type refusal struct{ request, pointer, words string }

func wantRefusals[Request, Reply any](t *testing.T, call tool[Request, Reply], common string, refusals []refusal) {
	t.Helper()
	for _, want := range refusals {
		_, err := call(t.Context(), parse[Request](t, common+want.request))
		if err == nil {
			t.Errorf("%s was accepted", want.request)
		} else if fields := fault.From(err).Fields; len(fields) == 0 || fields[0].Pointer != want.pointer || !strings.Contains(fields[0].Message, want.words) {
			t.Errorf("%s: got %v, want %q at %s", want.request, err, want.words, want.pointer)
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func codesOf(notes []lab.Note) string {
	var codes []string
	for _, note := range notes {
		codes = append(codes, note.Code)
	}
	return strings.Join(codes, " ")
}
