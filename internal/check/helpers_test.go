package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/test/labtest"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { labtest.Main(m) }

// search plays the scenarios too, but only in the long form.
var search = testkit.Size(check.RulesWithoutScenarios, check.Rules)

func codesOf(remedies []check.Remedy) string {
	var codes []string
	for _, remedy := range remedies {
		codes = append(codes, remedy.Code)
	}
	return strings.Join(codes, " ")
}

func warningsOf(report *check.Report) string {
	var codes []string
	for _, warning := range report.Warnings {
		codes = append(codes, strings.TrimSuffix(warning.Code+":"+warning.Foe, ":"))
	}
	return strings.Join(codes, " ")
}

// checked also sends each witness to advance, as a designer would, and holds it to what the report says of it.
func checked(t *testing.T, subject lab.Subject) *check.Report {
	t.Helper()
	report, err := search(t.Context(), labtest.Server, &check.Request{Subject: subject})
	if err != nil {
		t.Fatalf("%s: %v", subject.Document, err)
	}
	for _, end := range report.Endings {
		if end.Verdict != check.EndingFound {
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

// raced plays the scenarios in the short form too.
func raced(t *testing.T, subject lab.Subject) *check.Report {
	t.Helper()
	report, err := check.Rules(t.Context(), labtest.Server, &check.Request{Subject: subject})
	if err != nil {
		t.Fatalf("%s: %v", subject.Document, err)
	}
	return report
}

func played(t *testing.T, subject lab.Subject, start pacifist.Start, events []pacifist.Event) pacifist.State {
	t.Helper()
	set, err := labtest.Published.Load(t.Context(), []byte(subject.Document))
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
		if e.Actor != "" {
			text += " by " + e.Actor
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
