// Package states holds sets of states, where a state is a value from 0 up for each of some counters.
//
// A set is a decision diagram: a graph that asks about one counter at each node, in the counters' order, and
// shares every node that it can. So a set costs by how its counters depend on each other, and not by how many states it has.
package states

import (
	"math"
	"slices"
)

// Set is a set of states in one [Space]. Equal sets are ==.
type Set int32

// The two sets that ask nothing.
const (
	Empty Set = iota
	All
)

// Unbounded is above every value.
const Unbounded = math.MaxInt32

// These keep a space to about 120 MB, beside garbage, and a few seconds.
const (
	maxNodes = 1 << 21
	maxRuns  = 5 << 20
	maxSteps = 50_000_000
)

// Space holds sets. It is not safe for concurrent use.
type Space struct {
	nodes []node
	runs  []run
	// unique finds a node by its content, and cache a recent answer by its question. Both are hash tables.
	unique []Set
	cache  []answer
	// stack has the runs of the nodes that are being made.
	stack []run
	// steps is the work so far, and changeSteps how many steps all changes have.
	steps, changeSteps int
}

// node has the runs from first to end.
type node struct{ counter, first, end int32 }

// run is what follows for the values after the run before it, up to last. A node's last run is unbounded.
type run struct {
	last int32
	then Set
}

type question struct {
	operation operation
	a, b      Set
}

type answer struct {
	question
	set Set
}

// NewSpace returns a space with only [Empty] and [All].
func NewSpace() *Space {
	s := &Space{nodes: []node{{counter: Unbounded}, {counter: Unbounded}}}
	s.resize(256)
	return s
}

// IsFull reports whether the space has met its bound. Every set that it has given since is meaningless.
func (s *Space) IsFull() bool {
	return s.steps > maxSteps || len(s.nodes) >= maxNodes || len(s.runs) > maxRuns
}

// Spend counts the caller's own work against the bound, and reports whether to go on.
func (s *Space) Spend(steps int) bool {
	s.steps += steps
	return !s.IsFull()
}

// Mark is for [Space.Release].
func (s *Space) Mark() Set { return Set(len(s.nodes)) }

// Release frees the sets made since a mark, if as many again would not fit. None of them may be used again.
func (s *Space) Release(mark Set) {
	nodes, runs := int(mark), int(s.nodes[mark-1].end)
	if len(s.nodes)-nodes <= maxNodes-len(s.nodes) && len(s.runs)-runs <= maxRuns-len(s.runs) || s.steps > maxSteps {
		return
	}
	s.nodes, s.runs = s.nodes[:nodes], s.runs[:runs]
	s.steps += len(s.nodes)
	s.resize(len(s.unique))
}

func (s *Space) resize(slots int) {
	s.unique, s.cache = make([]Set, slots), make([]answer, min(slots, 1<<20))
	for set := All + 1; int(set) < len(s.nodes); set++ {
		n := s.nodes[set]
		*s.slotOf(n.counter, s.runs[n.first:n.end]) = set
	}
}

func mix(hash uint64, a, b int32) uint64 {
	hash = (hash ^ uint64(uint32(a))<<32 ^ uint64(uint32(b))) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

// slotOf is where a node is in unique, or else an empty slot for it.
func (s *Space) slotOf(counter int32, runs []run) *Set {
	hash := mix(0, 0, counter)
	for _, r := range runs {
		hash = mix(hash, r.last, int32(r.then))
	}
	for ; ; hash++ {
		slot := &s.unique[hash&uint64(len(s.unique)-1)]
		if n := s.nodes[*slot]; *slot == Empty || n.counter == counter && slices.Equal(s.runs[n.first:n.end], runs) {
			return slot
		}
	}
}

func (s *Space) cached(q question) *answer {
	return &s.cache[mix(mix(0, 0, int32(q.operation)), int32(q.a), int32(q.b))&uint64(len(s.cache)-1)]
}

// push adds a run to the node that begins at this height of the stack.
func (s *Space) push(height int, last int32, then Set) {
	if top := len(s.stack) - 1; top >= height && s.stack[top].then == then {
		s.stack[top].last = last
		return
	}
	s.stack = append(s.stack, run{last, then})
}

// finish takes a node's runs off the stack, and gives its set.
func (s *Space) finish(height int, counter int32) Set {
	runs := s.stack[height:]
	s.stack = s.stack[:height]
	if len(runs) == 1 {
		return runs[0].then
	}
	slot := s.slotOf(counter, runs)
	if *slot != Empty {
		return *slot
	}
	set := Set(len(s.nodes))
	*slot = set
	s.nodes, s.runs = append(s.nodes, node{counter, int32(len(s.runs)), int32(len(s.runs) + len(runs))}), append(s.runs, runs...)
	if 2*len(s.nodes) > len(s.unique) {
		s.resize(2 * len(s.unique))
	}
	return set
}

// runsOf gives a set's runs for a counter that is no later than its first. It may use spare for them.
func (s *Space) runsOf(set Set, counter int32, spare *[1]run) []run {
	if n := s.nodes[set]; n.counter == counter {
		return s.runs[n.first:n.end]
	}
	spare[0] = run{Unbounded, set}
	return spare[:]
}

// Has reports whether a set has the state with these values, by counter.
func (s *Space) Has(set Set, values []int) bool {
	for set > All {
		n := s.nodes[set]
		i := n.first
		for int(s.runs[i].last) < values[n.counter] {
			i++
		}
		set = s.runs[i].then
	}
	return set == All
}

// Pick gives one state of a set that is not empty. A counter that it leaves out is 0.
func (s *Space) Pick(set Set) map[int]int {
	values := map[int]int{}
	for set > All {
		s.steps++
		n := s.nodes[set]
		r := s.runs[n.first:n.end]
		set = r[0].then
		if set == Empty { // No two runs in a row are the same.
			values[int(n.counter)], set = int(r[0].last)+1, r[1].then
		}
	}
	return values
}
