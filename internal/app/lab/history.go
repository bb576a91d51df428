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

// stage is what all of a script's histories share.
type stage struct {
	rules      *Pacifist
	witness    *witness
	startsOver bool
	start      pacifist.Start
	// route is the witness's events, as the host's.
	route []pacifist.Event
	// checkpoint resumes the encounter from before the earliest race, and holds
	// the events that have yet to meet the condition.
	checkpoint pacifist.Request
}

func (s *script) stage(ctx context.Context, rules *Pacifist, w *witness) (*stage, error) {
	st := &stage{rules: rules, witness: w, startsOver: s.startsOver, start: w.start, route: w.events()}
	st.start.Playthrough, st.start.Players = "check", []string{host}
	if s.coop {
		st.start.Players = []string{host, guest}
	}
	for i := range st.route {
		st.route[i].Actor = host
	}

	early, late := splitAfter(st.route[:len(w.earning)], w.completion-2)
	st.checkpoint = pacifist.Request{Start: st.start, Events: late}
	if len(early) > 0 {
		reply, err := rules.NewVenue().Advance(ctx, &pacifist.Request{Start: st.start, Events: early}, false)
		if err != nil {
			return nil, err
		}
		st.checkpoint = pacifist.Request{State: reply.State, Events: late}
	}
	return st, nil
}

func splitAfter(events []pacifist.Event, at fixed.Milli) (until, after []pacifist.Event) {
	n := 0
	for n < len(events) && events[n].At <= at {
		n++
	}
	return events[:n:n], events[n:]
}

// history is one game's calls to a server that has recorded nothing before.
type history struct {
	*stage
	// call sends a request to the venue.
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

// play gives the history's result, and what is wrong with it, if anything.
func (st *stage) play(ctx context.Context, placing *Placing, order []step) (result pacifist.Result, problem string) {
	venue := st.rules.NewVenue()
	h := &history{stage: st, at: placing.At, damage: st.rules.Parameters.Boss.Health}
	h.call = func(request *pacifist.Request, raced bool) (*pacifist.Reply, error) {
		return venue.Advance(ctx, request, raced)
	}
	if !placing.Lethal {
		h.damage--
	}
	h.resumeFromCheckpoint()
	for _, step := range order {
		step.take(h)
	}
	h.send()
	h.playOut()
	return h.next.State.Result, h.problem(venue.Records())
}

func (h *history) resumeFromCheckpoint() {
	h.next = h.checkpoint
	h.next.Events, h.remaining = splitAfter(h.checkpoint.Events, h.at)
}

// add puts an event in the next call.
func (h *history) add(event pacifist.Event) {
	event.At = h.at
	h.next.Events = append(h.next.Events, event)
}

func (h *history) send() { h.sendUntil(h.at) }

func (h *history) sendUntil(now fixed.Milli) {
	h.next.Now = min(now, validate.MaxTime)
	reply, err := h.call(&h.next, h.raced)
	if h.err = cmp.Or(h.err, err); err != nil {
		return
	}
	if id := reply.State.ResolutionID; id != "" && !slices.Contains(h.results, id) {
		h.results = append(h.results, id)
	}
	h.last, h.next, h.raced = h.next, pacifist.Request{State: reply.State}, h.raced && reply.State.Result == ""
}

// resend is a client that got no reply, and tries again.
func (h *history) resend() {
	h.send()
	h.next = h.last
	h.send()
}

// rollBack goes back to a snapshot from before the race. Any result that follows
// races the one that it takes back, so the ledger's write alone stands between them.
func (h *history) rollBack() {
	h.send()
	h.resumeFromCheckpoint()
	h.raced = true
}

// loadOldSave enters the same encounter afresh.
func (h *history) loadOldSave() {
	h.send()
	h.next = pacifist.Request{Start: h.start}
	h.next.Start.At = h.at
}

// playOut finishes the route, and runs the clock until any ending has played.
func (h *history) playOut() {
	rules := h.rules.Parameters
	end := max(h.at, h.witness.offer) + rules.Resolve.CommitSeconds + rules.Resolve.SettleSeconds
	h.next.Events = h.remaining
	if h.startsOver {
		h.next.Events = slices.Clone(h.route)
		for i := range h.next.Events {
			h.next.Events[i].At = min(h.next.Events[i].At+h.at, validate.MaxTime)
		}
		end = h.next.Events[len(h.route)-1].At
	}
	if h.sendUntil(end); h.raced {
		h.raced = false // it has come to no result of its own, and now hears of any other
		h.sendUntil(end)
	}
}

func (h *history) problem(records []string) string {
	switch {
	case h.err != nil:
		return "a call was refused: " + h.err.Error()
	case len(records) > 1:
		return fmt.Sprintf("the ledger holds %d records", len(records))
	case len(h.results) > 1:
		return fmt.Sprintf("the game was told of %d different results", len(h.results))
	case !slices.Equal(records, h.results):
		return "the ledger does not hold the result that the game was told of"
	case len(records) == 1 && !h.next.State.Persisted:
		return "the ledger holds a result, but the game's last snapshot does not"
	}
	return ""
}
