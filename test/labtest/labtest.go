// Package labtest has what the tests of the lab's tools share.
package labtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/storage"
)

var (
	// Published has the built-in rules.
	Published *registry.Registry
	// Server is a lab with a server's limits, on those rules and no records.
	Server *lab.Lab
	// Referee plays the same rules, with a ledger in memory.
	Referee *referee.Referee
)

// Main is the TestMain of a package that uses these.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "rulesd-lab-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	database, err := storage.Open(context.Background(), filepath.Join(dir, "rulesd.db"))
	if err != nil {
		panic(err)
	}
	defer database.Close()
	if Published, err = registry.New(context.Background(), database); err != nil {
		panic(err)
	}
	Server = lab.New(Published, database, lab.Options{Limits: lab.ServerLimits})
	Referee = referee.New(Published, new(ledger.Memory))
	m.Run()
}

// With is [Server] with other options.
func With(options lab.Options) *lab.Lab { return lab.New(Published, Server.Records, options) }

type tool[Request, Reply any] = func(context.Context, *lab.Lab, *Request) (*Reply, error)

// Parse reads a request from YAML, with "; " for a new line.
func Parse[Request any](t testing.TB, yaml string) *Request {
	t.Helper()
	request := new(Request)
	if err := decode.Read([]byte(strings.ReplaceAll(yaml, "; ", "\n")), request); err != nil {
		t.Fatalf("reading %s: %v", yaml, err)
	}
	return request
}

// Ask calls a tool on a server's lab, with a request in the form that [Parse] takes.
func Ask[Request, Reply any](t testing.TB, call tool[Request, Reply], yaml string) *Reply {
	t.Helper()
	reply, err := call(t.Context(), Server, Parse[Request](t, yaml))
	if err != nil {
		t.Fatalf("%s: %v", yaml, err)
	}
	return reply
}

// BenchmarkSolving reports how many times longer a request takes with solve than without.
func BenchmarkSolving[Request, Reply any](b *testing.B, call tool[Request, Reply], request, solve string) {
	var once, solving time.Duration
	for b.Loop() {
		start := time.Now()
		Ask(b, call, request)
		between := time.Now()
		Ask(b, call, request+"; solve: "+solve)
		once, solving = once+between.Sub(start), solving+time.Since(between)
	}
	b.ReportMetric(float64(solving)/float64(once), "runs/solution")
}

// Refusal is a request, the pointer of its first mistake, and some words of the message.
type Refusal = [3]string

// WantRefusals puts common before each request.
func WantRefusals[Request, Reply any](t *testing.T, call tool[Request, Reply], common string, refusals []Refusal) {
	t.Helper()
	for _, refusal := range refusals {
		request, pointer, words := refusal[0], refusal[1], refusal[2]
		_, err := call(t.Context(), Server, Parse[Request](t, common+request))
		if err == nil {
			t.Errorf("%s was accepted", request)
		} else if fields := fault.From(err).Fields; len(fields) == 0 || fields[0].Pointer != pointer || !strings.Contains(fields[0].Message, words) {
			t.Errorf("%s: got %v, want %q at %s", request, err, words, pointer)
		}
	}
}

// Equal reports how two values differ.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Foe is a pacifist section with 100 health, whose results give the story flags NAME_spared and NAME_killed.
func Foe(name, body string) string {
	return fmt.Sprintf("{boss: {name: %s, health: 100}, captions: {failed: No.}, "+
		"outcomes: {spared: {story_flags: [%[1]s_spared]}, defeated: {story_flags: [%[1]s_killed]}}, %s}", name, body)
}

// Boss is a document of one [Foe], whose name is boss.
func Boss(body string) lab.Subject {
	return lab.Subject{Document: "name: trial\nversion: '1'\npacifist: " + Foe("boss", body)}
}

// Group names its foes a, b and so on.
func Group(bodies ...string) lab.Subject {
	var document strings.Builder
	document.WriteString("name: trial\nversion: '1'\npacifist:\n  foes:\n")
	for i, body := range bodies {
		name := string(rune('a' + i))
		fmt.Fprintf(&document, "    - {name: '%s', pacifist: %s}\n", name, Foe(name, body))
	}
	return lab.Subject{Document: document.String()}
}
