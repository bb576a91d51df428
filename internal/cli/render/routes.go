package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/pacifist"
)

// Audit shows the verdict, each item's effect, and the remedies.
func Audit(out *console.Writer, a *lab.AuditReport) {
	p := page{out}
	if a.Viable {
		p.Linef("%s: this build can take the route", a.Rules)
	} else {
		p.Linef("%s: this build cannot take the route", a.Rules)
	}
	if len(a.Findings) > 0 {
		rows := [][]string{{"item", "source or action", "effect", "can disable", "blocks"}}
		for _, f := range a.Findings {
			rows = append(rows, []string{f.Name, cmp.Or(f.Source, f.Action), string(f.Effect), yesNo(f.CanDisable), yesNo(f.Blocks)})
		}
		p.table(rows)
	}
	for _, f := range a.Findings {
		if f.Blocks {
			p.gap()
			p.Linef("%s: %s", f.Name, f.Message)
		}
		for _, remedy := range f.Remedies {
			p.Linef("  - %s", remedy.Message)
		}
	}
	p.gap()
	p.Linef("Missing flags: %s", listed(a.MissingFlags))
	p.Linef("Shuts the route at any time: %s", listed(a.LockedBy))
	p.Linef("Shuts it once the condition is met: %s", listed(a.LockedOnceMetBy))
	if a.ViolenceLocks {
		p.Linef("A retry reopens it: %s", yesNo(!a.LockSurvivesRetry))
	}
	p.Linef("Rewards only for sparing: %s", listed(a.Rewards.OnlySpared))
	p.Linef("Rewards only for defeating: %s", listed(a.Rewards.OnlyDefeated))
}

// AuditCSV has a row for each item.
func AuditCSV(a *lab.AuditReport) string {
	sheet := newSheet("name", "source", "action", "effect", "can_disable", "blocks", "message")
	for _, f := range a.Findings {
		sheet.add(f.Name, f.Source, f.Action, f.Effect, f.CanDisable, f.Blocks, f.Message)
	}
	return sheet.String()
}

// Check shows the verdict, the witness, and who wins each race where.
func Check(out *console.Writer, c *lab.CheckReport) {
	p := page{out}
	verdict := console.Good("ok")
	if !c.OK {
		verdict = console.Bad("NOT OK")
	}
	p.Linef("%s: %s. %s (%s searched)", c.Rules, verdict, c.Search.Message, counted(c.Search.States, "state"))
	if len(c.Witness) > 0 {
		p.witness(&c.Start, c.Witness)
		p.scenarios(c.Scenarios)
	}
	for _, warning := range c.Warnings {
		p.warning(warning.Code, warning.Message)
	}
}

func (p page) witness(start *pacifist.Start, events []pacifist.Event) {
	const shown = 5 // at each end
	rows := [][]string{{"at", "witness, from the start " + strings.TrimSpace(string(encode.JSON(start)))}}
	for i, event := range events {
		switch {
		case i < shown || i >= len(events)-shown || len(events) == 2*shown+1:
			what := strings.TrimSpace(string(event.Type) + " " + event.Name)
			if event.Type == pacifist.EventResume {
				what = "(the ending has played)"
			}
			rows = append(rows, []string{event.At.String(), what})
		case i == shown:
			rows = append(rows, []string{"…", counted(len(events)-2*shown, "more event")})
		}
	}
	p.table(rows)
}

func (p page) scenarios(scenarios []lab.Scenario) {
	rows := [][]string{{"scenario", "ok", "orderings"}}
	for i, s := range scenarios {
		row := []string{s.Name, yesNo(s.OK), count(s.Orderings)}
		for _, moment := range []string{"completion", "offer", "deadline"} {
			first := slices.IndexFunc(s.Results, func(r lab.Placing) bool { return r.Moment == moment })
			if first < 0 {
				continue
			}
			if row = append(row, winners(s.Results, moment)); i == 0 {
				rows[0] = append(rows[0], fmt.Sprintf("%s %v", moment, s.Results[first].At-s.Results[first].Offset))
			}
		}
		rows = append(rows, row)
	}
	p.table(rows)
	p.gap()
	p.Linef("Who wins 1 ms before, at and 1 ms after each moment, with damage just under / at the lethal amount:")
	p.Linef("S spared, D defeated, - no result yet, ? depends on the order of the events.")
	for _, s := range scenarios {
		if !s.OK {
			p.gap()
			p.Linef("%s: %s", s.Name, s.Problem)
		}
	}
}

// winners reads "-SS / DSS".
func winners(results []lab.Placing, moment string) string {
	under, lethal := []byte("   "), []byte("   ")
	for _, r := range results {
		switch {
		case r.Moment != moment:
		case r.Lethal:
			lethal[r.Offset+1] = winner(r)
		default:
			under[r.Offset+1] = winner(r)
		}
	}
	return fmt.Sprintf("%s / %s", under, lethal)
}

func winner(r lab.Placing) byte {
	switch r.Spared + r.Defeated + r.Undecided {
	case r.Spared:
		return 'S'
	case r.Defeated:
		return 'D'
	case r.Undecided:
		return '-'
	}
	return '?'
}

// CheckCSV has a row for each scenario at each time and amount.
func CheckCSV(c *lab.CheckReport) string {
	sheet := newSheet("scenario", "ok", "moment", "offset", "at", "lethal", "spared", "defeated", "undecided")
	for _, s := range c.Scenarios {
		for _, r := range s.Results {
			sheet.add(s.Name, s.OK, r.Moment, r.Offset, r.At, r.Lethal, r.Spared, r.Defeated, r.Undecided)
		}
	}
	return sheet.String()
}
