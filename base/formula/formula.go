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
	// Inputs has each that the text reads, once.
	Inputs []Input
	// terms has the whole formula last.
	terms []term
}

// Zero is the formula 0.
var Zero = &Formula{terms: []term{{operation: constant}}}

// Story is the formula story("flag").
func Story(flag string) *Formula {
	return &Formula{Inputs: []Input{{Name: flag, IsStory: true}}, terms: []term{{operation: read}}}
}

type operation uint8

const (
	constant operation = iota
	read
	negate
	floor
	add
	subtract
	multiply
	divide
	least
	greatest
)

// index is the place of a term or an input, of which [MaxBytes] leaves room for few.
type index = uint16

// term is small, and holds no pointer, since a document may have half a million.
type term struct {
	operation operation
	// left and right are earlier terms. In a read, left is an input.
	left, right index
	value       fixed.Micro
}

// Steps is how many numbers, reads and operations it has.
func (f *Formula) Steps() int { return len(f.terms) }

// IsOneInput reports whether the whole formula is its one input.
func (f *Formula) IsOneInput() bool { return len(f.terms) == 1 && f.terms[0].operation == read }

// Eval calls input with an index of Inputs. Its answers must be within [Limit].
func (f *Formula) Eval(input func(index int) fixed.Micro) fixed.Micro {
	return f.eval(&f.terms[len(f.terms)-1], input)
}

func (f *Formula) eval(t *term, input func(int) fixed.Micro) fixed.Micro {
	switch t.operation {
	case constant:
		return t.value
	case read:
		return input(int(t.left))
	}
	left := f.eval(&f.terms[t.left], input)
	switch t.operation {
	case negate:
		return -left
	case floor:
		return roundDown(left)
	}
	return bounded(t.operation.apply(left, f.eval(&f.terms[t.right], input)))
}

func roundDown(value fixed.Micro) fixed.Micro { return value - (value%fixed.One+fixed.One)%fixed.One }

func bounded(value fixed.Micro) fixed.Micro { return min(max(value, -Limit), Limit) }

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
