package player

import (
	"slices"
	"sort"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// stager makes a plan by playing a way through.
type stager struct {
	*rehearsal
	stages  []stage
	scratch []byte
}

// moment is when a situation was entered.
type moment struct {
	situation string
	state     pacifist.State
}

// planOf gives nil if the way cannot be played.
func (b *planBook) planOf(way *check.Directions) *plan {
	// In a group, one spare takes every offer that is open. A player uses that, unless it would spoil the way.
	sparesAll := false
	if b.player.live.Foes() > 1 {
		_, sparesAll = b.stage(way, untargeted(slices.Clone(way.Events), pacifist.EventSpare))
	}
	events := slices.Clone(way.Events)
	p, _ := b.stage(way, events)
	if sparesAll {
		untargeted(events, pacifist.EventSpare) // The stages point into these.
	}
	return p
}

// planOnAll takes each of a way's actions on every foe at once. It gives nil unless that reaches the goal too.
func (b *planBook) planOnAll(way *check.Directions) *plan {
	p, arrives := b.stage(way, untargeted(slices.Clone(way.Events), pacifist.EventSpare, pacifist.EventAction))
	if !arrives {
		return nil
	}
	p.style.actsOnAll = true
	return p
}

func (b *planBook) stage(way *check.Directions, events []pacifist.Event) (p *plan, arrives bool) {
	s := stager{rehearsal: b.rehearsalOn(way.Core)}
	s.play(way, events)
	if s.stages == nil {
		return nil, false
	}
	p = &plan{stages: s.stages, style: style{Style: way.Style}, time: way.End - way.State.Now, core: way.Core, seed: way.State.Seed}
	if s.live.Result() != "" { // Moves on every foe at once may have ended it sooner.
		p.time = s.live.Snapshot().ResolvedAt - way.State.Now
	}
	return p, b.player.hasReached(s.live)
}

func untargeted(events []pacifist.Event, types ...pacifist.EventType) []pacifist.Event {
	for i := range events {
		if slices.Contains(types, events[i].Type) {
			events[i].Target = ""
		}
	}
	return events
}

// A plan is cut short at these, to bound its memory. The player makes another on leaving it.
const (
	maxStages = 2 * maxMoves
	// maxPassed is for the situations of one wait, which a foe who goes round in circles can make endless.
	maxPassed = 256
)

func (s *stager) play(way *check.Directions, events []pacifist.Event) {
	if s.live.Open(&pacifist.Request{State: way.State}) != nil {
		return
	}
	passed, isCut := []moment{s.now()}, false
	for i := range events {
		move := &events[i]
		passed = s.runUntil(move.At, passed)
		isCut = len(passed) == maxPassed || len(s.stages) > maxStages || s.live.Err() != nil
		if isCut {
			break
		}
		before, taken := string(s.live.AppendSituation(nil)), false
		changed := changesState(s.live, &s.scratch, func() { taken = s.live.Take(move) })
		// A search can pass the time with moves that do nothing.
		if taken && (s.inTurns || changed) {
			s.addMove(move, passed, before)
			passed = []moment{s.now()}
		}
	}
	switch {
	case !isCut:
		passed = s.runUntil(way.End, passed)
	case len(passed) < maxPassed: // The player must not wait where the move that was cut belongs.
		passed = nil
	}
	for _, m := range passed {
		s.stages = append(s.stages, stage{situation: m.situation})
	}
}

func (s *stager) now() moment { return moment{string(s.live.AppendSituation(nil)), s.live.Snapshot()} }

// runUntil adds the situations that are entered on the way.
func (s *stager) runUntil(until fixed.Milli, passed []moment) []moment {
	for next := s.live.NextChange(); next >= 0 && next <= until; next = s.live.NextChange() {
		if len(passed) == maxPassed || s.live.Err() != nil {
			return passed
		}
		s.live.RunUntil(next)
		s.scratch = s.live.AppendSituation(s.scratch[:0])
		if string(s.scratch) != passed[len(passed)-1].situation {
			passed = append(passed, s.now())
		}
	}
	if !s.inTurns && len(passed) < maxPassed {
		s.live.RunUntil(until)
	}
	return passed
}

// addMove takes a move that has just been made. It became possible at the first moment from which it would have done the same.
func (s *stager) addMove(move *pacifist.Event, passed []moment, before string) {
	after, last := string(s.live.AppendSituation(nil)), len(passed)-1
	works := func(m *moment, pause fixed.Milli) bool { return s.leadsTo(after, &m.state, pause, move) }
	first, pause := last, fixed.Milli(0)
	switch {
	case s.inTurns || after == before: // Nothing shows whether an earlier one would do.
	case !works(&passed[last], 0):
		pause = fixed.Milli(sort.Search(int(move.At-passed[last].state.Now), func(n int) bool { return works(&passed[last], fixed.Milli(n)) }))
	default:
		for first > 0 && works(&passed[first-1], 0) {
			first--
		}
	}
	for i, m := range passed {
		s.stages = append(s.stages, stage{situation: m.situation, foe: move.Target})
		if i >= first {
			s.stages[len(s.stages)-1].move, s.stages[len(s.stages)-1].pause = move, pause
		}
	}
}
