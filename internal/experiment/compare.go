package experiment

import (
	"context"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/rules"
)

// Pair is the two rule sets of a comparison.
type Pair struct {
	lab.Subject
	// Against is the baseline. Left out, it is the subject without its overrides.
	Against          string     `json:"against,omitzero"`
	AgainstDocument  string     `json:"against_document,omitzero"`
	AgainstOverrides decode.Raw `json:"against_overrides,omitzero"`
}

var exampleBaselines = map[rules.System]string{rules.Mercy: "mineuchi@1.0.0", rules.Pacifist: "kern@1"}

// Find finds or reads both sets.
func (p *Pair) Find(ctx context.Context, l *lab.Lab, system rules.System) (set, against *rules.Set, err error) {
	if set, err = l.Find(ctx, system, p.Subject); err != nil {
		return nil, nil, err
	}
	baseline := lab.Subject{Rules: p.Against, Document: p.AgainstDocument, Overrides: p.AgainstOverrides}
	if baseline.Rules == "" && baseline.Document == "" {
		if decode.IsEmpty(p.Overrides) && decode.IsEmpty(baseline.Overrides) {
			return nil, nil, fault.At(fault.InvalidRequest, "/against",
				"is required; name the rules to compare with, such as %q, or give overrides to compare with the rules as they are", exampleBaselines[system])
		}
		baseline.Rules, baseline.Document = p.Rules, p.Document
	}
	against, err = l.FindBaseline(ctx, system, baseline)
	return set, against, err
}

// Comparison is the part of a reply that says what a change of rules did. O is an outcome, and F its figures.
type Comparison[O, F any] struct {
	// Changes are the parameters that differ, from the baseline to the subject.
	Changes []rules.Change `json:"changes"`
	Contrast[O, F]
	Sweep *Series[ContrastPoint[O, F]] `json:"sweep,omitzero"`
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
