package lab

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// Check looks for a way to spare the boss, and from it plays every scenario
// through a real referee, against ledgers in memory.
func (l *Lab) Check(ctx context.Context, request *CheckRequest) (*CheckReport, error) {
	set, err := l.findRules(ctx, rules.Pacifist, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	return l.check(ctx, set, func() ledger.Ledger { return new(ledger.Memory) })
}

func (l *Lab) check(ctx context.Context, set *rules.Set, newLedger func() ledger.Ledger) (*CheckReport, error) {
	// Overrides make drafts, which would never meet the ledger. As a version, the set does.
	set, err := set.WithVersion(set.Version())
	if err != nil {
		return nil, err
	}
	parameters, core := set.Document().Pacifist, set.Pacifist()
	s, err := newSearcher(*parameters)
	if err != nil {
		return nil, err
	}
	path, search, err := s.search(ctx)
	if err != nil {
		return nil, err
	}
	report := &CheckReport{Rules: set.String(), Search: search, Witness: []pacifist.Event{}, Scenarios: []Scenario{}, Warnings: warningsOf(parameters, core)}
	if search.Verdict != Found {
		return report, nil
	}
	w := s.witnessOf(path, parameters, core)
	if w == nil {
		report.Search = s.verdict(GaveUp, "The search gave up: the route that it found takes more time or work than one call allows.")
		return report, nil
	}

	report.Start, report.Witness = w.start, w.events()
	source := referee.Sets(set)
	newSandbox := func() *sandbox { return sandboxOn(source, set.String(), newLedger()) }
	for i := range scripts {
		scenario, err := scripts[i].play(ctx, parameters, newSandbox, w)
		if err != nil {
			return nil, err
		}
		report.Scenarios = append(report.Scenarios, scenario)
		if l.options.Progress != nil {
			l.options.Progress(i+1, len(scripts))
		}
	}
	report.OK = !slices.ContainsFunc(report.Scenarios, func(s Scenario) bool { return !s.OK })
	return report, nil
}
