package pacifist

import (
	"cmp"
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
	stageFirst  stage = iota - 2 // What races goes here under tie: spare.
	stageEarly                   // An action that could not go first goes here, with the events that it took along.
	stageListed                  // What does not race goes here.
	stageLate                    // This is stageEarly for tie: lethal.
	stageLast
)

// slot is when an event is taken.
type slot struct {
	// first and last differ only for an event that races for foes whose ties differ. It reaches lateFoes at last.
	first, last stage
	lateFoes    foeSet
	actor       string
}

func (g *fight) race(instant []delivery) {
	slots := g.arrange(instant)
	for i, now := range g.players.inTurn(slots) {
		if now < slots[i].last {
			g.deliver(&instant[i], ^slots[i].lateFoes)
		} else {
			g.deliver(&instant[i], everyFoe)
		}
	}
}

// slotOf has the foes for whom an event does not race take it with the first
// for whom it does, so that its place in the list matters to none.
func (g *fight) slotOf(event *Event) (s slot) {
	if event.Type != EventSpare && event.Type != EventAction {
		return s
	}
	addressed := g.address(event).foes
	if own := g.ownStage(event, addressed); own != stageListed {
		return slot{first: own, last: own}
	}
	for i, f := range g.foes {
		// A lone boss's events race even after its result, which decides the order of two retries.
		if !addressed.has(i) || f.Result != "" && !g.core.lone {
			continue
		}
		when := f.stageOf(event)
		s.first, s.last = min(s.first, when), max(s.last, when)
		if when > stageListed {
			s.lateFoes |= 1 << i
		}
	}
	s.first, s.last = cmp.Or(s.first, s.last), cmp.Or(s.last, s.first)
	return s
}

// stageOf is where an event would go if its actor had no others. It is asked as the instant begins.
func (f *foe) stageOf(event *Event) stage {
	races := event.Type == EventSpare && f.Status == StatusChoiceOffered
	if event.Type == EventAction && len(f.endings) > 0 {
		_, open := f.findAction(event)
		f.inHand = noEvent
		races = open != nil
	}
	switch {
	case !races:
		return stageListed
	case f.rules.Choice.Tie == TieLethal:
		return stageLast
	}
	return stageFirst
}

// arrange gives each event of an instant its slot.
func (g *fight) arrange(instant []delivery) []slot {
	slots, byActor := make([]slot, len(instant)), map[string][]*slot{}
	for i := 0; i < len(instant) && g.mayGoOn(); i++ {
		event, s := instant[i].Event, &slots[i]
		*s = g.slotOf(event)
		s.actor = g.players.actorOrHost(event.Actor)
		if event.Type != EventSpare || s.first == stageListed { // A spare that races is not held to its actor's order.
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
func (players *roster) inTurn(slots []slot) iter.Seq2[int, stage] {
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
				slices.SortStableFunc(due, func(a, b int) int { return players.turnOf(slots[a].actor) - players.turnOf(slots[b].actor) })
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
func (players roster) turnOf(actor string) int {
	if seat := players.seatOf(actor); seat >= 0 {
		return seat
	}
	return maxPlayers
}
