package pacifist

import (
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// delivery is an event on its way to the foes. It reaches them all at once, unless it races and their choice.tie differ.
type delivery struct {
	*Event
	index int
	at    fixed.Milli
	// waiting has the foes that it has not reached.
	waiting foeSet

	taken bool
	// refused is the answer of the first foe, by their order, that refused it.
	refused   refusal
	refusedBy int
}

// byGroup stands for the group where a foe's index is wanted, and comes after every foe.
const byGroup = MaxFoes

func (d *delivery) answer(foe int, refused refusal) {
	switch {
	case refused.code == "":
		d.taken = true
	case d.refused.code == "" || foe < d.refusedBy:
		d.refused, d.refusedBy = refused, foe
	}
}

func (g *fight) takeInstant(instant []delivery) {
	isRace := mayRace(instant)
	if g.Interrupted {
		instant, g.Interrupted = whileInterrupted(instant, func(event *Event) bool { return g.address(event).unknown.code == "" })
	}
	if isRace {
		g.race(instant)
	} else {
		for i := range instant {
			g.deliver(&instant[i], everyFoe)
		}
	}
	for i := range instant {
		if d := &instant[i]; !d.taken {
			g.rejected = append(g.rejected, g.rejection(d))
		}
	}
}

func (g *fight) rejection(d *delivery) Rejection {
	switch {
	case d.refused.code == "":
		return Rejection{d.index, AlreadyResolved, "that foe already has its result"}
	case d.refusedBy == byGroup || g.core.lone:
		return Rejection{d.index, d.refused.code, d.refused.message}
	}
	return Rejection{d.index, d.refused.code, "foe " + names.Quote(g.foes[d.refusedBy].name) + ": " + d.refused.message}
}

// address gives the foes that an event goes to. One that is aimed at a bystander goes to all, since any may be guarding them.
func (g *fight) address(event *Event) (to target) {
	switch needsTarget := event.Type.needsTarget(); {
	case g.core.lone:
		// A lone boss is given every event, and refuses an unknown target itself.
		if needsTarget {
			to = g.findTarget(event.Target)
		}
		to.foes = everyFoe
	case needsTarget && strings.TrimSpace(event.Target) == "":
		to.unknown = refuse(UnknownTarget, "in a group, %s needs a target; use one of: %s", event.Type, names.List(g.core.targets.known[:len(g.foes)+1]))
	default:
		to = g.findTarget(event.Target)
		if to.bystander != "" || to.unknown.code == "" && event.Type.isForAll() {
			to.foes = everyFoe
		}
	}
	return to
}

// deliver takes an event to those of some foes that it is for, and fires the timers that it makes due.
func (g *fight) deliver(d *delivery, some foeSet) {
	some &= d.waiting
	if some == 0 || !g.mayGoOn() {
		return
	}
	d.waiting &^= some
	g.nextBatch()
	switch to := g.address(d.Event); {
	case g.Result != "" && d.Type != EventRetry:
		d.answer(byGroup, alreadyResolved)
	case to.foes == 0:
		d.answer(byGroup, to.unknown)
	case d.Type == EventRetry:
		d.answer(byGroup, g.retry())
	default:
		g.deliverToFoes(d, to, some)
	}
	g.settle()
}

// deliverToFoes tries the group's own endings before the event has reached any foe.
func (g *fight) deliverToFoes(d *delivery, to target, some foeSet) {
	if action := g.ownAction(d.Event, to.foes); action != nil && some|d.waiting == everyFoe {
		dealtWith := g.tryOwnEnding(d, action)
		if dealtWith {
			return
		}
	}
	for i, f := range g.foes {
		if (some & to.foes).has(i) && f.Result == "" {
			refused := f.take(d.Event, to)
			d.answer(i, refused)
			f.lastEvent = d
			copied := g.followRoster(f, d.Type)
			g.spend(copying, len(refused.message)+copied)
		}
	}
}

// followRoster keeps the fight's roster in step with that of a foe who has taken an event. It returns how many players it copied.
func (g *fight) followRoster(f *foe, taken EventType) int {
	if taken != EventJoin && taken != EventLeave && taken != EventDown {
		return 0
	}
	g.players = append(g.players[:0], f.players...)
	for i := range g.players {
		g.players[i].withdraw()
	}
	return len(g.players)
}
