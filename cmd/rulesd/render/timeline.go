package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// Moment is a line of a timeline.
type Moment struct {
	at   fixed.Milli
	what any
	note any
}

// timeOf spells a time in the unit of its clock.
func timeOf(at fixed.Milli, inTurns bool) string {
	if inTurns {
		return "turn " + at.String()
	}
	return at.String() + " s"
}

// Timeline is for a clock of seconds. It puts an instant's events before its signals, which mostly follow from them.
func Timeline(request *referee.AdvanceRequest, reply *referee.AdvanceReply) []Moment {
	var moments []Moment
	began := max(request.State.Now, request.Start.At)
	at := began
	for _, event := range request.Events {
		at = cmp.Or(event.At, at)
		moments = append(moments, eventMoment(max(at, began), event))
	}
	moments = withReply(moments, reply)

	// The opening statuses, a group's and each foe's, come before any event of the same instant.
	if events := len(request.Events); request.State.Status == "" {
		opening := events + 1
		for i, signal := range reply.Signals {
			if signal.Foe != "" && signal.At == began && !slices.ContainsFunc(reply.Signals[:i], func(s pacifist.Signal) bool { return s.Foe == signal.Foe }) {
				opening = events + i + 1
			}
		}
		opening = min(opening, len(moments))
		moments = slices.Concat(moments[events:opening], moments[:events], moments[opening:])
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return cmp.Compare(a.at, b.at) })
	return moments
}

// Step is the timeline of a call under turns that has at most one event.
func Step(request *referee.AdvanceRequest, reply *referee.AdvanceReply) (moments []Moment) {
	for _, event := range request.Events {
		moments = append(moments, eventMoment(request.State.Now, event))
	}
	return withReply(moments, reply)
}

func eventMoment(at fixed.Milli, event pacifist.Event) Moment {
	return Moment{at, "> " + describeEvent(event), ""}
}

// withReply notes the rejections on the moments of a call's events, and adds its signals.
func withReply(moments []Moment, reply *referee.AdvanceReply) []Moment {
	for _, rejection := range reply.Rejected {
		moments[rejection.Index].note = console.Bad(fmt.Sprintf("Rejected (%s): %s", rejection.Code, rejection.Message))
	}
	for _, signal := range reply.Signals {
		var what any = ofFoe(signal.Foe, strings.TrimSpace(string(signal.Type)+" "+signal.Name))
		if signal.Type == pacifist.SignalStatus {
			what = console.Bold(ofFoe(signal.Foe, signal.Name+endingAt(&signal, &reply.State)))
		}
		moments = append(moments, Moment{signal.At, what, signal.Caption})
	}
	return moments
}

// endingAt names the ending, if any, that a status signal is the start of.
func endingAt(signal *pacifist.Signal, state *pacifist.State) string {
	ending, at := state.Ending, state.ResolvedAt
	if i := slices.IndexFunc(state.Foes, func(f pacifist.FoeState) bool { return f.Name == signal.Foe }); i >= 0 {
		ending, at = state.Foes[i].Ending, state.Foes[i].ResolvedAt
	}
	// A route that is only shut has the key of its status, and one with a result that of the result.
	decides := signal.Name == string(pacifist.StatusChoiceCommitted) || signal.Key != "status."+signal.Name
	if ending == "" || signal.At != at || !decides {
		return ""
	}
	return " (" + ending + ")"
}

func describeEvent(event pacifist.Event) string {
	text := string(event.Type)
	add := func(present bool, format string, value any) {
		if present {
			text += fmt.Sprintf(format, value)
		}
	}
	add(event.Name != "", " %s", event.Name)
	add(event.Phase != 0, " %d", event.Phase)
	add(event.Type == pacifist.EventSet, " %s", "to")
	add(event.Amount != nil, " %v", event.Amount)
	add(event.Source != "", " from %s", event.Source)
	if event.Type == pacifist.EventDamage || event.Type == pacifist.EventHeal {
		add(event.Target != "", " to %s", event.Target)
	} else {
		add(event.Target != "", " on %s", event.Target)
	}
	add(event.Actor != "", " by %s", event.Actor)
	return text
}
