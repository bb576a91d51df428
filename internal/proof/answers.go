package proof

import (
	"slices"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// answers has the states in which a check surely holds, and those in which it surely does not. In any other, it is not known.
type answers struct{ yes, no states.Set }

func (a answers) opposite() answers { return answers{a.no, a.yes} }

func (p *prover) answersTo(c *story.Check) answers {
	if c == nil {
		return answers{yes: states.All}
	}
	a, known := p.answered[c]
	if known {
		return a
	}
	if c.Test != nil {
		a = p.answersToTest(c.Test)
	} else {
		a = p.joined(c.Parts, c.Any)
	}
	if c.Not {
		a = a.opposite()
	}
	p.answered[c] = a
	return a
}

// joined is whether all of some checks hold, or any of them.
func (p *prover) joined(parts []*story.Check, isAny bool) answers {
	all := answers{yes: states.All}
	// Parts tend to be in the counters' order, and a set grows most cheaply at its first counter.
	for _, part := range slices.Backward(parts) {
		a := p.answersTo(part)
		if isAny {
			a = a.opposite()
		}
		all = answers{p.And(all.yes, a.yes), p.Or(all.no, a.no)}
	}
	if isAny {
		return all.opposite()
	}
	return all
}

// maxHalvings bounds the work on one formula.
const maxHalvings = 20_000

// answersToTest halves the values of one counter after another, until the formula's span settles the test.
// It goes in the formula's order, so that the halves of a sum soon leave the same rest.
func (p *prover) answersToTest(test *story.Test) answers {
	type stretch struct {
		*counter
		low, high int
	}
	var order []*stretch
	byFlag := map[string]*stretch{}
	for _, flag := range test.Flags {
		if c := p.flags[flag]; c != nil && byFlag[flag] == nil {
			byFlag[flag] = &stretch{c, 0, c.top}
			order = append(order, byFlag[flag])
		}
	}
	counts := func(flag string) (low, high int) {
		before := p.past.Story[flag]
		if s := byFlag[flag]; s != nil {
			return before + s.low, before + s.highestAt(s.high)
		}
		return before, before
	}

	byRest := map[string]answers{}
	var halve func() answers
	halve = func() answers {
		holds, isKnown, rest := test.HoldsWithin(counts)
		wide := slices.IndexFunc(order, func(s *stretch) bool { return s.low < s.high })
		goOn := p.Spend(test.Of.Steps())
		switch known, isRepeat := byRest[rest]; {
		case isRepeat:
			return known
		case holds:
			return answers{yes: states.All}
		case isKnown:
			return answers{no: states.All}
		case wide < 0 || len(byRest) > maxHalvings || !goOn:
			p.isUnsure = true
			return answers{}
		}
		s := order[wide]
		low, high, middle := s.low, s.high, (s.low+s.high)/2
		s.high = middle
		lower := halve()
		s.low, s.high = middle+1, high
		upper := halve()
		s.low = low
		isLower := p.Between(s.index, 0, middle)
		byRest[rest] = answers{p.Or(p.And(lower.yes, isLower), p.Minus(upper.yes, isLower)), p.Or(p.And(lower.no, isLower), p.Minus(upper.no, isLower))}
		return byRest[rest]
	}
	return halve()
}

// highestAt is the highest count that a value stands for.
func (c *counter) highestAt(value int) int {
	if value == c.top {
		return c.most
	}
	return value
}
