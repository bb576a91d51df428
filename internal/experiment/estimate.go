package experiment

import (
	"math"
	"math/bits"

	"github.com/rulesd/rulesd/base/fixed"
)

// Every product here that is then added to is wrapped in float64. That forbids
// Go to fuse the two steps, as it would on arm64, so intervals are the same everywhere.

// z is the normal distribution's 97.5th percentile.
const z = 1.959963984540054

// Estimate is a mean and its 95% confidence interval.
type Estimate struct {
	Mean fixed.Micro `json:"mean"`
	Low  fixed.Micro `json:"low"`
	High fixed.Micro `json:"high"`
}

// Share gives Wilson's score interval, which stays honest at 0 and 1: no death
// in 2,000 fights still allows about 2 in 1,000.
func Share(count, fights int) Estimate {
	k, n := float64(count), float64(fights)
	centre := (k + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return estimate(fixed.MulDiv(fixed.One, count, fights), centre-margin, centre+margin, 0, 1)
}

// moments is what a mean and a variance need.
type moments struct {
	count int
	sum   int64
	// The sum of squares has 128 bits, since a brawl's time is counted in milliseconds.
	squaresHigh, squaresLow uint64
}

func (m *moments) add(value int64) {
	size := uint64(max(value, -value))
	high, low := bits.Mul64(size, size)
	m.merge(moments{1, value, high, low})
}

func (m *moments) merge(other moments) {
	low, carry := bits.Add64(m.squaresLow, other.squaresLow, 0)
	*m = moments{m.count + other.count, m.sum + other.sum, m.squaresHigh + other.squaresHigh + carry, low}
}

// spread is a mean, and the margin of Student's interval about it.
type spread struct {
	mean           fixed.Micro
	centre, margin float64
}

// spread takes values that were counted in parts of one.
func (m moments) spread(parts int) spread {
	n, sum := float64(m.count), float64(m.sum)/float64(parts)
	squares := (math.Ldexp(float64(m.squaresHigh), 64) + float64(m.squaresLow)) / float64(parts*parts)
	s := spread{fixed.MulDiv(fixed.One, m.sum, m.count*parts), sum / n, math.Inf(1)}
	if m.count > 1 {
		variance := max(0, squares-float64(sum*s.centre)) / (n - 1)
		s.margin = float64(student(m.count-1) * math.Sqrt(variance/n))
	}
	return s
}

// less is the difference of two means that cannot be paired fight by fight.
func (s spread) less(other spread) spread {
	return spread{s.mean - other.mean, s.centre - other.centre, math.Sqrt(float64(s.margin*s.margin) + float64(other.margin*other.margin))}
}

// within keeps the interval to the values that are possible.
func (s spread) within(least, most int) Estimate {
	return estimate(s.mean, s.centre-s.margin, s.centre+s.margin, least, most)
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
