package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/internal/support/names"
)

// What the players do to the boss, and what that does to the route.

const defaultSource = "attack"

func (e *encounter) act(event *Event) refusal {
	player, refused := e.activePlayer(event.Actor)
	if player == nil {
		return refused
	}
	action, known := names.Find(e.actions, event.Name)
	if !known {
		return e.refuseUnknown(UnknownAction, "action", event.Name, e.actions)
	}
	e.applyEffect(action, player.name)
	e.feed(action, player.name)
	return refusal{}
}

func (e *encounter) refuseUnknown(code RejectionCode, what, name string, known map[string]*trigger) refusal {
	return refusal{code, e.suggester.Unknown(what, name, func() []string { return triggerNames(known, Neutral, Reset, Close) })}
}

// feed offers an action to the route, and reports whether the route took it.
func (e *encounter) feed(action *trigger, actor string) bool {
	if e.route.status != StatusTracking {
		return e.considerOpening(action)
	}
	t, answer := e.tracker(), ignored
	t.visitOpen(e.condition, func(n *node, state *leafState) { answer = max(answer, n.leaf.feed(state, t.at, action)) })
	switch answer {
	case broken:
		e.reset(action.name, actor)
	case accepted:
		e.track()
	}
	return answer != ignored
}

func (e *encounter) damage(event *Event) refusal {
	name := cmp.Or(event.Source, defaultSource)
	source, known := names.Find(e.sources, name)
	if !known {
		return e.refuseUnknown(UnknownSource, "source", name, e.sources)
	}
	actor := e.actorOrHost(event.Actor)
	excused := e.rules.InFlight == InFlightNeutral && e.route.startedAt != never && e.now-event.Flight < e.route.startedAt

	switch {
	case !e.isBoss(event.Target):
		if !excused && e.guarding(event.Target) {
			e.reset(source.name, actor)
		}
	case event.Amount >= e.boss.health:
		e.kill(actor)
	default:
		e.boss.health -= event.Amount
		if !excused {
			e.applyEffect(source, actor)
		}
	}
	return refusal{}
}

func (e *encounter) heal(event *Event) {
	if e.isBoss(event.Target) {
		e.boss.health = min(e.boss.health+event.Amount, e.boss.startHealth)
	}
}

func (e *encounter) finish(event *Event) {
	if e.isBoss(event.Target) {
		e.kill(e.actorOrHost(event.Actor))
	} else {
		e.loseProtected(event.Target)
	}
}

func (c *Core) isBoss(target string) bool {
	target = names.Fold(target)
	return target == "" || target == "boss" || target == names.Fold(c.rules.Boss.Name)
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

// applyEffect applies the effect of an action or a source of damage.
func (e *encounter) applyEffect(cause *trigger, actor string) {
	effect := cause.effect
	if effect == Reset && (e.route.status == StatusConditionComplete || e.route.status == StatusChoiceOffered) {
		effect = e.rules.AfterComplete
	}
	switch {
	case effect == Close:
		e.lock(cause.name, actor)
	case effect == Reset && e.route.status != StatusUnavailable && e.route.status != StatusFailed:
		e.reset(cause.name, actor)
	}
}
