package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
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
	if len(state.Story) > 0 {
		out.Linef("Story so far: %s.", describeStory(state.Story))
	}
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
		out.Linef("%s %s by %s. Rewards: %s. Story flags: %s.", console.Bold("Result:"), resultOf(state.Result, state.Ending), state.Claimant, listed(state.Rewards), listed(state.StoryFlags))
	}
	if reply.NextAt >= 0 {
		out.Linef("Something next happens by itself at %s s.", reply.NextAt)
	}
	for _, signal := range reply.Upcoming {
		out.Linef("%s", console.Faint(strings.TrimSpace(fmt.Sprintf("Upcoming at %s s: %s %s", signal.At, signal.Type, ofFoe(signal.Foe, signal.Name)))))
	}
	if reply.Record == referee.RecordWritten {
		out.Linef("A server would record this as %s. Here nothing is stored.", state.ResolutionID)
	}
	page{out}.foes(state.Foes)
	page{out}.openEndings(reply.Cue.Endings)
}

func describeStory(counts []story.Count) string {
	words := make([]string, len(counts))
	for i, c := range counts {
		words[i] = fmt.Sprintf("%s ×%d", c.Flag, c.Count)
	}
	return strings.Join(words, ", ")
}

func resultOf(result pacifist.Result, ending string) string {
	if ending == "" {
		return string(result)
	}
	return fmt.Sprintf("%s (%s)", result, ending)
}

func (p page) foes(foes []pacifist.FoeState) {
	if len(foes) == 0 {
		return
	}
	rows := [][]string{{"foe", "status", "progress", "health", "result"}}
	for _, f := range foes {
		rows = append(rows, []string{f.Name, string(f.Status), f.Progress.String(), f.BossHealth.String(), resultOf(f.Result, f.Ending)})
	}
	p.table(rows)
}

func (p page) openEndings(endings []pacifist.OpenEnding) {
	if len(endings) == 0 {
		return
	}
	rows := [][]string{{"open ending", "by", "result", "chance"}}
	for _, end := range endings {
		rows = append(rows, []string{ofFoe(end.Foe, end.Name), end.By, string(end.Result), percent(end.Chance)})
	}
	p.table(rows)
}

// ofFoe puts the name of a group's foe before what is said of it.
func ofFoe(foe, text string) string {
	if foe == "" {
		return text
	}
	return foe + ": " + text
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
		var what any = ofFoe(signal.Foe, strings.TrimSpace(string(signal.Type)+" "+signal.Name))
		if signal.Type == pacifist.SignalStatus {
			what = console.Bold(ofFoe(signal.Foe, signal.Name+endingAt(&signal, &reply.State)))
		}
		moments = append(moments, moment{signal.At, what, signal.Caption})
	}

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
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.at, b.at) })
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
