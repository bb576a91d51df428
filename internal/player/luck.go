package player

import (
	"math"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
)

// stream is the rolls of one kind in an attempt. Each kind counts its own, so that
// a change of rules or traits leaves the others alone, and two runs can be compared.
type stream struct {
	luck   dice.Dice
	label  string
	thrown int
}

func (s *stream) roll() fixed.Micro {
	s.thrown++
	return fixed.Micro(s.luck.Fork(s.thrown).Roll(s.label))
}

// uniform is never 0 or 1.
func (s *stream) uniform() float64 { return (float64(s.roll()) + 0.5) / dice.Sides }

// logNormal rounds up, so that a time is within a window just when the time that was drawn is.
func (s *stream) logNormal(median fixed.Milli, spread float64) fixed.Milli {
	const longest = 2 * maxSeconds // A wide spread could overflow.
	return fixed.Milli(math.Ceil(min(float64(median)*math.Exp(spread*normalQuantile(s.uniform())), float64(longest))))
}

// exponential is the time to the next of some events that come at random.
func (s *stream) exponential(perMinute fixed.Milli) fixed.Milli {
	const minute = 60 * fixed.Unit
	return fixed.Milli(math.Ceil(-math.Log(s.uniform()) * float64(minute*fixed.Unit) / float64(perMinute)))
}

func normalQuantile(share float64) float64 { return math.Sqrt2 * math.Erfinv(2*share-1) }
