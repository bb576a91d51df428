package storage

import (
	"context"
	"database/sql"
	"io/fs"
	"path"
	"slices"

	"github.com/pressly/goose/v3"
)

// goMigrations each run a script, and then fill its tables from the endings that are there, in one transaction.
// Only Go can do that: neither database can be trusted to read a body that may be damaged.
func (s *Store) goMigrations() []*goose.Migration {
	return []*goose.Migration{
		s.scriptThen(2, "format2_owners_and_stories.sql", s.summarizeAll),
		s.scriptThen(3, "format3_counts_and_releases.sql", countAll),
	}
}

// scriptThen takes a script whose name starts with no number, since goose would run any other by itself.
func (s *Store) scriptThen(version int64, name string, fill func(context.Context, *sql.Tx) error) *goose.Migration {
	return goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		script, err := fs.ReadFile(migrations, path.Join(s.dialect.migrations, name))
		if err != nil {
			return err
		}
		if err := execute(ctx, tx, string(script)); err != nil {
			return err
		}
		return fill(ctx, tx)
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
	summary, _ := summarize(r)
	return summaryRow{seq, summary}, err
}

func countAll(ctx context.Context, tx *sql.Tx) error {
	for after := int64(0); ; {
		page, err := collect(each(ctx, tx, scanGain, selectGains+`records.seq > $1 ORDER BY records.seq LIMIT 1000`, after))
		if err != nil || len(page) == 0 {
			return err
		}
		after = page[len(page)-1].seq
		changes := countChanges{}
		for _, g := range page {
			changes.add(g.playthrough, g.counts, 1)
		}
		if err := changes.write(ctx, tx); err != nil {
			return err
		}
	}
}
