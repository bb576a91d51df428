package states

// operation is never 0, so that an unused slot of the cache answers nothing.
type operation int32

const (
	and operation = iota + 1
	or
	minus
	after
	before
	forget
)

// Between is the states in which a counter is from low to high, which may be [Unbounded].
func (s *Space) Between(counter, low, high int) Set {
	height := len(s.stack)
	if low > 0 {
		s.push(height, int32(low-1), Empty)
	}
	s.push(height, int32(high), All)
	if high < Unbounded {
		s.push(height, Unbounded, Empty)
	}
	return s.finish(height, int32(counter))
}

// And is the states that are in both sets.
func (s *Space) And(a, b Set) Set { return s.combine(and, a, b) }

// Or is the states that are in either set.
func (s *Space) Or(a, b Set) Set { return s.combine(or, a, b) }

// Minus is the states of a that are not in b.
func (s *Space) Minus(a, b Set) Set { return s.combine(minus, a, b) }

func (s *Space) combine(op operation, a, b Set) Set {
	if op != minus && a > b {
		a, b = b, a
	}
	switch {
	case op == minus && (a == Empty || b == All || a == b), op == and && a == Empty:
		return Empty
	case op == minus && b == Empty, op == or && a == All:
		return a
	case op != minus && (a <= All || a == b):
		return b
	}
	q := question{op, a, b}
	if known := s.cached(q); known.question == q {
		return known.set
	}

	counter, height := min(s.nodes[a].counter, s.nodes[b].counter), len(s.stack)
	left, right := s.runsOf(a, counter, new([1]run)), s.runsOf(b, counter, new([1]run))
	if !s.Spend(max(len(left), len(right))) {
		return Empty
	}
	for len(left) > 0 {
		last := min(left[0].last, right[0].last)
		then := s.combine(op, left[0].then, right[0].then)
		s.push(height, last, then)
		if left[0].last == last {
			left = left[1:]
		}
		if right[0].last == last {
			right = right[1:]
		}
	}
	set := s.finish(height, counter)
	*s.cached(q) = answer{q, set}
	return set
}
