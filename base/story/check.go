package story

import (
	"iter"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
)

// Tally is a story by folded flag, as checks read it.
type Tally map[string]int

// TallyOf sums counts.
func TallyOf(counts []Count) Tally {
	t := make(Tally, len(counts))
	t.Add(counts...)
	return t
}

// Add adds each of counts.
func (t Tally) Add(counts ...Count) {
	for _, c := range counts {
		key := names.Fold(c.Flag)
		t[key] = min(t[key]+min(c.Count, MaxCount), MaxCount)
	}
}

// Check is true or false of a story. It is a Test, or else it joins Parts.
type Check struct {
	Test *Test
	// Parts must all hold, or with Any one of them.
	Parts []*Check
	Any   bool
	// Not turns the answer round.
	Not bool
	// Words put it for a designer.
	Words func() string
}

// Test is whether a formula over the story comes to a value from Low to High.
type Test struct {
	Of *formula.Formula
	// Flags has the folded flag of each of its inputs.
	Flags     []string
	Low, High fixed.Micro
}

// Holds answers the check. A nil one always holds.
func (c *Check) Holds(t Tally) bool {
	switch {
	case c == nil:
		return true
	case c.Test != nil:
		value := c.Test.Of.Eval(func(i int) fixed.Micro { return fixed.Micro(t[c.Test.Flags[i]]) * fixed.One })
		return (c.Test.Low <= value && value <= c.Test.High) != c.Not
	}
	// One part that holds decides an any, and one that does not decides an all.
	decided := slices.ContainsFunc(c.Parts, func(part *Check) bool { return part.Holds(t) == c.Any })
	return (decided == c.Any) != c.Not
}

// HoldsWithin answers the test for every story whose counts are in some ranges, if it can tell that they all agree.
// rest is that of [formula.Formula.EvalSpan].
func (t *Test) HoldsWithin(counts func(flag string) (low, high int)) (holds, isKnown bool, rest string) {
	value, rest := t.Of.EvalSpan(func(i int) formula.Span {
		low, high := counts(t.Flags[i])
		return formula.Span{Low: fixed.Micro(low) * fixed.One, High: fixed.Micro(high) * fixed.One}
	})
	holds = t.Low <= value.Low && value.High <= t.High
	return holds, holds || value.High < t.Low || t.High < value.Low, rest
}

// Tests gives each test in the check, which may be nil.
func (c *Check) Tests() iter.Seq[*Test] {
	return func(yield func(*Test) bool) { c.visit(yield) }
}

func (c *Check) visit(yield func(*Test) bool) (more bool) {
	switch {
	case c == nil:
		return true
	case c.Test != nil:
		return yield(c.Test)
	}
	return !slices.ContainsFunc(c.Parts, func(part *Check) bool { return !part.visit(yield) })
}
