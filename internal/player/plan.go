package player

import (
	"slices"
	"sort"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// plan is a way with its times taken out: the situations that it passes through, and the move for each.
type plan struct {
	stages []stage
	// reason is set, and there are no stages, if there is no way.
	reason Reason
	style  check.Style
	// core and seed are those on which it was imagined.
	core *pacifist.Core
	seed string
}

type stage struct {
	situation string
	// move is nil for a wait. It is the same in all the stages in which that one move is possible.
	move *pacifist.Event
	// pause is how long after the stage begins the move becomes possible, where no change of situation marks that.
	pause fixed.Milli
	// foe is the target of the next move.
	foe string
}

// find gives the stage with a situation that is nearest to a place, and of two the later. The plan may be nil.
func (p *plan) find(situation []byte, near int) (place int, found bool) {
	for distance := 0; p != nil && distance <= len(p.stages); distance++ {
		for _, place := range [...]int{near + distance, near - distance} {
			if 0 <= place && place < len(p.stages) && p.stages[place].situation == string(situation) {
				return place, true
			}
		}
	}
	return 0, false
}

// stager makes a plan by playing a way through.
type stager struct {
	*rehearsal
	stages []stage
}

// moment is when a situation was entered.
type moment struct {
	situation string
	state     pacifist.State
}

func (b *planBook) planOf(way *check.Directions) *plan {
	s := stager{rehearsal: b.rehearsalOn(way.Core)}
	// In a group, one spare takes every offer that is open. A player uses that, unless it would spoil the way.
	sparesAll := false
	if s.live.Foes() > 1 {
		s.play(way, sparingAll(slices.Clone(way.Events)))
		sparesAll = b.player.hasReached(s.live)
	}
	s.play(way, way.Events)
	if s.stages == nil {
		return &plan{reason: NoWayFound}
	}
	if sparesAll {
		sparingAll(way.Events) // The stages point into these.
	}
	return &plan{stages: s.stages, style: way.Style, core: way.Core, seed: way.State.Seed}
}

// sparingAll takes the target from each spare.
func sparingAll(events []pacifist.Event) []pacifist.Event {
	for i := range events {
		if events[i].Type == pacifist.EventSpare {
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
	s.stages = nil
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
		before, state := string(s.live.AppendSituation(nil)), string(s.live.AppendState(nil))
		s.live.Take(move)
		// A search can pass the time with moves that do nothing.
		if way.Core.InTurns() || state != string(s.live.AppendState(nil)) {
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
		if m := s.now(); m.situation != passed[len(passed)-1].situation {
			passed = append(passed, m)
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

// rehearsal plays on an imagined core. Its probe is for trying a move out.
type rehearsal struct {
	live, probe *pacifist.Live
	inTurns     bool
}

// wait puts the probe so long after a state, and reports whether it could.
func (r *rehearsal) wait(state *pacifist.State, pause fixed.Milli) bool {
	if r.probe.Open(&pacifist.Request{State: *state}) != nil {
		return false
	}
	r.probe.RunUntil(state.Now + pause)
	return true
}

// leadsTo reports whether a move that is made early leads to a situation, at once or by the time that it was meant for.
func (r *rehearsal) leadsTo(situation string, state *pacifist.State, pause fixed.Milli, move *pacifist.Event) bool {
	if !r.wait(state, pause) || !r.probe.Take(move) {
		return false
	}
	if string(r.probe.AppendSituation(nil)) == situation {
		return true
	}
	r.probe.RunUntil(move.At)
	return string(r.probe.AppendSituation(nil)) == situation
}
