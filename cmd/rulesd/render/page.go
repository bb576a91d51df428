// Package render shows replies to people: as tables and timelines for a terminal,
// as CSV for a spreadsheet, and as SVG plots. In each, users' text stays text.
package render

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
)

// page is text for a terminal.
type page struct{ *console.Writer }

func (p page) gap() { p.Linef("") }

// table writes a blank line and then rows, of which the first is the heading.
func (p page) table(rows [][]string) {
	cells := make([][]any, len(rows))
	for i, row := range rows {
		for _, text := range row {
			var cell any = text
			if i == 0 {
				cell = console.Bold(text)
			}
			cells[i] = append(cells[i], cell)
		}
	}
	p.styledTable(cells)
}

// styledTable is for rows that have their own looks.
func (p page) styledTable(rows [][]any) {
	p.gap()
	p.Table(rows)
}

// clipped cuts text to at most so many letters.
func clipped(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func float(m fixed.Micro) float64 { return float64(m) / float64(fixed.One) }

func shareOf(part, whole int) fixed.Micro { return fixed.MulDiv(fixed.One, part, whole) }

// percent never rounds what can happen to 0%, or what can fail to 100%.
func percent(m fixed.Micro) string { return percentage(m) + "%" }

func percentage(m fixed.Micro) string {
	for decimals := 1; ; decimals++ {
		text := strconv.FormatFloat(float(m)*100, 'f', decimals, 64)
		shown, _ := strconv.ParseFloat(strings.TrimPrefix(text, "-"), 64)
		if shown != 0 && shown != 100 || m%fixed.One == 0 {
			return text
		}
	}
}

// count groups digits in threes.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func listed(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

// bar draws a share of width cells, in eighths of a cell. Any share above 0 shows.
func bar(share float64, width int) string {
	eighths := int(share*float64(width)*8 + 0.5)
	if share > 0 {
		eighths = max(eighths, 1)
	}
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// sheet is CSV.
type sheet struct{ rows [][]string }

func newSheet(heading ...string) *sheet { return &sheet{[][]string{heading}} }

// formula is the start of one: of a cell, or of what becomes a cell where spreadsheets split on semicolons.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)

// add marks any text that a spreadsheet would run as a formula with an apostrophe.
func (s *sheet) add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = console.Plain(fmt.Sprint(cell))
		if _, isText := cell.(string); isText {
			row[i] = formula.ReplaceAllString(row[i], "$1'$2")
		}
	}
	s.rows = append(s.rows, row)
}

func (s *sheet) String() string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(s.rows) // A Builder takes every write.
	return text.String()
}
