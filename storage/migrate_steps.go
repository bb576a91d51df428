package storage

import (
	"context"
	"database/sql"
	"io/fs"
	"path"
	"slices"

	"github.com/pressly/goose/v3"

	"github.com/rulesd/rulesd/ledger"
)

// goMigrations each run a script, and then fill its tables from the endings that are there, in one transaction.
// Only Go can do that: neither database can be trusted to read a body that may be damaged.
func (s *Store) goMigrations() []*goose.Migration {
	return []*goose.Migration{
		s.scriptThen(1, "format1_versions_and_ledger.sql", nil),
		s.scriptThen(2, "format2_owners_and_stories.sql", s.summarizeAll),
		s.scriptThen(3, "format3_counts_and_releases.sql", s.countAll),
	}
}

// scriptThen reads the script itself, since goose's parser would take 12 MB to do so. fill may be nil.
func (s *Store) scriptThen(version int64, name string, fill func(context.Context, *sql.Tx) error) *goose.Migration {
	return goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		script, err := fs.ReadFile(migrations, path.Join(s.dialect.migrations, name))
		if err != nil {
			return err
		}
		if err := execute(ctx, tx, string(script)); err != nil || fill == nil {
			return err
		}
		return fill(ctx, tx)
	}}, nil)
}

// inSpans calls work for each span of the records' seq, from after up to and including last. Given
// a LIMIT in place of an end, PostgreSQL may read every later row for each page, since it has no statistics yet.
func inSpans(ctx context.Context, tx *sql.Tx, work func(after, last int64) error) error {
	const span = 1000
	var first, end int64
	err := tx.QueryRowContext(ctx, `SELECT COALESCE((SELECT min(seq) FROM records), 1), COALESCE((SELECT max(seq) FROM records), 0)`).Scan(&first, &end)
	for after := first - 1; after < end && err == nil; after += span {
		err = work(after, after+span)
	}
	return err
}

const selectEndingsBetween = `SELECT seq, resolution_id, kind, rules, result, encounter, reply FROM records
	WHERE seq > $1 AND seq <= $2 AND kind || '' = 'encounter'`

// summarizeAll holds one body at a time.
func (s *Store) summarizeAll(ctx context.Context, tx *sql.Tx) error {
	insert, err := tx.PrepareContext(ctx, s.dialect.insertSummariesSQL)
	if err != nil {
		return err
	}
	defer insert.Close()
	return inSpans(ctx, tx, func(after, last int64) error {
		page, err := collect(each(ctx, tx, scanSummaryRow, selectEndingsBetween, after, last))
		if err != nil {
			return err
		}
		return s.dialect.insertSummaries(ctx, insert, slices.DeleteFunc(page, func(r summaryRow) bool { return r.summary == nil }))
	})
}

func scanSummaryRow(row scanner) (summaryRow, error) {
	var seq int64
	var r ledger.Record
	err := row.Scan(&seq, &r.ResolutionID, &r.Kind, &r.Rules, &r.Result, &r.Encounter, &r.Reply)
	summary, _ := summarize(r)
	return summaryRow{seq, summary}, err
}

func (s *Store) countAll(ctx context.Context, tx *sql.Tx) error {
	return inSpans(ctx, tx, func(after, last int64) error {
		changes := countChanges{}
		if err := changes.addStored(ctx, tx, 1, `seq > ? AND seq <= ?`, after, last); err != nil {
			return err
		}
		return changes.write(ctx, tx, s.dialect)
	})
}
