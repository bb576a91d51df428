package pacifist

import (
	"iter"
	"slices"
)

// The events of one instant race, so that an ending does not depend on which
// player's packet came first. A spare that is on offer goes before or after all
// the rest, as choice.tie says. An ending's action does too, but keeps its place
// among its own actor's events, which it therefore takes along.

// stage is a part of an instant. The stages are taken in order.
type stage int8

const (
	stageFirst  stage = iota - 2 // what races, under tie: spare
	stageEarly                   // an action that could not go first, and the events that it took along
	stageListed                  // what does not race
	stageLate                    // as stageEarly, under tie: lethal
	stageLast
)

// slot is when an event is taken.
type slot struct {
	// first and last differ only for an event that races for foes whose ties differ. It reaches lateFoes at last.
	first, last stage
	lateFoes    foeSet
	actor       string
}

// stageOf is where an event would go if its actor had no others. It is asked as the instant begins.
func (e *encounter) stageOf(event *Event) stage {
	races := event.Type == EventSpare && e.route.status == StatusChoiceOffered
	if event.Type == EventAction && len(e.endings) > 0 {
		_, open := e.findAction(event.Name)
		races = open != nil
	}
	switch {
	case !races:
		return stageListed
	case e.rules.Choice.Tie == TieLethal:
		return stageLast
	}
	return stageFirst
}

// arrange gives each event of an instant its slot. place is asked where an event would go by itself.
func (e *encounter) arrange(instant []queued, place func(*Event) slot) []slot {
	slots, byActor := make([]slot, len(instant)), map[string][]*slot{}
	for i := 0; i < len(instant) && e.mayGoOn(); i++ {
		event, s := instant[i].Event, &slots[i]
		*s = place(event)
		s.actor = e.actorOrHost(event.Actor)
		if event.Type != EventSpare || s.first == stageListed { // a spare that races is not held to its actor's order
			byActor[s.actor] = append(byActor[s.actor], s)
		}
	}
	for _, own := range byActor {
		keepOrder(own)
	}
	return slots
}

// keepOrder moves the slots of one actor's events until none comes before an earlier one.
func keepOrder(own []*slot) {
	goesLate := slices.ContainsFunc(own, func(s *slot) bool { return s.last > stageListed })
	var precedesEarly, precedesOther bool
	for _, s := range slices.Backward(own) {
		switch {
		case s.first == stageListed && precedesEarly:
			s.first, s.last = stageEarly, stageEarly
		case s.first == stageListed && goesLate:
			s.first, s.last = stageLate, stageLate
		case precedesOther:
			s.first, s.last = min(s.first, stageLate), min(s.last, stageLate)
		}
		precedesEarly, precedesOther = precedesEarly || s.first < stageListed, precedesOther || s.last < stageLast
	}
	for i := 1; i < len(own); i++ {
		own[i].first = max(own[i].first, own[i-1].last)
		own[i].last = max(own[i].last, own[i].first)
	}
}

// inTurn yields the index of each slot at each of its stages. Events that race go in the order
// of the roster, which is read as each stage begins because the last may have added to it.
func (e *encounter) inTurn(slots []slot) iter.Seq2[int, stage] {
	return func(yield func(int, stage) bool) {
		var due []int
		for now := stageFirst; now <= stageLast; now++ {
			due = due[:0]
			for i := range slots {
				if slots[i].first == now || slots[i].last == now {
					due = append(due, i)
				}
			}
			if now != stageListed {
				slices.SortStableFunc(due, func(a, b int) int { return e.turnOf(slots[a].actor) - e.turnOf(slots[b].actor) })
			}
			for _, i := range due {
				if !yield(i, now) {
					return
				}
			}
		}
	}
}

// turnOf puts strangers after the roster.
func (e *encounter) turnOf(actor string) int {
	if seat := e.seatOf(actor); seat >= 0 {
		return seat
	}
	return maxPlayers
}
