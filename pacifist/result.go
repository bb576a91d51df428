package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
)

// commit is the ordinary spare.
func (f *foe) commit(claimant, cause string) {
	taking := f.inHand
	f.inHand = eventInHand{actor: claimant, amount: fixed.Unit}
	end, result := f.firstOpen(f.spareEndings, nil), Spared
	f.inHand = taking
	if end != nil {
		result = end.Result
	}
	f.reserve(result, end, claimant, cause)
}

// kill takes a blow that would empty the foe's health.
func (f *foe) kill(killer string, blow *input) {
	end := f.firstOpen(f.killEndings, blow)
	if end == nil || end.Result == Defeated {
		f.reserve(Defeated, end, killer, causeKilled)
		return
	}
	f.BossHealth = f.lastPoint()
	if f.players.seatOf(killer) < 0 {
		killer = f.players.actorOrHost("")
	}
	f.reserve(end.Result, end, killer, end.Name)
}

// reserve is the only place where a foe is given its result. No event is delivered to it
// afterward, so none can lead back here. end may be nil, and cause is used only for a spare.
func (f *foe) reserve(result Result, end *namedEnding, claimant, cause string) {
	f.Result, f.Claimant, f.ResolvedAt = result, claimant, f.now
	if end != nil {
		f.Ending = end.Name
	}
	f.noteGifts(end)
	f.Locked = f.Locked && !f.lockedByCheck() // No group's retry may keep that lock.

	switch result {
	case Spared:
		f.enter(StatusChoiceCommitted, cause)
		f.endIn(f.rules.Resolve.CommitSeconds)
	case Escaped, Lost:
		f.disqualify(string(result), claimant)
		f.enter(StatusFailed, string(result))
	default:
		f.BossHealth = 0
		f.disqualify(causeKilled, claimant)
		f.enter(StatusFailed, causeKilled)
	}
	f.endFight()
	if result == Escaped {
		f.openExit()
	}
}

// noteGifts takes the ending, or nil, of a foe that has its result. What a group's own ending gives is the group's.
func (f *foe) noteGifts(end *namedEnding) {
	if !f.EndedWithGroup {
		f.gives = f.outcome(f.Result, end)
	}
}

// lastStatus is where a result leaves a fight once its ending has played.
func lastStatus(result Result) Status {
	if result == Spared {
		return StatusSpared
	}
	return StatusFailed
}

// outcome is what a result gives by an ending, which may be nil. It is never nil itself.
func (c *foeRules) outcome(result Result, end *namedEnding) *Outcome {
	switch {
	case end != nil:
		return &end.outcome
	case result == Spared:
		return cmp.Or(c.rules.Outcomes.Spared, &noOutcome)
	}
	return cmp.Or(c.rules.Outcomes.Defeated, &noOutcome)
}

var noOutcome Outcome
