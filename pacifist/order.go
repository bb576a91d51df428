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

// takeInstant takes the events that race in roster order, before or after the
// others, so that the ending does not depend on which packet came first.
func (e *encounter) takeInstant(instant []queued) {
	ordered := mayRace(instant)
	if e.interrupted {
		instant, e.interrupted = whileInterrupted(instant, func(*Event) bool { return true })
	}
	if !ordered {
		e.takeEach(instant)
		return
	}
	var racers, others []queued
	for _, q := range instant {
		if e.mayGoOn() && e.races(q.Event) {
			racers = append(racers, q)
		} else {
			others = append(others, q)
		}
	}
	if e.rules.Choice.Tie == TieLethal {
		e.takeEach(others)
		others = nil
	}
	slices.SortStableFunc(racers, func(a, b queued) int { return e.turnOf(a.Actor) - e.turnOf(b.Actor) })
	e.takeEach(racers)
	e.takeEach(others)
}

// races reports whether an event is a spare that is on offer, or an action whose ending is open.
func (e *encounter) races(event *Event) bool {
	if event.Type == EventAction && len(e.endings) > 0 {
		_, end := e.findAction(event.Name)
		return end != nil
	}
	return event.Type == EventSpare && e.route.status == StatusChoiceOffered
}

// turnOf puts strangers after the roster.
func (e *encounter) turnOf(actor string) int {
	if seat := e.seatOf(e.actorOrHost(actor)); seat >= 0 {
		return seat
	}
	return maxPlayers
}

func (e *encounter) takeEach(events []queued) {
	for _, q := range events {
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
}
