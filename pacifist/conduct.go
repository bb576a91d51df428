package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// This file has what the players do to a foe, and what that does to the route.

// DefaultSource is the source of damage of an event that names none.
const DefaultSource = "attack"

func (f *foe) act(event *Event) refusal {
	action, end := f.findAction(event)
	if end != nil && f.fight.Interrupted {
		return duringInterruption
	}
	player, refused := f.activePlayer(event.Actor)
	switch {
	case player == nil:
		return refused
	case action == nil:
		return f.refuseUnknown(UnknownAction, "action", event.Name, f.actions)
	case end != nil:
		return f.tryEnding(end, player)
	case f.inHand.amount == 0 && f.scalesMeter(action):
		return noAmount
	default:
		f.applyEffect(action.effect, action.name, player.Name)
		f.fireAndFeed(action)
		return refusal{}
	}
}

// fireAndFeed fires the triggers of the action in hand, and offers it to the route. It reports whether either took it.
func (f *foe) fireAndFeed(action *input) bool {
	fired := f.fireBy(action.triggers)
	if fired {
		f.considerLocking() // An action that locks the route cannot complete it too.
	}
	fed := f.feed(action)
	return fired || fed
}

// scalesMeter reports whether an action's amount would now go into a meter.
func (f *foe) scalesMeter(action *input) (scales bool) {
	if f.Status == StatusTracking {
		f.tracker().visitOpen(f.condition, func(n *node, _ *NodeState) {
			scales = scales || n.leaf.describe().byAmount.change(action) != 0
		})
	}
	return scales
}

// findAction takes an event in hand, and gives its action and the open ending of that. Each is nil if there is none.
func (f *foe) findAction(event *Event) (*input, *namedEnding) {
	f.inHand = eventInHand{actor: f.players.actorOrHost(event.Actor), amount: event.amountOr(fixed.Unit)}
	action, known := names.Find(f.actions, event.Name)
	if !known {
		return nil, nil
	}
	return action, f.firstOpen(action.endings, nil)
}

func (f *foe) refuseUnknown(code RejectionCode, what, name string, known map[string]*input) refusal {
	return refusal{code, f.fight.suggester.Unknown(what, name, func() []string { return inputNames(known) })}
}

// feed offers the action or blow in hand to the route, and reports whether the route took it.
func (f *foe) feed(in *input) bool {
	if f.Status != StatusTracking {
		return f.considerOpening(in)
	}
	t, answer := f.tracker(), ignored
	t.visitOpen(f.condition, func(n *node, state *NodeState) { answer = max(answer, n.leaf.feed(state, t.at, in, f.inHand.amount)) })
	switch answer {
	case broken:
		f.reset(in.name, f.inHand.actor)
	case accepted:
		f.track()
	}
	return answer != ignored
}

func (f *foe) findSource(name string) (*input, refusal) {
	name = cmp.Or(name, DefaultSource)
	if source, known := names.Find(f.sources, name); known {
		return source, refusal{}
	}
	return nil, f.refuseUnknown(UnknownSource, "source", name, f.sources)
}

func (f *foe) damage(event *Event, to target) refusal {
	source, refused := f.findSource(event.Source)
	refused = cmp.Or(refused, to.unknown)
	if refused.code != "" {
		return refused
	}
	actor, amount := f.players.actorOrHost(event.Actor), event.amountOr(0)
	excused := f.rules.InFlight == InFlightNeutral && !f.inTurns && f.StartedAt != never && f.now-event.Flight < f.StartedAt
	f.inHand = eventInHand{actor, amount, excused}

	switch {
	case to.bystander != "":
		if !excused && f.guarding(to.bystander) {
			f.reset(source.name, actor)
		}
		return refusal{}
	case source.nonlethal:
		f.BossHealth = max(f.BossHealth-amount, f.lastPoint())
	case amount >= f.BossHealth:
		f.kill(actor, source)
		return refusal{}
	default:
		f.BossHealth -= amount
	}
	if !excused {
		f.applyEffect(source.effect, source.name, actor)
	}
	f.fireBy(source.triggers)
	if source.feeds && !excused {
		f.considerLocking() // A blow that locks the route cannot complete it too.
		f.feed(source)
	}
	return refusal{}
}

// lastPoint is the health that a blow leaves if it may not kill.
func (f *foe) lastPoint() fixed.Milli { return min(f.BossHealth, fixed.Unit) }

func (f *foe) heal(event *Event, to target) refusal {
	if to.unknown.code == "" && to.bystander == "" {
		f.BossHealth = min(f.BossHealth+event.amountOr(0), f.StartHealth)
	}
	return to.unknown
}

func (f *foe) finish(event *Event, to target) (refused refusal) {
	var source *input
	if len(f.askedSources) > 0 { // Otherwise the source does not matter, and need not be known.
		source, refused = f.findSource(event.Source)
	}
	refused = cmp.Or(refused, to.unknown)
	switch {
	case refused.code != "":
	case to.bystander != "":
		f.loseProtected(to.bystander)
	default:
		f.inHand = eventInHand{actor: f.players.actorOrHost(event.Actor), amount: event.amountOr(0)}
		f.kill(f.inHand.actor, source)
	}
	return refused
}

// guarding reports whether harm to an actor matters now: while its protect node
// is open, or in the wait before tracking starts again.
func (f *foe) guarding(actor string) (guarded bool) {
	switch f.Status {
	case StatusTracking:
		folded := names.Fold(actor)
		f.tracker().visitOpen(f.condition, func(n *node, _ *NodeState) { guarded = guarded || n.guards(folded) })
	case StatusReset:
		guarded = f.isProtected(actor)
	}
	return guarded
}

func (c *foeRules) isProtected(actor string) bool {
	folded := names.Fold(actor)
	return slices.ContainsFunc(c.leaves, func(n *node) bool { return n.guards(folded) })
}

func (n *node) guards(folded string) bool { return n.protects != "" && n.protects == folded }

// loseProtected closes the route if the actor is one to protect, and reports whether it is.
func (f *foe) loseProtected(actor string) bool {
	if !f.isProtected(actor) {
		return false
	}
	f.lock(causeProtectedDown, actor)
	return true
}

// applyEffect takes the name of an action or a source of damage as the cause.
func (f *foe) applyEffect(effect Effect, cause, actor string) {
	if effect == Reset && (f.Status == StatusConditionComplete || f.Status == StatusChoiceOffered) {
		effect = f.rules.AfterComplete
	}
	switch {
	case effect == Close:
		f.lock(cause, actor)
	case effect == Reset && f.Status != StatusUnavailable && f.Status != StatusFailed:
		f.reset(cause, actor)
	}
}
