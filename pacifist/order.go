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

// firstInstant gives the events that share the queue's first time.
func firstInstant(queue []queued) []queued {
	size := 1
	for size < len(queue) && queue[size].at == queue[0].at {
		size++
	}
	return queue[:size]
}

// mayRace reports whether the game put several events in one instant, rather than leaving time out.
func mayRace(instant []queued) bool {
	return len(instant) > 1 && !slices.ContainsFunc(instant, func(q queued) bool { return q.At == 0 })
}

// whileInterrupted is for an instant that begins so. If it ends resumed, it is resumed from its start,
// and its interrupts and resumes have then done their work. Those that will be rejected do not count.
func whileInterrupted(instant []queued, accepted func(*Event) bool) (rest []queued, interrupted bool) {
	isSwitch := func(q queued) bool { return (q.Type == EventInterrupt || q.Type == EventResume) && accepted(q.Event) }
	for _, q := range slices.Backward(instant) {
		switch {
		case !isSwitch(q):
		case q.Type == EventResume:
			return slices.DeleteFunc(slices.Clone(instant), isSwitch), false
		default:
			return instant, true
		}
	}
	return instant, true
}

func (e *encounter) takeInstant(instant []queued) {
	isRace := mayRace(instant)
	if e.interrupted {
		instant, e.interrupted = whileInterrupted(instant, func(*Event) bool { return true })
	}
	if !isRace {
		for _, q := range instant {
			e.takeQueued(q)
		}
		return
	}
	slots := e.arrange(instant, func(event *Event) slot {
		when := e.stageOf(event)
		return slot{first: when, last: when}
	})
	for i := range e.inTurn(slots) {
		e.takeQueued(instant[i])
	}
}

func (e *encounter) takeQueued(q queued) {
	if !e.mayGoOn() {
		return
	}
	var to target
	if q.Type.needsTarget() {
		to = e.findTarget(q.Target)
	}
	if refused := e.take(q.Event, to); refused.code != "" {
		e.rejected = append(e.rejected, Rejection{q.index, refused.code, refused.message})
	}
}
