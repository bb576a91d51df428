package pacifist

import (
	"cmp"
	"strings"

	"github.com/rulesd/rulesd/base/names"
)

// parcel is an event on its way to the foes. It reaches them all at once, unless it races and their choice.tie differ.
type parcel struct {
	queued
	// waiting is the foes that it has not reached.
	waiting foeSet

	taken bool
	// refused is the answer of the first foe, by their order, that gave one.
	refused   refusal
	refusedBy int
}

// byGroup ranks the group's own refusal behind any foe's.
const byGroup = MaxFoes

func (p *parcel) answer(foe int, refused refusal) {
	switch {
	case refused.code == "":
		p.taken = true
	case p.refused.code == "" || foe < p.refusedBy:
		p.refused, p.refusedBy = refused, foe
	}
}

func (g *group) takeInstant(instant []queued) {
	isRace := mayRace(instant)
	if g.whole.interrupted {
		instant, g.whole.interrupted = whileInterrupted(instant, func(event *Event) bool { return g.address(event).unknown.code == "" })
		for _, f := range g.foes {
			f.interrupted = g.whole.interrupted
		}
	}

	parcels := make([]parcel, len(instant))
	for i, q := range instant {
		parcels[i] = parcel{queued: q, waiting: everyFoe}
	}
	if isRace {
		g.race(parcels, g.whole.arrange(instant, g.slotOf))
	} else {
		for i := range parcels {
			g.deliver(&parcels[i], everyFoe)
		}
	}

	for i := range parcels {
		if p := &parcels[i]; !p.taken {
			g.rejected = append(g.rejected, g.rejection(p))
		}
	}
}

func (g *group) rejection(p *parcel) Rejection {
	switch {
	case p.refused.code == "":
		return Rejection{p.index, AlreadyResolved, "that foe already has its result"}
	case p.refusedBy == byGroup:
		return Rejection{p.index, p.refused.code, p.refused.message}
	}
	return Rejection{p.index, p.refused.code, "foe " + names.Quote(g.foes[p.refusedBy].name) + ": " + p.refused.message}
}

func (g *group) race(parcels []parcel, slots []slot) {
	for i, now := range g.whole.inTurn(slots) {
		if now < slots[i].last {
			g.deliver(&parcels[i], ^slots[i].lateFoes)
		} else {
			g.deliver(&parcels[i], everyFoe)
		}
	}
}

// slotOf has the foes for whom an event does not race take it with the first
// for whom it does, so that its place in the list matters to none.
func (g *group) slotOf(event *Event) (s slot) {
	if event.Type != EventSpare && event.Type != EventAction {
		return s
	}
	addressed := g.address(event).foes
	for i, f := range g.foes {
		if !addressed.has(i) || f.ending.result != "" {
			continue
		}
		when := f.stageOf(event)
		s.first, s.last = min(s.first, when), max(s.last, when)
		if when > stageListed {
			s.lateFoes |= 1 << i
		}
	}
	s.first, s.last = cmp.Or(s.first, s.last), cmp.Or(s.last, s.first)
	return s
}

// address gives the foes that an event goes to. One aimed at a bystander goes to all, since any may be guarding them.
func (g *group) address(event *Event) target {
	if event.Type.needsTarget() && strings.TrimSpace(event.Target) == "" {
		return target{unknown: refuse(UnknownTarget, "in a group, %s needs a target; use one of: %s",
			event.Type, names.List(g.whole.targets.known[:len(g.foes)+1]))}
	}
	to := g.whole.findTarget(event.Target)
	if to.bystander != "" || to.unknown.code == "" && event.Type.isForAll() {
		to.foes = everyFoe
	}
	return to
}

// deliver takes an event to those of some foes that it is for, and fires the timers that it makes due.
func (g *group) deliver(p *parcel, some foeSet) {
	if some &= p.waiting; some == 0 || !g.mayGoOn() {
		return
	}
	p.waiting &^= some
	g.nextWave()
	switch to := g.address(p.Event); {
	case g.whole.ending.result != "" && p.Type != EventRetry:
		p.answer(byGroup, alreadyResolved)
	case to.unknown.code != "":
		p.answer(byGroup, to.unknown)
	case p.Type == EventRetry:
		p.answer(byGroup, g.retry())
	default:
		for i, f := range g.foes {
			if (some & to.foes).has(i) && f.ending.result == "" {
				refused := f.take(p.Event, to)
				g.work += len(refused.message) // written for each foe, though at most one is kept
				p.answer(i, refused)
				f.endedBy = p
				g.follow(f, p.Type)
			}
		}
	}
	g.settle()
}

// follow keeps what the foes share in step with a foe that has taken an event.
func (g *group) follow(f *foe, taken EventType) {
	switch taken {
	case EventInterrupt, EventResume:
		g.whole.interrupted = taken == EventInterrupt
	case EventJoin, EventLeave, EventDown:
		g.work += len(f.players)
		g.whole.players = append(g.whole.players[:0], f.players...)
		for i := range g.whole.players {
			g.whole.players[i].withdraw()
		}
	}
}
