package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// raceSetup is what all of a script's races share.
type raceSetup struct {
	*checker
	witness    *witness
	startsOver bool
	start      pacifist.Start
	// route is the witness's events, as the host's.
	route []pacifist.Event
	// checkpoint resumes the encounter from before the earliest race, and holds
	// the events that are still to come, but for the one that takes the result.
	checkpoint pacifist.Request
}

func (s *script) setUp(ctx context.Context, c *checker, w *witness) (*raceSetup, error) {
	setup := &raceSetup{checker: c, witness: w, startsOver: s.startsOver, start: w.start, route: w.asHost(w.events())}
	setup.start.Playthrough, setup.start.Players = playthrough, w.players()
	events := w.asHost(slices.Concat(w.lead, w.tail))
	if s.coop {
		setup.start.Players, events = append(w.players(), w.named(guest)), c.seconded(events, w)
	}

	early, late := splitAfter(events, w.moments[0].At-2)
	setup.checkpoint = pacifist.Request{Start: setup.start, Assists: c.assists, Events: late}
	if len(early) > 0 {
		reply, err := c.newSandbox().advance(ctx, &pacifist.Request{Start: setup.start, Assists: c.assists, Events: early}, false)
		if err != nil {
			return nil, err
		}
		setup.checkpoint = pacifist.Request{State: reply.State, Events: late}
	}
	return setup, nil
}

func (w *witness) players() []string {
	if len(w.start.Players) == 0 {
		return []string{host}
	}
	return slices.Clone(w.start.Players)
}

// named gives the host or the guest a name that suits the witness's own players.
func (w *witness) named(player string) string {
	players := w.players()
	if player == host {
		return players[0]
	}
	for slices.ContainsFunc(players, func(name string) bool { return strings.EqualFold(name, player) }) {
		player += "+"
	}
	return player
}

func (r *race) named(player string) string { return r.witness.named(player) }

// asHost gives the host each event that has no actor.
func (w *witness) asHost(events []pacifist.Event) []pacifist.Event {
	for i := range events {
		events[i].Actor = cmp.Or(events[i].Actor, w.named(host))
	}
	return events
}

// seconded has the guest agree to the sparing of each foe but the one that the race is about.
func (e *encounter) seconded(events []pacifist.Event, w *witness) []pacifist.Event {
	for _, f := range e.foes {
		for i, event := range slices.Backward(events) {
			if f != w.foe && event.Type == pacifist.EventSpare && event.Target == f.Name {
				event.Actor = w.named(guest)
				events = slices.Insert(events, i+1, event)
				break
			}
		}
	}
	return events
}

func splitAfter(events []pacifist.Event, at fixed.Milli) (until, after []pacifist.Event) {
	n := 0
	for n < len(events) && events[n].At <= at {
		n++
	}
	return events[:n:n], events[n:]
}

// damageAt is what a placing's blows deal in all: the foe's whole health, or just under what it has left by then.
func (setup *raceSetup) damageAt(ctx context.Context, placing *Placing) (fixed.Milli, error) {
	f := setup.witness.foe
	if placing.Lethal {
		return f.Rules.Boss.Health, nil
	}
	request := setup.checkpoint
	request.Events, _ = splitAfter(request.Events, placing.At)
	reply, err := setup.newSandbox().advance(ctx, &request, false)
	if err != nil {
		return 0, err
	}
	return max(0, f.In(&reply.State).BossHealth-1), nil
}

// race is one order of a script's steps.
type race struct {
	*raceSetup
	*client
	// at is when the steps fall, and damage what they deal in all.
	at, damage fixed.Milli
	// remaining is what the route still holds after the steps.
	remaining []pacifist.Event
}

// play gives the race's result, and what is wrong with it, if anything.
func (setup *raceSetup) play(ctx context.Context, at, damage fixed.Milli, order []step) (result pacifist.Result, problem string) {
	r := &race{raceSetup: setup, client: newClient(ctx, setup.newSandbox(), setup.checkpoint), at: at, damage: damage}
	r.resumeFromCheckpoint()
	for _, step := range order {
		step.take(r)
	}
	r.send()
	r.playOut()
	return r.next.State.Result, r.problem()
}

func (r *race) resumeFromCheckpoint() {
	r.next = r.checkpoint
	r.next.Events, r.remaining = splitAfter(r.checkpoint.Events, r.at)
}

// add puts an event in the next call.
func (r *race) add(event pacifist.Event) {
	event.At = r.at
	r.next.Events = append(r.next.Events, event)
}

// commit takes the result as the witness does. Where that needs no event, it is a spare all the same.
func (r *race) commit() {
	event := r.witness.foe.Spare()
	if len(r.witness.commit) > 0 {
		event = r.witness.commit[0]
	}
	event.Actor = cmp.Or(event.Actor, r.named(host))
	r.add(event)
}

// blow is by another source if this one cannot kill.
func (r *race) blow(source string, amount fixed.Milli) pacifist.Event {
	source, _ = r.witness.foe.LethalSource(source)
	return r.witness.foe.Damage(source, amount)
}

func (r *race) send() { r.sendUntil(r.at) }

// resend is a client that got no reply, and tries again.
func (r *race) resend() {
	r.send()
	r.next = r.last
	r.send()
}

// rollBack goes back to a snapshot from before the race. Any result that follows
// races the one that it takes back, so the ledger's write alone stands between them.
func (r *race) rollBack() {
	r.send()
	r.resumeFromCheckpoint()
	r.raced = true
}

// loadOldSave enters the same encounter afresh.
func (r *race) loadOldSave() {
	r.send()
	r.next = pacifist.Request{Start: r.start, Assists: r.assists}
	r.next.Start.At = r.at
}

// playOut finishes the route, and runs the clock until any ending has played.
func (r *race) playOut() {
	opens := r.witness.moments[min(1, len(r.witness.moments)-1)].At // This is the offer, or else the ending.
	end := max(r.at, opens, lastTime(r.remaining)) + r.endingTime()
	r.next.Events = r.remaining
	if r.startsOver {
		r.next.Events = slices.Clone(r.route)
		for i := range r.next.Events {
			r.next.Events[i].At = min(r.next.Events[i].At+r.at, validate.MaxTime)
		}
		end = lastTime(r.next.Events)
	}
	r.sendUntil(end)
	if r.raced {
		r.raced = false // It has come to no result of its own, and now hears of any other.
		r.sendUntil(end)
	}
}
