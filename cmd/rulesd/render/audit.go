package render

import (
	"cmp"
	"strings"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/check"
)

// Audit shows the verdict, each item's effect, and the remedies.
func Audit(out *console.Writer, a *check.AuditReport) {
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
		// The table has no room for which foes, or for what else an item does.
		if f.Blocks || len(f.Foes) > 0 || strings.Contains(f.Message, ". ") {
			p.gap()
			p.Linef("%s: %s", f.Name, f.Message)
		}
		for _, remedy := range f.Remedies {
			p.Linef("  - %s", remedy.Message)
		}
	}
	p.gap()
	p.Linef("Missing flags: %s", listed(a.MissingFlags))
	if a.LockedOnEntry {
		p.Linef("With these flags, lock_when shuts the route on entry.")
	}
	p.Linef("Shuts the route at any time: %s", listed(a.LockedBy))
	p.Linef("Shuts it once the condition is met: %s", listed(a.LockedOnceMetBy))
	if a.ViolenceLocks {
		p.Linef("A retry undoes a lock by violence: %s", yesNo(!a.LockSurvivesRetry))
	}
	p.Linef("Rewards only for sparing: %s", listed(a.Rewards.OnlySpared))
	p.Linef("Rewards only for defeating: %s", listed(a.Rewards.OnlyDefeated))
	for _, end := range a.Rewards.Endings {
		if len(end.Rewards) > 0 {
			p.Linef("%s", ofFoe(end.Foe, "Rewards for the ending "+end.Name+": "+listed(end.Rewards)))
		}
	}
}

// AuditCSV has a row for each item.
func AuditCSV(a *check.AuditReport) string {
	sheet := newSheet("name", "source", "action", "effect", "can_disable", "blocks", "message", "foes")
	for _, f := range a.Findings {
		sheet.add(f.Name, f.Source, f.Action, f.Effect, f.CanDisable, f.Blocks, f.Message, strings.Join(f.Foes, ", "))
	}
	return sheet.String()
}
