// Package formula reads and evaluates the arithmetic that a rule document may hold.
//
// It computes in fixed point, so that every processor gives the same answer. Each step is
// rounded to six decimals, half away from zero, and stops at [Limit]. Dividing by 0 gives 0.
// What a name stands for is the caller's business.
package formula

import "github.com/rulesd/rulesd/base/fixed"

// Limit is the largest value, and -Limit the smallest.
const Limit = 1e12 * fixed.One

// Text is a formula as a document writes it: text, or a plain number.
type Text string

// Input is something that a formula reads.
type Input struct {
	Name string
	// IsStory is set for story("NAME").
	IsStory bool
}

// Formula is a [Text], parsed. It is safe for concurrent use.
type Formula struct {
	// Inputs has an entry for each time that the text reads one.
	Inputs []Input
	// Steps is how many numbers, inputs and operations it has.
	Steps int

	root *term
}

// Zero is the formula 0.
var Zero = &Formula{Steps: 1, root: &term{operation: constant}}

type operation int

const (
	constant operation = iota
	read
	add
	subtract
	multiply
	divide
	least
	greatest
	floor
)

type term struct {
	operation   operation
	left, right *term
	value       fixed.Micro
	// input is an index of the formula's Inputs.
	input int
}

// IsOneInput reports whether the whole formula is its first input.
func (f *Formula) IsOneInput() bool { return f.root.operation == read }

// Eval calls input with an index of Inputs. Its answers must be within [Limit].
func (f *Formula) Eval(input func(index int) fixed.Micro) fixed.Micro { return f.root.eval(input) }

func (t *term) eval(input func(int) fixed.Micro) fixed.Micro {
	switch t.operation {
	case constant:
		return t.value
	case read:
		return input(t.input)
	case floor:
		value := t.left.eval(input)
		return value - (value%fixed.One+fixed.One)%fixed.One
	}
	return min(max(t.operation.apply(t.left.eval(input), t.right.eval(input)), -Limit), Limit)
}

func (o operation) apply(a, b fixed.Micro) fixed.Micro {
	switch {
	case o == add:
		return a + b
	case o == subtract:
		return a - b
	case o == multiply:
		return fixed.MulDiv(a, b, fixed.One)
	case o == least:
		return min(a, b)
	case o == greatest:
		return max(a, b)
	case b == 0:
		return 0
	case b < 0:
		return fixed.MulDiv(-a, fixed.One, -b)
	}
	return fixed.MulDiv(a, fixed.One, b)
}
