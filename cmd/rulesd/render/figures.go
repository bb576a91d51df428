package render

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/simulate"
)

// figure is one of the things that a simulation estimates.
type figure struct {
	name, title string
	isShare     bool
	// of is nil for a figure of a brawl, in any other fight.
	of func(*simulate.Figures) *simulate.Estimate
}

var figures = []figure{
	{"downed", "Downed alive", true, func(f *simulate.Figures) *simulate.Estimate { return &f.Downed }},
	{"dead", "Dead", true, func(f *simulate.Figures) *simulate.Estimate { return &f.Dead }},
	{"lost", "Lost: every attacker fell", true, func(f *simulate.Figures) *simulate.Estimate { return f.Lost }},
	{"maimed", "Maimed", true, func(f *simulate.Figures) *simulate.Estimate { return &f.Maimed }},
	{"unfinished", "Unfinished", true, func(f *simulate.Figures) *simulate.Estimate { return &f.Unfinished }},
	{"strikes", "Strikes a fight", false, func(f *simulate.Figures) *simulate.Estimate { return &f.Strikes }},
	{"attackers_downed", "Attackers downed a fight", false, func(f *simulate.Figures) *simulate.Estimate { return f.AttackersDowned }},
	{"attackers_dead", "Attackers dead a fight", false, func(f *simulate.Figures) *simulate.Estimate { return f.AttackersDead }},
	{"seconds", "Seconds a fight", false, func(f *simulate.Figures) *simulate.Estimate { return f.Seconds }},
}

func figuresOf(fight *simulate.Figures) []figure {
	return slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return f.of(fight) == nil })
}

// figuresIn leaves out the unfinished share where it is 0 throughout, as it mostly is.
func figuresIn(all []*simulate.Figures) []figure {
	allFinish := !slices.ContainsFunc(all, func(f *simulate.Figures) bool { return f.Unfinished.Mean != 0 })
	return slices.DeleteFunc(figuresOf(all[0]), func(f figure) bool { return allFinish && f.name == "unfinished" })
}

func (f figure) number(m fixed.Micro) string {
	if f.isShare {
		return percentage(m)
	}
	return strconv.FormatFloat(float(m), 'f', 2, 64)
}

func (f figure) unit() string {
	if f.isShare {
		return "%"
	}
	return ""
}

// estimate reads "97.1% (96.8 to 97.4)".
func (f figure) estimate(all *simulate.Figures) string { return f.interval(*f.of(all)) }

func (f figure) interval(e simulate.Estimate) string {
	return fmt.Sprintf("%s%s (%s to %s)", f.number(e.Mean), f.unit(), f.number(e.Low), f.number(e.High))
}

// difference has a sign, and a star where chance alone is unlikely to explain it.
func (f figure) difference(all *simulate.Figures) string {
	e := *f.of(all)
	text := f.interval(e)
	if e.Mean > 0 {
		text = "+" + text
	}
	if e.Low > 0 || e.High < 0 {
		text += " *"
	}
	return text
}

func figureColumns(all *simulate.Figures, lead ...string) []string {
	for _, f := range figuresOf(all) {
		lead = append(lead, f.name, f.name+"_low", f.name+"_high")
	}
	return lead
}

func figureCells(all *simulate.Figures, lead ...any) []any {
	for _, f := range figuresOf(all) {
		e := f.of(all)
		lead = append(lead, e.Mean, e.Low, e.High)
	}
	return lead
}
