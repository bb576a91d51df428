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
	if e.Status == StatusChoiceOffered && !slices.ContainsFunc(instant, func(q queued) bool { return q.At == 0 }) {
		slices.SortStableFunc(instant, func(a, b queued) int { return e.rank(a.Event) - e.rank(b.Event) })
	}
	for _, q := range instant {
		if refusal := e.apply(q.Event); refusal.code != "" {
			e.rejected = append(e.rejected, Rejection{q.index, refusal.code, refusal.message})
		}
		e.runUntil(at)
	}
	return queue[size:]
}

// rank puts an instant's spares in roster order, before or after its other
// events, so that a race does not depend on which packet came first.
func (e *encounter) rank(event *Event) int {
	if event.Type != EventSpare {
		if e.rules.Choice.Tie == TieLethal {
			return -1
		}
		return maxPlayers + 1
	}
	if seat := e.seatOf(e.actorOrHost(event.Actor)); seat >= 0 {
		return seat
	}
	return maxPlayers
}
