package experiment

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/lab"
)

// batchSize is how many fights a worker takes at a time: about a millisecond's worth.
const batchSize = 128

// Runner makes several runs on the same dice, and reports their progress as one.
type Runner struct {
	run     Run
	options lab.Options

	mu          sync.Mutex
	done, total int
}

// NewRunner is told how many runs there will be, at most.
func NewRunner(options lab.Options, run Run, runs int) *Runner {
	return &Runner{run: run, options: options, total: run.Fights * runs}
}

func (r *Runner) report(fights int) {
	if r.options.Progress != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.done += fights
		r.options.Progress(min(r.done, r.total), r.total)
	}
}

// trial is one run of a fight, or of the two sides of a comparison. It can be played in stages.
type trial[W Worker, O any] struct {
	runner *Runner
	sides  []Fight[W, O]
	stop   func() error
	// crews has a worker for each side, for each goroutine.
	crews  [][]W
	played int
	tally  tally
}

// newTrial makes the first crew, which checks the fights.
func newTrial[W Worker, O any](ctx context.Context, r *Runner, sides ...Fight[W, O]) (t *trial[W, O], err error) {
	t = &trial[W, O]{runner: r, sides: sides, stop: ctx.Err, crews: make([][]W, r.options.WorkerCount())}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t.crews[0], err = t.newCrew()
	return t, err
}

// trialAt gives a parameter of each side the same value.
func trialAt[W Worker, O any](ctx context.Context, r *Runner, value decode.Raw, parameters ...Parameter[Fight[W, O]]) (_ *trial[W, O], err error) {
	sides := make([]Fight[W, O], len(parameters))
	for i, parameter := range parameters {
		if sides[i], err = parameter.With(value); err != nil {
			return nil, err
		}
	}
	return newTrial(ctx, r, sides...)
}

func (t *trial[W, O]) newCrew() (crew []W, err error) {
	crew = make([]W, len(t.sides))
	for i, side := range t.sides {
		if crew[i], err = side.NewWorker(t.runner.run, t.stop); err != nil {
			return nil, err
		}
	}
	return crew, nil
}

// playTo shares out the fights up to number last that have not been played.
func (t *trial[W, O]) playTo(ctx context.Context, last int) error {
	var taken atomic.Int64
	taken.Store(int64(t.played))
	crews := min(len(t.crews), 1+(last-t.played)/batchSize)
	t.played = last
	return t.runner.options.Each(ctx, crews, func(ctx context.Context, i int) (err error) {
		if t.crews[i] == nil {
			if t.crews[i], err = t.newCrew(); err != nil {
				return err
			}
		}
		return t.work(ctx, t.crews[i], &taken, last)
	})
}

// work plays batches until none is left, and adds them to the trial's tally.
func (t *trial[W, O]) work(ctx context.Context, crew []W, taken *atomic.Int64, end int) error {
	var own tally
	samples, figures := make([]Sample, len(crew), 2), len(t.sides[0].Figures())
	for {
		first := int(taken.Add(batchSize)) - batchSize + 1
		last := min(first+batchSize-1, end)
		if first > last {
			break
		}
		for n := first; n <= last; n++ {
			for i, worker := range crew {
				if err := worker.Play(n, &samples[i]); err != nil {
					return err
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			own.add(n, samples, figures)
		}
		t.runner.report(last - first + 1)
	}
	t.runner.mu.Lock()
	defer t.runner.mu.Unlock()
	t.tally.merge(&own)
	return nil
}

func (t *trial[W, O]) result(side int) Result {
	return t.tally.sides[side].result(t.sides[side].Figures(), t.sides[side].Most)
}

func (t *trial[W, O]) outcome(side int) O {
	var workers []W
	for _, crew := range t.crews {
		if crew != nil {
			workers = append(workers, crew[side])
		}
	}
	return t.sides[side].Outcome(t.runner.run, workers, t.result(side))
}
