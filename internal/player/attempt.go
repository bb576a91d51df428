package player

import (
	"cmp"
	"math"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// Patience says in words after how long a player gives an attempt up.
const Patience = "10 minutes, 1,000 turns or 10,000 moves"

const (
	maxSeconds = 600 * fixed.Unit
	maxTurns   = 1000 * fixed.Unit
	maxMoves   = 10_000

	never fixed.Milli = math.MaxInt64
)

// attempt is one try at the goal.
type attempt struct {
	*Player
	// answers are the reactions to offers. They are apart, so that ways with other moves before an offer have the same luck at it.
	reactions, answers, slipRolls, hitRolls stream
	began, nextSlip                         fixed.Milli
	moves, hits                             int

	plan *plan
	// place is the stage of the plan that is expected next.
	place     int
	situation []byte
	hadWay    bool

	// move is the one that the player is about to make, or nil. It is possible from seen, and is due then.
	move      *pacifist.Event
	seen, due fixed.Milli
	// presses are made whatever happens, the soonest first. isVoting is set while some are the party's answer to this stage.
	presses  []press
	isVoting bool
	// busyUntil is when the player's own late press falls. They react to nothing else before.
	busyUntil fixed.Milli
	// timeHasPassed is set if that, and no event, was the last thing to happen.
	timeHasPassed bool
	err           error
}

// play takes the plan to begin with, or nil. It gives the reason for stopping, which means nothing if the goal was reached.
func (a *attempt) play(p *Player, luck dice.Dice, first *plan) Reason {
	*a = attempt{
		Player: p, plan: first, began: p.live.Now(), nextSlip: never, situation: a.situation, presses: a.presses[:0],
		reactions: stream{luck: luck, label: "reaction"}, answers: stream{luck: luck, label: "answer"},
		slipRolls: stream{luck: luck, label: "slip"}, hitRolls: stream{luck: luck, label: "hit"},
	}
	a.scheduleSlip(a.began)
	for !a.isOver() {
		if reason := a.decide(); reason != "" {
			return reason
		}
		if a.core.InTurns() {
			a.actInTurn()
		} else {
			a.actInTime()
		}
	}
	return OtherResult
}

func (a *attempt) isOver() bool {
	a.err = cmp.Or(a.err, a.live.Err())
	return a.err != nil || a.live.Result() != "" || a.hasReached(a.live)
}

// decide chooses the next move, or gives a reason to stop.
func (a *attempt) decide() Reason {
	a.findPlace()
	wasHit := a.takeHits()
	if wasHit {
		a.findPlace()
	}
	switch {
	case a.hits == *a.setup.Player.Hits:
		for i := range a.falls {
			a.send(&a.falls[i])
		}
		return Felled
	case a.live.Now()-a.began > a.timeLimit() || a.moves >= maxMoves:
		return OutOfTime
	case a.plan.reason != "":
		a.finishPresses()
		return either(a.isOver(), OtherResult, a.plan.reason)
	case a.move == nil && a.core.InTurns(): // No wait would ever end.
		return NoWayFound
	}
	return ""
}

func (a *attempt) timeLimit() fixed.Milli { return either(a.core.InTurns(), maxTurns, maxSeconds) }

// findPlace finds the situation in the plan, or else a new plan, and takes up its move.
func (a *attempt) findPlace() {
	if a.plan != nil && a.plan.reason != "" {
		return
	}
	a.situation = a.live.AppendSituation(a.situation[:0])
	place, found := a.plan.find(a.situation, a.place)
	if found && a.takeUp(place, false) {
		return
	}
	a.plan, a.err = a.plans.from(a.live, a.plan)
	a.place, a.isVoting = 0, false
	if a.plan.reason != "" {
		a.dropMove()
		return
	}
	a.hadWay = true
	a.takeUp(0, true)
}

// actInTime goes on to the next move, press or slip, or until something else happens first.
func (a *attempt) actInTime() {
	moveAt, pressAt := either(a.move != nil, a.due, never), never
	if len(a.presses) > 0 {
		pressAt = a.presses[0].due
	}
	due := min(moveAt, pressAt, a.nextSlip, a.began+maxSeconds+1)
	next := max(due, a.lastEvent+1, a.live.Now())
	change := a.live.NextChange()
	a.timeHasPassed = change >= 0 && change <= next
	a.live.RunUntil(either(a.timeHasPassed, change, next))
	switch {
	case a.timeHasPassed:
	case due == pressAt:
		a.makePress()
	case due == moveAt:
		a.makeMove()
	case due == a.nextSlip:
		a.makeSlip()
		a.scheduleSlip(a.nextSlip)
	}
}

// actInTurn lets a slip come first in its turn, unless the player has only to take an offer.
func (a *attempt) actInTurn() {
	if now := a.live.Now(); a.nextSlip <= now {
		a.nextSlip = now + fixed.Unit
		slips := a.slipRolls.roll() < *a.setup.Player.SlipChance
		if slips && !a.takesOffer(a.move) {
			a.makeSlip()
			return
		}
	}
	a.makeMove()
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
