package render

import (
	"slices"
	"strings"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/pacifist"
)

// Stats shows the steps of real play under each version, and what became of its offers.
func Stats(out *console.Writer, s *history.Steps) {
	p := page{out}
	if len(s.Versions) == 0 {
		p.Linef("%s has not been played. Drafts, such as fights with no playthrough, and dry runs are not counted.", s.Rules)
		return
	}
	name, _, _ := strings.Cut(s.Rules, "@")
	hasOffers := false
	for i, v := range s.Versions {
		if i > 0 {
			p.gap()
		}
		p.Linef("%s@%s: %s begun", name, v.Version, counted(fightsBegun(v.Steps), "fight"))
		p.steps(v.Steps)
		shown := p.offers(v.Steps)
		hasOffers = hasOffers || shown
	}
	if hasOffers {
		p.gap()
		p.Linef("An offer is taken by a spare. Of the rest, those that did not expire were refused or cut short, or the player left.")
	}
}

// fightsBegun looks at the first status alone, since a trigger at the start has the same cause.
func fightsBegun(steps []pacifist.StepCount) int {
	if isOfGroup(steps) {
		return timesOf(steps, "", pacifist.StatusTracking, "start")
	}
	return timesOf(steps, "", pacifist.StatusUnavailable, "start")
}

// offers has a row for the boss, or for each foe of a group, that made any. It reports whether there was one.
func (p page) offers(steps []pacifist.StepCount) bool {
	hasFoes := isOfGroup(steps)
	rows := [][]string{{"foe", "offers", "taken", "not taken", "expired"}}
	for _, s := range steps {
		if s.Status != pacifist.StatusChoiceOffered || hasFoes && s.Foe == "" {
			continue
		}
		offers := int(s.Count)
		// A named ending's spare needs no offer. A save made during an offer can take it many times.
		taken := min(offers, timesOf(steps, s.Foe, pacifist.StatusChoiceCommitted, "agreed", "automatic"))
		share := func(n int) string { return count(n) + " (" + percent(shareOf(n, offers)) + ")" }
		rows = append(rows, []string{s.Foe, count(offers), share(taken), share(offers - taken), count(timesOf(steps, s.Foe, "", "expired"))})
	}
	if len(rows) > 1 {
		p.foeTable(rows, hasFoes)
	}
	return len(rows) > 1
}

// timesOf adds up one foe's steps that have any of these causes. An empty status stands for any.
func timesOf(steps []pacifist.StepCount, foe string, status pacifist.Status, causes ...string) (times int) {
	for _, s := range steps {
		if s.Foe == foe && (status == "" || s.Status == status) && slices.Contains(causes, s.Cause) {
			times += int(s.Count)
		}
	}
	return times
}

// StatsCSV has a row for each step of each version.
func StatsCSV(s *history.Steps) string {
	name, _, _ := strings.Cut(s.Rules, "@")
	sheet := newSheet("rules", "version", "foe", "status", "cause", "count")
	for _, v := range s.Versions {
		for _, step := range v.Steps {
			sheet.add(name, v.Version, step.Foe, string(step.Status), step.Cause, step.Count)
		}
	}
	return sheet.String()
}
