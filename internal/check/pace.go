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
	if m == nil {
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
