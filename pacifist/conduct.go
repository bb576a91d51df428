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
	e.suffer(action, player.Name)
	e.feed(action, player.Name)
	return refusal{}
}

// maxNamesCompared bounds one call's search for what its typos meant.
const maxNamesCompared = 10_000

func (e *encounter) refuseUnknown(code RejectionCode, what, name string, known map[string]*trigger) refusal {
	if e.namesCompared > maxNamesCompared {
		return refuse(code, "unknown %s %s", what, names.Quote(name))
	}
	e.namesCompared += len(known)
	return refusal{code, names.Unknown(what, name, triggerNames(known, Neutral, Reset, Close))}
}

// feed offers an action to the route, and reports whether the route took it.
func (e *encounter) feed(action *trigger, actor string) bool {
	if e.Status != StatusTracking {
		return e.considerOpening(action)
	}
	t, answer := e.tracker(), ignored
	t.visitOpen(e.condition, func(l leaf, state *NodeState) { answer = max(answer, l.feed(state, t.at, action)) })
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
	excused := e.rules.InFlight == InFlightNeutral && e.StartedAt != never && e.Now-event.Flight < e.StartedAt

	switch {
	case !e.isBoss(event.Target):
		if !excused && e.guarding(event.Target) {
			e.reset(source.name, actor)
		}
	case event.Amount >= e.BossHealth:
		e.kill(actor)
	default:
		e.BossHealth -= event.Amount
		if !excused {
			e.suffer(source, actor)
		}
	}
	return refusal{}
}

func (e *encounter) heal(event *Event) {
	if e.isBoss(event.Target) {
		e.BossHealth = min(e.BossHealth+event.Amount, e.StartHealth)
	}
}

func (e *encounter) finish(event *Event) {
	if e.isBoss(event.Target) {
		e.kill(e.actorOrHost(event.Actor))
	} else {
		e.loseWard(event.Target)
	}
}

func (c *Core) isBoss(target string) bool {
	target = names.Fold(target)
	return target == "" || target == "boss" || target == names.Fold(c.rules.Boss.Name)
}

// guarding reports whether harm to an actor matters now: while its protect node
// is open, or in the wait before tracking starts again.
func (e *encounter) guarding(actor string) (guarded bool) {
	switch e.Status {
	case StatusTracking:
		e.tracker().visitOpen(e.condition, func(l leaf, _ *NodeState) { guarded = guarded || protects(l, actor) })
	case StatusReset:
		guarded = e.isWard(actor)
	}
	return guarded
}

func (c *Core) isWard(actor string) bool {
	return slices.ContainsFunc(c.leaves, func(l leaf) bool { return protects(l, actor) })
}

// loseWard closes the route if the actor is one to protect, and reports whether it is.
func (e *encounter) loseWard(actor string) bool {
	if !e.isWard(actor) {
		return false
	}
	e.lock(causeWardDown, actor)
	return true
}

// suffer applies the effect of an action or a source of damage.
func (e *encounter) suffer(cause *trigger, actor string) {
	effect := cause.effect
	if effect == Reset && (e.Status == StatusConditionComplete || e.Status == StatusChoiceOffered) {
		effect = e.rules.AfterComplete
	}
	switch {
	case effect == Close:
		e.lock(cause.name, actor)
	case effect == Reset && e.Status != StatusUnavailable && e.Status != StatusFailed:
		e.reset(cause.name, actor)
	}
}
