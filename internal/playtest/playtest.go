// Package playtest has a simulated player try a pacifist encounter many times, to say how hard it is under one rule set or two.
package playtest

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/rules"
)

// Fights plays an experiment's fights, with a new seed if it has none.
func Fights(ctx context.Context, l *lab.Lab, request *Request) (*Simulation, error) {
	set, err := experiment.Find(ctx, l, rules.Pacifist, request.Subject, "simulate")
	if err != nil {
		return nil, err
	}
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	s, err := experiment.Simulate(ctx, l.Options, &request.Plan, request.Solve, request.under(set))
	if err != nil {
		return nil, err
	}
	played := s.Fight.(fight)
	w, err := played.NewWorker(s.Run, ctx.Err)
	if err != nil {
		return nil, err
	}
	simulation := &Simulation{Rules: set.String(), Run: played.run(s.Run, w.player.Setup()), Outcome: s.Outcome, Solved: s.Solved}
	simulation.Sweep = experiment.SeriesOf(&request.Sweep, s.Points, func(value decode.Raw, o Outcome) SimulationPoint { return SimulationPoint{value, o} })
	if request.Fight == "" {
		return simulation, nil
	}
	replay, err := w.player.Replay(request.Fight)
	if err != nil {
		return nil, err
	}
	simulation.Start, simulation.Assists, simulation.Events, simulation.Played = replay.Start, replay.Assists, replay.Events, played.set
	return simulation, nil
}

// Compare plays each fight under two rule sets with the same dice. A sweep applies to both.
func Compare(ctx context.Context, l *lab.Lab, request *CompareRequest) (*Comparison, error) {
	set, against, err := request.Find(ctx, l, rules.Pacifist)
	if err != nil {
		return nil, err
	}
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	if set.Pacifist().Clock() != against.Pacifist().Clock() {
		return nil, fault.At(fault.InvalidRequest, "/against", "counts %s, and the rules under study count %s, so no player is the same in both; simulate each by itself", against.Pacifist().Clock(), set.Pacifist().Clock())
	}
	run, c, err := experiment.Compare[Figures](ctx, l.Options, &request.Plan, set, against, request.under)
	if err != nil {
		return nil, err
	}
	subject := fight{request.Setup, set}
	w, err := subject.NewWorker(run, ctx.Err)
	if err != nil {
		return nil, err
	}
	return &Comparison{set.String(), against.String(), subject.run(run, w.player.Setup()), c, against.Pacifist().Attempts()}, nil
}

// Check refuses an experiment that is over the limits or at odds with itself.
// It is quick and needs no rules, so a server can call it before queueing.
func (e *Experiment) Check(limits lab.Limits) error {
	var r validate.Report
	e.Setup.Check(&r)
	return e.Plan.Check(&r, &e.Plan, limits)
}

// Check is [Experiment.Check], and covers what to solve and the fight to replay too.
func (s *Request) Check(limits lab.Limits) error {
	return cmp.Or(s.Experiment.Check(limits), s.Extras.Check(&s.Plan, FigureList, limits))
}

func (f fight) run(run experiment.Run, s player.Setup) Run {
	return Run{run, f.set.Pacifist().Clock(), s.Player, s.Goal, *s.Attempts, s.Start, s.Assists, *cmp.Or(f.setup.Attempts, s.Attempts), f.set.Pacifist().Attempts()}
}
