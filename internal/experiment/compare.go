package experiment

import (
	"context"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/rules"
)

// Comparison is the part of a reply that says what a change of rules did. O is an outcome, and F its figures.
type Comparison[O, F any] struct {
	// Changes are the parameters that differ, from the baseline to the subject.
	Changes []rules.Change `json:"changes"`
	Contrast[O, F]
	Sweep *Series[ContrastPoint[O, F]] `json:"sweep,omitzero"`
}

// Points are those of the sweep, or else the one contrast with no value.
func (c *Comparison[O, F]) Points() []ContrastPoint[O, F] {
	if c.Sweep != nil {
		return c.Sweep.Points
	}
	return []ContrastPoint[O, F]{{Contrast: c.Contrast}}
}

// Contrast is two outcomes of the same luck.
type Contrast[O, F any] struct {
	Result        O `json:"result"`
	AgainstResult O `json:"against_result"`
	// Difference is Result less AgainstResult, in the figures that both have.
	Difference F `json:"difference"`
}

// ContrastPoint is the contrast at one value of a sweep.
type ContrastPoint[O, F any] struct {
	Value decode.Raw `json:"value"`
	Contrast[O, F]
}

// Compare plays each fight under two rule sets with the same dice. A sweep applies to both.
func Compare[F any, W Worker, O any](ctx context.Context, options lab.Options, p *Plan, set, against *rules.Set, under func(*rules.Set) Fight[W, O]) (_ Run, c Comparison[O, F], err error) {
	if c.Changes, err = rules.Diff(against, set); err != nil {
		return Run{}, c, err
	}
	r := NewRunner(options, p.Run(), 1+len(p.Sweep.values()))
	trials, err := sweepTrials(ctx, r, &p.Sweep, under(set), under(against))
	if err != nil {
		return Run{}, c, err
	}
	contrasts, err := playEach(ctx, trials, func(t *trial[W, O]) Contrast[O, F] {
		most := func(figure int) int { return max(t.sides[0].Most(figure), t.sides[1].Most(figure)) }
		return Contrast[O, F]{t.outcome(0), t.outcome(1), FiguresOf[F](t.tally.differences(t.sides[0].Figures(), most))}
	})
	if err != nil {
		return Run{}, c, err
	}
	c.Contrast = contrasts[0]
	c.Sweep = SeriesOf(&p.Sweep, contrasts[1:], func(value decode.Raw, at Contrast[O, F]) ContrastPoint[O, F] {
		return ContrastPoint[O, F]{value, at}
	})
	return r.run, c, nil
}
