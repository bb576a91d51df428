package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// checkPage knows the clock. Under turns an event has no time, and a race has no moment before or after its own.
type checkPage struct {
	page
	inTurns bool
}

// Check shows the verdict, the witness, who wins each race where, and the endings.
func Check(out *console.Writer, c *check.Report) {
	p := checkPage{page{out}, c.Clock == pacifist.ClockTurns}
	p.Linef("%s: %s. %s (%s searched)", c.Rules, okOrNot(c.OK), c.Search.Message, counted(c.Search.States, "state"))
	if len(c.Witness) > 0 {
		p.witness(&c.Start, c.Witness)
		p.scenarios(c.Scenarios)
	}
	if len(c.Endings) > 0 {
		p.endings(c.Endings)
	}
	for _, warning := range c.Warnings {
		p.warning(warning.Code, warning.Message)
	}
}

func okOrNot(ok bool) console.Styled {
	if ok {
		return console.Good("ok")
	}
	return console.Bad("NOT OK")
}

func (p checkPage) witness(start *pacifist.Start, events []pacifist.Event) {
	const shown = 5 // So many are shown at each end.
	rows := [][]string{{"at", "witness, from the start " + string(encode.Value(start))}}
	turn := 0
	for i, event := range events {
		at := event.At.String()
		if p.inTurns {
			at = fmt.Sprint("turn ", turn)
		}
		if event.EndsTurn() {
			turn++
		}
		switch {
		case i < shown || i >= len(events)-shown || len(events) == 2*shown+1:
			what := describeEvent(event)
			if event.Type == pacifist.EventResume {
				what = "(the ending has played)"
			}
			rows = append(rows, []string{at, what})
		case i == shown:
			rows = append(rows, []string{"…", counted(len(events)-2*shown, "more event")})
		}
	}
	p.table(rows)
}

func (p checkPage) scenarios(scenarios []check.Scenario) {
	rows := [][]string{{"scenario", "ok", "orderings"}}
	for i, s := range scenarios {
		row := []string{s.Name, yesNo(s.OK), count(s.Orderings)}
		for _, moment := range []string{"completion", "offer", "deadline", "ending"} {
			first := slices.IndexFunc(s.Results, func(r check.Placing) bool { return r.Moment == moment })
			if first < 0 {
				continue
			}
			row = append(row, p.winners(s.Results, moment))
			if i == 0 {
				rows[0] = append(rows[0], p.momentHeading(moment, s.Results[first].At-s.Results[first].Offset))
			}
		}
		rows = append(rows, row)
	}
	p.table(rows)
	p.gap()
	p.Linef("Who wins %s each moment, with damage just under / at the lethal amount:", p.raceTimes())
	p.Linef("S spared, D defeated, E escaped, L lost, M mixed, - no result yet, ? depends on the order of the events.")
	for _, s := range scenarios {
		if !s.OK {
			p.gap()
			p.Linef("%s: %s", s.Name, s.Problem)
		}
	}
}

func (p checkPage) momentHeading(moment string, at fixed.Milli) string {
	if p.inTurns {
		return moment + " in " + timeOf(at, true)
	}
	return moment + " " + at.String()
}

func (p checkPage) raceTimes() string {
	if p.inTurns {
		return "in the turn of"
	}
	return "1 ms before, at and 1 ms after"
}

// places gives the winners at the three offsets, of which turns have only the middle one.
func (p checkPage) places(winners []byte) string {
	if p.inTurns {
		return string(winners[1])
	}
	return string(winners)
}

func (p checkPage) endings(endings []check.EndingCheck) {
	rows := [][]string{{"ending", "by", "result", "verdict", "ok", "races", "witness"}}
	for _, end := range endings {
		races := []byte("   ")
		for _, race := range end.Races {
			races[race.Offset+1] = winner(race.Counts)
		}
		rows = append(rows, []string{ofFoe(end.Foe, end.Name), end.By, string(end.Result), string(end.Verdict), yesNo(end.OK), p.places(races), outline(end.Start.Story, end.Witness)})
	}
	p.table(rows)
	p.gap()
	p.Linef("Races: the foe's result with a lethal blow %s the ending. --json has each witness whole.", p.raceTimes())
	for _, end := range endings {
		if !end.OK {
			p.gap()
			p.Linef("%s", end.Message)
		}
	}
}

// outline is the last few events of a witness, on one line, after any story that it needs.
func outline(past []story.Count, events []pacifist.Event) string {
	const shown = 3
	var words []string
	for _, event := range events {
		if event.Type != pacifist.EventResume {
			words = append(words, describeEvent(event))
		}
	}
	if len(words) > shown {
		words = slices.Replace(words, 0, len(words)-shown, "…")
	}
	// A count of 0 only says that there is none.
	if len(past) > 0 && past[0].Count > 0 {
		return fmt.Sprintf("(story: %s) %s", describeStory(past), strings.Join(words, ", "))
	}
	return strings.Join(words, ", ")
}

// winners reads "-SS / DSS".
func (p checkPage) winners(results []check.Placing, moment string) string {
	under, lethal := []byte("   "), []byte("   ")
	for _, r := range results {
		switch {
		case r.Moment != moment:
		case r.Lethal:
			lethal[r.Offset+1] = winner(r.Counts)
		default:
			under[r.Offset+1] = winner(r.Counts)
		}
	}
	return p.places(under) + " / " + p.places(lethal)
}

func winner(r check.Counts) byte {
	switch r.Spared + r.Defeated + r.Escaped + r.Lost + r.Mixed + r.Undecided {
	case r.Spared:
		return 'S'
	case r.Defeated:
		return 'D'
	case r.Escaped:
		return 'E'
	case r.Lost:
		return 'L'
	case r.Mixed:
		return 'M'
	case r.Undecided:
		return '-'
	}
	return '?'
}

// CheckCSV has a row for each scenario at each time and amount, and then for each race of an ending. An ending with no race has one row.
func CheckCSV(c *check.Report) string {
	sheet := newSheet("scenario", "ok", "moment", "offset", "at", "lethal", "spared", "defeated", "undecided", "escaped", "mixed", "ending", "foe", "verdict", "lost")
	for _, s := range c.Scenarios {
		for _, r := range s.Results {
			sheet.add(s.Name, s.OK, r.Moment, r.Offset, r.At, r.Lethal, r.Spared, r.Defeated, r.Undecided, r.Escaped, r.Mixed, "", "", "", r.Lost)
		}
	}
	for _, end := range c.Endings {
		if len(end.Races) == 0 {
			sheet.add("", end.OK, "", "", "", "", "", "", "", "", "", end.Name, end.Foe, end.Verdict, "")
		}
		for _, r := range end.Races {
			sheet.add("", end.OK, "ending", r.Offset, r.At, true, r.Spared, r.Defeated, r.Undecided, r.Escaped, r.Mixed, end.Name, end.Foe, end.Verdict, r.Lost)
		}
	}
	return sheet.String()
}
