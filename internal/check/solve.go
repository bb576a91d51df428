package check

import (
	"maps"
	"slices"
)

// maxGuesses bounds the solver, whose problem is a hard one in general.
const maxGuesses = 5_000

// world is a value for each of some facts.
type world map[fact]int64

func (w world) value(about fact) (int64, bool) {
	value, known := w[about]
	return value, known
}

// solve extends given to a world in which the claim holds, and prefers low values.
// It takes no account of whether a fight can get there.
func solve(c *claim, given world, b *budget) (world, Verdict) {
	s := solver{claim: c, values: c.thresholds(), world: world{}, budget: b}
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
	budget        *budget
	size, guesses int
}

func (s *solver) extend() Verdict {
	if s.guesses++; s.guesses > maxGuesses || !s.budget.spend(1+s.size/checksPerWeight) {
		return GaveUp
	}
	changes, undecided := s.claim.gap(s.world.value)
	switch {
	case changes > 0:
		return Exhausted
	case undecided == nil:
		return Found
	}
	for _, value := range s.values[undecided.fact] {
		s.world[undecided.fact] = value
		if verdict := s.extend(); verdict != Exhausted {
			return verdict
		}
	}
	delete(s.world, undecided.fact)
	return Exhausted
}

// refuted reports whether the claims surely cannot hold together.
func refuted(b *budget, claims ...*claim) bool {
	_, verdict := solve(allOf(claims...), nil, b)
	return verdict == Exhausted
}
