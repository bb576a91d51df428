package storage

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

// ScrubTimeAtStop is how long a stop may spend on [Store.Scrub].
const ScrubTimeAtStop = 5 * time.Second

const (
	// pagesInRead and pagesInWipe keep each transaction to a few milliseconds.
	pagesInRead = 2048
	pagesInWipe = 128

	selectLayout = `SELECT page_count, auto_vacuum > 0 FROM pragma_page_count, pragma_auto_vacuum`
	// selectPages looks each page up, since sqlite_dbpage would answer a range by reading the whole file.
	selectPages = `WITH RECURSIVE wanted (pgno) AS (SELECT $1 UNION ALL SELECT pgno + 1 FROM wanted WHERE pgno < $2)
		SELECT pgno, data FROM wanted CROSS JOIN sqlite_dbpage USING (pgno)`
)

// Scrub removes the last traces of erased records from a SQLite file, if there may be any. SQLite overwrites what it
// deletes, but not the copies that it left in the unused part of a page when it moved a row to another.
//
// It reads the whole file, while play and other processes go on. If it fails or ctx ends,
// nothing is lost, and the next call starts again. For PostgreSQL it does nothing.
func (s *Store) Scrub(ctx context.Context) error {
	s.hasErased.Store(false)
	if s.disk == nil {
		return nil
	}
	var lastErasure int64
	if err := s.reports.QueryRowContext(ctx, `SELECT unscrubbed FROM erasure`).Scan(&lastErasure); err != nil || lastErasure == 0 {
		return unavailable(err)
	}
	err := s.wipeAll(ctx)
	s.disk.tidy(ctx)
	if err != nil {
		return unavailable(err)
	}
	if err := retryBusy(ctx, func() error { return s.disk.checkpoint(ctx, truncateLog) }); err != nil {
		return unavailable(err)
	}
	return unavailable(s.writeToErase(ctx, func(ctx context.Context, tx *sql.Tx, _ bool) error {
		_, err := tx.ExecContext(ctx, `UPDATE erasure SET unscrubbed = 0 WHERE unscrubbed = $1`, lastErasure)
		return err
	}))
}

// wipeAll finds the pages to wipe with no lock held, and so reads each again before it writes it.
func (s *Store) wipeAll(ctx context.Context) error {
	file, err := readLayout(ctx, s.reports)
	for first := int64(1); err == nil && first <= file.pages; first += pagesInRead {
		var stale []int64
		if stale, err = s.findStale(ctx, file, first); err != nil {
			break
		}
		for some := range slices.Chunk(stale, pagesInWipe) {
			err := s.inErasingTurn(ctx, func() error {
				return s.writeToErase(ctx, func(ctx context.Context, tx *sql.Tx, _ bool) error { return wipe(ctx, tx, some) })
			})
			if err != nil {
				return err
			}
		}
	}
	return err
}

func readLayout(ctx context.Context, db querier) (file fileLayout, err error) {
	err = db.QueryRowContext(ctx, selectLayout).Scan(&file.pages, &file.hasPointerMaps)
	return file, err
}

func (s *Store) findStale(ctx context.Context, file fileLayout, first int64) (stale []int64, err error) {
	check := func(row scanner) (number int64, err error) {
		var page sql.RawBytes
		err = row.Scan(&number, &page)
		if err == nil && file.wipeUnused(number, page) {
			stale = append(stale, number)
		}
		return number, err
	}
	_, err = collect(each(ctx, s.reports, check, selectPages, first, first+pagesInRead-1))
	return stale, err
}

func wipe(ctx context.Context, tx *sql.Tx, numbers []int64) error {
	file, err := readLayout(ctx, tx)
	for _, number := range numbers {
		var page []byte
		if err == nil && number <= file.pages {
			err = tx.QueryRowContext(ctx, `SELECT data FROM sqlite_dbpage WHERE pgno = $1`, number).Scan(&page)
		}
		if err == nil && page != nil && file.wipeUnused(number, page) {
			_, err = tx.ExecContext(ctx, `UPDATE sqlite_dbpage SET data = $2 WHERE pgno = $1`, number, page)
		}
	}
	return err
}
