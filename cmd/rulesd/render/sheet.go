package render

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
)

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
