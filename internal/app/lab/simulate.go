package lab

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/mercy"
)

// Mercy is a mercy rule set, as the lab needs it.
type Mercy struct {
	// Name is the full form, such as "mineuchi@1.1.0".
	Name       string
	Parameters *mercy.Rules
	Core       *mercy.Core
	// Override gives the core with a patch merged over the parameters.
	Override func(patch decode.Raw) (*mercy.Core, error)
}

// Simulate plays an experiment's fights. Fight n has the dice of the seed
// followed by "/n", so the figures do not depend on which worker plays it.
func Simulate(ctx context.Context, rules *Mercy, e *Experiment, options Options) (*Simulation, error) {
	tallies, err := conduct(ctx, e, options, rules)
	if err != nil {
		return nil, err
	}
	run := e.run()
	simulation := &Simulation{Rules: rules.Name, Run: run, Outcome: tallies[0].sides[0].outcome(run)}
	simulation.Sweep = seriesOf(&e.Sweep, tallies[1:], func(value decode.Raw, t *tally) SimulationPoint {
		return SimulationPoint{value, t.sides[0].outcome(run)}
	})
	return simulation, nil
}

// Compare plays each fight under both rule sets with the same dice. A sweep
// applies to both. The caller fills in the reply's Changes.
func Compare(ctx context.Context, rules, against *Mercy, e *Experiment, options Options) (*Comparison, error) {
	tallies, err := conduct(ctx, e, options, rules, against)
	if err != nil {
		return nil, err
	}
	run := e.run()
	comparison := &Comparison{Rules: rules.Name, Against: against.Name, Run: run, Contrast: tallies[0].contrast(run)}
	comparison.Sweep = seriesOf(&e.Sweep, tallies[1:], func(value decode.Raw, t *tally) ComparisonPoint {
		return ComparisonPoint{value, t.contrast(run)}
	})
	return comparison, nil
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

// conduct gives the tally of the experiment as sent, and then one for each value of its sweep.
func conduct(ctx context.Context, e *Experiment, options Options, sets ...*Mercy) ([]*tally, error) {
	if err := e.Check(options.Limits); err != nil {
		return nil, err
	}
	trials, err := e.trials(ctx, sets)
	if err != nil {
		return nil, err
	}
	a := arena{run: e.run(), options: options}
	a.total = a.run.Fights * len(trials)
	tallies := make([]*tally, len(trials))
	for i, sides := range trials {
		if tallies[i], err = a.play(ctx, sides); err != nil {
			return nil, err
		}
	}
	return tallies, nil
}

// trials sets up every fight first, so that a bad value is refused before any is played.
func (e *Experiment) trials(ctx context.Context, sets []*Mercy) ([][]side, error) {
	values := e.Sweep.values()
	trials := make([][]side, 1+len(values))
	for _, rules := range sets {
		asSent, err := e.sideUnder(rules.Core)
		if err != nil {
			return nil, err
		}
		trials[0] = append(trials[0], asSent)
		for i, value := range values {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			varied, err := e.sideAt(rules, value)
			if err != nil {
				return nil, e.Sweep.blame(i, value, err)
			}
			trials[1+i] = append(trials[1+i], varied)
		}
	}
	return trials, nil
}

// batchSize is how many fights a worker takes at a time: about a millisecond's worth.
const batchSize = 128

// arena shares fights out among workers.
type arena struct {
	run     Run
	options Options

	mu          sync.Mutex
	done, total int
}

func (a *arena) play(ctx context.Context, sides []side) (*tally, error) {
	workers := a.options.Workers
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	sum := newTally(len(sides), a.run.MaxStrikes)
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(workers, 1+a.run.Fights/batchSize) {
		group.Go(func() (err error) {
			// Nothing above this goroutine could keep a panic from ending the server.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a fight panicked: %v\n%s", cause, debug.Stack())
				}
			}()
			return a.work(ctx, sides, &taken, sum)
		})
	}
	return sum, group.Wait()
}

// work plays batches until none is left, and adds them to sum.
func (a *arena) work(ctx context.Context, sides []side, taken *atomic.Int64, sum *tally) (err error) {
	fights := make([]*mercy.Fight, len(sides))
	for i := range sides {
		if fights[i], err = sides[i].core.NewFight(&sides[i].request); err != nil {
			return err
		}
	}
	own, results := newTally(len(sides), a.run.MaxStrikes), make([]mercy.FightResult, len(sides))
	luck := dice.New(a.run.stem())
	for {
		first := int(taken.Add(batchSize)) - batchSize + 1
		last := min(first+batchSize-1, a.run.Fights)
		if first > last {
			break
		}
		for n := first; n <= last; n++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			for i, fight := range fights {
				results[i] = fight.Play(luck.Fork(n), a.run.MaxStrikes)
			}
			own.add(n, results)
		}
		a.report(last - first + 1)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	sum.merge(own)
	return nil
}

func (a *arena) report(fights int) {
	if a.options.Progress != nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.done += fights
		a.options.Progress(a.done, a.total)
	}
}
