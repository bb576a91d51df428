package storage

import (
	"context"
	"database/sql"
	"io/fs"
	"path"
	"slices"

	"github.com/pressly/goose/v3"
)

// format2 is a script, and then the summaries of the endings that are there, in one transaction.
// Only Go can make those: neither database can be trusted to read a body that may be damaged.
func (s *Store) format2() *goose.Migration {
	return goose.NewGoMigration(2, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		// goose passes over a script whose name starts with no number.
		script, err := fs.ReadFile(migrations, path.Join(s.dialect.migrations, "format2_owners_and_stories.sql"))
		if err != nil {
			return err
		}
		if err := execute(ctx, tx, string(script)); err != nil {
			return err
		}
		return s.summarizeAll(ctx, tx)
	}}, nil)
}

const selectEndingsAfter = `SELECT seq, resolution_id, kind, rules, result, encounter, reply FROM records
	WHERE seq > $1 AND kind = 'encounter' ORDER BY seq LIMIT 1000`

// summarizeAll holds one body at a time.
func (s *Store) summarizeAll(ctx context.Context, tx *sql.Tx) error {
	insert, err := tx.PrepareContext(ctx, s.dialect.insertSummariesSQL)
	if err != nil {
		return err
	}
	defer insert.Close()
	for after := int64(0); ; {
		page, err := collect(each(ctx, tx, scanSummaryRow, selectEndingsAfter, after))
		if err != nil || len(page) == 0 {
			return err
		}
		after = page[len(page)-1].seq
		readable := slices.DeleteFunc(page, func(r summaryRow) bool { return r.summary == nil })
		if err := s.dialect.insertSummaries(ctx, insert, readable); err != nil {
			return err
		}
	}
}

func scanSummaryRow(row scanner) (summaryRow, error) {
	var seq int64
	var r Record
	err := row.Scan(&seq, &r.ResolutionID, &r.Kind, &r.Rules, &r.Result, &r.Encounter, &r.Reply)
	return summaryRow{seq, rowOf(r).summary}, err
}
