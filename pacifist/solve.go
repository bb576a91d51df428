package pacifist

import (
	"maps"
	"slices"
)

// maxGuesses bounds the solver, whose problem is a hard one in general.
const maxGuesses = 5_000

// Budget is told of each pass over so many checks while a question about rules is worked out, and reports whether to go on.
type Budget func(checks int) bool

type verdict int

const (
	solved verdict = iota
	unsolvable
	// unknown means that the solver met its bound.
	unknown
)

// world is a value for each of some facts.
type world map[fact]int64

func (w world) value(about fact) (int64, bool) {
	value, known := w[about]
	return value, known
}

// solve extends given to a world in which the claim holds, and prefers low values.
// It takes no account of whether a fight can get there.
func solve(c *claim, given world, spend Budget) (world, verdict) {
	s := solver{claim: c, values: c.thresholds(), world: world{}, spend: spend}
	maps.Copy(s.world, given)
	for range c.bounds() {
		s.size++
	}
	for _, values := range s.values {
		slices.Sort(values)
	}
	return s.world, s.extend()
}

type solver struct {
	claim         *claim
	values        map[fact][]int64
	world         world
	spend         Budget
	size, guesses int
}

func (s *solver) extend() verdict {
	s.guesses++
	if s.guesses > maxGuesses {
		return unknown
	}
	affordable := s.spend(s.size)
	if !affordable {
		return unknown
	}
	changes, undecided := s.claim.gap(s.world.value)
	switch {
	case changes > 0:
		return unsolvable
	case undecided == nil:
		return solved
	}
	for _, value := range s.values[undecided.fact] {
		s.world[undecided.fact] = value
		if answer := s.extend(); answer != unsolvable {
			return answer
		}
	}
	delete(s.world, undecided.fact)
	return unsolvable
}

// refuted reports whether the claims surely cannot hold together.
func refuted(spend Budget, claims ...*claim) bool {
	_, answer := solve(allOf(claims...), nil, spend)
	return answer == unsolvable
}
