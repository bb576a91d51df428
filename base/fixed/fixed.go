// Package fixed holds the decimal numbers that the rules compute in.
//
// Floating point would give different results on different processors, since
// Go fuses x*y+z on some of them. These types are integers that read and write
// as plain JSON numbers.
package fixed

import (
	"math"
	"math/bits"
)

// Milli is a number with three decimals: seconds, hours, hit points, skill.
type Milli int64

// Micro is a number with six decimals: chances, pain and other fractions.
type Micro int64

// Unit and One are the number 1 in each type, so that 5 hit points is 5 * fixed.Unit.
const (
	Unit Milli = 1_000
	One  Micro = 1_000_000
)

// MulDiv returns a × b / d, rounded half away from zero. The product is exact,
// and a quotient too large for T saturates. d must be positive.
func MulDiv[T, B, D ~int64 | ~int](a T, b B, d D) T {
	return T(mulDiv(int64(a), int64(b), uint64(d), uint64(d)/2))
}

// MulDivTrunc is [MulDiv], rounding toward zero.
func MulDivTrunc[T, B, D ~int64 | ~int](a T, b B, d D) T {
	return T(mulDiv(int64(a), int64(b), uint64(d), 0))
}

// MulDivUp is [MulDiv], rounding away from zero.
func MulDivUp[T, B, D ~int64 | ~int](a T, b B, d D) T {
	return T(mulDiv(int64(a), int64(b), uint64(d), uint64(d)-1))
}

func mulDiv(a, b int64, d, bias uint64) int64 {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	low, carry := bits.Add64(low, bias, 0)
	high += carry

	quotient := uint64(math.MaxInt64)
	if high < d {
		exact, _ := bits.Div64(high, low, d)
		quotient = min(quotient, exact)
	}
	if (a < 0) != (b < 0) {
		return -int64(quotient)
	}
	return int64(quotient)
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}
