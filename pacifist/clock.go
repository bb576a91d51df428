package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// running reports whether the route's clock moves with the game's.
func (e *encounter) running() bool {
	return e.ending.result != "" || !e.interrupted && slices.ContainsFunc(e.players, func(p member) bool { return p.connected })
}

func (e *encounter) onGameClock(clock fixed.Milli) fixed.Milli { return e.now + clock - e.clock }

// runUntil fires every timer that is due by now, each at its own time.
func (e *encounter) runUntil(now fixed.Milli) {
	lastRound := round{start: never}
	for e.work++; e.mayGoOn(); e.work++ {
		horizon := e.clock
		if e.running() {
			horizon += now - e.now
		}
		due := e.nextTimer(horizon)
		// The offer is still open at its deadline.
		if due == never || due > horizon || due == horizon && e.route.status == StatusChoiceOffered {
			e.tick(horizon - e.clock)
			break
		}
		e.tick(due - e.clock)
		e.fireTimer()
		if e.route.status == StatusReset {
			lastRound = e.skipIdleRounds(lastRound, now)
		}
	}
	e.now = now
	if e.route.status == StatusTracking {
		e.track()
	}
}

func (e *encounter) tick(seconds fixed.Milli) {
	e.now, e.clock = e.now+seconds, e.clock+seconds
	if e.ending.result == "" && seconds > 0 {
		e.work += len(e.pattern.marks)
		e.journal.addAttacks(e.now, e.clock-seconds, e.clock)
	}
}

// nextTimer is when the route next changes by itself, on its own clock, or
// never. It does not look for milestones beyond the horizon.
func (e *encounter) nextTimer(horizon fixed.Milli) fixed.Milli {
	if e.route.status != StatusTracking {
		return e.route.timer
	}
	t := e.tracker()
	due := t.nextDue(e.condition)
	if due == never || e.route.milestonesPassed == len(e.milestones) {
		return due
	}
	return earliest(due, t.reaches(e.condition, e.milestones[e.route.milestonesPassed].progress, min(due, horizon)))
}

func (e *encounter) fireTimer() {
	switch e.route.status {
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
		e.journal.add(e.now, &openExit, "")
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
		return round{e.now, e.journal.size()}
	}
	period := e.now - last.start
	rounds := (now - e.now - 1) / period
	lastEntry := e.journal.size()
	e.tick(rounds * period)
	e.journal.addRepeat(last.firstEntry, lastEntry, period, rounds)
	e.route.timer += rounds * period
	e.route.disqualifier.at = e.now
	return round{start: never}
}

// deadline is when the open offer ends, on the game's clock, or never.
func (e *encounter) deadline() fixed.Milli {
	if e.route.status != StatusChoiceOffered || e.route.timer == never {
		return never
	}
	return e.onGameClock(e.route.timer)
}

// nextAt is on the game's clock.
func (e *encounter) nextAt() fixed.Milli {
	if !e.running() {
		return never
	}
	next := e.nextTimer(maxTimer)
	if next != never && e.route.status == StatusChoiceOffered {
		next++
	}
	if e.ending.result == "" {
		next = earliest(next, e.pattern.after(e.clock))
	}
	// No call may name a later time.
	if next == never || e.onGameClock(next) > validate.MaxTime {
		return never
	}
	return e.onGameClock(next)
}
