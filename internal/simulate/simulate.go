// Package simulate plays many mercy fights, to say how they tend to end under one rule set or two.
package simulate

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/seed"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// Fights plays an experiment's fights, with a new seed if it has none. Fight n has
// the dice of the seed followed by "/n", so the figures do not depend on which worker plays it.
func Fights(ctx context.Context, l *lab.Lab, request *Request) (*Simulation, error) {
	set, err := l.Find(ctx, rules.Mercy, request.Subject)
	if err != nil {
		return nil, err
	}
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	run, tallies, err := runExperiment(ctx, l, &request.Experiment, set)
	if err != nil {
		return nil, err
	}
	simulation := &Simulation{Rules: set.String(), Run: run, Outcome: tallies[0].outcome(0, run), Warnings: request.ignoredBy(set)}
	simulation.Sweep = seriesOf(&request.Sweep, tallies[1:], func(value decode.Raw, t *tally) SimulationPoint {
		return SimulationPoint{value, t.outcome(0, run)}
	})
	if request.Fight != "" {
		simulation.Blows, err = request.replay(ctx, set.Mercy())
	}
	return simulation, err
}

// replay plays the fight as sent, whatever the sweep.
func (s *Request) replay(ctx context.Context, core *mercy.Core) ([]mercy.FightBlow, error) {
	request := s.fight()
	request.Stop = ctx.Err
	fight, err := core.NewFight(&request)
	if err != nil {
		return nil, err
	}
	return fight.Replay(s.Fight, s.run().MaxStrikes), ctx.Err()
}

// Compare plays each fight under two rule sets with the same dice. A sweep applies to both.
func Compare(ctx context.Context, l *lab.Lab, request *CompareRequest) (*Comparison, error) {
	set, err := l.Find(ctx, rules.Mercy, request.Subject)
	if err != nil {
		return nil, err
	}
	against, err := findBaseline(ctx, l, request)
	if err != nil {
		return nil, err
	}
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	changes, err := rules.Diff(against, set)
	if err != nil {
		return nil, err
	}
	run, tallies, err := runExperiment(ctx, l, &request.Experiment, set, against)
	if err != nil {
		return nil, err
	}
	comparison := &Comparison{Rules: set.String(), Against: against.String(), Run: run, Changes: changes, Contrast: tallies[0].contrast(run), Warnings: request.ignoredBy(set, against)}
	comparison.Sweep = seriesOf(&request.Sweep, tallies[1:], func(value decode.Raw, t *tally) ComparisonPoint {
		return ComparisonPoint{value, t.contrast(run)}
	})
	return comparison, nil
}

func (e *Experiment) ignoredBy(sets ...*rules.Set) (warnings []mercy.Warning) {
	for _, set := range sets {
		for _, warning := range set.Mercy().Ignored(&e.Target.Target) {
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

func findBaseline(ctx context.Context, l *lab.Lab, request *CompareRequest) (*rules.Set, error) {
	baseline := lab.Subject{Rules: request.Against, Document: request.AgainstDocument, Overrides: request.AgainstOverrides}
	if baseline.Rules == "" && baseline.Document == "" {
		if decode.IsEmpty(request.Overrides) && decode.IsEmpty(baseline.Overrides) {
			return nil, fault.At(fault.InvalidRequest, "/against", `is required; name the rules to compare with, such as "mineuchi@1.0.0", or give overrides to compare with the rules as they are`)
		}
		baseline.Rules, baseline.Document = request.Rules, request.Document
	}
	return l.FindBaseline(ctx, rules.Mercy, baseline)
}

func seriesOf[Point any](sweep *Sweep, tallies []*tally, point func(decode.Raw, *tally) Point) *Series[Point] {
	if len(tallies) == 0 {
		return nil
	}
	series := &Series[Point]{Parameter: sweep.Parameter}
	for i, value := range sweep.values() {
		series.Points = append(series.Points, point(value, tallies[i]))
	}
	return series
}

// runExperiment gives the tally of the experiment as sent, and then one for each value of its sweep.
func runExperiment(ctx context.Context, l *lab.Lab, e *Experiment, sets ...*rules.Set) (Run, []*tally, error) {
	trials, err := e.trials(ctx, sets)
	if err != nil {
		return Run{}, nil, err
	}
	run := e.run()
	run.Seed = seed.OrNew(run.Seed)
	pool := workerPool{run: run, options: l.Options, total: run.Fights * len(trials)}
	tallies := make([]*tally, len(trials))
	for i, sides := range trials {
		if tallies[i], err = pool.play(ctx, sides); err != nil {
			return Run{}, nil, err
		}
	}
	return run, tallies, nil
}

// trials sets up every fight first, so that a bad value is refused before any is played.
func (e *Experiment) trials(ctx context.Context, sets []*rules.Set) ([][]side, error) {
	values := e.Sweep.values()
	trials := make([][]side, 1+len(values))
	for _, set := range sets {
		asSent, err := e.sideUnder(set.Mercy())
		if err != nil {
			return nil, err
		}
		trials[0] = append(trials[0], asSent)
		for i, value := range values {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			varied, err := e.sideAt(set, value)
			if err != nil {
				return nil, e.Sweep.errorAt(i, value, err)
			}
			trials[1+i] = append(trials[1+i], varied)
		}
	}
	return trials, nil
}
