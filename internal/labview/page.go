// Package labview shows the lab's replies to people: as tables for a terminal,
// as CSV for a spreadsheet, and as SVG plots. In each, users' text stays text.
package labview

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/rulesd/rulesd/base/fixed"
)

// page is text for a terminal.
type page struct{ text strings.Builder }

func (p *page) linef(format string, args ...any) {
	p.text.WriteString(printable(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) gap() { p.text.WriteString("\n") }

// table aligns rows, of which the first is the heading, after a blank line.
func (p *page) table(rows [][]string) {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(w, printable(cell), "\t")
		}
		fmt.Fprintln(w)
	}
	_ = w.Flush() // a Builder takes every write
	p.gap()
	for line := range strings.Lines(aligned.String()) {
		p.text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

// printable drops the power of users' text to move a cursor or turn a line round.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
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

// add marks any text that a spreadsheet would run as a formula with a leading apostrophe.
func (s *sheet) add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = printable(fmt.Sprint(cell))
		if _, isText := cell.(string); isText && strings.IndexAny(strings.TrimSpace(row[i]), "=+-@＝＋－＠") == 0 {
			row[i] = "'" + row[i]
		}
	}
	s.rows = append(s.rows, row)
}

func (s *sheet) String() string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(s.rows) // a Builder takes every write
	return text.String()
}
