package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// moment is a line of the timeline.
type moment struct {
	at   fixed.Milli
	what any
	note any
}

// Encounter prints a call's events and signals as one timeline, and then how the fight stands.
func Encounter(out *console.Writer, request *referee.AdvanceRequest, reply *referee.AdvanceReply) {
	state := &reply.State
	out.Linef("%s, attempt %d", console.Bold(state.Rules), state.Attempt)
	out.Linef("")
	var rows [][]any
	for _, m := range timeline(request, reply) {
		rows = append(rows, []any{m.at.String() + " s", m.what, m.note})
	}
	if len(rows) > 0 {
		out.Table(rows)
		out.Linef("")
	}

	out.Linef("At %s s: %s. Progress %s, boss health %s.", state.Now, console.Bold(string(state.Status)), state.Progress, state.BossHealth)
	if state.Result == "" {
		out.Linef("%s", reply.Cue.Hint)
	} else {
		out.Linef("%s %s by %s. Rewards: %s. Story flags: %s.", console.Bold("Result:"), state.Result, state.Claimant, listed(state.Rewards), listed(state.StoryFlags))
	}
	if reply.NextAt >= 0 {
		out.Linef("Something next happens by itself at %s s.", reply.NextAt)
	}
	if reply.Record == referee.RecordWritten {
		out.Linef("A server would record this as %s. Here nothing is stored.", state.ResolutionID)
	}
}

// timeline puts an instant's events before its signals, which mostly follow from them.
func timeline(request *referee.AdvanceRequest, reply *referee.AdvanceReply) []moment {
	var moments []moment
	began := max(request.State.Now, request.Start.At)
	at := began
	for _, event := range request.Events {
		at = cmp.Or(event.At, at)
		moments = append(moments, moment{max(at, began), "> " + describeEvent(event), ""})
	}
	for _, rejection := range reply.Rejected {
		moments[rejection.Index].note = console.Bad(fmt.Sprintf("Rejected (%s): %s", rejection.Code, rejection.Message))
	}
	for _, signal := range reply.Signals {
		var what any = strings.TrimSpace(string(signal.Type) + " " + signal.Name)
		if signal.Type == pacifist.SignalStatus {
			what = console.Bold(signal.Name)
		}
		moments = append(moments, moment{signal.At, what, signal.Caption})
	}

	// The opening status comes before any event of the same instant.
	if events := len(request.Events); request.State.Status == "" && len(moments) > events {
		opening := moments[events]
		moments = slices.Insert(slices.Delete(moments, events, events+1), 0, opening)
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.at, b.at) })
	return moments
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
	add(event.Amount != 0, " %v", event.Amount)
	add(event.Source != "", " from %s", event.Source)
	add(event.Target != "", " to %s", event.Target)
	add(event.Actor != "", " by %s", event.Actor)
	return text
}
