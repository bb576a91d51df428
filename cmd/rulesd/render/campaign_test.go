package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/pacifist"
)

// pathOf has fights 1 and on, of which those that isKilled picks are defeated.
func pathOf(steps int, isKilled func(fight int) bool) (path []proof.Step) {
	for i := 1; i <= steps; i++ {
		choice := proof.Choice{Fight: fmt.Sprint(i), Result: pacifist.Spared}
		if isKilled(i) {
			choice.Result = pacifist.Defeated
		}
		path = append(path, proof.Step{Choice: choice})
	}
	return path
}

func TestOnlyALongPathIsOutlined(t *testing.T) {
	for want, path := range map[string][]proof.Step{
		"1, 2, 3, 4, 5 spared > 6 defeated":                                                                 pathOf(6, func(i int) bool { return i == 6 }),
		"1, 2 spared > 3 defeated > 4 … 1000 (997 fights) spared":                                           pathOf(1000, func(i int) bool { return i == 3 }),
		"1 spared > 2 defeated > 3 spared > … 994 more steps … > 998 defeated > 999 spared > 1000 defeated": pathOf(1000, func(i int) bool { return i%2 == 0 }),
	} {
		if got := outlinePath(path); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNoUnwarnedForfeitIsLeftOut(t *testing.T) {
	report := new(proof.Report)
	for i, step := range pathOf(100, func(int) bool { return true }) {
		report.Forfeits = append(report.Forfeits, proof.Forfeit{Choice: step.Choice, Loses: []string{"peace"}, Warned: i%2 == 0})
	}
	var text strings.Builder
	Campaign(console.New(&text), report)
	if got := text.String(); strings.Count(got, "NO WARNING") != 50 || !strings.Contains(got, "30 more forfeits") || !strings.Contains(got, "not complete") {
		t.Errorf("got\n%s", got)
	}
}

// mapOf gives a campaign of these fights, and a report that has found them all.
func mapOf(t *testing.T, fights ...campaign.Fight) (*campaign.Core, *proof.Report) {
	t.Helper()
	core, err := campaign.Compile(campaign.Rules{Fights: fights}.WithDefaults())
	if err != nil {
		t.Fatal(err)
	}
	report := &proof.Report{Complete: true}
	for i, f := range core.Fights {
		var after []string
		for _, earlier := range core.Gates[i].After {
			after = append(after, core.Fights[earlier].Name)
		}
		report.Fights = append(report.Fights, proof.FightCheck{Name: f.Name, After: after, Repeat: f.Repeat, Optional: f.Optional, Verdict: proof.Found})
	}
	return core, report
}

func TestAMapPutsAFightBelowThoseItWaitsForAndOffOthersLines(t *testing.T) {
	core, report := mapOf(t,
		campaign.Fight{Name: "last", After: []string{"left", "right"}},
		campaign.Fight{Name: "left", After: []string{}}, campaign.Fight{Name: "right", After: []string{}})
	m := &campaignMap{report: report}
	m.fillRows(core)
	m.chooseLanes()
	var got []string
	for _, row := range m.rows {
		got = append(got, fmt.Sprint(row.fight.Name, " ", row.lane, row.after))
	}
	// The start's line still runs beside left, on its way to right.
	if want := []string{"start 0 []", "left 1 [0]", "right 0 [0]", "last 0 [1 2]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMapKeepsUsersTextAndShapesAnUnwarnedForfeit(t *testing.T) {
	const markup = `</text><b a="%s">&`
	core, report := mapOf(t, campaign.Fight{Name: markup}, campaign.Fight{Name: markup + strings.Repeat("長", 50)})
	report.Endings = []proof.EndingCheck{{Name: markup, Verdict: proof.Never, Cause: markup}}
	report.Forfeits = []proof.Forfeit{
		{Choice: proof.Choice{Fight: markup, Result: pacifist.Defeated}, Loses: []string{markup}},
		{Choice: proof.Choice{Fight: markup, Result: pacifist.Escaped}, Loses: []string{markup}, Warned: true},
	}
	svg := CampaignSVG(core, report)
	// The legend has one of the shapes.
	if d := parseSVG(t, svg); strings.Contains(svg, "<b ") || !slices.Contains(d.Texts, markup) || strings.Count(svg, `class="unwarned"`) != 2 || !strings.Contains(svg, "長…</text>") {
		t.Errorf("got\n%s", svg)
	}
}
