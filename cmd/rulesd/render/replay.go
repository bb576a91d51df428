package render

import (
	"cmp"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/replay"
)

// maxRecords is how many changed and skipped records a terminal gets.
const maxRecords = 10

// Replay shows the counts, and the newest records that changed or were skipped.
func Replay(out *console.Writer, r *replay.Report) {
	p := page{out}
	headline := "%s on %s: %s unchanged, %s changed, %s skipped"
	if r.Note != "" {
		headline = "%s on the last call of %s: %s with the same ending, %s with another, %s skipped"
	}
	p.Linef(headline, r.Rules, counted(r.Records, "recorded "+r.Kind), count(r.Unchanged), count(r.Changed), count(r.Skipped))
	if r.More {
		p.Linef("Older records match too; raise --limit to replay them.")
	}
	if r.Changed > 0 {
		rows := [][]string{{"was", "would be", "records"}}
		for _, shift := range r.Shifts {
			rows = append(rows, []string{shift.From, cmp.Or(shift.To, "no result"), count(shift.Records)})
		}
		p.table(rows)

		rows = [][]string{{"changed record", "field", "was", "would be"}}
		for _, record := range r.Changes[:min(len(r.Changes), maxRecords)] {
			id := record.ResolutionID
			for _, field := range record.Fields {
				rows, id = append(rows, []string{id, field.Path, brief(field.From), brief(field.To)}), ""
			}
		}
		p.table(rows)
	}
	if r.Skipped > 0 {
		rows := [][]string{{"skipped record", "code", "why"}}
		for _, skip := range r.Skips[:min(len(r.Skips), maxRecords)] {
			rows = append(rows, []string{skip.ResolutionID, skip.Code, skip.Message})
		}
		p.table(rows)
	}
	if r.Changed > maxRecords || r.Skipped > maxRecords {
		p.gap()
		p.Linef("These are the newest %d; --json and --csv list more.", maxRecords)
	}
	if r.Note != "" {
		p.gap()
		p.Linef("%s", r.Note)
		p.Linef("  %s", r.Compare)
	}
}

// ReplayCSV has a row for each changed field of the listed records, and for each listed skip.
func ReplayCSV(r *replay.Report) string {
	sheet := newSheet("resolution_id", "rules", "field", "from", "to", "skipped", "message")
	for _, record := range r.Changes {
		for _, field := range record.Fields {
			sheet.add(record.ResolutionID, record.Rules, field.Path, experiment.Label(field.From), experiment.Label(field.To), "", "")
		}
	}
	for _, skip := range r.Skips {
		sheet.add(skip.ResolutionID, skip.Rules, "", "", "", skip.Code, skip.Message)
	}
	return sheet.String()
}
