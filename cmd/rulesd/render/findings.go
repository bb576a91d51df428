package render

import (
	"fmt"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/proof"
)

// finding is one thing that is said of a document.
type finding struct {
	kind, code, message string
	// isDetail is set for one that the terminal sums up, or shows in another way.
	isDetail bool
}

func (d *DocumentReport) findings() (all []finding) {
	for _, mistake := range d.Errors {
		all = append(all, finding{kind: "error", message: fmt.Sprintf("%s: %s", Place(d.File, mistake), mistake)})
	}
	for _, note := range d.Notes {
		all = append(all, finding{kind: "note", message: note})
	}
	if d.Boss != nil {
		for _, problem := range problemsOfBoss(d.Boss) {
			all = append(all, finding{kind: "problem", message: problem})
		}
		for _, warning := range d.Boss.Warnings {
			all = append(all, finding{"warning", warning.Code, warning.Message, d.OK})
		}
	}
	if d.Campaign != nil {
		all = append(all, findingsOfCampaign(d.Campaign)...)
	}
	for _, warning := range d.Warnings {
		all = append(all, finding{kind: "warning", code: warning.Code, message: warning.Message})
	}
	return all
}

func problemsOfBoss(c *check.Report) (problems []string) {
	if c.OK {
		return nil
	}
	if c.Search.Verdict != check.Found {
		problems = append(problems, c.Search.Message)
	}
	for _, s := range c.Scenarios {
		if !s.OK {
			problems = append(problems, s.Name+": "+s.Problem)
		}
	}
	for _, end := range c.Endings {
		if !end.OK {
			problems = append(problems, end.Message)
		}
	}
	if len(problems) == 0 {
		return []string{c.Search.Message}
	}
	return names.Distinct(problems)
}

func findingsOfCampaign(c *proof.Report) (all []finding) {
	add := func(kind, code, message string) { all = append(all, finding{kind, code, message, true}) }
	for _, end := range c.Endings {
		if end.Verdict != proof.Found {
			add("problem", string(end.Verdict), "ending "+end.Name+": "+end.Cause)
		}
	}
	for _, fight := range c.Fights {
		if fight.Verdict != proof.Found {
			add("problem", string(fight.Verdict), "fight "+fight.Name+": "+fight.Cause)
		}
	}
	for _, end := range c.DeadEnds {
		add("problem", "dead_end", end.Message)
	}
	for _, f := range c.Forfeits {
		code := "unwarned"
		if f.Warned {
			code = "warned"
		}
		add("forfeit", code, fmt.Sprintf("%s %s forfeits %s", f.Fight, outcomeOf(f.Choice), listed(f.Loses)))
	}
	for _, warning := range c.Warnings {
		add("warning", warning.Code, warning.Message)
	}
	if !c.Complete {
		add("note", "incomplete", incomplete)
	}
	return all
}
