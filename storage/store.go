// Package storage keeps what servers must share: rule versions, which never
// change, and a ledger in which the first record for a key wins.
//
// One implementation serves SQLite and PostgreSQL. Whatever keeps a database
// from answering is a [*fault.Error] with the code [fault.StorageUnavailable],
// and a Store works again as soon as its database does.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pressly/goose/v3"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
)

const (
	// callTimeout bounds a look-up, a transaction, and the wait for a turn to write.
	callTimeout = 5 * time.Second
	// scanTimeout bounds a call whose work grows with what is stored.
	scanTimeout = 30 * time.Second
	// reportConnections serve every call whose work grows with what is stored.
	reportConnections = 3
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	dialect *dialect
	// Separate pools keep play's look-ups from waiting behind commits or reports.
	readers, writers, reports *sql.DB
	batcher                   *batcher
	steps                     *stepBuffer
	pings                     singleflight.Group
	// erasing is held for one step of an erasure and the rest after it.
	erasing   *semaphore.Weighted
	hasErased atomic.Bool
	// Only a SQLite database that is open to write has a path, a file that was there when it was opened, and a disk.
	path string
	file fs.FileInfo
	disk *disk
	// readOnlyFile holds until the file is opened again.
	readOnlyFile bool
	// onlyReads is set by OpenToRead, the one way to have a format other than schemaVersion.
	onlyReads bool
	format    int64
	migrated  bool

	// The statements that play runs are prepared once.
	findCurrent, findRecord, findEnding, addRecords, addSummaries *sql.Stmt
}

// dialect is all that differs between the two databases once they are open.
type dialect struct {
	goose      goose.Dialect
	migrations string
	// remote is set where a statement crosses a network, and so may never return.
	remote bool
	// identify selects whether the database bears our mark, and whether it holds
	// anything that would otherwise make it another program's.
	identify string
	// mark is run once on an empty database. The locks keep other writers out for
	// the rest of a transaction. Each is empty where there is nothing to do.
	mark, lockSchema, lockTables string
	// shrink gives the room that a transaction has freed back to the disk. It too may be empty.
	shrink string
	// insertRecords runs the prepared insertRecordsSQL. It adds the records whose keys
	// are free, in order, and returns the seq that each got, or 0. insertSummaries is its like.
	insertRecords                        func(ctx context.Context, stmt *sql.Stmt, rows []recordRow) (seqs []int64, err error)
	insertSummaries                      func(ctx context.Context, stmt *sql.Stmt, summaries []summaryRow) error
	insertRecordsSQL, insertSummariesSQL string
	// addCounts adds each row's change to story_counts, in order.
	addCounts func(ctx context.Context, tx *sql.Tx, rows []countRow) error
}

var (
	// A scheme has two letters or more, so that C:\rulesd.db is a path.
	urlScheme       = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:`)
	libpqParameters = regexp.MustCompile(`(?i)(^|[\s;])(host|dbname|user|password)\s*=`)
)

// Open opens a SQLite file, which it makes if there is none, or a postgres://
// or postgresql:// URL, and brings the schema up to date. It refuses, without
// changing it, a database of another program or of a newer release.
func Open(ctx context.Context, location string) (*Store, error) {
	connect := connectSQLite
	if isPostgresURL(location) {
		connect = connectPostgres
	}
	s, err := connect(ctx, location)
	if err != nil {
		return nil, unavailable(err)
	}
	s.format = schemaVersion
	err = s.migrate(ctx)
	if err == nil && !s.dialect.remote {
		s.readOnlyFile, err = isOpenReadOnly(ctx, s.writers)
	}
	if err == nil && s.disk != nil && !s.readOnlyFile {
		s.disk.reserveForRecords(ctx)
	}
	return s.start(ctx, err)
}

// Migrated reports whether [Open] found an earlier release's format, which that release can now no longer open.
func (s *Store) Migrated() bool { return s.migrated }

// start ends an opening, which has failed if err is set.
func (s *Store) start(ctx context.Context, err error) (*Store, error) {
	if err == nil {
		err = s.prepare(ctx)
	}
	if err != nil {
		_ = s.closePools() // the first error is the one that explains
		return nil, unavailable(err)
	}
	s.batcher, s.steps, s.erasing = startBatcher(s.commit), newStepBuffer(s.writeSteps), semaphore.NewWeighted(1)
	return s, nil
}

// checkIsPath refuses what was not meant as a file's name. It never repeats the
// location, which may hold a password.
func checkIsPath(location string) error {
	const fix = "give a file's path, such as rulesd.db, or a postgres:// URL"
	switch {
	case strings.TrimSpace(location) == "":
		return refusal("the database's location is empty: %s", fix)
	case location == ":memory:":
		return refusal("a database in memory would lose the ledger: %s", fix)
	case urlScheme.MatchString(location):
		return refusal("the database's location starts with %q, which rulesd cannot open: %s", urlScheme.FindString(location), fix)
	case strings.Contains(location, "://"), libpqParameters.MatchString(location):
		return refusal("the database's location is neither a path nor a URL that rulesd knows: %s", fix)
	}
	return nil
}

func (s *Store) prepare(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var err error
	prepare := func(pool *sql.DB, query string) (stmt *sql.Stmt) {
		if err == nil {
			stmt, err = pool.PrepareContext(ctx, query)
		}
		return stmt
	}
	s.findCurrent = prepare(s.readers, selectCurrent)
	if s.format < lastRecordChange {
		return err
	}
	s.findRecord = prepare(s.readers, selectRecordByID)
	s.findEnding = prepare(s.readers, selectEnding)
	s.addRecords = prepare(s.writers, s.dialect.insertRecordsSQL)
	s.addSummaries = prepare(s.writers, s.dialect.insertSummariesSQL)
	return err
}

// Close finishes the writes that have begun, refuses the rest, writes the counts of steps, and closes the database.
//
// If this Store has erased records since it last began to [Store.Scrub], it first gives that up to [ScrubTimeAtStop].
func (s *Store) Close() error {
	s.batcher.stop()
	s.steps.stop()
	if s.hasErased.Load() {
		ctx, cancel := context.WithTimeout(context.Background(), ScrubTimeAtStop)
		defer cancel()
		_ = s.Scrub(ctx) // The database keeps a note of what is left for the next one.
	}
	return unavailable(s.closePools())
}

func (s *Store) closePools() error {
	var err error
	if s.disk != nil {
		err = s.disk.checkpointer.stop()
	}
	return errors.Join(err, s.readers.Close(), s.reports.Close(), s.writers.Close())
}

// write runs a transaction whose commit a caller will be told of.
func (s *Store) write(ctx context.Context, work func(*sql.Tx) error) error {
	if err := s.checkWritable(); err != nil {
		return err
	}
	if s.disk != nil && !s.disk.hasRoom(ctx) {
		return errNoRoom
	}
	return s.transactOnWriter(ctx, work)
}

func (s *Store) transactOnWriter(ctx context.Context, work func(*sql.Tx) error) error {
	err := transact(ctx, s.writers, work)
	if err == nil && s.disk != nil {
		s.disk.checkpointer.noteCommit()
	}
	return err
}

func (s *Store) checkWritable() error {
	if s.onlyReads {
		return errOpenToRead
	}
	return s.checkFile()
}

func isEmpty(ctx context.Context, db querier) (empty bool, err error) {
	err = db.QueryRowContext(ctx, `SELECT
		COALESCE((SELECT max(seq) FROM records), 0) + COALESCE((SELECT max(seq) FROM rule_versions), 0) = 0`).Scan(&empty)
	return empty, err
}

// brief returns the context for a statement that touches a row or two. SQLite
// bounds those by itself, and a context that can end would cost each of them a
// timer and a goroutine: more than the statement.
func (s *Store) brief(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.dialect.remote {
		return context.WithTimeout(ctx, callTimeout)
	}
	return context.Background(), func() {}
}

// writeContext outlives its caller: a driver that is cancelled during a commit
// may report a failure for a write that took effect.
func writeContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
}
