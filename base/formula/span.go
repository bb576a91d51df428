package formula

import (
	"encoding/binary"

	"github.com/rulesd/rulesd/base/fixed"
)

// Span is the values from Low to High.
type Span struct{ Low, High fixed.Micro }

// EvalSpan is [Formula.Eval] for inputs that are known only to lie in spans. The value is surely
// in the span that it gives, which may be wider than need be unless each input is one value.
//
// rest stands for what is left of the formula once its settled parts are folded. If it is the same for
// two sets of spans, the formula is the same function of what they leave open, as in a sum that is partly known.
func (f *Formula) EvalSpan(input func(index int) Span) (value Span, rest string) {
	e := spanner{Formula: f, input: input}
	value = e.eval(index(len(f.terms) - 1))
	return value, string(e.rest)
}

type spanner struct {
	*Formula
	input func(int) Span
	rest  []byte
}

func (e *spanner) eval(at index) Span {
	start, t := len(e.rest), &e.terms[at]
	value := e.apply(t)
	if value.Low == value.High {
		e.rest = e.rest[:start]
	}
	e.rest = binary.AppendVarint(binary.AppendVarint(binary.AppendUvarint(e.rest, uint64(at)), int64(value.Low)), int64(value.High))
	return value
}

func (e *spanner) apply(t *term) Span {
	switch t.operation {
	case constant:
		return Span{t.value, t.value}
	case read:
		return e.input(int(t.left))
	}
	left := e.eval(t.left)
	switch t.operation {
	case negate:
		return Span{-left.High, -left.Low}
	case floor:
		return Span{roundDown(left.Low), roundDown(left.High)}
	}
	right := e.eval(t.right)
	if t.operation == divide && right.Low <= 0 && 0 <= right.High && right.Low != right.High {
		return Span{-Limit, Limit}
	}
	// Elsewhere each operation only rises or only falls with either operand, so its extremes are at the corners.
	at := func(a, b fixed.Micro) fixed.Micro { return bounded(t.operation.apply(a, b)) }
	a, b, c, d := at(left.Low, right.Low), at(left.Low, right.High), at(left.High, right.Low), at(left.High, right.High)
	return Span{min(a, b, c, d), max(a, b, c, d)}
}
