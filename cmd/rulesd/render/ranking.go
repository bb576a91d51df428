package render

import (
	"cmp"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/simulate"
)

// riskyShare is how often mercy may kill a body before a ranking points it out.
const riskyShare = fixed.One / 50

// Ranking shows a line for each body, and counts those at risk.
func Ranking(out *console.Writer, r *simulate.Ranking) {
	p := page{out}
	p.Linef("%s: melee %v with %s; %s", r.Rules, r.Attacker.Melee, armsOf(r), describeRun(r.Run.Run, " a body", strikeLimit(r.Run)))
	rows, risky, undecided := [][]string{{"body", "kind", "killed", "maimed", "died on falling", "downed", "strikes", ""}}, 0, 0
	for _, b := range r.Bodies {
		var notes []string
		switch {
		case b.Killed.Mean > riskyShare:
			risky, notes = risky+1, append(notes, "at risk")
		case b.Killed.Mean+b.Unfinished.Mean > riskyShare:
			undecided, notes = undecided+1, append(notes, "undecided")
		}
		if b.NoSafeMobility {
			notes = append(notes, "no safe mobility part")
		}
		if b.Unfinished.Mean > 0 {
			notes = append(notes, percent(b.Unfinished.Mean)+" unfinished")
		}
		rows = append(rows, []string{
			b.Body, b.Kind, shares.interval(b.Killed), percent(b.Maimed.Mean), percent(b.Dead.Mean - b.Killed.Mean),
			percent(b.Downed.Mean), figure{}.number(b.Strikes.Mean), strings.Join(notes, ", "),
		})
	}
	p.table(rows)
	p.gap()
	p.Linef("At risk, killed by the blows in over %s of fights: %s of %s. In brackets: the 95%% interval.", percent(riskyShare), count(risky), count(len(r.Bodies)))
	if undecided > 0 {
		p.Linef("Undecided, since too many fights did not end: %s. Give a heavier --weapon, or more --max-strikes.", count(undecided))
	}
}

func armsOf(r *simulate.Ranking) string {
	arms := cmp.Or(r.Attacker.Weapon, "no weapon")
	if len(r.Attacker.Tools) > 0 {
		arms = "its own tools"
	}
	if mercy := r.Attacker.Mercy; mercy != nil && !*mercy {
		arms += " and no mercy"
	}
	return arms
}

// RankingCSV has a row for each body.
func RankingCSV(r *simulate.Ranking) string {
	heading := []string{"rules", "body", "kind", "no_safe_mobility", "fights"}
	for _, name := range []string{"killed", "maimed", "downed", "dead", "unfinished", "strikes"} {
		heading = append(heading, name, name+"_low", name+"_high")
	}
	sheet := newSheet(heading...)
	for _, b := range r.Bodies {
		cells := []any{r.Rules, b.Body, b.Kind, b.NoSafeMobility, r.Fights}
		for _, e := range []experiment.Estimate{b.Killed, b.Maimed, b.Downed, b.Dead, b.Unfinished, b.Strikes} {
			cells = append(cells, e.Mean, e.Low, e.High)
		}
		sheet.add(cells...)
	}
	return sheet.String()
}
