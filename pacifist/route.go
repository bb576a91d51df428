package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
)

// These are the disqualifiers that are not the name of an action, a source, a trigger or a result.
const (
	causeExpired       = "expired"
	causeRefused       = "refused"
	causePartyDown     = "party_down"
	causeProtectedDown = "protected_down"
	causeKilled        = "killed"
	causeLocked        = "locked"
)

// These causes take a route back, and disqualify nothing.
const (
	causeLapsed = "lapsed"
	causeStory  = "story_changed"
)

// enter is the only way that the status changes. It drops the last status's
// timer, and its leaves unless the next has a use for them.
func (f *foe) enter(status Status, cause string) {
	f.Status, f.Timer, f.MilestonesPassed, f.ShutAgain = status, never, 0, false
	if !f.keepsLeaves(status) {
		f.Nodes = nil
	}
	f.signal(&f.look().signal, cause)
}

// endIn sets the timer of the present status.
func (f *foe) endIn(seconds fixed.Milli) { f.Timer = f.clock + seconds }

// considerOpening starts the delay before tracking if its requirements hold and
// taken, which may be nil, is the action that it waits for.
func (f *foe) considerOpening(taken *input) bool {
	opens := f.awaitsOnlyItsCheck(taken) && f.holds(f.opensWhen, nil)
	if opens {
		f.endIn(f.rules.Start.Delay)
	}
	return opens
}

// awaitsOnlyItsCheck reports whether the route would open now, but perhaps for requires.when.
func (f *foe) awaitsOnlyItsCheck(taken *input) bool {
	phase := f.rules.Requires.Phase
	return f.Status == StatusUnavailable && f.Timer == never && taken == f.startAction && f.condition != nil &&
		(phase == 0 || phase == f.Phase) && f.hasRequiredFlags()
}

func (f *foe) startTracking(cause string) {
	f.enter(StatusTracking, cause)
	f.clearDisqualifier()
	f.fight.spend(starting, len(f.leaves))
	f.StartedAt, f.Nodes = f.now, make([]NodeState, len(f.leaves))
	if f.pattern.fromTracking {
		f.startPattern()
	}
	f.track()
}

func (f *foe) tracker() tracker {
	f.fight.spend(visiting, f.passVisits)
	return tracker{f.Nodes, f.moment()}
}

func (f *foe) moment() moment {
	return moment{f, f.clock, cmp.Or(f.fight.Assists.DurationScale, fixed.One)}
}

// track brings the condition up to the present.
func (f *foe) track() {
	t := f.tracker()
	met := t.update(f.condition)
	f.Progress = t.progressAt(f.condition, f.clock)
	for f.MilestonesPassed < len(f.milestones) && f.milestones[f.MilestonesPassed].progress <= f.Progress {
		f.fight.spend(visiting, searchSteps*len(f.leaves))
		f.signal(&f.milestones[f.MilestonesPassed].signal, "")
		f.MilestonesPassed++
	}
	if met {
		f.enter(StatusConditionComplete, "condition_met")
		f.flipLeaves()
		f.endIn(f.rules.Choice.Delay)
	}
}

func (f *foe) offer() {
	f.enter(StatusChoiceOffered, "offered")
	if f.rules.Choice.Window > 0 {
		// An offer that an end_turn earns must outlast that end_turn.
		f.endIn(f.window(f.fight.Assists) + f.restOfTurn(endingTurn))
	}
	f.countVotes()
	f.castBufferedSpares()
}

func (c *foeRules) window(assists Assists) fixed.Milli {
	return c.onTheClock(max(1, fixed.MulDiv(c.rules.Choice.Window, cmp.Or(assists.ChoiceScale, fixed.One), fixed.One)))
}

func (f *foe) expire() {
	if f.rules.Choice.OnExpiry == Reset {
		f.reset(causeExpired, "")
	} else {
		f.fail(causeExpired, "")
	}
}

// reset wipes progress and starts the wait before tracking begins again. The turn in which it comes does not count.
func (f *foe) reset(cause, actor string) {
	f.disqualify(cause, actor)
	f.Progress, f.StartedAt, f.LastReset = 0, never, cause
	f.clearVotes()
	f.enter(StatusReset, cause)
	f.endIn(f.rules.RestartAfter + f.restOfTurn(duringTurn, endingTurn))
}

// fail shuts the route for this attempt. The fight goes on.
func (f *foe) fail(cause, actor string) {
	if f.Status == StatusFailed {
		f.ShutAgain = f.lockedByCheck()
		return
	}
	f.disqualify(cause, actor)
	f.enter(StatusFailed, cause)
}

// lock is a failure that the rules can make outlast a retry.
func (f *foe) lock(cause, actor string) {
	f.Locked = f.Locked || f.Status != StatusFailed
	f.fail(cause, actor)
}

func (f *foe) disqualify(cause, actor string) {
	f.Disqualifier, f.DisqualifiedBy, f.DisqualifiedAt = cause, actor, f.now
}

func (f *foe) clearDisqualifier() { f.Disqualifier, f.DisqualifiedBy, f.DisqualifiedAt = "", "", never }
