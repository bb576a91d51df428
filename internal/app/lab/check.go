package lab

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// Pacifist is a pacifist rule set, as the lab needs it.
type Pacifist struct {
	// Name is the full form, such as "kern@1".
	Name       string
	Parameters *pacifist.Rules
	Core       *pacifist.Core
	// NewVenue gives a venue that has recorded nothing.
	NewVenue func() Venue
}

// Venue plays one rule set as a server does, against a scratch ledger.
type Venue interface {
	// Advance settles the core's reply with the ledger. A raced call finds no
	// record when it looks, as if a rival's write were still on its way.
	Advance(ctx context.Context, request *pacifist.Request, raced bool) (*pacifist.Reply, error)
	// Records gives the resolution id of each record that the ledger has accepted.
	Records() []string
}

// Check looks for a way to spare the boss, and from it plays every scenario.
func Check(ctx context.Context, rules *Pacifist, options Options) (*CheckReport, error) {
	s, err := newSearcher(*rules.Parameters)
	if err != nil {
		return nil, err
	}
	path, search, err := s.search(ctx)
	if err != nil {
		return nil, err
	}
	report := &CheckReport{Rules: rules.Name, Search: search, Witness: []pacifist.Event{}, Scenarios: []Scenario{}, Warnings: warningsOf(rules.Parameters)}
	if search.Verdict != Found {
		return report, nil
	}
	w := s.witnessOf(path, rules.Parameters, rules.Core)
	if w == nil {
		report.Search = s.verdict(GaveUp, "The search gave up: the route that it found takes more time or work than one call allows.")
		return report, nil
	}

	report.Start, report.Witness = w.start, w.events()
	for i := range scripts {
		scenario, err := scripts[i].play(ctx, rules, w)
		if err != nil {
			return nil, err
		}
		report.Scenarios = append(report.Scenarios, scenario)
		if options.Progress != nil {
			options.Progress(i+1, len(scripts))
		}
	}
	report.OK = !slices.ContainsFunc(report.Scenarios, func(s Scenario) bool { return !s.OK })
	return report, nil
}
