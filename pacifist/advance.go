package pacifist

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Request starts or advances an encounter. A zero field is an absent one.
type Request struct {
	// Start is for the first call, and State for the later ones, beside which Start may give only a Story.
	Start Start `json:"start,omitzero"`
	State State `json:"state,omitzero" read:"state"`
	// Assists hold until they are sent again.
	Assists Assists `json:"assists,omitzero"`
	Events  []Event `json:"events,omitzero"`
	// Now is how far the clock runs: by default, to the last event.
	Now fixed.Milli `json:"now,omitzero"`
	// Upgrade moves a State of other rules, unless it has a result, to the core's, where
	// it starts its next attempt.
	Upgrade bool `json:"upgrade,omitzero"`
	// Lookahead is how many seconds past Now the reply's Upcoming covers, up to 10.
	Lookahead fixed.Milli `json:"lookahead,omitzero"`
}

// Reply is the next snapshot, and what happened on the way to it.
type Reply struct {
	State       State        `json:"state"`
	Transitions []Transition `json:"transitions"`
	Signals     []Signal     `json:"signals"`
	Rejected    []Rejection  `json:"rejected"`
	Cue         Cue          `json:"cue"`
	// NextAt is the first time at which something happens by itself, or -1.
	NextAt fixed.Milli `json:"next_at"`
	// Upcoming is the next signals, up to 100, if no event comes. It stops before the instant of any result.
	Upcoming []Signal `json:"upcoming"`
}

// Advance applies a request's events in order of time and runs the clock on.
// An event that has no effect is listed in the reply; a bad request gives a [fault.Error].
func (c *Core) Advance(request *Request) (Reply, error) {
	return c.AdvanceUntil(neverStop, request)
}

func neverStop() error { return nil }

// AdvanceUntil is [Core.Advance], which can take half a second, for a caller who may leave.
// It calls stop once it has done more than ordinary play does, and then every few milliseconds, and gives up with its first error.
// A context's Err method will do.
func (c *Core) AdvanceUntil(stop func() error, request *Request) (Reply, error) {
	room := spareRooms.Get().(*room)
	defer spareRooms.Put(room)
	f, e := room.newFight(c, stop)
	if err := e.open(f, request); err != nil {
		return Reply{}, err
	}
	queue := schedule(request.Events, e.now)
	end, err := endOfCall(request.Now, e.now, queue)
	if err != nil {
		return Reply{}, err
	}

	for len(queue) > 0 && e.mayGoOn() {
		instant := firstInstant(queue)
		f.runUntil(instant[0].at)
		f.takeInstant(instant)
		queue = queue[len(instant):]
	}
	f.runUntil(end)

	if e.givenUp != nil {
		return Reply{}, e.givenUp
	}
	if !f.fitsInRequest() {
		return Reply{}, fault.New(fault.InvalidRequest, "the flags, rewards and story flags are so long that the snapshot could not be sent back within 1 MiB; shorten them")
	}
	slices.SortFunc(e.rejected, func(a, b Rejection) int { return a.Index - b.Index })
	reply := f.reply()
	reply.Upcoming = e.lookAhead(f, request.Lookahead, reply.NextAt)
	if e.stopped != nil {
		return Reply{}, e.stopped
	}
	return reply, nil
}

func (e *encounter) open(f fight, request *Request) error {
	var r validate.Report
	resuming := !reflect.ValueOf(&request.State).Elem().IsZero()
	if resuming && request.Start.hasMoreThanStory() {
		r.Addf("/start", "may give only a story beside state; send its other fields on the first call alone")
	}
	r.In("/start", func() { request.Start.check(&r) })
	r.In("/assists", func() { request.Assists.check(&r) })
	r.Time("/now", request.Now)
	validate.Range(&r, "/lookahead", request.Lookahead, 0, maxLookahead)
	if r.Length("/events", len(request.Events), maxEvents) {
		for i := range request.Events {
			r.Item("/events", i, func() { request.Events[i].check(&r) })
		}
	}
	if !r.OK() {
		return r.Err(fault.InvalidRequest)
	}

	if !resuming {
		e.seed = request.Start.Seed
		e.story = e.askedCounts(request.Start.Story)
		f.begin(&request.Start)
	} else if err := e.restore(f, request); err != nil {
		return err
	}
	if e.seed == "" && e.hasChance {
		e.seed = e.playthrough + "/" + e.name
	}
	e.draft = e.draft || e.origin.Draft || e.playthrough == ""
	e.persisted = e.persisted && !e.draft
	f.assist(cmp.Or(request.Assists, e.assists))
	return nil
}

func (e *encounter) assist(assists Assists) {
	e.assists = assists
	e.followStory()
	if e.review(); e.route.status == StatusTracking {
		e.track() // a new assist may have met the condition already
	}
}

func endOfCall(asked, stateNow fixed.Milli, queue []queued) (fixed.Milli, error) {
	last := stateNow
	if len(queue) > 0 {
		last = queue[len(queue)-1].at
	}
	switch {
	case asked == 0:
		return last, nil
	case asked < stateNow:
		return 0, fault.At(fault.InvalidRequest, "/now", "is %v, before the encounter's own time of %v; to go back, send an older state", asked, stateNow)
	case asked < last:
		return 0, fault.At(fault.InvalidRequest, "/now", "is %v, before an event at %v; send that event later, or leave now out", asked, last)
	}
	return asked, nil
}

func (e *encounter) reply() (reply Reply) {
	reply.State, reply.Rejected, reply.NextAt = e.snapshot(), orEmpty(e.rejected), e.nextAt()
	reply.State.StoryGain = reply.State.storyGain()
	reply.Cue = e.cue(reply.State.Eligible)
	reply.Transitions, reply.Signals = e.readJournal()
	return reply
}

func (g *group) reply() (reply Reply) {
	reply.State, reply.Rejected, reply.NextAt = g.snapshot(), orEmpty(g.rejected), g.nextAt()
	reply.State.StoryGain = reply.State.storyGain()
	reply.Cue = g.cue(&reply.State)
	reply.Transitions, reply.Signals = g.readJournal()
	return reply
}
