package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// schedule orders events by time, then as listed. One that arrives late is taken at now.
func schedule(events []Event, now fixed.Milli) []delivery {
	queue, at := make([]delivery, len(events)), now
	for i := range events {
		at = max(now, cmp.Or(events[i].At, at))
		queue[i] = delivery{Event: &events[i], index: i, at: at, waiting: everyFoe}
	}
	slices.SortStableFunc(queue, func(a, b delivery) int { return cmp.Compare(a.at, b.at) })
	return queue
}

// firstInstant gives the events that share the queue's first time.
func firstInstant(queue []delivery) []delivery {
	size := 1
	for size < len(queue) && queue[size].at == queue[0].at {
		size++
	}
	return queue[:size]
}

// mayRace reports whether the game put several events in one instant, rather than leaving time out.
func mayRace(instant []delivery) bool {
	return len(instant) > 1 && !slices.ContainsFunc(instant, func(d delivery) bool { return d.At == 0 })
}

// whileInterrupted is for an instant that begins so. If it ends resumed, it is resumed from its start,
// and its interrupts and resumes have then done their work. Those that will be rejected do not count.
func whileInterrupted(instant []delivery, accepted func(*Event) bool) (rest []delivery, interrupted bool) {
	isSwitch := func(d delivery) bool { return (d.Type == EventInterrupt || d.Type == EventResume) && accepted(d.Event) }
	for _, d := range slices.Backward(instant) {
		switch {
		case !isSwitch(d):
		case d.Type == EventResume:
			return slices.DeleteFunc(slices.Clone(instant), isSwitch), false
		default:
			return instant, true
		}
	}
	return instant, true
}
