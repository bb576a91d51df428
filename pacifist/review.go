package pacifist

// review acts on the checks that are watched. It follows each event and its effect, and each crossing of a drift,
// and comes before any timer of the same instant. No other timer changes anything that those checks can ask about.
// Triggers are tried only if something has happened, so that a mere call does not fire one that is held over.
func (f *foe) review(hasHappened bool) {
	if !f.reviewed || f.Result != "" {
		return
	}
	f.considerLocking()
	if hasHappened && len(f.watchers) > 0 {
		f.fireWatchersAndLock()
	}
	switch f.Status {
	case StatusUnavailable:
		f.considerOpening(nil)
	case StatusTracking:
		f.track()
	case StatusConditionComplete, StatusChoiceOffered:
		f.considerLapsing()
	}
}

func (f *foe) fireWatchersAndLock() {
	fired := f.fireWatchers()
	if fired {
		f.considerLocking()
	}
}

func (f *foe) considerLocking() {
	if f.lockWhen != nil && f.Result == "" && f.Status != StatusFailed && f.holds(f.lockWhen, nil) {
		f.lock(causeLocked, "")
	}
}

// lockedByCheck tells lock_when from an action of the same name, which always has an actor.
func (f *foe) lockedByCheck() bool {
	return f.Locked && f.Disqualifier == causeLocked && f.DisqualifiedBy == ""
}

// keepsLeaves reports whether a route in this status has a use for its leaves.
func (c *foeRules) keepsLeaves(status Status) bool {
	met := status == StatusConditionComplete || status == StatusChoiceOffered
	return status == StatusTracking || met && c.mayLapse
}

// considerLapsing goes back to tracking if the condition is no longer met.
func (f *foe) considerLapsing() {
	if len(f.Nodes) == 0 {
		return
	}
	f.flipLeaves()
	met := f.tracker().update(f.condition)
	if met {
		f.flipLeaves()
		return
	}
	f.clearVotes()
	f.enter(StatusTracking, causeLapsed)
	f.MilestonesPassed = len(f.milestones)
	f.track()
}

// flipLeaves turns each leaf's since from a moment into an age, or back. An age
// does not grow, so waits and drift stand still while the condition is met.
func (f *foe) flipLeaves() {
	for i := range f.Nodes {
		if state := &f.Nodes[i]; state.Started {
			state.Since = f.clock - state.Since
		}
	}
}
