package experiment

import (
	"math"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// probe is what one value of a parameter gave.
type probe struct {
	value fixed.Micro
	// gap is by how much the figure meets the target, and negative if it falls short.
	gap fixed.Micro
	// margin is that of a whole run's interval, on the side of the target.
	margin fixed.Micro
}

// level is a gap that is searched for, in margins.
type level fixed.Micro

const (
	// shortEdge is where the interval first reaches the target.
	shortEdge level = -1
	// crossing is where the mean does.
	crossing level = 0
	// farEdge is where the whole interval is past it.
	farEdge level = 1
)

func (p probe) over(l level) fixed.Micro { return p.gap - fixed.Micro(l)*p.margin }

func (p probe) isWithin(margins fixed.Micro) bool { return abs(p.gap) <= margins*p.margin }

func (p probe) isPast(l level) bool { return p.over(l) > 0 || p.over(l) == 0 && l != farEdge }

// probes are in order of value, from the end that falls short to the end that meets the target.
type probes []probe

func (list *probes) add(p probe) {
	start := (*list)[0].value
	i := slices.IndexFunc(*list, func(other probe) bool { return abs(other.value-start) > abs(p.value-start) })
	*list = slices.Insert(*list, i, p)
}

// bracket gives the neighbours between which a level is passed. If the range ends first, both are that end.
// Luck can pass a level more than once, and then the edges are the outermost.
func (list probes) bracket(l level) (before, after probe) {
	i := slices.IndexFunc(list, func(p probe) bool { return p.isPast(l) })
	if l == farEdge {
		for i = len(list); list[i-1].isPast(l); {
			i--
		}
	}
	return list[max(i-1, 0)], list[min(i, len(list)-1)]
}

// answer errs on the side of meeting the target, and of a wider interval.
func (list probes) answer(l level) fixed.Micro {
	before, after := list.bracket(l)
	if l == shortEdge {
		return before.value
	}
	return after.value
}

// A probe is near the target within so many margins, and the figure is taken to be straight within so many.
const near, straight = 2, 6

// search closes in on one level by false position, with the Illinois rule.
type search struct {
	level level
	// turns counts its probes that were near the target.
	turns int
	// streak counts its latest probes that were all past the level or, if it is negative, all before it.
	streak int
}

func (s *search) note(p probe) {
	if p.isWithin(near) {
		s.turns++
	}
	if p.isPast(s.level) {
		s.streak = max(s.streak, 0) + 1
	} else {
		s.streak = min(s.streak, 0) - 1
	}
}

// next picks the unfinished search that has had the fewest turns, and the value for it to try.
// The edges wait until the crossing is near, since its probes serve them too.
func (list probes) next(searches []*search, unit fixed.Micro) (next *search, value fixed.Micro) {
	for _, s := range searches {
		before, after := list.bracket(s.level)
		switch {
		case abs(after.value-before.value) <= unit:
		case s.level == shortEdge && -before.over(s.level) < before.margin/4:
		case s.level == farEdge && after.over(s.level) < after.margin/4:
		case next == nil || s.turns < next.turns:
			next, value = s, s.between(before, after, unit)
		}
		if next != nil && next.level == crossing && after.gap > after.margin/2 {
			break
		}
	}
	return next, value
}

func (s *search) between(before, after probe, unit fixed.Micro) fixed.Micro {
	// It aims a little to the side that the answer is taken from.
	aim := min(before.margin, after.margin) * fixed.Micro(s.level) / 8
	short, past := aim-before.over(s.level), after.over(s.level)-aim
	// A line says little far from the target, or where the figure is flat.
	isUseful := before.isWithin(near) || after.isWithin(near) || before.isWithin(straight) && after.isWithin(straight)
	if !isUseful || short <= 0 || past <= 0 || max(s.streak, -s.streak) > 2 {
		return middle(before.value, after.value, unit)
	}
	switch s.streak {
	case 2:
		past *= 2
	case -2:
		short *= 2
	}
	return roundBetween(before.value, after.value, before.value+fixed.MulDiv(after.value-before.value, short, short+past), unit)
}

// middle is geometric where it can be, since a range may span several powers of ten.
func middle(a, b, unit fixed.Micro) fixed.Micro {
	value := (a + b) / 2
	if product := float64(a) * float64(b); product > 0 {
		value = fixed.Micro(math.Copysign(math.Sqrt(product), float64(a)))
	}
	return roundBetween(a, b, value, unit)
}

// roundBetween drops the digits of value that hardly move it, and keeps it a unit inside a and b.
func roundBetween(a, b, value, unit fixed.Micro) fixed.Micro {
	grain := unit
	for grain*10 <= min(abs(value-a), abs(value-b))/4 {
		grain *= 10
	}
	return min(max(roundTo(value, grain), min(a, b)+unit), max(a, b)-unit)
}

func roundTo(value, grain fixed.Micro) fixed.Micro { return fixed.MulDiv(value, 1, grain) * grain }

func abs(value fixed.Micro) fixed.Micro { return max(value, -value) }
