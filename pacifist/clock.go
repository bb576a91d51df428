package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// running reports whether the route's clock moves with the game's. The foes of a group share one.
func (e *encounter) running() bool {
	if e.group != nil {
		return e.group.whole.running()
	}
	return e.ending.result != "" || !e.interrupted && slices.ContainsFunc(e.players, func(p member) bool { return p.connected })
}

func (e *encounter) onGameClock(clock fixed.Milli) fixed.Milli { return e.now + clock - e.clock }

// runUntil fires every timer that is due by now, each at its own time.
func (e *encounter) runUntil(now fixed.Milli) {
	lastRound, from := round{start: never}, e.clock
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
	if e.now = now; e.route.status == StatusTracking && e.clock != from {
		e.track()
	}
}

func (e *encounter) tick(seconds fixed.Milli) {
	e.now, e.clock = e.now+seconds, e.clock+seconds
	if e.attacking() && seconds > 0 {
		e.work += len(e.pattern.marks)
		e.journal.addAttacks(e.now, e.patternClock()-seconds, e.patternClock())
	}
}

// nextTimer is when the route next changes by itself, on its own clock, or
// never. It looks for milestones only after the present, and up to the horizon.
func (e *encounter) nextTimer(horizon fixed.Milli) fixed.Milli {
	if e.route.status != StatusTracking {
		return e.route.timer
	}
	t := e.tracker()
	due := t.nextDue(e.condition)
	if due == never || horizon == e.clock || e.route.milestonesPassed == len(e.milestones) {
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
		e.finishEnding("settled")
	}
}

// round is the stretch from one expired offer to the next.
type round struct {
	start      fixed.Milli
	firstEntry int
	// patternClock is how far, at the start, a pattern that is timed from tracking had played.
	patternClock fixed.Milli
}

// skipIdleRounds is called as an offer expires into a reset. With no event in between,
// each round that starts alike repeats the one before, so a jump of years costs three rounds.
func (e *encounter) skipIdleRounds(last round, now fixed.Milli) round {
	next := round{start: e.now, firstEntry: e.journal.size()}
	if e.pattern.fromTracking {
		next.patternClock = e.patternClock()
	}
	if last.start == never || last.patternClock != next.patternClock {
		return next
	}
	period := e.now - last.start
	rounds := (now - e.now - 1) / period
	skipped := rounds * period
	if e.pattern.fromTracking { // its attacks are among the entries that repeat
		e.now, e.clock, e.patternStart = e.now+skipped, e.clock+skipped, e.patternStart+skipped
	} else {
		e.tick(skipped)
	}
	e.journal.addRepeat(e.now, last.firstEntry, next.firstEntry, period, rounds)
	e.route.timer += skipped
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
	attack := never
	if e.attacking() {
		if mark := e.pattern.after(e.patternClock()); mark != never {
			attack = e.patternStart + mark
		}
	}
	next := e.nextTimer(earliest(attack, maxTimer))
	if next != never && e.route.status == StatusChoiceOffered {
		next++
	}
	next = earliest(next, attack)
	// No call may name a later time.
	if next == never || e.onGameClock(next) > validate.MaxTime {
		return never
	}
	return e.onGameClock(next)
}
