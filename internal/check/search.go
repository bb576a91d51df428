package check

import (
	"container/heap"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// maxMoves leaves room for the ending within the 10,000 events of one call.
const maxMoves = 9_990

// position is a state that the search has reached.
type position struct {
	// These are nil once every move has been tried.
	reply *pacifist.Reply
	view  *view

	parent   *position
	arrival  int // the index of the move that led here
	depth    int
	tried    int
	distance int64
	serial   int
}

// searcher looks for moves that take one foe to a goal. It always goes on from the
// state that seems nearest, one move at a time, so a plain route costs about
// as many states as it has moves, and a dead end is backed out of.
type searcher struct {
	*goal
	stage    *stage
	budget   *budget
	log      *searchLog
	maxDepth int
	// withPassive allows blows from sources that a player does not choose.
	withPassive bool

	moves       []move
	frontier    frontier
	seen        map[fingerprint]bool
	stateWeight int
	nearest     *position
}

// searchLog is what the searches toward one aim have met.
type searchLog struct {
	states int
	// gaveUp is why one of them stopped short, if any did, with %s for the aim.
	gaveUp string
	// locked is whether lock_when shut a route, and endedBy the first ending that got in the way.
	locked  bool
	endedBy string
	// noStory is whether every story rules the aim out.
	noStory bool
}

const (
	atBound = "The search gave up at its bound, so %s may or may not be within reach."
	tooSlow = "The search gave up: the way to %s that it found takes more time or work than one call allows."
	tooSoon = "The search gave up on %s: another foe may be spared by time alone, and it does not try to hold that foe back."
)

var tooLong = fmt.Sprintf("The search gave up: it found no way to %%s of %d moves or fewer.", maxMoves)

// search gives the moves to the goal or, if it finds none, to the nearest state.
// For the route it stops as the condition is met.
func (s *searcher) search(root *pacifist.Reply) (path []move, found bool) {
	first := &position{reply: root, view: s.foe.in(&root.State)}
	s.moves, s.seen = s.goal.moves(first.view, s.withPassive), map[fingerprint]bool{}
	if s.reach(first); s.arrived(first.view) {
		return nil, true
	}
	for len(s.frontier) > 0 {
		if !s.budget.spend(s.foe.weight()+len(s.frontier[0].view.flags)/namesPerWeight) || s.stateWeight > maxStateWeight {
			s.log.gaveUp = atBound
			break
		}
		switch next := s.step(); {
		case next == nil:
		case s.arrived(next.view):
			return s.pathTo(next), true
		case s.lost(next.view):
			s.log.note(next.view)
		case next.depth >= s.maxDepth:
			s.log.gaveUp = tooLong
		default:
			s.reach(next)
		}
	}
	return s.pathTo(s.nearest), false
}

func (s *searcher) arrived(v *view) bool { return s.reached(v) || s.ending == nil && v.isMet() }

// note takes a state in which a goal is lost.
func (log *searchLog) note(v *view) {
	log.locked = log.locked || v.Disqualifier == "locked"
	if log.endedBy == "" {
		log.endedBy = v.Ending
	}
}

// step tries the next move of the nearest position, and returns nil if it cannot be made or is of no use.
func (s *searcher) step() *position {
	from := s.frontier[0]
	reply, v := from.reply, from.view
	// The move that led here is tried first, since most routes repeat one or take them in order.
	index := (from.arrival + from.tried) % len(s.moves)
	if from.tried++; from.tried == len(s.moves) {
		heap.Pop(&s.frontier)
		from.reply, from.view = nil, nil
	}
	request := pacifist.Request{State: reply.State, Now: reply.NextAt}
	if m := s.moves[index]; m != nil {
		event, useful := m(v)
		if !useful {
			return nil
		}
		request.Events, request.Now = []pacifist.Event{event}, 0
	}
	// The core refuses a wait for nothing, and one past the end of time.
	after, err := s.stage.core.Advance(&request)
	if err != nil {
		return nil
	}
	next := &position{reply: &after, view: s.foe.in(&after.State), parent: from, arrival: index, depth: from.depth + 1}
	// On the route, a reset only leads back to where tracking began, unless it is the price of a wound.
	if _, wasReset := s.foe.enteredAt(&after, pacifist.StatusReset); wasReset && s.ending == nil && next.view.hurt() == v.hurt() {
		return nil
	}
	after.Signals, after.Transitions, after.Cue = nil, nil, pacifist.Cue{}
	return next
}

// reach queues a position, unless it is known.
func (s *searcher) reach(p *position) {
	key := p.view.fingerprint()
	if s.seen[key] {
		return
	}
	s.seen[key] = true
	s.log.states++
	s.stateWeight += baseWeight + len(s.foe.leaves) + len(p.view.flags) + s.foe.storyAsked
	p.serial, p.distance = len(s.seen), s.distance(p.view)
	if s.nearest == nil || p.distance < s.nearest.distance {
		s.nearest = p
	}
	heap.Push(&s.frontier, p)
}

func (s *searcher) pathTo(p *position) (path []move) {
	for ; p.parent != nil; p = p.parent {
		path = append(path, s.moves[p.arrival])
	}
	slices.Reverse(path)
	return path
}

// frontier is a heap of positions: the nearest first, and of those the oldest.
type frontier []*position

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(p any)   { *f = append(*f, p.(*position)) }

func (f frontier) Less(i, j int) bool {
	return f[i].distance < f[j].distance || f[i].distance == f[j].distance && f[i].serial < f[j].serial
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
