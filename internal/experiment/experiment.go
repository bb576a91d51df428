// Package experiment plays a fight many times, and estimates figures from how it ends. It has all that
// the simulations of mercy and of pacifist rules share: workers, intervals, sweeps, comparing and solving.
package experiment

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/seed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/tagcheck"
)

const defaultFights = 10_000

// Fight is a request's fight under one rule set. O is the outcome that a reply gives of it.
type Fight[W Worker, O any] interface {
	// Figures lists what is estimated, in the order of a [Sample]'s values.
	Figures() []Figure
	// Most is the largest value that one fight can give a figure which is not a share.
	Most(figure int) int
	// NewWorker also checks the fight against its rules. A long fight should end when stop gives an error.
	NewWorker(run Run, stop func() error) (W, error)
	// Outcome puts together what the workers have kept.
	Outcome(run Run, workers []W, result Result) O
	// Vary finds a parameter by its folded names. Its errors point at "/parameter".
	Vary(path []string) (Parameter[Fight[W, O]], error)
}

// Worker plays fights on one goroutine at a time, and keeps whatever its outcome has beside figures.
type Worker interface {
	// Play plays fight number n, which must depend on nothing but n and the run's seed.
	Play(n int, into *Sample) error
}

// Plan is how often to play a fight.
type Plan struct {
	// Fights is 10,000 when nil.
	Fights *int   `json:"fights,omitzero" validate:"omitnil,range=1 Fights"`
	Seed   string `json:"seed,omitzero"`
	Sweep  Sweep  `json:"sweep,omitzero" validate:"-"` // It applies its own tags, unless it is empty.
}

// Check adds a plan's mistakes to those that r has of the rest of the request, and returns them all.
// The request embeds the plan, and has its tags applied too. It is quick and needs no rules, so a server can call it before queueing.
func (p *Plan) Check(r *validate.Report, request any, limits lab.Limits) error {
	r.OptionalName("/seed", p.Seed)
	tagcheck.Report(r, request, limits)
	r.In("/sweep", func() { p.Sweep.check(r) })
	if !r.OK() {
		return r.Err(fault.InvalidRequest)
	}
	if points := len(p.Sweep.values()); points > 0 && p.fights() > limits.Fights/points {
		return fault.At(fault.InvalidRequest, "/fights", "is %d for each of the sweep's %d values, but one call plays at most %d; use %d or fewer",
			p.fights(), points, limits.Fights, limits.Fights/points)
	}
	return nil
}

func (p *Plan) fights() int {
	if p.Fights == nil {
		return defaultFights
	}
	return *p.Fights
}

// Run is what it takes to get the same figures again.
type Run struct {
	Seed   string `json:"seed"`
	Fights int    `json:"fights"`
}

// Run has a new seed if the plan has none.
func (p *Plan) Run() Run { return Run{seed.OrNew(p.Seed), p.fights()} }

// Stem is the seed that "/fight/strike" is added to. A long one is hashed, so
// that the whole still fits the limit of a seed in play.
func (r Run) Stem() string {
	if len(r.Seed) <= names.MaxBytes-len("/1000000000/10000") {
		return r.Seed
	}
	sum := sha256.Sum256([]byte(r.Seed))
	return hex.EncodeToString(sum[:])
}

// SeedOf is the seed of fight number n.
func (r Run) SeedOf(n int) string { return r.Stem() + "/" + strconv.Itoa(n) }

// Extras are what a simulation may ask for, and a comparison may not.
type Extras struct {
	Solve *Solve `json:"solve,omitzero"`
	// Fight is the seed of an example, which the reply is to show in full.
	Fight string `json:"fight,omitzero"`
}

// Check is for a plan that has passed its own.
func (x *Extras) Check(p *Plan, figures []Figure, limits lab.Limits) error {
	var r validate.Report
	r.OptionalName("/fight", x.Fight)
	if x.Solve != nil {
		x.Solve.check(&r, p, figures, limits)
	}
	return r.Err(fault.InvalidRequest)
}

// Simulation is the outcome of a fight, and of its sweep.
type Simulation[W Worker, O any] struct {
	Run Run
	// Fight and Outcome are as sent, whatever the sweep, or else at the value that was solved for.
	Fight   Fight[W, O]
	Outcome O
	Points  []O
	Solved  *Solved
}

// Simulate plays a plan, or solves with it if solve is not nil.
func Simulate[W Worker, O any](ctx context.Context, options lab.Options, p *Plan, solve *Solve, fight Fight[W, O]) (*Simulation[W, O], error) {
	if solve != nil {
		return solveFor(ctx, NewRunner(options, p.Run(), solveRuns), solve, fight)
	}
	r := NewRunner(options, p.Run(), 1+len(p.Sweep.values()))
	trials, err := sweepTrials(ctx, r, &p.Sweep, fight)
	if err != nil {
		return nil, err
	}
	outcomes, err := playEach(ctx, trials, func(t *trial[W, O]) O { return t.outcome(0) })
	if err != nil {
		return nil, err
	}
	return &Simulation[W, O]{Run: r.run, Fight: fight, Outcome: outcomes[0], Points: outcomes[1:]}, nil
}

// Play makes one of a runner's runs.
func Play[W Worker, O any](ctx context.Context, r *Runner, fight Fight[W, O]) (outcome O, err error) {
	t, err := newTrial(ctx, r, fight)
	if err == nil {
		err = t.playTo(ctx, r.run.Fights)
	}
	if err != nil {
		return outcome, err
	}
	return t.outcome(0), nil
}

// playEach lets go of each trial's workers once it has been read.
func playEach[W Worker, O, T any](ctx context.Context, trials []*trial[W, O], read func(*trial[W, O]) T) ([]T, error) {
	results := make([]T, len(trials))
	for i, t := range trials {
		if err := t.playTo(ctx, t.runner.run.Fights); err != nil {
			return nil, err
		}
		results[i], trials[i] = read(t), nil
	}
	return results, nil
}
