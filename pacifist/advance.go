package pacifist

import (
	"cmp"
	"maps"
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
	// Now is how far the clock runs: by default, to the last event. A clock of turns ignores it.
	Now fixed.Milli `json:"now,omitzero"`
	// Upgrade moves a State of other rules, unless it has a result, to the core's, where
	// it starts its next attempt.
	Upgrade bool `json:"upgrade,omitzero"`
	// Lookahead is how many seconds past Now the reply's Upcoming covers, up to 10.
	Lookahead fixed.Milli `json:"lookahead,omitzero"`
	// Explain adds Picks to the reply.
	Explain bool `json:"explain,omitzero"`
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
	// Picks are the first 1,000 that triggers made, if the request had Explain.
	Picks []Picked `json:"picks,omitempty"`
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
	g := spareFights.Get().(*fight).prepare(c, stop)
	defer spareFights.Put(g)
	g.explains = request.Explain
	if err := g.open(request); err != nil {
		return Reply{}, err
	}
	if c.inTurns {
		g.playTurns(request.Events)
	} else if err := g.playSeconds(request); err != nil {
		return Reply{}, err
	}
	if g.givenUp != nil {
		return Reply{}, g.givenUp
	}
	if !g.fitsInRequest() {
		return Reply{}, fault.New(fault.InvalidRequest, "the flags, rewards and story flags are so long that the snapshot could not be sent back within 1 MiB; shorten them")
	}
	slices.SortFunc(g.rejected, func(a, b Rejection) int { return a.Index - b.Index })
	reply := g.reply()
	if g.givenUp != nil {
		return Reply{}, g.givenUp
	}
	reply.Upcoming = g.lookAhead(request.Lookahead, reply.NextAt)
	if g.stopped != nil {
		return Reply{}, g.stopped
	}
	return reply, nil
}

// open begins or restores the fight, and brings it up to date with the request's assists and story.
func (g *fight) open(request *Request) error {
	var r validate.Report
	resuming := !reflect.ValueOf(&request.State).Elem().IsZero()
	if resuming && request.Start.hasMoreThanStory() {
		r.Addf("/start", "may give only a story beside state; send its other fields on the first call alone")
	}
	r.In("/start", func() { request.Start.validate(&r, g.core) })
	r.In("/assists", func() { request.Assists.validate(&r) })
	if !g.core.inTurns {
		r.Time("/now", request.Now)
	}
	validate.Range(&r, "/lookahead", request.Lookahead, 0, maxLookahead)
	if r.Length("/events", len(request.Events), MaxEvents) {
		for i := range request.Events {
			r.Item("/events", i, func() { request.Events[i].validate(&r, g.core.inTurns) })
		}
	}
	if !r.OK() {
		return r.Err(fault.InvalidRequest)
	}

	if !resuming {
		g.begin(&request.Start)
	} else if err := g.restore(request); err != nil {
		return err
	}
	g.chooseSeed()
	g.Draft = g.Draft || g.core.origin.Draft || g.Playthrough == ""
	g.Persisted = g.Persisted && !g.Draft
	g.Assists = cmp.Or(request.Assists, g.Assists)
	storyChanged := g.earlierStory != nil && !maps.Equal(g.earlierStory, g.story)
	for _, f := range g.foes {
		f.followStory()
		f.review(storyChanged)
		if f.Status == StatusTracking {
			f.track() // A new assist may have met the condition already.
		}
	}
	g.stepTo(g.Now)
	return nil
}

// playSeconds takes a request's events instant by instant, and runs the clock to its end.
func (g *fight) playSeconds(request *Request) error {
	queue := schedule(request.Events, g.Now)
	end, err := endOfCall(request.Now, g.Now, queue)
	if err != nil {
		return err
	}
	for len(queue) > 0 && g.mayGoOn() {
		instant := firstInstant(queue)
		g.runUntil(instant[0].at)
		g.takeInstant(instant)
		queue = queue[len(instant):]
	}
	g.runUntil(end)
	return nil
}

func endOfCall(asked, stateNow fixed.Milli, queue []delivery) (fixed.Milli, error) {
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

func (g *fight) reply() (reply Reply) {
	g.snapshot(&reply.State)
	reply.Rejected, reply.Picks, reply.NextAt = cloned(g.rejected), g.picked, g.nextAt()
	reply.Cue = g.cue(&reply.State)
	reply.Transitions, reply.Signals = g.readJournal()
	return reply
}
