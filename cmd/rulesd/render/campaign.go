package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/referee"
)

const incomplete = "The search was not complete, so there may be more forfeits and warnings than these."

// Progress lists a game's open fights, or gives its ending.
func Progress(out *console.Writer, _ *referee.ProgressRequest, reply *referee.ProgressReply) {
	switch {
	case !reply.Over:
		out.Linef("%s: %s open.", reply.Rules, counted(len(reply.Open), "fight"))
		rows := [][]string{{"fight", "rules", "encounter"}}
		for _, fight := range reply.Open {
			rows = append(rows, []string{fight.Name, fight.Rules, fight.Encounter})
		}
		page{out}.table(rows)
	case reply.Ending == "":
		out.Linef("%s: the game is over, and no ending holds.", reply.Rules)
	default:
		out.Linef("%s: the game is over, with the ending %s", reply.Rules, strings.TrimSpace(reply.Ending+". "+reply.Caption))
	}
}

// Campaign shows the verdict, a way to each ending, and what stands between a player and one.
func Campaign(out *console.Writer, c *proof.Report) {
	out.Linef("%s: %s. %s", c.Rules, okOrNot(c.OK), c.Message)
	page{out}.campaign(c)
}

func (p page) campaign(c *proof.Report) {
	endings, fights := heading("ending", "verdict", "path, or cause"), heading("fight", "verdict", "cause")
	for _, end := range c.Endings {
		way := end.Cause
		if end.Verdict == proof.Found {
			way = outlinePath(end.Path)
		}
		endings = append(endings, []any{end.Name, verdictCell(end.Verdict), way})
	}
	for _, fight := range c.Fights {
		if fight.Verdict != proof.Found {
			fights = append(fights, []any{fight.Name, verdictCell(fight.Verdict), fight.Cause})
		}
	}
	p.tableIfAny(endings)
	p.tableIfAny(fights)
	p.forfeits(c.Forfeits)
	for _, end := range c.DeadEnds {
		p.gap()
		p.Linef("%s: %s", console.Bad("dead end"), end.Message)
		p.Linef("  path: %s", outlinePath(end.Path))
	}
	for _, warning := range c.Warnings {
		p.warning(warning.Code, warning.Message)
	}
	if !c.Complete {
		p.gap()
		p.Linef("%s", incomplete)
	}
}

func (p page) tableIfAny(rows [][]any) {
	if len(rows) > 1 {
		p.styledTable(rows)
	}
}

func verdictCell(verdict proof.Verdict) console.Styled {
	if verdict == proof.Found {
		return console.Good(string(verdict))
	}
	return console.Bad(string(verdict))
}

// forfeits shows every unwarned one, but only so many of the others as cannot bury those.
func (p page) forfeits(forfeits []proof.Forfeit) {
	const mostWarned = 20
	rows, warned := heading("fight", "choice", "warned", "forfeits"), 0
	for _, f := range forfeits {
		var warning any = console.Bad("NO WARNING")
		if f.Warned {
			warning, warned = "yes", warned+1
		}
		if !f.Warned || warned <= mostWarned {
			rows = append(rows, []any{f.Fight, outcomeOf(f.Choice), warning, listed(f.Loses)})
		}
	}
	p.tableIfAny(rows)
	if warned > mostWarned {
		p.Linef("… and %s with a warning, which --csv lists.", counted(warned-mostWarned, "more forfeit"))
	}
}

func outcomeOf(c proof.Choice) string { return qualified(c.Result, c.Ending) }

// outlinePath fits a path of any length on a line. Steps in a row that end alike are named together, and most of a long path is only counted.
func outlinePath(path []proof.Step) string {
	const whole, named, shownRuns = 12, 3, 3 // So many runs are shown at each end.
	if len(path) == 0 {
		return "(no fight is needed)"
	}
	isLong := len(path) > whole
	var runs []string
	var starts []int
	for start, end := 0, 0; start < len(path); start = end {
		var fights []string
		outcome := outcomeOf(path[start].Choice)
		for ; end < len(path) && outcomeOf(path[end].Choice) == outcome; end++ {
			fights = append(fights, path[end].Fight)
		}
		if isLong && len(fights) > named {
			fights = []string{fmt.Sprintf("%s … %s (%s)", fights[0], fights[len(fights)-1], counted(len(fights), "fight"))}
		}
		runs, starts = append(runs, listed(fights)+" "+outcome), append(starts, start)
	}
	if last := len(runs) - shownRuns; isLong && last > shownRuns+1 {
		runs = slices.Replace(runs, shownRuns, last, "… "+counted(starts[last]-starts[shownRuns], "more step")+" …")
	}
	return strings.Join(runs, " > ")
}

// CampaignCSV has a row for each ending, fight, forfeited ending, dead end and warning. The steps of a path follow its row.
func CampaignCSV(c *proof.Report) string {
	sheet := newSheet("kind", "ending", "fight", "result", "fight_ending", "verdict", "warned", "code", "message")
	addPath := func(ending string, path []proof.Step) {
		for _, step := range path {
			sheet.add("step", ending, step.Fight, step.Result, step.Ending, "", "", "", "")
		}
	}
	for _, end := range c.Endings {
		sheet.add("ending", end.Name, "", "", "", end.Verdict, "", "", end.Cause)
		addPath(end.Name, end.Path)
	}
	for _, fight := range c.Fights {
		sheet.add("fight", "", fight.Name, "", "", fight.Verdict, "", "", fight.Cause)
	}
	for _, f := range c.Forfeits {
		for _, lost := range f.Loses {
			sheet.add("forfeit", lost, f.Fight, f.Result, f.Ending, "", f.Warned, "", "")
		}
	}
	for _, end := range c.DeadEnds {
		sheet.add("dead_end", "", end.Fight, "", "", "", "", "", end.Message)
		addPath("", end.Path)
	}
	for _, warning := range c.Warnings {
		sheet.add("warning", "", warning.Fight, "", "", "", "", warning.Code, warning.Message)
	}
	if !c.Complete {
		sheet.add("incomplete", "", "", "", "", "", "", "", incomplete)
	}
	return sheet.String()
}
