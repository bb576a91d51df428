package check

import (
	"container/heap"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// maxMoves leaves room for the ending within the 10,000 events of one call.
const maxMoves = 9_990

// node is a position that the search has reached.
type node struct {
	// at is nil once every move has been tried.
	at *pacifist.Position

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

	moves       []pacifist.Move
	frontier    frontier
	seen        map[pacifist.Fingerprint]bool
	stateWeight int
	nearest     *node
}

// searchLog is what the searches toward one aim have met.
type searchLog struct {
	states int
	// gaveUp is why one of them stopped short, if any did, with %s for the aim.
	gaveUp string
	pacifist.Setbacks
}

const (
	atBound = "The search gave up at its bound, so %s may or may not be within reach."
	tooSlow = "The search gave up: the way to %s that it found takes more time or work than one call allows."
	tooSoon = "The search gave up on %s: another foe may be spared by time alone, and it does not try to hold that foe back."
)

var tooLong = fmt.Sprintf("The search gave up: it found no way to %%s of %d moves or fewer.", maxMoves)

// search gives the moves to the goal or, if it finds none, to the nearest state.
// For the route it stops as the condition is met.
func (s *searcher) search(from *pacifist.Position) (path []pacifist.Move, found bool) {
	s.moves, s.seen = s.goal.Moves(from, s.withPassive), map[pacifist.Fingerprint]bool{}
	s.reach(&node{at: from})
	if s.goal.Arrived(from) {
		return nil, true
	}
	for len(s.frontier) > 0 {
		affordable := s.budget.spend(weightOf(s.goal.Foe) + s.frontier[0].at.FlagCount()/namesPerWeight)
		if !affordable || s.stateWeight > maxStateWeight {
			s.log.gaveUp = atBound
			break
		}
		next := s.step()
		switch {
		case next == nil:
		case s.goal.Arrived(next.at):
			return s.pathTo(next), true
		case s.goal.Lost(next.at):
			s.log.Note(next.at)
		case next.depth >= s.maxDepth:
			s.log.gaveUp = tooLong
		default:
			s.reach(next)
		}
	}
	return s.pathTo(s.nearest), false
}

// step tries the next move of the nearest node, and returns nil if it cannot be made or is of no use.
func (s *searcher) step() *node {
	parent := s.frontier[0]
	from := parent.at
	// The move that led here is tried first, since most routes repeat one or take them in order.
	index := (parent.arrival + parent.tried) % len(s.moves)
	parent.tried++
	if parent.tried == len(s.moves) {
		heap.Pop(&s.frontier)
		parent.at = nil
	}
	var to *pacifist.Position
	if move := s.moves[index]; move == nil {
		to = from.After(from.NextAt())
	} else if event, useful := move(from); useful {
		to = from.After(from.Now(), event)
	}
	if to == nil || s.goal.Wasted(from, to) {
		return nil
	}
	return &node{at: to, parent: parent, arrival: index, depth: parent.depth + 1}
}

// reach queues a node, unless it is known.
func (s *searcher) reach(p *node) {
	key := p.at.Fingerprint()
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
}

func (s *searcher) pathTo(p *node) (path []pacifist.Move) {
	for ; p.parent != nil; p = p.parent {
		path = append(path, s.moves[p.arrival])
	}
	slices.Reverse(path)
	return path
}

// frontier is a heap of nodes: the nearest first, and of those the oldest.
type frontier []*node

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(p any)   { *f = append(*f, p.(*node)) }

func (f frontier) Less(i, j int) bool {
	return f[i].distance < f[j].distance || f[i].distance == f[j].distance && f[i].serial < f[j].serial
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
