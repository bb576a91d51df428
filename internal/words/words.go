// Package words gathers the texts that players can be shown, for translators.
package words

import (
	"encoding/csv"
	"io"

	"github.com/rulesd/rulesd/rules"
)

// Catalog is the texts of some rule sets.
type Catalog struct{ rows [][]string }

// Add takes the consequences of a boss's outcomes.
func (c *Catalog) Add(set *rules.Set) {
	if fight := set.Document().Pacifist; fight != nil && len(fight.Foes) == 0 {
		c.rows = append(c.rows, []string{fight.Outcomes.Spared.Consequence}, []string{fight.Outcomes.Defeated.Consequence})
	}
}

// WriteCSV writes a row for each text.
func (c *Catalog) WriteCSV(w io.Writer) error { return csv.NewWriter(w).WriteAll(c.rows) }
