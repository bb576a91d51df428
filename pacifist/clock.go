package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

func (f *foe) onGameClock(clock fixed.Milli) fixed.Milli { return f.now + clock - f.clock }

// runUntil fires every timer that is due by now, each at its own time.
func (f *foe) runUntil(now fixed.Milli) {
	if now == f.now && f.Status == StatusTracking { // Whatever last changed the condition has tracked it, so nothing of it is due.
		return
	}
	lastRound, from := round{start: never}, f.clock
	for f.fight.mayGoOn() {
		f.fight.spend(visiting, 1)
		horizon, crossing := f.clock, never
		if now > f.now && f.fight.running() {
			horizon, crossing = horizon+now-f.now, f.nextCrossing(f.watched)
		}
		crosses := crossing != never && crossing <= horizon
		if crosses {
			horizon = crossing
		}
		due := f.nextTimer(horizon)
		if crosses && (due == never || due >= crossing) {
			f.tick(crossing - f.clock)
			f.reviewCrossing()
			lastRound = round{start: never}
			continue
		}
		// Under seconds, the offer is still open at its deadline.
		if due == never || due > horizon || due == horizon && f.Status == StatusChoiceOffered && !f.inTurns {
			f.tick(horizon - f.clock)
			break
		}
		f.tick(due - f.clock)
		f.fireTimer()
		if f.Status == StatusReset {
			lastRound = f.skipIdleRounds(lastRound, f.onGameClock(horizon))
		}
	}
	f.now = now
	if f.Status == StatusTracking && f.clock != from {
		f.track()
	}
}

// reviewCrossing first measures progress, which a route keeps if the crossing shuts it or ends the fight.
func (f *foe) reviewCrossing() {
	if f.Status == StatusTracking {
		f.Progress = f.tracker().progressAt(f.condition, f.clock)
	}
	f.review(true)
}

func (f *foe) tick(seconds fixed.Milli) {
	f.now, f.clock = f.now+seconds, f.clock+seconds
	if len(f.drifting) > 0 {
		f.drift(seconds)
	}
	if f.attacking() && seconds > 0 {
		f.signalAttacks(f.patternClock() - seconds)
	}
}

// nextTimer is when the route next changes by itself, on its own clock, or
// never. It looks for milestones only after the present, and up to the horizon.
func (f *foe) nextTimer(horizon fixed.Milli) fixed.Milli {
	if f.Status != StatusTracking {
		return f.Timer
	}
	t := f.tracker()
	due := f.onTheClock(t.nextDue(f.condition))
	if due == never || horizon == f.clock || f.MilestonesPassed == len(f.milestones) {
		return due
	}
	return earliest(due, f.onTheClock(t.reaches(f.condition, f.milestones[f.MilestonesPassed].progress, min(due, horizon))))
}

func (f *foe) fireTimer() {
	switch f.Status {
	case StatusUnavailable:
		f.startTracking("started")
	case StatusReset:
		f.startTracking("restarted")
	case StatusTracking:
		f.track()
	case StatusConditionComplete:
		f.offer()
	case StatusChoiceOffered:
		f.expire()
	case StatusChoiceCommitted:
		f.enter(StatusResolving, "committed")
		f.endIn(f.rules.Resolve.SettleSeconds)
	case StatusResolving:
		f.enter(StatusSpared, "settled")
		f.openExit()
	}
}

// round is the stretch from one expired offer to the next.
type round struct {
	start      fixed.Milli
	firstEntry int
	// patternClock is how far, at the start, a pattern that is timed from tracking had played.
	patternClock fixed.Milli
}

// skipIdleRounds is called as an offer expires into a reset. With no event or crossing before now,
// each round that starts alike repeats the one before, so a jump of years costs three rounds.
func (f *foe) skipIdleRounds(last round, now fixed.Milli) round {
	next := round{start: f.now, firstEntry: f.journal.size()}
	if f.pattern.fromTracking {
		next.patternClock = f.patternClock()
	}
	if last.start == never || last.patternClock != next.patternClock {
		return next
	}
	period := f.now - last.start
	rounds := (now - f.now - 1) / period
	skipped := rounds * period
	if f.pattern.fromTracking { // Its attacks are among the entries that repeat.
		f.now, f.clock, f.PatternStart = f.now+skipped, f.clock+skipped, f.PatternStart+skipped
		f.drift(skipped)
	} else {
		f.tick(skipped)
	}
	f.journal.addRepeat(f.now, last.firstEntry, next.firstEntry, period, rounds)
	f.Timer += skipped
	f.DisqualifiedAt = f.now
	return round{start: never}
}

// deadline is the last instant or turn of the open offer, on the game's clock, or never.
func (f *foe) deadline() fixed.Milli {
	if f.Status != StatusChoiceOffered || f.Timer == never {
		return never
	}
	if f.inTurns {
		return f.onGameClock(f.Timer) - fixed.Unit
	}
	return f.onGameClock(f.Timer)
}

// nextAt is on the game's clock.
func (f *foe) nextAt() fixed.Milli {
	if !f.fight.running() {
		return never
	}
	attack := never
	if f.attacking() {
		if mark := f.pattern.after(f.patternClock()); mark != never {
			attack = f.PatternStart + mark
		}
	}
	other := earliest(attack, f.nextByDrift())
	next := f.nextTimer(earliest(other, maxTimer))
	if next != never && f.Status == StatusChoiceOffered && !f.inTurns {
		next++
	}
	next = earliest(next, other)
	// No call may name a later time.
	if next == never || f.onGameClock(next) > validate.MaxTime {
		return never
	}
	return f.onGameClock(next)
}
