package lab

import (
	"container/heap"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/pacifist"
)

const (
	// maxMoves leaves room for the ending within the 10,000 events of one call.
	maxMoves = 9_990
	// A state costs memory and a move costs time, each in line with the number
	// of leaves. These keep the search to tens of megabytes and a few seconds.
	maxStateWeight = 1_000_000
	maxMoveWeight  = 10_000_000
	baseWeight     = 24
)

// move is the name of an action to take, or wait.
type move string

// wait lets time pass until something happens by itself.
const wait move = ""

// isSpare is true for the one action that is sent as an event of its own, to which no effect applies.
func isSpare(action string) bool { return names.Fold(action) == string(pacifist.EventSpare) }

func (m move) event() pacifist.Event {
	if isSpare(string(m)) {
		return pacifist.Event{Type: pacifist.EventSpare}
	}
	return pacifist.Event{Type: pacifist.EventAction, Name: string(m)}
}

// position is a state that the search has reached.
type position struct {
	reply    *pacifist.Reply // nil once every move has been tried
	parent   *position
	arrival  int // the index of the move that led here
	depth    int
	tried    int
	distance int64
	serial   int
}

// searcher looks for moves that meet the condition. It always goes on from the
// state that seems nearest, one move at a time, so a plain route costs about
// as many states as it has moves, and a dead end is backed out of.
type searcher struct {
	core     *pacifist.Core
	moves    []move
	weight   int
	frontier frontier
	seen     map[[sha256.Size]byte]bool
	// suspects are the actions that the route needs and that also break it.
	suspects []string
}

// newSearcher drops what cannot change the route: requirements, which the
// witness's start meets, and the signals that would cut each wait short.
func newSearcher(rules pacifist.Rules) (*searcher, error) {
	rules.Requires, rules.Pattern, rules.Milestones = pacifist.Requires{}, pacifist.Pattern{}, nil
	core, err := pacifist.Compile(rules, pacifist.Origin{})
	if err != nil {
		return nil, err
	}
	s := &searcher{core: core, weight: baseWeight + len(core.Leaves()), seen: map[[sha256.Size]byte]bool{}}
	known := actionsOf(&rules, core)
	for _, action := range routeActions(&rules, core) {
		s.moves = append(s.moves, move(action))
		if t, _ := names.Find(known, action); t.effect != pacifist.Neutral && !isSpare(action) {
			s.suspects = append(s.suspects, action)
		}
	}
	s.moves = append(s.moves, wait)
	return s, nil
}

func (s *searcher) search(ctx context.Context) ([]move, Search, error) {
	start, err := s.core.Advance(&pacifist.Request{})
	if err != nil {
		return nil, Search{}, err
	}
	s.reach(&position{reply: &start})
	if _, met := enteredAt(&start, pacifist.StatusConditionComplete); met {
		return nil, s.verdict(Found, ""), nil
	}

	tooLong := false
	for tries := 0; len(s.frontier) > 0; tries++ {
		if err := ctx.Err(); err != nil {
			return nil, Search{}, err
		}
		if tries*s.weight > maxMoveWeight || len(s.seen)*s.weight > maxStateWeight {
			return nil, s.verdict(GaveUp, "The search gave up at its bound, so the route may or may not be finishable."), nil
		}
		next := s.step()
		if next == nil {
			continue
		}
		if _, met := enteredAt(next.reply, pacifist.StatusConditionComplete); met {
			return s.pathTo(next), s.verdict(Found, ""), nil
		}
		if next.depth == maxMoves {
			tooLong = true
		} else {
			s.reach(next)
		}
	}
	if tooLong {
		return nil, s.verdict(GaveUp, fmt.Sprintf("The search gave up: it found no route of %d moves or fewer.", maxMoves)), nil
	}
	return nil, s.verdict(Exhausted, "No order of the route's actions and waits meets the condition."), nil
}

// step tries the next move of the nearest position, and returns nil if it cannot be made.
func (s *searcher) step() *position {
	from := s.frontier[0]
	reply := from.reply
	// The move that led here is tried first, since most routes repeat one or take them in order.
	index := (from.arrival + from.tried) % len(s.moves)
	if from.tried++; from.tried == len(s.moves) {
		heap.Pop(&s.frontier)
		from.reply = nil
	}
	request := pacifist.Request{State: reply.State, Now: reply.NextAt}
	if m := s.moves[index]; m != wait {
		request.Events, request.Now = []pacifist.Event{m.event()}, 0
	}
	// The core refuses a wait for nothing, and one past the end of time.
	after, err := s.core.Advance(&request)
	if err != nil {
		return nil
	}
	after.Signals, after.Cue = nil, pacifist.Cue{}
	return &position{reply: &after, parent: from, arrival: index, depth: from.depth + 1}
}

// reach queues a position, unless it is known or the move broke the route. A
// reset only leads back to where tracking began.
func (s *searcher) reach(p *position) {
	state := &p.reply.State
	_, wasReset := enteredAt(p.reply, pacifist.StatusReset)
	key := fingerprint(state)
	if wasReset || state.Status == pacifist.StatusFailed || s.seen[key] {
		return
	}
	s.seen[key] = true
	p.serial, p.distance = len(s.seen), 1<<62
	if distance, known := s.core.Distance(state); known {
		p.distance = distance
	}
	heap.Push(&s.frontier, p)
}

// fingerprint is the same for states with the same future.
func fingerprint(state *pacifist.State) [sha256.Size]byte {
	key := binary.AppendVarint([]byte(state.Status), int64(max(-1, state.Timer-state.Clock)))
	for _, node := range state.Nodes {
		switch {
		case node.Met:
			key = append(key, 'm')
		case !node.Started:
			key = append(key, '-')
		case node.Waiting:
			key = append(key, 'w')
			fallthrough
		default:
			key = binary.AppendVarint(binary.AppendVarint(append(key, 'o'), int64(node.Value)), int64(state.Clock-node.Since))
		}
	}
	return sha256.Sum256(key)
}

func (s *searcher) pathTo(p *position) (path []move) {
	for ; p.parent != nil; p = p.parent {
		path = append(path, s.moves[p.arrival])
	}
	slices.Reverse(path)
	return path
}

func (s *searcher) verdict(verdict Verdict, message string) Search {
	switch {
	case verdict == Found:
		message = "The route can be finished."
	case len(s.suspects) > 0:
		message += fmt.Sprintf(" It asks for %s, which also breaks it; make that neutral under actions.", listed(s.suspects))
	}
	return Search{verdict, len(s.seen), message}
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
