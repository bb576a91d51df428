package check

import (
	"slices"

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

// pacer makes moves on a stage, with time between them.
type pacer struct {
	*goal
	stage *stage
	reply pacifist.Reply
	leg   leg
	// completion is when the condition was met, if that was on this leg.
	completion fixed.Milli
	completed  bool
	err        error
}

// timed gives the moves their times. On the route, it stops as the condition is
// met, which the time between them may hasten, and then takes the offer.
func (s *stage) timed(g *goal, root *pacifist.Reply, path []move, gaps pace) (leg, error) {
	p := &pacer{goal: g, stage: s, reply: *root}
	for i, m := range path {
		gap := gaps.between
		if g.ending != nil && i == len(path)-1 {
			gap = gaps.last
		}
		if !p.make(m, gap) {
			break
		}
	}
	p.leg.end = p.reply.State.Now
	if g.ending == nil {
		p.takeOffer(gaps.between)
	}
	return p.leg, p.err
}

// make reports whether to go on.
func (p *pacer) make(m move, gap fixed.Milli) bool {
	if m == nil {
		return p.advance(max(p.reply.NextAt, p.reply.State.Now))
	}
	at := p.reply.State.Now + gap
	if !p.advance(at) {
		return false
	}
	event, useful := m(p.foe.in(&p.reply.State))
	event.At = at
	return !useful || p.advance(at, event)
}

func (p *pacer) advance(now fixed.Milli, events ...pacifist.Event) bool {
	reply, err := p.stage.core.Advance(&pacifist.Request{State: p.reply.State, Events: events, Now: now})
	if p.err = err; err != nil {
		return false
	}
	p.reply, p.leg.events = reply, append(p.leg.events, events...)
	p.completion, p.completed = p.foe.enteredAt(&reply, pacifist.StatusConditionComplete)
	return p.foe.in(&reply.State).Result == "" && (p.ending != nil || !p.completed)
}

func (p *pacer) takeOffer(gap fixed.Milli) {
	v, choice := p.foe.in(&p.reply.State), &p.foe.rules.Choice
	opens, window := v.Timer, choice.Window
	switch {
	case p.completed:
		opens = p.completion + choice.Delay
	case v.Status == pacifist.StatusChoiceOffered:
		opens, window = v.now, v.Timer-v.now
	case v.Status != pacifist.StatusConditionComplete:
		return
	}
	if p.leg.end = opens; p.foe.isAutomatic() {
		return
	}
	if p.foe.hasDeadline() {
		gap = min(gap, window/2)
	}
	spare := p.foe.event(pacifist.EventSpare)
	spare.At = opens + gap
	p.leg = leg{append(p.leg.events, spare), spare.At}
}

// enteredAt is when the foe first entered a status in a call.
func (f *foe) enteredAt(reply *pacifist.Reply, status pacifist.Status) (at fixed.Milli, entered bool) {
	i := slices.IndexFunc(reply.Transitions, func(t pacifist.Transition) bool { return t.Status == status && t.Foe == f.name })
	if i < 0 {
		return 0, false
	}
	return reply.Transitions[i].At, true
}
