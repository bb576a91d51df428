// Package render shows replies to people: as tables and timelines for a terminal,
// as CSV for a spreadsheet, and as SVG plots. In each, users' text stays text.
package render

import (
	"strings"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/mercy"
)

// page is text for a terminal.
type page struct{ *console.Writer }

func (p page) gap() { p.Linef("") }

// table writes a blank line and then rows, of which the first is the heading.
func (p page) table(rows [][]string) {
	cells := heading(rows[0]...)
	for _, row := range rows[1:] {
		line := make([]any, len(row))
		for i, text := range row {
			line[i] = text
		}
		cells = append(cells, line)
	}
	p.styledTable(cells)
}

// styledTable is for rows that have their own looks.
func (p page) styledTable(rows [][]any) {
	p.gap()
	p.Table(rows)
}

// heading is the first row of a table.
func heading(titles ...string) [][]any {
	var row []any
	for _, title := range titles {
		row = append(row, console.Bold(title))
	}
	return [][]any{row}
}

func (p page) warning(code, message string) {
	p.gap()
	p.Linef("warning %s: %s", code, message)
}

func (p page) warnings(warnings []mercy.Warning) {
	for _, warning := range warnings {
		p.warning(warning.Code, warning.Message)
	}
}

func codesOf(warnings []mercy.Warning) (codes []string) {
	for _, warning := range warnings {
		codes = append(codes, warning.Code)
	}
	return codes
}

// bar draws a share of width cells, in eighths of a cell. Any share above 0 shows.
func bar(share float64, width int) string {
	eighths := int(share*float64(width)*8 + 0.5)
	if share > 0 {
		eighths = max(eighths, 1)
	}
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
