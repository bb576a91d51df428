package experiment

import (
	"cmp"
	"context"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/tagcheck"
)

// Sweep repeats an experiment, on the same luck, for each value of one parameter.
type Sweep struct {
	// Parameter is a field of the fight, such as "target.armor.blunt", or one of the rules, such as "choice.window".
	Parameter string `json:"parameter,omitzero"`
	// Values are numbers, booleans or names.
	Values []decode.Raw `json:"values,omitzero"`
	// From, To and Step give a range in place of Values. Step is 1 when zero.
	From fixed.Micro `json:"from,omitzero" validate:"range=0 10000000000"`
	To   fixed.Micro `json:"to,omitzero" validate:"range=0 10000000000"`
	Step fixed.Micro `json:"step,omitzero" validate:"range=0 10000000000"`
}

// Series is the points of a sweep, in the order of its values.
type Series[Point any] struct {
	Parameter string  `json:"parameter"`
	Points    []Point `json:"points"`
}

const maxSweepValues = 101

func (s *Sweep) check(r *validate.Report) {
	ranged := s.From != 0 || s.To != 0 || s.Step != 0
	if s.Parameter == "" && !ranged && len(s.Values) == 0 {
		return
	}
	r.Name("/parameter", s.Parameter)
	tagcheck.Report(r, s, nil)
	switch {
	case ranged && len(s.Values) > 0:
		r.Addf("/values", "cannot be sent with from, to or step; give a list or a range")
	case !ranged && len(s.Values) == 0:
		r.Addf("/values", "is required; list the values to try, or give from, to and step")
	case s.To < s.From:
		r.Addf("/to", "is %v, under from; give the highest value to try", s.To)
	case ranged && s.To > s.From && s.To-s.From < s.step():
		r.Addf("/step", "is %v, more than the whole range; give a smaller one", s.step())
	case s.Step >= 0 && (s.To-s.From)/s.step() >= maxSweepValues:
		r.Addf("/step", "is %v, which gives over %d values; use a larger step or a shorter range", s.step(), maxSweepValues)
	case r.Length("/values", len(s.Values), maxSweepValues):
		for i, value := range s.Values {
			if kind := value.Kind(); kind == '{' || kind == '[' || kind == 'n' {
				r.Item("/values", i, func() { r.Addf("", "must be a number, a name, true or false") })
			}
		}
	}
}

func (s *Sweep) step() fixed.Micro { return cmp.Or(s.Step, fixed.One) }

// values is empty where there is no sweep.
func (s *Sweep) values() []decode.Raw {
	if s.Parameter == "" {
		return nil
	}
	if len(s.Values) > 0 {
		return s.Values
	}
	var values []decode.Raw
	for value := s.From; value <= s.To; value += s.step() {
		values = append(values, value.Append(nil))
	}
	return values
}

// sweepTrials gives the trial of the fights as sent, and then one for each value.
// It sets up all of them first, so that a bad value is refused before any is played.
func sweepTrials[W Worker, O any](ctx context.Context, r *Runner, s *Sweep, fights ...Fight[W, O]) ([]*trial[W, O], error) {
	asSent, err := newTrial(ctx, r, fights...)
	if err != nil || s.Parameter == "" {
		return []*trial[W, O]{asSent}, err
	}
	parameters := make([]Parameter[Fight[W, O]], len(fights))
	for i, fight := range fights {
		if parameters[i], err = fight.Vary(pathOf(s.Parameter)); err != nil {
			return nil, decode.Under("/sweep", err)
		}
	}
	trials := []*trial[W, O]{asSent}
	for i, value := range s.values() {
		varied, err := trialAt(ctx, r, value, parameters...)
		if err != nil {
			pointer := "/sweep"
			if len(s.Values) > 0 {
				pointer += "/values/" + strconv.Itoa(i)
			}
			return nil, cannotSet(pointer, s.Parameter, value, err)
		}
		trials = append(trials, varied)
	}
	return trials, nil
}

// SeriesOf has a point for each value of a sweep, and is nil where there is no sweep.
func SeriesOf[Result, Point any](s *Sweep, results []Result, point func(decode.Raw, Result) Point) *Series[Point] {
	if len(results) == 0 {
		return nil
	}
	series := &Series[Point]{Parameter: s.Parameter}
	for i, value := range s.values() {
		series.Points = append(series.Points, point(value, results[i]))
	}
	return series
}

// Label is a swept or changed value as people write it, with no quotes around a name.
func Label(value decode.Raw) string {
	var name string
	if value.Kind() == '"' && json.Unmarshal(value, &name) == nil {
		return name
	}
	return string(value)
}
