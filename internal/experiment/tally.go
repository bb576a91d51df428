package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Uncounted is the value of a figure towards which a fight does not count.
const Uncounted = math.MinInt64

// maxFigures keeps samples and tallies in one piece of memory, apart from those of other workers.
const maxFigures = 9

// Sample is what one fight gives each figure.
type Sample struct {
	Values [maxFigures]int64
	// NoWay, if set, says that the goal could not be reached by any play, and why.
	NoWay string
}

// tally counts fights under one rule set or a pair. It holds only integers, so
// workers' tallies add up to the same in any order, and its size does not grow
// with the number of fights.
type tally struct {
	sides [2]sideTally
	// difference is over the fights that count on both sides.
	difference [maxFigures]moments
}

type sideTally struct {
	figures [maxFigures]moments
	hadWay  bool
	// noWay is that of the first fight.
	noWay string
}

// add counts fight number n, given its sample on each side.
func (t *tally) add(n int, samples []Sample, figures int) {
	for i := range samples {
		side, sample := &t.sides[i], &samples[i]
		for figure, value := range sample.Values[:figures] {
			if value != Uncounted {
				side.figures[figure].add(value)
			}
		}
		side.hadWay = side.hadWay || sample.NoWay == ""
		if n == 1 {
			side.noWay = sample.NoWay
		}
	}
	for figure := 0; len(samples) == 2 && figure < figures; figure++ {
		if mine, theirs := samples[0].Values[figure], samples[1].Values[figure]; mine != Uncounted && theirs != Uncounted {
			t.difference[figure].add(mine - theirs)
		}
	}
}

func (t *tally) merge(other *tally) {
	for figure := range t.difference {
		t.difference[figure].merge(other.difference[figure])
	}
	for i := range t.sides {
		side, more := &t.sides[i], &other.sides[i]
		for figure := range side.figures {
			side.figures[figure].merge(more.figures[figure])
		}
		side.hadWay, side.noWay = side.hadWay || more.hadWay, cmp.Or(side.noWay, more.noWay)
	}
}

func (s *sideTally) result(figures []Figure, most func(figure int) int) Result {
	if !s.hadWay {
		return Result{NoWay: s.noWay}
	}
	estimates := Estimates{}
	for i, f := range figures {
		switch m := s.figures[i]; {
		case m.count == 0:
		case f.IsShare:
			estimates[f.Name] = Share(int(m.sum), m.count)
		default:
			estimates[f.Name] = m.spread(f.parts()).within(f.Least, most(i))
		}
	}
	return Result{Estimates: estimates}
}

// differences is the first side less the second. It pairs fights where the same ones count on both.
func (t *tally) differences(figures []Figure, most func(figure int) int) Estimates {
	estimates := Estimates{}
	for i, f := range figures {
		mine, theirs, paired := t.sides[0].figures[i], t.sides[1].figures[i], t.difference[i]
		bound := 1
		if !f.IsShare {
			bound = most(i) - f.Least
		}
		switch {
		case mine.count == 0 || theirs.count == 0 || !t.sides[0].hadWay || !t.sides[1].hadWay:
		case paired.count == max(mine.count, theirs.count):
			estimates[f.Name] = paired.spread(f.parts()).within(-bound, bound)
		default:
			estimates[f.Name] = mine.spread(f.parts()).less(theirs.spread(f.parts())).within(-bound, bound)
		}
	}
	return estimates
}

func (f Figure) parts() int {
	if f.InThousandths {
		return int(fixed.Unit)
	}
	return 1
}

// Ending counts the fights that ended one way. First is the number of the first of them, and Detail is of that one.
type Ending[Way comparable, Detail any] struct {
	Way           Way
	Detail        Detail
	First, Fights int
}

// Endings has an [Ending] for each way, in no order.
type Endings[Way comparable, Detail any] []Ending[Way, Detail]

// Add takes one fight's ending, or all of another worker's.
func (list *Endings[Way, Detail]) Add(endings ...Ending[Way, Detail]) {
	for _, more := range endings {
		i := slices.IndexFunc(*list, func(e Ending[Way, Detail]) bool { return e.Way == more.Way })
		if i < 0 {
			*list = append(*list, more)
			continue
		}
		e := &(*list)[i]
		e.Fights += more.Fights
		if more.First < e.First {
			e.Detail, e.First = more.Detail, more.First
		}
	}
}
