package lab

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// paces are the gaps between a witness's events, in the order tried. Only a
// route that drains faster than anyone can press needs them all in one instant.
var paces = []fixed.Milli{500, 50, 2, 0}

// witness is one way to spare the boss.
type witness struct {
	start pacifist.Start
	// earning meets the condition, and ending then takes the offer.
	earning, ending []pacifist.Event
	// These are when the condition is met and the offer opens.
	completion, offer fixed.Milli
}

func (w *witness) events() []pacifist.Event { return slices.Concat(w.earning, w.ending) }

// witnessOf gives the moves their times. It returns nil unless the whole rules'
// own core then reaches "spared" in one call.
func (s *searcher) witnessOf(path []move, rules *pacifist.Rules, core *pacifist.Core) *witness {
	for _, pace := range paces {
		w := &witness{start: pacifist.Start{Flags: rules.Requires.Flags, Phase: rules.Requires.Phase}}
		if len(w.start.Flags) == 0 {
			w.start.Flags = nil
		}
		if !w.earn(s.core, path, pace) {
			continue
		}
		w.end(rules, pace)
		reply, err := core.Advance(&pacifist.Request{Start: w.start, Events: w.events()})
		if err == nil && reply.State.Status == pacifist.StatusSpared {
			return w
		}
	}
	return nil
}

// earn makes the moves until the condition is met, which the time between them may hasten.
func (w *witness) earn(core *pacifist.Core, path []move, pace fixed.Milli) (met bool) {
	var reply pacifist.Reply
	var err error
	// advance reports whether to go on.
	advance := func(now fixed.Milli, events ...pacifist.Event) bool {
		reply, err = core.Advance(&pacifist.Request{State: reply.State, Events: events, Now: now})
		w.earning = append(w.earning, events...)
		w.completion, met = enteredAt(&reply, pacifist.StatusConditionComplete)
		return err == nil && !met
	}
	going := advance(0)
	for i := 0; going && i < len(path); i++ {
		if path[i] == wait {
			going = advance(max(reply.NextAt, reply.State.Now))
			continue
		}
		event := path[i].event()
		event.At = reply.State.Now + pace
		going = advance(event.At) && advance(event.At, event)
	}
	return met
}

func (w *witness) end(rules *pacifist.Rules, pace fixed.Milli) {
	w.offer = w.completion + rules.Choice.Delay
	commit := w.offer
	if rules.Choice.Mode == pacifist.ModePrompt {
		if hasDeadline(&rules.Choice) {
			pace = min(pace, rules.Choice.Window/2)
		}
		commit += pace
		w.ending = append(w.ending, pacifist.Event{At: commit, Type: pacifist.EventSpare})
	}
	// A call's clock stops at its last event, so one that changes nothing runs it to the end.
	spared := commit + rules.Resolve.CommitSeconds + rules.Resolve.SettleSeconds
	if events := w.events(); len(events) == 0 || events[len(events)-1].At < spared {
		w.ending = append(w.ending, pacifist.Event{At: spared, Type: pacifist.EventResume})
	}
}

func enteredAt(reply *pacifist.Reply, status pacifist.Status) (at fixed.Milli, entered bool) {
	for _, transition := range reply.Transitions {
		if transition.Status == status {
			return transition.At, true
		}
	}
	return 0, false
}
