package player

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// press is a move that can no longer be held back.
type press struct {
	event pacifist.Event
	due   fixed.Milli
}

// takeUp starts to react to a stage's move, unless the player is reacting to the same one already.
// It reports false if the move would not keep to the plan, which a new plan's always does.
func (a *attempt) takeUp(place int, isNew bool) bool {
	s, isRepeat := &a.plan.stages[place], place < a.place
	a.isVoting = a.isVoting && place == a.place && len(a.presses) > 0
	a.place = place
	if a.core.InTurns() || a.move != nil && s.move != nil && isSameMove(a.move, s.move) && (!isNew || s.pause == 0) {
		a.move = s.move
		return true
	}
	a.dropMove()
	if s.move == nil || a.isVoting {
		return true
	}

	pause, keepsToPlan := either(isRepeat, 0, s.pause), true
	if !isNew && a.core.HasDriftingVariable() {
		pause, keepsToPlan = a.plans.pauseFor(a.plan, place, a.live, pause, isRepeat)
	}
	a.seen = max(a.live.Now()+pause, a.busyUntil)
	switch {
	case !keepsToPlan:
	case len(a.voters) > 0 && a.takesOffer(s.move):
		a.vote(*s.move)
	default:
		a.move, a.due = s.move, a.seen+a.react(s.move)
	}
	return keepsToPlan
}

func isSameMove(a, b *pacifist.Event) bool {
	return a.Type == b.Type && a.Name == b.Name && a.Source == b.Source && a.Actor == b.Actor
}

func (a *attempt) react(move *pacifist.Event) fixed.Milli {
	return either(move.Type == pacifist.EventSpare, &a.answers, &a.reactions).logNormal(*a.setup.Player.Reaction.Median, a.spread)
}

// dropMove is for a move that is no longer wanted. If its time ran out while the player was reacting, they make it all the same, too late.
func (a *attempt) dropMove() {
	if a.move != nil && a.timeHasPassed && a.seen < a.live.Now() {
		a.schedule(press{*a.move, a.due})
		a.busyUntil = a.due
	}
	a.move = nil
}

func (a *attempt) takesOffer(move *pacifist.Event) bool {
	for i := range a.live.Foes() {
		if a.live.Foe(i).Status == pacifist.StatusChoiceOffered {
			return move.Type == pacifist.EventSpare
		}
	}
	return false
}

// vote has every player react to an offer, each in their own time.
func (a *attempt) vote(spare pacifist.Event) {
	for _, spare.Actor = range a.voters {
		a.schedule(press{spare, a.seen + a.react(&spare)})
	}
	a.isVoting = true
}

func (a *attempt) schedule(p press) {
	later := slices.IndexFunc(a.presses, func(other press) bool { return other.due > p.due })
	a.presses = slices.Insert(a.presses, either(later < 0, len(a.presses), later), p)
}

func (a *attempt) makePress() {
	a.send(&a.presses[0].event)
	a.moves, a.presses = a.moves+1, slices.Delete(a.presses, 0, 1)
}

// finishPresses is for an attempt that is lost, which a late move can still make worse.
func (a *attempt) finishPresses() {
	for len(a.presses) > 0 && a.presses[0].due <= a.began+maxSeconds && !a.isOver() {
		due := max(a.presses[0].due, a.live.Now())
		a.runChanges(due)
		a.live.RunUntil(due)
		a.makePress()
	}
}

func (a *attempt) makeMove() {
	move := a.move
	a.send(move)
	for a.place < len(a.plan.stages) && a.plan.stages[a.place].move == move {
		a.place++
	}
	a.moves, a.move = a.moves+1, nil
}
