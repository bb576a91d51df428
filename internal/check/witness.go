package check

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// witness is one way through an encounter, in which one foe's result is the point.
type witness struct {
	foe       *pacifist.Profile
	start     pacifist.Start
	beginning pacifist.Beginning
	// lead comes before commit, which is the event, if any, by which the player takes the result.
	// tail kills the foes that are left, and rest runs the clock until the ending has played.
	lead, commit, tail, rest []pacifist.Event
	// spares is whether that result is spared.
	spares bool
	// at is when the foe has its result.
	at fixed.Milli
	// moments are the times that are worth a race.
	moments []Placing
}

func (w *witness) events() []pacifist.Event { return slices.Concat(w.lead, w.commit, w.tail, w.rest) }

// preferred is the first witness, unless only the second spares. Either may be nil.
func preferred(first, second *witness) *witness {
	if first == nil || !first.spares && second != nil && second.spares {
		return second
	}
	return first
}

// isHasty reports whether any action or blow comes less than a tenth of a second after the last.
func (w *witness) isHasty() bool {
	last := fixed.Milli(-fastestPresses)
	for _, event := range slices.Concat(w.lead, w.commit) {
		if event.Type != pacifist.EventAction && event.Type != pacifist.EventDamage {
			continue
		}
		if event.At-last < fastestPresses {
			return true
		}
		last = event.At
	}
	return false
}

// witnessOf finishes a trail that has done what the plan is for.
// It returns nil unless the whole rules' own core then does the same in one call.
func (p *plan) witnessOf(t *trail, b *budget) *witness {
	w := &witness{foe: p.foes[0], start: t.start, lead: t.events}
	switch {
	case p.aim != nil:
		w.foe = p.aim.Foe
	case t.last != nil:
		w.foe = t.last.Foe
	}
	if n := len(t.events) - 1; n >= 0 && t.last != nil && t.last.Foe == w.foe && t.last.IsTakenBy(&t.events[n]) && t.events[n].At == t.state.Now {
		w.lead, w.commit = t.events[:n], t.events[n:]
	}
	p.close(w, &t.state)

	events := w.events()
	b.spend(p.weightOfCall(events))
	reply, err := p.core.AdvanceUntil(b.stop, &pacifist.Request{Start: w.start, Assists: p.assists, Events: events})
	if err != nil {
		return nil
	}
	v, status := w.foe.In(&reply.State), reply.State.Status
	if status != pacifist.StatusSpared && status != pacifist.StatusFailed || !p.isDone(p.viewsOf(&reply.State)) || !p.isClosed(&reply.State) {
		return nil
	}
	w.spares = v.Result == pacifist.Spared
	w.at, w.moments = v.ResolvedAt, []Placing{{Moment: "ending", At: v.ResolvedAt}}
	if route := p.roleOf(w.foe).route; route != nil && route.Reached(v) {
		w.noteOffer(&reply)
	}
	return w
}

// isClosed reports whether the plan's closing goal, if it has one, has ended every foe that has no goal of its own.
func (p *plan) isClosed(state *pacifist.State) bool {
	if p.closing == nil {
		return true
	}
	for i, r := range p.planner.roles {
		if p.wanted[r] == nil && !state.Foes[i].EndedWithGroup {
			return false
		}
	}
	return state.Ending == p.closing.Name
}

// close gives the witness its tail and its rest.
func (e *encounter) close(w *witness, state *pacifist.State) {
	end := state.Now
	if left := slices.DeleteFunc(slices.Clone(e.foes), func(f *pacifist.Profile) bool { return f.In(state).Result != "" }); len(left) > 0 {
		end += paces[0].between
		w.tail = finishing(left, end)
	}
	if e.isGroup() || state.Result == pacifist.Spared {
		end += e.endingTime()
	}
	// A call's clock stops at its last event, so one that changes nothing runs it to the end.
	if events := w.events(); len(events) == 0 || events[len(events)-1].At < end && !e.core.InTurns() {
		w.rest = []pacifist.Event{{At: end, Type: pacifist.EventResume}}
	}
}

func finishing(foes []*pacifist.Profile, at fixed.Milli) (blows []pacifist.Event) {
	for _, f := range foes {
		blow := f.Finish()
		blow.At = min(at, validate.MaxTime)
		blows = append(blows, blow)
	}
	return blows
}

// noteOffer takes the moments of the foe's last offer, if the reply has kept them.
func (w *witness) noteOffer(reply *pacifist.Reply) {
	if w.foe.InTurns() { // No time can fall between its events.
		w.moments[0].Moment = "offer"
		return
	}
	for _, t := range slices.Backward(reply.Transitions) {
		if t.Foe != w.foe.Name || t.Status != pacifist.StatusConditionComplete {
			continue
		}
		opens, deadline := w.foe.OfferAfter(t.At, reply.State.Assists)
		w.moments = []Placing{{Moment: "completion", At: t.At}, {Moment: "offer", At: opens}}
		if w.foe.HasDeadline() {
			w.moments = append(w.moments, Placing{Moment: "deadline", At: deadline})
		}
		return
	}
}
