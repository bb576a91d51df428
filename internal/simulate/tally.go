package simulate

import (
	"github.com/rulesd/rulesd/mercy"
)

// The figures of a fight, as indexes.
const (
	downed = iota
	dead
	maimed
	unfinished
	strikes
	lost
	attackersDowned
	attackersDead
	milliseconds
	figureCount
)

func figuresOf(result *mercy.FightResult) (values [figureCount]int64) {
	switch {
	case result.Status == mercy.Downed:
		values[downed] = 1
	case result.Status == mercy.Dead:
		values[dead] = 1
	case result.Lost:
		values[lost] = 1
	default:
		values[unfinished] = 1
	}
	if result.Maimed {
		values[maimed] = 1
	}
	values[strikes], values[milliseconds] = int64(result.Strikes), int64(result.Seconds)
	values[attackersDowned], values[attackersDead] = int64(result.AttackersDowned), int64(result.AttackersDead)
	return values
}

// tally counts fights under one rule set or a pair. It holds only integers, so
// workers' tallies add up to the same in any order, and its size does not grow
// with the number of fights.
type tally struct {
	sides      []sideTally
	difference [figureCount]moments
	// brawlers counts the attackers of a brawl, and is 0 in any other fight.
	brawlers int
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

func newTally(sides []side, maxStrikes int) *tally {
	t := &tally{sides: make([]sideTally, len(sides))}
	if request := &sides[0].request; request.Defender != nil {
		t.brawlers = len(request.Attackers)
	}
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
		if e.example.Maimed == more.example.Maimed && causeOf(&e.example) == causeOf(&more.example) {
			e.fights += more.fights
			if more.first < e.first {
				e.example, e.first = more.example, more.first
			}
			return
		}
	}
	s.endings = append(s.endings, more)
}

// causeOf has no count yet.
func causeOf(fight *mercy.FightResult) Cause {
	return Cause{Status: fight.Status, Cause: fight.Cause, Lost: fight.Lost}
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
