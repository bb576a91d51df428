package formula

import "github.com/rulesd/rulesd/base/fixed"

// Span is the values from Low to High.
type Span struct{ Low, High fixed.Micro }

// EvalSpan is [Formula.Eval] for inputs that are known only to lie in spans. The value is surely
// in the span that it gives, which may be wider than need be unless each input is one value.
func (f *Formula) EvalSpan(input func(index int) Span) Span {
	return f.evalSpan(&f.terms[len(f.terms)-1], input)
}

func (f *Formula) evalSpan(t *term, input func(int) Span) Span {
	switch t.operation {
	case constant:
		return Span{t.value, t.value}
	case read:
		return input(int(t.left))
	}
	left := f.evalSpan(&f.terms[t.left], input)
	switch t.operation {
	case negate:
		return Span{-left.High, -left.Low}
	case floor:
		return Span{roundDown(left.Low), roundDown(left.High)}
	}
	right := f.evalSpan(&f.terms[t.right], input)
	if t.operation == divide && right.Low <= 0 && 0 <= right.High && right.Low != right.High {
		return Span{-Limit, Limit}
	}
	// Elsewhere each operation only rises or only falls with either operand, so its extremes are at the corners.
	at := func(a, b fixed.Micro) fixed.Micro { return bounded(t.operation.apply(a, b)) }
	a, b, c, d := at(left.Low, right.Low), at(left.Low, right.High), at(left.High, right.Low), at(left.High, right.High)
	return Span{min(a, b, c, d), max(a, b, c, d)}
}
