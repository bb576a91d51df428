package referee

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/storage"
)

// laxLedger finds its records, but accepts a second result all the same.
type laxLedger struct{ ledger }

func (l laxLedger) Append(ctx context.Context, r storage.Record) (storage.Record, bool, error) {
	_, _, err := l.ledger.Append(ctx, r)
	return r, true, err
}

// forgetfulLedger refuses a second result, but tells its sender that it won.
type forgetfulLedger struct{ ledger }

func (l forgetfulLedger) Append(ctx context.Context, r storage.Record) (storage.Record, bool, error) {
	_, written, err := l.ledger.Append(ctx, r)
	return r, written, err
}

// deafLedger writes nothing.
type deafLedger struct{ ledger }

func (deafLedger) Append(_ context.Context, r storage.Record) (storage.Record, bool, error) {
	return r, false, nil
}

func TestCheckFailsOnABrokenLedger(t *testing.T) {
	for problem, broken := range map[string]func() ledger{
		"the ledger holds 2 records":          func() ledger { return laxLedger{newScratchLedger()} },
		"told of 2 different results":         func() ledger { return forgetfulLedger{newScratchLedger()} },
		"the ledger does not hold the result": func() ledger { return deafLedger{newScratchLedger()} },
	} {
		// Play with overrides is never recorded, and check must record it all the same.
		for _, subject := range []lab.Subject{{Rules: "baby-plum"}, {Rules: "kern", Overrides: []byte(`{"choice": {"window": 0}}`)}} {
			report, err := Offline().check(t.Context(), &lab.CheckRequest{Subject: subject}, lab.Options{}, broken)
			if err != nil {
				t.Fatal(err)
			}
			rollback := report.Scenarios[slices.IndexFunc(report.Scenarios, func(s lab.Scenario) bool { return s.Name == "rollback" })]
			if report.OK || rollback.OK || !strings.Contains(rollback.Problem, problem) {
				t.Errorf("%s: ok is %v, and the rollback's problem is %q; want %q", subject.Rules, report.OK, rollback.Problem, problem)
			}
		}
	}
}
