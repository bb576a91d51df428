package check

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/rules"
)

// laxLedger finds its records, but accepts a second result all the same.
type laxLedger struct{ ledger.Memory }

func (l *laxLedger) Append(ctx context.Context, r ledger.Record) (ledger.Record, bool, error) {
	_, _, err := l.Memory.Append(ctx, r)
	return r, true, err
}

// forgetfulLedger refuses a second result, but tells its sender that it won.
type forgetfulLedger struct{ ledger.Memory }

func (l *forgetfulLedger) Append(ctx context.Context, r ledger.Record) (ledger.Record, bool, error) {
	_, written, err := l.Memory.Append(ctx, r)
	return r, written, err
}

// deafLedger writes nothing.
type deafLedger struct{ ledger.Memory }

func (*deafLedger) Append(_ context.Context, r ledger.Record) (ledger.Record, bool, error) {
	return r, false, nil
}

func TestCheckFailsOnABrokenLedger(t *testing.T) {
	plum, _ := rules.Builtin("baby-plum")
	kern, _ := rules.Builtin("kern")
	draft, err := kern.Override([]byte(`{"choice": {"window": 0}}`))
	if err != nil {
		t.Fatal(err)
	}
	rollbacks := slices.DeleteFunc(slices.Clone(scripts), func(s script) bool { return s.name != "rollback" })
	for problem, broken := range map[string]func() ledger.Ledger{
		"the ledger holds 2 records":          func() ledger.Ledger { return new(laxLedger) },
		"told of 2 different results":         func() ledger.Ledger { return new(forgetfulLedger) },
		"the ledger does not hold the result": func() ledger.Ledger { return new(deafLedger) },
	} {
		// Play with overrides is never recorded, and check must record it all the same.
		for _, set := range []*rules.Set{plum, draft} {
			report, err := run(t.Context(), new(lab.Lab), set, new(Request), rollbacks, broken)
			if err != nil {
				t.Fatal(err)
			}
			rollback := report.Scenarios[0]
			if report.OK || rollback.OK || !strings.Contains(rollback.Problem, problem) {
				t.Errorf("%s: ok is %v, and the rollback's problem is %q; want %q", set, report.OK, rollback.Problem, problem)
			}
		}
	}
}

func TestAnEndingsRaceFailsOnABrokenLedger(t *testing.T) {
	kern, _ := rules.Builtin("kern")
	set, err := kern.Override([]byte(`{"endings": [{"name": "fled", "by": "flee", "result": "escaped"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	report, err := run(t.Context(), new(lab.Lab), set, new(Request), nil, func() ledger.Ledger { return new(deafLedger) })
	if err != nil {
		t.Fatal(err)
	}
	if end := report.Endings[0]; end.OK || end.Verdict != EndingFound || !strings.Contains(end.Message, "the ledger does not hold the result") {
		t.Errorf("got %+v", end)
	}
}
