package playtest

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// The figures of a fight, as indexes.
const (
	reached = iota
	firstTry
	attempts
	seconds
)

const successes = "the fights that reach the goal"

// FigureList declares the fields of [Figures].
var FigureList = []experiment.Figure{
	reached:  {Name: "reached", Title: "Reached the goal", IsShare: true, MoreIsBetter: true},
	firstTry: {Name: "first_try", Title: "Reached it at the first try", IsShare: true, MoreIsBetter: true},
	attempts: {Name: "attempts", Title: "Attempts, of those who reached it", Least: 1, Over: successes},
	seconds:  {Name: "seconds", Title: "Seconds, of those who reached it", InThousandths: true, Over: successes},
}

const (
	maxExamples = 100
	// longestAttempt is in seconds or turns. It bounds the interval of a run too short to say more.
	longestAttempt = 1000
)

// fight is a player's setup under one rule set.
type fight struct {
	setup player.Setup
	set   *rules.Set
}

type anyFight = experiment.Fight[*worker, Outcome]

func (e *Experiment) under(set *rules.Set) anyFight { return fight{e.Setup, set} }

func (fight) Figures() []experiment.Figure { return FigureList }

func (f fight) Most(figure int) int {
	most := min(*cmp.Or(f.setup.Attempts, new(1)), f.set.Pacifist().Attempts())
	if figure == seconds {
		return most * longestAttempt
	}
	return most
}

type worker struct {
	player   *player.Player
	stem     string
	failures experiment.Endings[player.Failure, struct{}]
}

type failure = experiment.Ending[player.Failure, struct{}]

func (f fight) NewWorker(run experiment.Run, stop func() error) (*worker, error) {
	p, err := player.New(f.set.Pacifist(), &f.setup, stop)
	return &worker{player: p, stem: run.Stem()}, err
}

func (w *worker) Play(n int, into *experiment.Sample) error {
	result, err := w.player.Play(w.stem, n)
	if err != nil {
		return err
	}
	*into = experiment.Sample{NoWay: result.NoWay}
	values := &into.Values
	if result.Reached {
		values[reached], values[attempts], values[seconds] = 1, int64(result.Attempts), int64(result.Time)
		if result.Attempts == 1 {
			values[firstTry] = 1
		}
		return nil
	}
	values[attempts], values[seconds] = experiment.Uncounted, experiment.Uncounted
	w.failures.Add(failure{Way: result.Failure, First: n, Fights: 1})
	return nil
}

func (fight) Outcome(run experiment.Run, workers []*worker, result experiment.Result) Outcome {
	if result.NoWay != "" {
		return Outcome{NoWay: result.NoWay}
	}
	var failures experiment.Endings[player.Failure, struct{}]
	var steps []pacifist.StepCount
	for _, w := range workers {
		failures.Add(w.failures...)
		steps = append(steps, w.player.Steps()...)
	}

	o := Outcome{Figures: experiment.FiguresOf[Figures](result.Estimates), Steps: pacifist.SumSteps(steps), Examples: []Example{}}
	slices.SortFunc(failures, func(a, b failure) int { return cmp.Or(b.Fights-a.Fights, a.First-b.First) })
	for _, f := range failures[:min(len(failures), maxExamples)] {
		o.Examples = append(o.Examples, Example{f.Way, f.Fights, experiment.Share(f.Fights, run.Fights), run.SeedOf(f.First)})
	}
	return o
}
