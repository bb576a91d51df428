package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// Encounter prints the timeline of a call, and then how the fight stands.
func Encounter(out *console.Writer, timeline []Moment, reply *referee.AdvanceReply) {
	state, inTurns := &reply.State, reply.State.Clock == fixed.InTurns
	out.Linef("%s, attempt %d", console.Bold(state.Rules), state.Attempt)
	if len(state.Story) > 0 {
		out.Linef("Story so far: %s.", describeStory(state.Story))
	}
	out.Linef("")
	var rows [][]any
	for _, m := range timeline {
		rows = append(rows, []any{timeOf(m.at, inTurns), m.what, m.note})
	}
	if len(rows) > 0 {
		out.Table(rows)
		out.Linef("")
	}

	out.Linef("At %s: %s. Progress %s, boss health %s.", timeOf(state.Now, inTurns), console.Bold(string(state.Status)), state.Progress, state.BossHealth)
	if len(state.Variables) > 0 {
		out.Linef("Variables: %s.", describeVariables(state.Variables))
	}
	if state.Result == "" {
		out.Linef("%s", reply.Cue.Hint)
	} else {
		out.Linef("%s %s. Rewards: %s. Story flags: %s.", console.Bold("Result:"), claimedResult(state), listed(state.Rewards), listed(state.StoryFlags))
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

func describeVariables(variables []pacifist.VariableValue) string {
	words := make([]string, len(variables))
	for i, v := range variables {
		words[i] = fmt.Sprintf("%s %v", v.Name, v.Value)
	}
	return strings.Join(words, ", ")
}

// claimedResult names nobody for a loss, which is no player's deed.
func claimedResult(state *pacifist.State) string {
	if state.Result == pacifist.Lost {
		return qualified(state.Result, state.Ending)
	}
	return qualified(state.Result, state.Ending) + " by " + state.Claimant
}

func (p page) foes(foes []pacifist.FoeState) {
	if len(foes) == 0 {
		return
	}
	rows := [][]string{{"foe", "status", "progress", "health", "result"}}
	if slices.ContainsFunc(foes, func(f pacifist.FoeState) bool { return len(f.Variables) > 0 }) {
		rows[0] = append(rows[0], "variables")
	}
	for _, f := range foes {
		row := []string{f.Name, string(f.Status), f.Progress.String(), f.BossHealth.String(), qualified(f.Result, f.Ending), describeVariables(f.Variables)}
		rows = append(rows, row[:len(rows[0])])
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
