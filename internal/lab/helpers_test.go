package lab_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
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

func codesOf(remedies []lab.Remedy) string {
	var codes []string
	for _, remedy := range remedies {
		codes = append(codes, remedy.Code)
	}
	return strings.Join(codes, " ")
}

func warningsOf(report *lab.CheckReport) string {
	var codes []string
	for _, warning := range report.Warnings {
		codes = append(codes, strings.TrimSuffix(warning.Code+":"+warning.Foe, ":"))
	}
	return strings.Join(codes, " ")
}

// foe is a pacifist section with 100 health, whose results give the story flags NAME_spared and NAME_killed.
func foe(name, body string) string {
	return fmt.Sprintf("{boss: {name: %s, health: 100}, captions: {failed: No.}, "+
		"outcomes: {spared: {story_flags: [%[1]s_spared]}, defeated: {story_flags: [%[1]s_killed]}}, %s}", name, body)
}

func boss(body string) lab.Subject {
	return lab.Subject{Document: "name: trial\nversion: '1'\npacifist: " + foe("boss", body)}
}

// group names its foes a, b and so on.
func group(bodies ...string) lab.Subject {
	document := "name: trial\nversion: '1'\npacifist:\n  foes:\n"
	for i, body := range bodies {
		name := string(rune('a' + i))
		document += fmt.Sprintf("    - {name: '%s', pacifist: %s}\n", name, foe(name, body))
	}
	return lab.Subject{Document: document}
}

// checked also sends each witness to advance, as a designer would, and holds it to what the report says of it.
func checked(t *testing.T, subject lab.Subject) *lab.CheckReport {
	t.Helper()
	report, err := server.Check(t.Context(), &lab.CheckRequest{Subject: subject})
	if err != nil {
		t.Fatalf("%s: %v", subject.Document, err)
	}
	for _, end := range report.Endings {
		if end.Verdict != lab.EndingFound {
			continue
		}
		state := played(t, subject, end.Start, end.Witness)
		got := state.Ending
		for _, f := range state.Foes {
			if f.Name == end.Foe {
				got = f.Ending
			}
		}
		if got != end.Name || state.Result == "" {
			t.Errorf("%s: the witness of %s ends as %q, by %q", subject.Document, end.Name, state.Result, got)
		}
	}
	return report
}

func played(t *testing.T, subject lab.Subject, start pacifist.Start, events []pacifist.Event) pacifist.State {
	t.Helper()
	set, err := published.Load(t.Context(), []byte(subject.Document))
	if err != nil {
		t.Fatal(err)
	}
	reply, err := referee.New(referee.Sets(set), new(ledger.Memory)).
		Advance(t.Context(), &referee.AdvanceRequest{Rules: "trial", Request: pacifist.Request{Start: start, Events: events}})
	if err != nil {
		t.Fatal(err)
	}
	return reply.State
}

// told is a witness in words, without its times or the event that only runs the clock.
func told(events []pacifist.Event) string {
	var words []string
	for _, e := range events {
		text := fmt.Sprint(e.Type, " ", e.Name, " ", e.Source, " ", e.Target)
		if e.Amount != nil {
			text += " " + e.Amount.String()
		}
		if e.Phase != 0 {
			text += fmt.Sprint(" ", e.Phase)
		}
		if e.Type != pacifist.EventResume {
			words = append(words, strings.Join(strings.Fields(text), " "))
		}
	}
	return strings.Join(words, ", ")
}
