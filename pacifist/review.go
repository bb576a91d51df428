package pacifist

// review acts on the route's checks. It follows each event and its effect, and comes before any timer that those set.
func (e *encounter) review() {
	if !e.reviewed || e.ending.result != "" {
		return
	}
	e.considerLocking()
	switch e.route.status {
	case StatusUnavailable:
		e.considerOpening(nil)
	case StatusTracking:
		e.track()
	case StatusConditionComplete, StatusChoiceOffered:
		e.considerLapsing()
	}
}

func (e *encounter) considerLocking() {
	if e.lockWhen != nil && e.route.status != StatusFailed && e.holds(e.lockWhen, nil) {
		e.lock(causeLocked, "")
	}
}

// lockedByCheck tells lock_when from an action of the same name, which always has an actor.
func (r *route) lockedByCheck() bool {
	return r.locked && r.disqualifier.cause == causeLocked && r.disqualifier.actor == ""
}

// keepsLeaves reports whether a route in this status has a use for its leaves.
func (c *Core) keepsLeaves(status Status) bool {
	met := status == StatusConditionComplete || status == StatusChoiceOffered
	return status == StatusTracking || met && c.mayLapse
}

// considerLapsing goes back to tracking if the condition is no longer met.
func (e *encounter) considerLapsing() {
	if len(e.route.leaves) == 0 {
		return
	}
	e.flipLeaves()
	if e.tracker().update(e.condition) {
		e.flipLeaves()
		return
	}
	e.clearVotes()
	e.enter(StatusTracking, causeLapsed)
	e.route.milestonesPassed = len(e.milestones)
	e.track()
}

// flipLeaves turns each leaf's since from a moment into an age, or back. An age
// does not grow, so waits and drift stand still while the condition is met.
func (e *encounter) flipLeaves() {
	for i := range e.route.leaves {
		if state := &e.route.leaves[i]; state.started {
			state.since = e.clock - state.since
		}
	}
}
