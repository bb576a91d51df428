package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// running reports whether the route's clock moves with the game's.
func (e *encounter) running() bool {
	return e.Result != "" || !e.Interrupted && slices.ContainsFunc(e.Players, func(p Player) bool { return p.Connected })
}

func (e *encounter) onGameClock(clock fixed.Milli) fixed.Milli { return e.Now + clock - e.Clock }

// runUntil fires every timer that is due by now, each at its own time.
func (e *encounter) runUntil(now fixed.Milli) {
	lastRound := round{start: never}
	for e.work++; e.work <= maxWork; e.work++ {
		horizon := e.Clock
		if e.running() {
			horizon += now - e.Now
		}
		due := e.nextTimer(horizon)
		// The offer is still open at its deadline.
		if due == never || due > horizon || due == horizon && e.Status == StatusChoiceOffered {
			e.tick(horizon - e.Clock)
			break
		}
		e.tick(due - e.Clock)
		e.fireTimer()
		if e.Status == StatusReset {
			lastRound = e.skipIdleRounds(lastRound, now)
		}
	}
	e.Now = now
	if e.Status == StatusTracking {
		e.track()
	}
}

func (e *encounter) tick(seconds fixed.Milli) {
	e.Now, e.Clock = e.Now+seconds, e.Clock+seconds
	if e.Result == "" && seconds > 0 {
		e.journal.addAttacks(e.Now, e.Clock-seconds, e.Clock)
	}
}

// nextTimer is when the route next changes by itself, on its own clock, or
// never. It does not look for milestones beyond the horizon.
func (e *encounter) nextTimer(horizon fixed.Milli) fixed.Milli {
	if e.Status != StatusTracking {
		return e.Timer
	}
	t := e.tracker()
	due := t.nextDue(e.condition)
	if due == never || e.MilestonesPassed == len(e.milestones) {
		return due
	}
	return earliest(due, t.reaches(e.condition, e.milestones[e.MilestonesPassed].progress, min(due, horizon)))
}

func (e *encounter) fireTimer() {
	switch e.Status {
	case StatusUnavailable:
		e.startTracking("started")
	case StatusReset:
		e.startTracking("restarted")
	case StatusTracking:
		e.track()
	case StatusConditionComplete:
		e.offer()
	case StatusChoiceOffered:
		e.expire()
	case StatusChoiceCommitted:
		e.enter(StatusResolving, "committed")
		e.endIn(e.rules.Resolve.SettleSeconds)
	case StatusResolving:
		e.enter(StatusSpared, "settled")
		e.journal.add(e.Now, &openExit, "")
	}
}

// round is the stretch from one expired offer to the next.
type round struct {
	start      fixed.Milli
	firstEntry int
}

// skipIdleRounds is called as an offer expires into a reset. With no event in
// between, each round repeats the one before, so a jump of years costs two rounds.
func (e *encounter) skipIdleRounds(last round, now fixed.Milli) round {
	if last.start == never {
		return round{e.Now, e.journal.size()}
	}
	period := e.Now - last.start
	rounds := (now - e.Now - 1) / period
	lastEntry := e.journal.size()
	e.tick(rounds * period)
	e.journal.addRepeat(last.firstEntry, lastEntry, period, rounds)
	e.Timer += rounds * period
	e.DisqualifiedAt = e.Now
	return round{start: never}
}

// nextAt is on the game's clock.
func (e *encounter) nextAt() fixed.Milli {
	if !e.running() {
		return never
	}
	next := e.nextTimer(maxTimer)
	if next != never && e.Status == StatusChoiceOffered {
		next++
	}
	if e.Result == "" {
		next = earliest(next, e.pattern.after(e.Clock))
	}
	if next == never {
		return never
	}
	return e.onGameClock(next)
}
