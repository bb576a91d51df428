package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
)

// The disqualifiers that are not the name of an action or a source.
const (
	causeExpired       = "expired"
	causeRefused       = "refused"
	causePartyDown     = "party_down"
	causeProtectedDown = "protected_down"
	causeKilled        = "killed"
	causeEscaped       = "escaped"
	causeLocked        = "locked"
)

// These causes take a route back, and disqualify nothing.
const (
	causeLapsed = "lapsed"
	causeStory  = "story_changed"
)

// enter is the only way that the status changes. It drops the last status's
// timer, and its leaves unless the next has a use for them.
func (e *encounter) enter(status Status, cause string) {
	e.route.status, e.route.timer, e.route.milestonesPassed, e.route.shutAgain = status, never, 0, false
	if !e.keepsLeaves(status) {
		e.route.leaves = nil
	}
	e.work += e.signalWork()
	e.journal.add(e.now, &e.look(status).signal, cause)
}

// endIn sets the timer of the present status.
func (e *encounter) endIn(seconds fixed.Milli) { e.route.timer = e.clock + seconds }

// considerOpening starts the delay before tracking if its requirements hold and
// taken, which may be nil, is the action that it waits for.
func (e *encounter) considerOpening(taken *trigger) bool {
	requires := &e.rules.Requires
	opens := e.route.status == StatusUnavailable && e.route.timer == never && taken == e.startAction && e.condition != nil &&
		(requires.Phase == 0 || requires.Phase == e.boss.phase) && e.hasRequiredFlags() && e.holds(e.opensWhen, nil)
	if opens {
		e.endIn(e.rules.Start.Delay)
	}
	return opens
}

func (e *encounter) startTracking(cause string) {
	e.enter(StatusTracking, cause)
	e.route.disqualifier = notDisqualified
	e.route.startedAt, e.route.leaves = e.now, make([]leafState, len(e.leaves))
	if e.pattern.fromTracking {
		e.startPattern()
	}
	e.track()
}

func (e *encounter) tracker() tracker {
	e.work += e.passWork
	return tracker{e.route.leaves, e.moment()}
}

func (e *encounter) moment() moment {
	return moment{e, e.clock, cmp.Or(e.assists.DurationScale, fixed.One)}
}

// track brings the condition up to the present.
func (e *encounter) track() {
	t := e.tracker()
	met := t.update(e.condition)
	e.route.progress = t.progressAt(e.condition, e.clock)
	for ; e.route.milestonesPassed < len(e.milestones) && e.milestones[e.route.milestonesPassed].progress <= e.route.progress; e.route.milestonesPassed++ {
		e.work += searchSteps*len(e.leaves) + signalWork
		e.journal.add(e.now, &e.milestones[e.route.milestonesPassed].signal, "")
	}
	if met {
		e.enter(StatusConditionComplete, "condition_met")
		e.flipLeaves()
		e.endIn(e.rules.Choice.Delay)
	}
}

func (e *encounter) offer() {
	e.enter(StatusChoiceOffered, "offered")
	if window := e.rules.Choice.Window; window > 0 {
		e.endIn(max(1, fixed.MulDiv(window, cmp.Or(e.assists.ChoiceScale, fixed.One), fixed.One)))
	}
	e.countVotes()
	e.castBufferedSpares()
}

func (e *encounter) expire() {
	if e.rules.Choice.OnExpiry == Reset {
		e.reset(causeExpired, "")
	} else {
		e.fail(causeExpired, "")
	}
}

// reset wipes progress and starts the wait before tracking begins again.
func (e *encounter) reset(cause, actor string) {
	e.disqualify(cause, actor)
	e.route.progress, e.route.startedAt, e.route.lastReset = 0, never, cause
	e.clearVotes()
	e.enter(StatusReset, cause)
	e.endIn(e.rules.RestartAfter)
}

// fail shuts the route for this attempt. The fight goes on.
func (e *encounter) fail(cause, actor string) {
	if e.route.status == StatusFailed {
		e.route.shutAgain = e.route.lockedByCheck()
		return
	}
	e.disqualify(cause, actor)
	e.enter(StatusFailed, cause)
}

// lock is a failure that the rules can make outlast a retry.
func (e *encounter) lock(cause, actor string) {
	e.route.locked = e.route.locked || e.route.status != StatusFailed
	e.fail(cause, actor)
}

func (e *encounter) disqualify(cause, actor string) {
	e.route.disqualifier = disqualifier{cause, actor, e.now}
}
