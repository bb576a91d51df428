package check

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// maxMoves leaves room for the ending within the 10,000 events of one call.
const maxMoves = 9_990

// node is a position that the search has reached.
type node struct {
	// Its position is nil once every move has been tried.
	stride

	parent   *node
	arrival  int // This is the index of the move that led here.
	depth    int
	tried    int
	distance int64
	serial   int
}

// searcher looks for moves that take one foe to a goal. It always goes on from the
// state that seems nearest, one move at a time, so a plain route costs about
// as many states as it has moves, and a dead end is backed out of.
type searcher struct {
	goal     *pacifist.Goal
	budget   *budget
	log      *searchLog
	maxDepth int
	// withPassive allows blows from sources that a player does not choose.
	withPassive bool
	// gap is the least time between two events.
	gap fixed.Milli
	// deadline, if not 0, is the latest time at which to arrive.
	deadline fixed.Milli

	moves       []pacifist.Move
	frontier    frontier
	seen        map[pacifist.Fingerprint]bool
	stateWeight int
	nearest     *node
	// levels is kept only for intricate rules.
	levels levels
}

// searchLog is what the searches toward one aim have met.
type searchLog struct {
	states int
	// deepest is the most moves that one took to the nearest state that it reached.
	deepest int
	// gaveUp is why one of them stopped short, if any did, with %s for the aim.
	gaveUp string
	pacifist.Setbacks
}

const (
	atBound = "The search gave up at its bound, so %s may or may not be within reach."
	tooSlow = "The search gave up: the way to %s that it found takes more time or work than one call allows."
	partial = "The search gave up: it found no way to %s, but it tries only some of the starts, luck, timing and amounts that these rules depend on."
	tooSoon = "The search gave up on %s: another foe may be spared by time alone, and it does not try to hold that foe back."
)

var tooLong = fmt.Sprintf("The search gave up: it found no way to %%s of %d moves or fewer.", maxMoves)

// search gives the moves to the goal or, if it finds none, to the nearest state.
func (s *searcher) search(from *pacifist.Position) (path []pacifist.Move, found bool) {
	s.moves, s.seen = s.goal.Moves(from, s.withPassive), map[pacifist.Fingerprint]bool{}
	s.reach(&node{stride: stride{from, from.Now()}})
	if s.goal.Arrived(from) {
		return nil, true
	}
	for parent := s.choose(); parent != nil; parent = s.choose() {
		affordable := s.budget.spend(weightOf(s.goal.Foe) + parent.at.FlagCount()/namesPerWeight)
		if !affordable || s.stateWeight > maxStateWeight {
			s.log.gaveUp = atBound
			break
		}
		next := s.step(parent)
		switch {
		case next == nil:
		case s.goal.Arrived(next.at):
			return s.shortened(from, s.pathTo(next)), true
		case s.goal.IsOutOfReach(next.at):
			s.log.Note(next.at)
		case next.depth >= s.maxDepth:
			s.log.gaveUp = tooLong
		default:
			s.reach(next)
		}
	}
	return s.pathTo(s.nearest), false
}

// choose gives the node to go on from, or nil. That is the nearest. A variable can make endless states that seem as near as each other,
// so under intricate rules every other choice is from another distance, in turn.
func (s *searcher) choose() *node {
	for len(s.frontier) > 0 && s.frontier[0].at == nil {
		heap.Pop(&s.frontier)
	}
	if len(s.frontier) == 0 {
		return nil
	}
	return cmp.Or(s.levels.detour(), s.frontier[0])
}

// step tries a node's next move, and returns nil if it cannot be made or is of no use.
func (s *searcher) step(parent *node) *node {
	from := parent.stride
	// The move that led here is tried first, since most routes repeat one or take them in order.
	index := (parent.arrival + parent.tried) % len(s.moves)
	parent.tried++
	if parent.tried == len(s.moves) {
		parent.at = nil
	}
	to, _ := from.take(s.moves[index], s.gap)
	s.spendVisits(from.at)
	if to.at == nil || s.isLate(to.at) || s.goal.Wasted(from.at, to.at) {
		return nil
	}
	return &node{stride: to, parent: parent, arrival: index, depth: parent.depth + 1}
}

func (s *searcher) isLate(at *pacifist.Position) bool {
	return s.deadline != 0 && at.Now() > s.deadline
}

// spendVisits pays for formulas and triggers, whose work no weight foretells.
func (s *searcher) spendVisits(at *pacifist.Position) {
	if s.goal.Foe.IsIntricate {
		s.budget.spend(at.Visits() / checksPerWeight)
	}
}

// reach queues a node, unless it is known.
func (s *searcher) reach(p *node) {
	key := p.at.Fingerprint()
	if p.pressed+s.gap > p.at.Now() { // A player who must first let the gap pass has other moments to choose from.
		key[0] ^= 1
	}
	if s.seen[key] {
		return
	}
	s.seen[key] = true
	s.log.states++
	s.stateWeight += baseWeight + len(s.goal.Foe.Leaves) + p.at.FlagCount() + s.goal.Foe.StoryAsked
	p.serial, p.distance = len(s.seen), s.goal.Distance(p.at)
	if s.nearest == nil || p.distance < s.nearest.distance {
		s.nearest = p
	}
	heap.Push(&s.frontier, p)
	s.spendVisits(p.at)
	if s.goal.Foe.IsIntricate {
		s.levels.add(p)
		s.stateWeight += 2 * p.at.Size()
	}
}

// maxShortened keeps the square of a path's length small.
const maxShortened = 50

// shortened drops each move that a detour has left in a path, and that it arrives without.
func (s *searcher) shortened(from *pacifist.Position, path []pacifist.Move) []pacifist.Move {
	if !s.goal.Foe.IsIntricate || len(path) > maxShortened {
		return path
	}
	for i := len(path) - 2; i >= 0 && s.budget.spend(0); i-- {
		shorter := slices.Concat(path[:i], path[i+1:])
		if _, at := retraced(from, shorter, s.gap); at != nil && s.goal.Arrived(at) && !s.isLate(at) {
			path = shorter
		}
		s.spendVisits(from)
	}
	return path
}

func (s *searcher) pathTo(p *node) (path []pacifist.Move) {
	for ; p.parent != nil; p = p.parent {
		path = append(path, s.moves[p.arrival])
	}
	slices.Reverse(path)
	return path
}
