package player

import (
	"cmp"
	"math"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

const (
	// A player gives an attempt up after any of these.
	maxSeconds = 600 * fixed.Unit
	maxTurns   = 1000 * fixed.Unit
	maxMoves   = 10_000

	never        fixed.Milli = math.MaxInt64
	stopInterval             = 1024
)

// attempt is one try at the goal.
type attempt struct {
	*Player
	reactions, slipRolls, hitRolls stream
	began, nextSlip                fixed.Milli
	moves, hits                    int

	plan *plan
	// place is the stage of the plan that is expected next.
	place     int
	situation []byte
	hadWay    bool

	// move is the one that the player is about to make, or nil. It became possible at seen, and is due then.
	move      *pacifist.Event
	seen, due fixed.Milli
	// isRepeat is set if the player has had to go back in the plan for it, and isSure once they have thought it over.
	isRepeat, isSure bool
	// voted is set while the last thing to happen was one player's vote.
	voted *pacifist.Event
	err   error
}

// play gives the reason for stopping, which means nothing if the goal was reached.
func (a *attempt) play(p *Player, luck dice.Dice) Reason {
	*a = attempt{
		Player: p, began: p.live.Now(), nextSlip: never, situation: a.situation,
		reactions: stream{luck: luck, label: "reaction"}, slipRolls: stream{luck: luck, label: "slip"}, hitRolls: stream{luck: luck, label: "hit"},
	}
	a.scheduleSlip(a.began)
	for round := 1; ; round++ {
		if round%stopInterval == 0 {
			a.err = a.stop()
		}
		if a.isOver() {
			return OtherResult
		}
		if reason := a.decide(); reason != "" {
			return reason
		}
		if a.core.InTurns() {
			a.actInTurn()
		} else {
			a.actInTime()
		}
	}
}

func (a *attempt) isOver() bool {
	a.err = cmp.Or(a.err, a.live.Err())
	return a.err != nil || a.live.Result() != "" || a.hasReached(a.live)
}

// decide chooses the next move, or gives a reason to stop.
func (a *attempt) decide() Reason {
	hasWay := a.findPlace()
	wasHit := a.takeHits()
	if wasHit {
		hasWay = a.findPlace()
	}
	switch {
	case a.hits == *a.setup.Player.Hits:
		for i := range a.falls {
			a.send(&a.falls[i])
		}
		return Felled
	case a.live.Now()-a.began > a.timeLimit() || a.moves == maxMoves:
		return OutOfTime
	case !hasWay:
		return a.plan.reason
	case a.move == nil && a.core.InTurns(): // No wait would ever end.
		return NoWayFound
	}
	return ""
}

func (a *attempt) timeLimit() fixed.Milli {
	if a.core.InTurns() {
		return maxTurns
	}
	return maxSeconds
}

func (a *attempt) takeHits() (wasHit bool) {
	for range a.live.NewAttacks() {
		if a.hits == *a.setup.Player.Hits || a.hitRolls.roll() >= *a.setup.Player.HitChance {
			continue
		}
		a.hits, wasHit = a.hits+1, true
		if a.hurt != nil {
			a.send(a.hurt)
		}
	}
	return wasHit
}

// findPlace finds the situation in the plan, or else a new plan, and takes up its move. It reports whether there is a way.
func (a *attempt) findPlace() bool {
	if a.plan != nil && a.plan.reason != "" {
		return false
	}
	a.situation = a.live.AppendSituation(a.situation[:0])
	place, found := a.plan.find(a.situation, a.place)
	if !found {
		return a.replan()
	}
	a.takeUp(place, place < a.place)
	return true
}

func (a *attempt) replan() bool {
	var style check.Style
	if a.plan != nil {
		style = a.plan.style
	}
	a.plan, a.err = a.plans.from(a.live, style)
	if a.plan.reason != "" {
		return false
	}
	a.hadWay = true
	if a.plan.stages[0].pause > 0 {
		a.move = nil
	}
	a.takeUp(0, false)
	return true
}

// takeUp starts to react to a stage's move. A player who is already reacting to the same move goes on.
func (a *attempt) takeUp(place int, isRepeat bool) {
	s, now := &a.plan.stages[place], a.live.Now()
	switch {
	case s.move == nil || a.core.InTurns() || a.move != nil && isSameMove(a.move, s.move):
	case a.voted != nil && s.move.Type == pacifist.EventSpare && s.move.Actor != a.voted.Actor:
		a.due = a.seen + a.react() // Several players see one offer at the same time.
	case isRepeat:
		a.seen, a.due, a.isRepeat, a.isSure = now, now+a.react(), true, false
	default:
		a.seen, a.due, a.isRepeat, a.isSure = now+s.pause, now+s.pause+a.react(), false, false
	}
	a.place, a.move, a.voted = place, s.move, nil
}

func isSameMove(a, b *pacifist.Event) bool {
	return a.Type == b.Type && a.Name == b.Name && a.Source == b.Source && a.Actor == b.Actor
}

func (a *attempt) react() fixed.Milli {
	return a.reactions.logNormal(*a.setup.Player.Reaction.Median, a.spread)
}

// actInTime goes on to the next move or slip, or until something else happens first.
func (a *attempt) actInTime() {
	next := min(a.nextSlip, a.began+maxSeconds+1)
	if a.move != nil {
		next = min(next, a.due)
	}
	next = max(next, a.lastEvent+1, a.live.Now())
	if change := a.live.NextChange(); change >= 0 && change <= next {
		a.live.RunUntil(change)
		return
	}
	a.live.RunUntil(next)
	switch {
	case a.move != nil && a.due <= min(next, a.nextSlip):
		a.makeMoveIfSafe()
	case a.nextSlip <= next:
		a.makeSlip()
		a.scheduleSlip(a.nextSlip)
	}
}

// actInTurn lets a slip come first in its turn, unless the player has only to take an offer.
func (a *attempt) actInTurn() {
	if now := a.live.Now(); a.nextSlip <= now {
		a.nextSlip = now + fixed.Unit
		slips := a.slipRolls.roll() < *a.setup.Player.SlipChance
		if slips && !a.isTakingOffer() {
			a.makeSlip()
			return
		}
	}
	a.makeMove()
}

func (a *attempt) isTakingOffer() bool {
	for i := range a.live.Foes() {
		if a.live.Foe(i).Status == pacifist.StatusChoiceOffered {
			return a.move.Type == pacifist.EventSpare
		}
	}
	return false
}

// scheduleSlip sets when the next one comes or, under turns, may.
func (a *attempt) scheduleSlip(after fixed.Milli) {
	switch traits := &a.setup.Player; {
	case *traits.SlipChance > 0:
		a.nextSlip = after
	case *traits.SlipsPerMinute > 0:
		a.nextSlip = after + a.slipRolls.exponential(*traits.SlipsPerMinute)
	}
}

// makeSlip strikes the foe whom the player is dealing with, or else them all.
func (a *attempt) makeSlip() {
	if a.live.Foe(0).Name != "" {
		a.slip.Target = cmp.Or(a.plan.stages[a.place].foe, pacifist.AllFoes)
	}
	a.send(&a.slip)
}

// makeMoveIfSafe looks first at what has drifted. If the move would now go wrong, the player waits, or else finds another way.
func (a *attempt) makeMoveIfSafe() {
	if a.isSure || !a.core.HasDriftingVariable() {
		a.makeMove()
		return
	}
	if delay, helps := a.plans.delayFor(a.plan, a.place, a.live, a.isRepeat); helps {
		a.due += delay
	} else {
		a.replan()
	}
	a.isSure = true
}

func (a *attempt) makeMove() {
	move := a.move
	a.send(move)
	for a.place < len(a.plan.stages) && a.plan.stages[a.place].move == move {
		a.place++
	}
	a.moves, a.move, a.isSure = a.moves+1, nil, false
	if move.Type == pacifist.EventSpare {
		a.voted = move
	}
}
