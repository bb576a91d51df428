package simulate

import (
	"math"
	"math/bits"

	"github.com/rulesd/rulesd/base/fixed"
)

// Every product here that is then added to is wrapped in float64. That forbids
// Go to fuse the two steps, as it would on arm64, so intervals are the same everywhere.

// z is the normal distribution's 97.5th percentile.
const z = 1.959963984540054

// share gives Wilson's score interval, which stays honest at 0 and 1: no death
// in 2,000 fights still allows about 2 in 1,000.
func share(count, fights int) Estimate {
	k, n := float64(count), float64(fights)
	centre := (k + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return estimate(fixed.MulDiv(fixed.One, count, fights), centre-margin, centre+margin, 0, 1)
}

// moments is what a mean and a variance need.
type moments struct {
	sum int64
	// The sum of squares has 128 bits, since a brawl's time is counted in milliseconds.
	squaresHigh, squaresLow uint64
}

func (m *moments) add(value int64) {
	size := uint64(max(value, -value))
	high, low := bits.Mul64(size, size)
	m.merge(moments{value, high, low})
}

func (m *moments) merge(other moments) {
	low, carry := bits.Add64(m.squaresLow, other.squaresLow, 0)
	*m = moments{m.sum + other.sum, m.squaresHigh + other.squaresHigh + carry, low}
}

// mean gives Student's interval, within the values that are possible. The values were counted in parts of one.
func (m moments) mean(fights, parts, least, most int) Estimate {
	n, sum := float64(fights), float64(m.sum)/float64(parts)
	squares := (math.Ldexp(float64(m.squaresHigh), 64) + float64(m.squaresLow)) / float64(parts*parts)
	centre, margin := sum/n, math.Inf(1)
	if fights > 1 {
		variance := max(0, squares-float64(sum*centre)) / (n - 1)
		margin = float64(student(fights-1) * math.Sqrt(variance/n))
	}
	return estimate(fixed.MulDiv(fixed.One, m.sum, fights*parts), centre-margin, centre+margin, least, most)
}

// student is the 97.5th percentile of Student's t. Past the table, three terms
// of its expansion in 1/freedom come within 0.1% of it.
func student(freedom int) float64 {
	table := [...]float64{12.7062, 4.3027, 3.1824, 2.7764, 2.5706}
	if freedom <= len(table) {
		return table[freedom-1]
	}
	const (
		first  = (z*z*z + z) / 4
		second = (5*z*z*z*z*z + 16*z*z*z + 3*z) / 96
		third  = (3*z*z*z*z*z*z*z + 19*z*z*z*z*z + 17*z*z*z - 15*z) / 384
	)
	f := float64(freedom)
	return z + (first+(second+third/f)/f)/f
}

func estimate(mean fixed.Micro, low, high float64, least, most int) Estimate {
	round := func(bound float64) fixed.Micro {
		return fixed.Micro(math.Round(min(max(bound, float64(least)), float64(most)) * float64(fixed.One)))
	}
	return Estimate{Mean: mean, Low: min(round(low), mean), High: max(round(high), mean)}
}
