package pacifist

import "cmp"

// commit is the ordinary spare.
func (f *foe) commit(claimant, cause string) {
	f.reserve(Spared, f.firstOpen(f.spareEndings, nil), claimant, cause)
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
	f.Result, f.Claimant, f.ResolvedAt, f.gives = result, claimant, f.now, f.outcome(result, end)
	if end != nil {
		f.Ending = end.Name
	}
	f.Locked = f.Locked && !f.lockedByCheck() // No group's retry may keep that lock.

	switch result {
	case Spared:
		f.enter(StatusChoiceCommitted, cause)
		f.endIn(f.rules.Resolve.CommitSeconds)
	case Escaped:
		f.disqualify(causeEscaped, claimant)
		f.enter(StatusFailed, causeEscaped)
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
