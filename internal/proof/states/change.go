package states

import (
	"cmp"
	"slices"
)

// Rise is an addition to a counter whose values from Top up are all alike: a set has all of them or none.
type Rise struct{ Counter, By, Top int }

// Change is a rise in each of some counters. Do not change it.
type Change struct {
	Rises []Rise
	// id and those after it stand, in the cache, for the rises from each one on.
	id int
}

// NewChange takes rises of different counters, in any order, and keeps the list.
func (s *Space) NewChange(rises []Rise) *Change {
	slices.SortFunc(rises, func(a, b Rise) int { return cmp.Compare(a.Counter, b.Counter) })
	c := &Change{rises, s.changeSteps}
	s.changeSteps += len(rises)
	s.steps += len(rises)
	return c
}

// After is the states to which the change takes those of a set.
func (s *Space) After(set Set, c *Change) Set { return s.change(after, set, c, 0) }

// Before is the states that the change takes into a set.
func (s *Space) Before(set Set, c *Change) Set { return s.change(before, set, c, 0) }

// Forget lets the change's counters have any value.
func (s *Space) Forget(set Set, c *Change) Set { return s.change(forget, set, c, 0) }

// change applies the rises from one on.
func (s *Space) change(op operation, set Set, c *Change, from int) Set {
	if set == Empty || from == len(c.Rises) {
		return set
	}
	q := question{op, set, Set(c.id + from)}
	if known := s.cached(q); known.question == q {
		return known.set
	}

	rise := c.Rises[from]
	counter, height := min(s.nodes[set].counter, int32(rise.Counter)), len(s.stack)
	runs := s.runsOf(set, counter, new([1]run))
	if !s.Spend(len(runs)) {
		return Empty
	}
	rest := func(then Set) Set { return s.change(op, then, c, from+1) }
	switch {
	case int(counter) < rise.Counter:
		for _, r := range runs {
			then := s.change(op, r.then, c, from)
			s.push(height, r.last, then)
		}
	case op == before:
		s.pushLowered(height, runs, rise, rest)
	case op == after:
		s.pushRaised(height, runs, rise, rest)
	default: // Every value is taken to a top of 0.
		s.pushRaised(height, runs, Rise{}, rest)
	}
	changed := s.finish(height, counter)
	*s.cached(q) = answer{q, changed}
	return changed
}

func (s *Space) pushLowered(height int, runs []run, rise Rise, rest func(Set) Set) {
	for _, r := range runs {
		if r.last < Unbounded {
			r.last -= int32(rise.By)
		}
		if r.last >= 0 {
			then := rest(r.then)
			s.push(height, r.last, then)
		}
	}
}

// pushRaised joins all that reaches the top in one last run.
func (s *Space) pushRaised(height int, runs []run, rise Rise, rest func(Set) Set) {
	first, atTop := min(rise.By, rise.Top), Empty
	if first > 0 {
		s.push(height, int32(first-1), Empty)
	}
	for _, r := range runs {
		then, last := rest(r.then), min(int(r.last), rise.Top)+rise.By
		if first < rise.Top {
			s.push(height, int32(min(last, rise.Top-1)), then)
		}
		if last >= rise.Top {
			atTop = s.Or(atTop, then)
		}
		first = last + 1
	}
	s.push(height, Unbounded, atTop)
}
