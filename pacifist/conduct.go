package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// What the players do to the boss, and what that does to the route.

const defaultSource = "attack"

func (e *encounter) act(event *Event) refusal {
	action, end := e.findAction(event.Name)
	if end != nil && e.interrupted {
		return duringInterruption
	}
	player, refused := e.activePlayer(event.Actor)
	switch amount := event.amountOr(fixed.Unit); {
	case player == nil:
		return refused
	case action == nil:
		return e.refuseUnknown(UnknownAction, "action", event.Name, e.actions)
	case end != nil:
		return e.tryEnding(end, player, amount)
	case amount == 0 && e.scalesMeter(action):
		return noAmount
	default:
		e.applyEffect(action.effect, action.name, player.name)
		e.feed(deed{action, amount}, player.name)
		return refusal{}
	}
}

// scalesMeter reports whether an action's amount would now go into a meter.
func (e *encounter) scalesMeter(action *trigger) (scales bool) {
	if e.route.status == StatusTracking {
		e.tracker().visitOpen(e.condition, func(n *node, _ *leafState) {
			m, isMeter := n.leaf.(*meter)
			scales = scales || isMeter && m.byAmount && m.changes[action] != 0
		})
	}
	return scales
}

// findAction gives an action and its open ending. Each is nil if there is none.
func (e *encounter) findAction(name string) (*trigger, *namedEnding) {
	action, known := names.Find(e.actions, name)
	if !known {
		return nil, nil
	}
	return action, e.firstOpen(action.endings, nil)
}

func (e *encounter) refuseUnknown(code RejectionCode, what, name string, known map[string]*trigger) refusal {
	return refusal{code, e.suggester.Unknown(what, name, func() []string { return triggerNames(known, Neutral, Reset, Close) })}
}

// feed offers a deed to the route, and reports whether the route took it.
func (e *encounter) feed(d deed, actor string) bool {
	if e.route.status != StatusTracking {
		return e.considerOpening(d.trigger)
	}
	t, answer := e.tracker(), ignored
	t.visitOpen(e.condition, func(n *node, state *leafState) { answer = max(answer, n.leaf.feed(state, t.at, d)) })
	switch answer {
	case broken:
		e.reset(d.name, actor)
	case accepted:
		e.track()
	}
	return answer != ignored
}

func (e *encounter) findSource(name string) (*trigger, refusal) {
	name = cmp.Or(name, defaultSource)
	if source, known := names.Find(e.sources, name); known {
		return source, refusal{}
	}
	return nil, e.refuseUnknown(UnknownSource, "source", name, e.sources)
}

func (e *encounter) damage(event *Event, to target) refusal {
	source, refused := e.findSource(event.Source)
	if refused = cmp.Or(refused, to.unknown); refused.code != "" {
		return refused
	}
	actor, amount := e.actorOrHost(event.Actor), event.amountOr(0)
	excused := e.rules.InFlight == InFlightNeutral && e.route.startedAt != never && e.now-event.Flight < e.route.startedAt

	switch {
	case to.bystander != "":
		if !excused && e.guarding(to.bystander) {
			e.reset(source.name, actor)
		}
		return refusal{}
	case source.nonlethal:
		e.boss.health = max(e.boss.health-amount, e.boss.lastPoint())
	case amount >= e.boss.health:
		e.kill(actor, source)
		return refusal{}
	default:
		e.boss.health -= amount
	}
	if excused {
		return refusal{}
	}
	e.applyEffect(source.effect, source.name, actor)
	if source.feeds {
		e.considerLocking() // a blow that locks the route cannot complete it too
		e.feed(deed{source, amount}, actor)
	}
	return refusal{}
}

// lastPoint is the health that a blow leaves if it may not kill.
func (b *bossState) lastPoint() fixed.Milli { return min(b.health, fixed.Unit) }

func (e *encounter) heal(event *Event, to target) refusal {
	if to.unknown.code == "" && to.bystander == "" {
		e.boss.health = min(e.boss.health+event.amountOr(0), e.boss.startHealth)
	}
	return to.unknown
}

func (e *encounter) finish(event *Event, to target) (refused refusal) {
	var source *trigger
	if len(e.askedSources) > 0 { // otherwise the source does not matter, and need not be known
		source, refused = e.findSource(event.Source)
	}
	switch refused = cmp.Or(refused, to.unknown); {
	case refused.code != "":
	case to.bystander != "":
		e.loseProtected(to.bystander)
	default:
		e.kill(e.actorOrHost(event.Actor), source)
	}
	return refused
}

// guarding reports whether harm to an actor matters now: while its protect node
// is open, or in the wait before tracking starts again.
func (e *encounter) guarding(actor string) (guarded bool) {
	switch e.route.status {
	case StatusTracking:
		folded := names.Fold(actor)
		e.tracker().visitOpen(e.condition, func(n *node, _ *leafState) { guarded = guarded || n.guards(folded) })
	case StatusReset:
		guarded = e.isProtected(actor)
	}
	return guarded
}

func (c *Core) isProtected(actor string) bool {
	folded := names.Fold(actor)
	return slices.ContainsFunc(c.leaves, func(n *node) bool { return n.guards(folded) })
}

func (n *node) guards(folded string) bool { return n.protects != "" && n.protects == folded }

// loseProtected closes the route if the actor is one to protect, and reports whether it is.
func (e *encounter) loseProtected(actor string) bool {
	if !e.isProtected(actor) {
		return false
	}
	e.lock(causeProtectedDown, actor)
	return true
}

// applyEffect takes the name of an action or a source of damage as the cause.
func (e *encounter) applyEffect(effect Effect, cause, actor string) {
	if effect == Reset && (e.route.status == StatusConditionComplete || e.route.status == StatusChoiceOffered) {
		effect = e.rules.AfterComplete
	}
	switch {
	case effect == Close:
		e.lock(cause, actor)
	case effect == Reset && e.route.status != StatusUnavailable && e.route.status != StatusFailed:
		e.reset(cause, actor)
	}
}
