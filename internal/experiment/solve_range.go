package experiment

import (
	"cmp"
	"context"
	"reflect"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
)

const (
	thousandth = fixed.One / fixed.Micro(fixed.Unit)
	// retreats is how many values are tried for the limit of what a parameter accepts.
	retreats = 12
)

var units = map[reflect.Type]fixed.Micro{
	reflect.TypeFor[int]():          fixed.One,
	reflect.TypeFor[fixed.Milli]():  thousandth,
	reflect.TypeFor[fixed.Micro]():  1,
	reflect.TypeFor[formula.Text](): thousandth,
}

// chooseRange also sets the unit. An end that was not given is a tenth of the present value or ten times it,
// and 0 or 1 for a share. With no present value it is 0.01 or 100: a 0 often stands for no limit, or for a default.
func (s *solver[W, O]) chooseRange(ctx context.Context) (from, to fixed.Micro, err error) {
	var present fixed.Micro
	_ = present.UnmarshalJSON([]byte(Label(s.parameter.present))) // What is absent, or a formula, counts as 0.
	anchor, spread := present, fixed.Micro(10)
	if present == 0 {
		anchor, spread = fixed.One, 100
	}
	anchor = min(max(anchor, *cmp.Or(s.From, &anchor)), *cmp.Or(s.To, new(maxValue)))
	if err := s.findUnit(ctx, anchor); err != nil {
		return 0, 0, err
	}

	size := abs(cmp.Or(anchor, fixed.One))
	from, to = max(roundTo(size/spread, s.unit), s.unit), min(size*spread, maxValue)
	switch {
	case anchor < 0:
		from, to = -to, -from
	case s.unit == 1 && s.accepts(ctx, fixed.One) && !s.accepts(ctx, fixed.One+1):
		from, to = 0, fixed.One
	}
	from, to = s.end(ctx, s.From, from, anchor), s.end(ctx, s.To, to, anchor)
	if from == 0 && s.parameter.zeroIsUnset {
		from = s.unit
	}
	if err := ctx.Err(); err != nil { // The ends took it for a refusal.
		return 0, 0, err
	}
	if from >= to {
		return 0, 0, fault.At(fault.InvalidRequest, "/solve", "has no range to search, as it would run from %v to %v; give both from and to, at least %v apart", from, to, s.unit)
	}
	return from, to, nil
}

func (s *solver[W, O]) findUnit(ctx context.Context, anchor fixed.Micro) error {
	s.unit = units[s.parameter.goType]
	if s.parameter.goType == nil {
		_, err := s.trialAt(ctx, anchor, "/solve/parameter") // The reader says what was meant.
		return err
	}
	if s.unit == 0 {
		return fault.At(fault.InvalidRequest, "/solve/parameter", "%s is not a number; name one, or sweep this over its values", names.Quote(s.Parameter))
	}
	// Under a clock of turns, a time is a whole number.
	whole := max(roundTo(anchor, fixed.One), fixed.One)
	if s.unit == thousandth && !s.accepts(ctx, whole+s.unit) && !s.accepts(ctx, whole-s.unit) && s.accepts(ctx, whole) {
		s.unit = fixed.One
	}
	return nil
}

func (s *solver[W, O]) accepts(ctx context.Context, value fixed.Micro) bool {
	_, err := s.trialAt(ctx, value, "")
	return err == nil
}

// end is the one that was given. Otherwise it retreats from wanted towards the anchor, as far as it must to have the figure.
// If it has to go all the way, it stays at wanted, whose trial will then say what is wrong.
func (s *solver[W, O]) end(ctx context.Context, given *fixed.Micro, wanted, anchor fixed.Micro) fixed.Micro {
	if given != nil {
		return roundTo(*given, s.unit)
	}
	if s.hasFigure(ctx, wanted) {
		return wanted
	}
	good, bad := roundTo(anchor, s.unit), wanted
	if !s.hasFigure(ctx, good) {
		return wanted
	}
	for i := 0; i < retreats && abs(good-bad) > s.unit; i++ {
		if value := middle(good, bad, s.unit); s.hasFigure(ctx, value) {
			good = value
		} else {
			bad = value
		}
	}
	return good
}

func (s *solver[W, O]) hasFigure(ctx context.Context, value fixed.Micro) bool {
	t, err := s.trialAt(ctx, value, "")
	if err != nil {
		return false
	}
	result, err := s.playTo(ctx, t, s.pilot())
	_, found := result.Estimates[s.figure.Name]
	return err == nil && found
}
