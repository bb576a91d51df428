package check

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// pace is the gap between a witness's events, and the gap before the one that takes an ending.
type pace struct{ between, last fixed.Milli }

// paces are in the order tried. Only a route that drains faster than anyone can press needs all its events in one
// instant, and even then the last has its own if it can, so that a blow can be raced against it.
var (
	paces      = []pace{{500, 500}, {50, 50}, {2, 2}, {0, 2}, {0, 0}}
	quickPaces = paces[2:]
)

// fastestPresses is the gap at ten presses a second, which few players can keep up.
const fastestPresses = 100

var (
	fastestPace = pace{fastestPresses, fastestPresses}
	// searchedPaces are for intricate rules, where the time between moves can change the way. Each is a search of its own.
	searchedPaces = []pace{paces[0], fastestPace, {}}
)

// stride is a position, and the time of the last event on the way to it.
type stride struct {
	at      *pacifist.Position
	pressed fixed.Milli
}

// take makes a move, no sooner than a gap after the last event. It returns a nil position if the move cannot be made or is of no use.
// The event has no Type if the move was a wait. Under turns, its At is the turn that the fight is then in.
func (s stride) take(m pacifist.Move, gap fixed.Milli) (stride, pacifist.Event) {
	event, useful := m(s.at)
	switch isWait := event.At != 0; {
	case isWait && useful:
		return stride{s.at.After(event.At), s.pressed}, pacifist.Event{}
	case isWait:
		return stride{}, event
	}
	at, now := s.at, max(s.at.Now(), s.pressed+gap)
	if left := at.TimeToChoose(); left >= 0 {
		now = min(now, at.Now()+left/2)
	}
	if now > at.Now() {
		at = at.After(now)
		if at == nil || at.Result != "" {
			return stride{at, s.pressed}, pacifist.Event{}
		}
		event, useful = m(at)
	}
	if !useful {
		return stride{}, event
	}
	next := at.After(now, event)
	if next != nil {
		event.At = next.Now()
	}
	return stride{next, now}, event
}

// retraced makes the moves of a path as a search at this gap does. The position is nil if one of them cannot be made.
func retraced(from *pacifist.Position, path []pacifist.Move, gap fixed.Milli) (l leg, at *pacifist.Position) {
	s := stride{from, from.Now()}
	for _, m := range path {
		var event pacifist.Event
		s, event = s.take(m, gap)
		if s.at == nil {
			return l, nil
		}
		if event.Type != "" {
			l.events = append(l.events, event)
		}
		if s.at.Result != "" { // A shortened path may arrive before its last move.
			break
		}
	}
	l.end = s.at.Now()
	return l, s.at
}

// leg is a search's moves, with their times.
type leg struct {
	events []pacifist.Event
	end    fixed.Milli
}

// pacer makes moves with time between them.
type pacer struct {
	goal *pacifist.Goal
	// at is nil once a move has run past the end of time.
	at  *pacifist.Position
	leg leg
}

// timed gives the moves their times, or reports that they cannot have any. On the route, it
// stops as the condition is met, which the time between them may hasten, and then takes the offer.
func timed(g *pacifist.Goal, from *pacifist.Position, path []pacifist.Move, gaps pace) (leg, bool) {
	if g.Foe.IsIntricate {
		l, at := retraced(from, path, gaps.between)
		return l, at != nil
	}
	p := &pacer{goal: g, at: from}
	for i, m := range path {
		gap := gaps.between
		if !g.IsRoute && i == len(path)-1 {
			gap = gaps.last
		}
		goOn := p.make(m, gap)
		if !goOn {
			break
		}
	}
	if p.at == nil {
		return p.leg, false
	}
	p.leg.end = p.at.Now()
	if g.IsRoute {
		p.takeOffer(gaps.between)
	}
	return p.leg, true
}

// make reports whether to go on.
func (p *pacer) make(m pacifist.Move, gap fixed.Milli) bool {
	if event, _ := m(p.at); event.At != 0 {
		return p.advance(max(p.at.NextAt(), p.at.Now()))
	}
	now := p.at.Now() + gap
	goOn := p.advance(now)
	if !goOn {
		return false
	}
	event, useful := m(p.at)
	event.At = now
	return !useful || p.advance(now, event)
}

func (p *pacer) advance(now fixed.Milli, events ...pacifist.Event) bool {
	p.at = p.at.After(now, events...)
	if p.at == nil {
		return false
	}
	p.leg.events = append(p.leg.events, events...)
	_, completed := p.at.Entered(pacifist.StatusConditionComplete)
	return p.at.Result == "" && (!p.goal.IsRoute || !completed)
}

func (p *pacer) takeOffer(gap fixed.Milli) {
	f := p.goal.Foe
	opens, window, earned := p.at.Offer()
	if !earned {
		return
	}
	p.leg.end = opens
	if f.IsAutomatic() {
		return
	}
	if f.HasDeadline() {
		gap = min(gap, window/2)
	}
	spare := f.Spare()
	spare.At = opens + gap
	p.leg = leg{append(p.leg.events, spare), spare.At}
}
