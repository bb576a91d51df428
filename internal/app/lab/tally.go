package lab

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/mercy"
)

// The figures of a fight, as indexes.
const (
	downed = iota
	dead
	maimed
	unfinished
	strikes
	figureCount
)

func figuresOf(result *mercy.FightResult) (values [figureCount]int64) {
	switch result.Status {
	case mercy.Downed:
		values[downed] = 1
	case mercy.Dead:
		values[dead] = 1
	default:
		values[unfinished] = 1
	}
	if result.Maimed {
		values[maimed] = 1
	}
	values[strikes] = int64(result.Strikes)
	return values
}

// tally counts fights under one rule set or a pair. It holds only integers, so
// workers' tallies add up to the same in any order, and its size does not grow
// with the number of fights.
type tally struct {
	sides      []sideTally
	difference [figureCount]moments
}

type sideTally struct {
	figures   [figureCount]moments
	byStrikes []int
	endings   []ending
}

// ending counts the fights with one status and cause, maimed or not.
type ending struct {
	// example is the result of fight number first.
	example       mercy.FightResult
	first, fights int
}

func newTally(sides, maxStrikes int) *tally {
	t := &tally{sides: make([]sideTally, sides)}
	for i := range t.sides {
		t.sides[i].byStrikes = make([]int, maxStrikes+1)
	}
	return t
}

// add counts fight number n, given its result on each side.
func (t *tally) add(n int, results []mercy.FightResult) {
	var values [2][figureCount]int64
	for i := range results {
		s := &t.sides[i]
		values[i] = figuresOf(&results[i])
		for figure, value := range values[i] {
			s.figures[figure].add(value)
		}
		s.byStrikes[results[i].Strikes]++
		s.addEnding(ending{results[i], n, 1})
	}
	if len(results) == 2 {
		for figure := range t.difference {
			t.difference[figure].add(values[0][figure] - values[1][figure])
		}
	}
}

func (s *sideTally) addEnding(more ending) {
	for i := range s.endings {
		e := &s.endings[i]
		if e.example.Maimed == more.example.Maimed && e.example.Cause == more.example.Cause && e.example.Status == more.example.Status {
			if e.fights += more.fights; more.first < e.first {
				e.example, e.first = more.example, more.first
			}
			return
		}
	}
	s.endings = append(s.endings, more)
}

func (t *tally) merge(other *tally) {
	for figure := range t.difference {
		t.difference[figure].merge(other.difference[figure])
	}
	for i := range t.sides {
		s, more := &t.sides[i], &other.sides[i]
		for figure := range s.figures {
			s.figures[figure].merge(more.figures[figure])
		}
		for length, fights := range more.byStrikes {
			s.byStrikes[length] += fights
		}
		for _, e := range more.endings {
			s.addEnding(e)
		}
	}
}

func (t *tally) contrast(run Run) Contrast {
	of := func(figure, most int) Estimate { return t.difference[figure].mean(run.Fights, -most, most) }
	return Contrast{
		Result: t.sides[0].outcome(run), AgainstResult: t.sides[1].outcome(run),
		Difference: Figures{of(downed, 1), of(dead, 1), of(maimed, 1), of(unfinished, 1), of(strikes, run.MaxStrikes)},
	}
}

func (s *sideTally) outcome(run Run) Outcome {
	of := func(figure int) Estimate { return share(int(s.figures[figure].sum), run.Fights) }
	o := Outcome{Figures: Figures{of(downed), of(dead), of(maimed), of(unfinished), s.figures[strikes].mean(run.Fights, 0, run.MaxStrikes)}}
	for length, fights := range s.byStrikes {
		if fights > 0 {
			o.Histogram = append(o.Histogram, Bar{length, fights})
		}
	}

	slices.SortFunc(s.endings, func(a, b ending) int {
		return cmp.Or(cmp.Compare(a.example.Status, b.example.Status), cmp.Compare(a.example.Cause, b.example.Cause), a.first-b.first)
	})
	for _, e := range s.endings {
		fight := e.example
		o.Examples = append(o.Examples, Example{fight.Status, fight.Cause, fight.Maimed, fight.Strikes, run.stem() + "/" + strconv.Itoa(e.first)})
		if n := len(o.Causes); n == 0 || o.Causes[n-1].Status != fight.Status || o.Causes[n-1].Cause != fight.Cause {
			o.Causes = append(o.Causes, Cause{Status: fight.Status, Cause: fight.Cause})
		}
		cause := &o.Causes[len(o.Causes)-1]
		cause.Fights += e.fights
		cause.Share = share(cause.Fights, run.Fights)
	}
	slices.SortStableFunc(o.Causes, func(a, b Cause) int { return b.Fights - a.Fights })
	return o
}
