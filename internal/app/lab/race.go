package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// raceSetup is what all of a script's races share.
type raceSetup struct {
	rules      *pacifist.Rules
	newSandbox func() *sandbox
	witness    *witness
	startsOver bool
	start      pacifist.Start
	// route is the witness's events, as the host's.
	route []pacifist.Event
	// checkpoint resumes the encounter from before the earliest race, and holds
	// the events that have yet to meet the condition.
	checkpoint pacifist.Request
}

func (s *script) setUp(ctx context.Context, rules *pacifist.Rules, newSandbox func() *sandbox, w *witness) (*raceSetup, error) {
	setup := &raceSetup{rules: rules, newSandbox: newSandbox, witness: w, startsOver: s.startsOver, start: w.start, route: w.events()}
	setup.start.Playthrough, setup.start.Players = "check", []string{host}
	if s.coop {
		setup.start.Players = []string{host, guest}
	}
	for i := range setup.route {
		setup.route[i].Actor = host
	}

	early, late := splitAfter(setup.route[:len(w.earning)], w.completion-2)
	setup.checkpoint = pacifist.Request{Start: setup.start, Events: late}
	if len(early) > 0 {
		reply, err := newSandbox().advance(ctx, &pacifist.Request{Start: setup.start, Events: early}, false)
		if err != nil {
			return nil, err
		}
		setup.checkpoint = pacifist.Request{State: reply.State, Events: late}
	}
	return setup, nil
}

func splitAfter(events []pacifist.Event, at fixed.Milli) (until, after []pacifist.Event) {
	n := 0
	for n < len(events) && events[n].At <= at {
		n++
	}
	return events[:n:n], events[n:]
}

// race is one game's calls to a server that has recorded nothing before.
type race struct {
	*raceSetup
	// call sends a request to the sandbox.
	call func(request *pacifist.Request, raced bool) (*pacifist.Reply, error)
	// at is when the steps fall, and damage what they deal in all.
	at, damage fixed.Milli

	next, last pacifist.Request
	raced      bool
	// remaining is what the route still holds after the steps.
	remaining []pacifist.Event
	// results has the id of each result that a reply has told of.
	results []string
	err     error
}

// play gives the race's result, and what is wrong with it, if anything.
func (setup *raceSetup) play(ctx context.Context, placing *Placing, order []step) (result pacifist.Result, problem string) {
	server := setup.newSandbox()
	r := &race{raceSetup: setup, at: placing.At, damage: setup.rules.Boss.Health}
	r.call = func(request *pacifist.Request, raced bool) (*pacifist.Reply, error) {
		return server.advance(ctx, request, raced)
	}
	if !placing.Lethal {
		r.damage--
	}
	r.resumeFromCheckpoint()
	for _, step := range order {
		step.take(r)
	}
	r.send()
	r.playOut()
	return r.next.State.Result, r.problem(server.accepted)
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

func (r *race) send() { r.sendUntil(r.at) }

func (r *race) sendUntil(now fixed.Milli) {
	r.next.Now = min(now, validate.MaxTime)
	reply, err := r.call(&r.next, r.raced)
	if r.err = cmp.Or(r.err, err); err != nil {
		return
	}
	if id := reply.State.ResolutionID; id != "" && !slices.Contains(r.results, id) {
		r.results = append(r.results, id)
	}
	r.last, r.next, r.raced = r.next, pacifist.Request{State: reply.State}, r.raced && reply.State.Result == ""
}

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
	r.next = pacifist.Request{Start: r.start}
	r.next.Start.At = r.at
}

// playOut finishes the route, and runs the clock until any ending has played.
func (r *race) playOut() {
	end := max(r.at, r.witness.offer) + r.rules.Resolve.CommitSeconds + r.rules.Resolve.SettleSeconds
	r.next.Events = r.remaining
	if r.startsOver {
		r.next.Events = slices.Clone(r.route)
		for i := range r.next.Events {
			r.next.Events[i].At = min(r.next.Events[i].At+r.at, validate.MaxTime)
		}
		end = r.next.Events[len(r.route)-1].At
	}
	if r.sendUntil(end); r.raced {
		r.raced = false // it has come to no result of its own, and now hears of any other
		r.sendUntil(end)
	}
}

func (r *race) problem(records []string) string {
	switch {
	case r.err != nil:
		return "a call was refused: " + r.err.Error()
	case len(records) > 1:
		return fmt.Sprintf("the ledger holds %d records", len(records))
	case len(r.results) > 1:
		return fmt.Sprintf("the game was told of %d different results", len(r.results))
	case !slices.Equal(records, r.results):
		return "the ledger does not hold the result that the game was told of"
	case len(records) == 1 && !r.next.State.Persisted:
		return "the ledger holds a result, but the game's last snapshot does not"
	}
	return ""
}
