package render

import (
	"fmt"
	"strconv"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
)

// figure shows one of the things that a simulation estimates.
type figure struct {
	experiment.Figure
	// label is its name in a terminal.
	label string
}

// shares shows any share.
var shares = figure{Figure: experiment.Figure{IsShare: true}}

// noFigure stands in a table for a figure that a run does not have.
const noFigure = "-"

func (f figure) number(m fixed.Micro) string {
	if f.IsShare {
		return percentage(m)
	}
	return strconv.FormatFloat(float(m), 'f', 2, 64)
}

func (f figure) unit() string {
	if f.IsShare {
		return "%"
	}
	return ""
}

// estimate reads "97.1% (96.8 to 97.4)".
func (f figure) estimate(all experiment.Estimates) string {
	if e, found := all[f.Name]; found {
		return f.interval(e)
	}
	return noFigure
}

func (f figure) interval(e experiment.Estimate) string {
	return fmt.Sprintf("%s%s (%s to %s)", f.number(e.Mean), f.unit(), f.number(e.Low), f.number(e.High))
}

// difference has a sign, and a star where chance alone is unlikely to explain it.
func (f figure) difference(all experiment.Estimates) string {
	e, text := all[f.Name], f.estimate(all)
	if e.Mean > 0 {
		text = "+" + text
	}
	if e.Low > 0 || e.High < 0 {
		text += " *"
	}
	return text
}

// cells are blank for a figure that a run does not have.
func (f figure) cells(all experiment.Estimates) []any {
	if e, found := all[f.Name]; found {
		return []any{e.Mean, e.Low, e.High}
	}
	return []any{"", "", ""}
}
