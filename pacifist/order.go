package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// queued is an event with its time worked out.
type queued struct {
	*Event
	index int
	at    fixed.Milli
}

// schedule orders events by time, then as listed. One that arrives late is taken at now.
func schedule(events []Event, now fixed.Milli) []queued {
	queue, at := make([]queued, len(events)), now
	for i := range events {
		at = max(now, cmp.Or(events[i].At, at))
		queue[i] = queued{&events[i], i, at}
	}
	slices.SortStableFunc(queue, func(a, b queued) int { return cmp.Compare(a.at, b.at) })
	return queue
}

// takeInstant applies the events of the queue's first instant and returns the rest.
func (e *encounter) takeInstant(queue []queued) []queued {
	at, size := queue[0].at, 1
	for size < len(queue) && queue[size].at == at {
		size++
	}
	instant := queue[:size]

	e.runUntil(at)
	if e.route.status == StatusChoiceOffered && !slices.ContainsFunc(instant, func(q queued) bool { return q.At == 0 }) {
		e.race(instant)
	} else {
		e.take(instant)
	}
	return queue[size:]
}

// race takes an instant's spares in roster order, before or after its other
// events, so that the ending does not depend on which packet came first.
func (e *encounter) race(instant []queued) {
	var spares, others []queued
	for _, q := range instant {
		if q.Type == EventSpare {
			spares = append(spares, q)
		} else {
			others = append(others, q)
		}
	}
	if e.rules.Choice.Tie == TieLethal {
		e.take(others)
		others = nil
	}
	slices.SortStableFunc(spares, func(a, b queued) int { return e.turnOf(a.Actor) - e.turnOf(b.Actor) })
	e.take(spares)
	e.take(others)
}

// turnOf puts strangers after the roster.
func (e *encounter) turnOf(actor string) int {
	if seat := e.seatOf(e.actorOrHost(actor)); seat >= 0 {
		return seat
	}
	return maxPlayers
}

// take applies events at the present time, and fires the timers that each makes due.
func (e *encounter) take(events []queued) {
	for _, q := range events {
		if !e.mayGoOn() {
			return
		}
		if refusal := e.apply(q.Event); refusal.code != "" {
			e.rejected = append(e.rejected, Rejection{q.index, refusal.code, refusal.message})
		}
		e.runUntil(e.now)
	}
}
