package storage

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	sqliteReaders = 4
	// SQLite's smallest page. It would take a file of one byte for an empty database.
	sqliteMinBytes = 512
	// applicationID is "RULD" in the file's header.
	applicationID = "1381321796"

	// The wait for a lock ends before callTimeout does, so that the error names the lock.
	lockWaitMillis = "4000"
	waitForLocks   = "_pragma=busy_timeout(" + lockWaitMillis + ")"
	// Small caches are enough: keys are scattered, and the system caches the file.
	readerOptions = waitForLocks + "&mode=rw&_pragma=query_only(1)&_pragma=cache_size(-512)"
	// On macOS only fullfsync reaches the disk.
	writerOptions = waitForLocks + "&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)" +
		"&_pragma=secure_delete(1)&_pragma=foreign_keys(1)&_pragma=cache_size(-1024)&_pragma=journal_size_limit(33554432)" +
		"&_pragma=wal_autocheckpoint(" + logPages + ")"
)

var sqliteDialect = dialect{
	goose:      goose.DialectSQLite3,
	migrations: "migrations/sqlite",
	identify: `SELECT application_id = ` + applicationID + `,
		application_id <> 0 OR user_version <> 0 OR EXISTS (SELECT 1 FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`,
	mark:   `PRAGMA application_id = ` + applicationID,
	shrink: `PRAGMA incremental_vacuum`,

	insertRecords:      insertEach,
	insertRecordsSQL:   insertRecord,
	insertSummaries:    insertEachSummary,
	insertSummariesSQL: `INSERT INTO summaries (seq, summary) VALUES ($1, $2)`,
	addCounts:          addEachCount,
}

func connectSQLite(ctx context.Context, location string) (*Store, error) {
	path, existed, err := createFile(location)
	if err != nil {
		return nil, err
	}
	if existed {
		// A writer's first act is to change the journal mode, so the file must prove to be ours before one connects.
		db := openUntouched(path)
		err := retryBusy(ctx, func() error {
			_, err := inspect(ctx, db, &sqliteDialect)
			return err
		})
		if err := errors.Join(err, db.Close()); err != nil {
			return nil, err
		}
	}
	s := &Store{
		dialect: &sqliteDialect,
		writers: openFile(path, writerOptions, 1),
		readers: openFile(path, readerOptions, sqliteReaders),
		reports: openFile(path, readerOptions, reportConnections),
	}
	if err := retryBusy(ctx, func() error { return s.writers.PingContext(ctx) }); err != nil {
		return nil, errors.Join(err, s.closePools())
	}
	if s.file, err = os.Stat(path); err != nil {
		return nil, errors.Join(err, s.closePools())
	}
	s.path, s.disk = path, newDisk(path)
	s.disk.writer, s.disk.checkpointer = s.writers, startCheckpointer(openFile(path, writerOptions+"&mode=rw", 1))
	return s, nil
}

// checkFile notices what SQLite does not: that the open file has lost its name,
// so that the next start would not find what is written to it.
func (s *Store) checkFile() error {
	if s.file == nil {
		return nil
	}
	now, err := os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(s.file, now) {
		return refusal(isGone)
	}
	return err
}

// creating keeps one goroutine from closing a new file that another has locked, which would drop that lock.
var creating sync.Mutex

// createFile makes a missing database's file, for its user alone. SQLite would let everyone read it, and gives its logs the file's mode.
func createFile(location string) (path string, existed bool, err error) {
	creating.Lock()
	defer creating.Unlock()
	path, existed, err = locateFile(location)
	if err != nil || existed {
		return path, existed, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return "", false, err
	}
	return path, false, file.Close()
}

// locateFile returns the absolute path at which a database is or could be made.
func locateFile(location string) (path string, exists bool, err error) {
	if err := checkIsPath(location); err != nil {
		return "", false, err
	}
	if path, err = filepath.Abs(location); err != nil {
		return "", false, err
	}
	if folder, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) || err == nil && !folder.IsDir() {
		return "", false, refusal("there is no folder %q: create it, or name a file elsewhere", filepath.Dir(path))
	}
	file, err := os.Stat(path)
	switch {
	case os.IsPathSeparator(location[len(location)-1]), err == nil && file.IsDir():
		return "", false, refusal("%q names a folder: name a file, such as %q", location, filepath.Join(location, "rulesd.db"))
	case errors.Is(err, fs.ErrNotExist):
		return path, false, nil
	case err != nil:
		return "", false, err
	case !file.Mode().IsRegular(), file.Size() > 0 && file.Size() < sqliteMinBytes:
		return "", false, refusal("%q is not rulesd's database: name a new file, or one that rulesd made", location)
	}
	return path, true, nil
}

// openFile returns a pool for an absolute path.
func openFile(path, options string, connections int) *sql.DB {
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: options,
	}
	db, _ := sql.Open("sqlite", uri.String()) // it does not connect, and the import has registered the driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// openUntouched opens an existing file so that reading it leaves no trace. A
// connection that may write would fold a log left by a crash into the file;
// one that may not would leave a new log behind.
func openUntouched(path string) *sql.DB {
	disk := newDisk(path)
	path = disk.path
	disk.makeRoomToOpen()
	if _, err := os.Stat(path + "-wal"); err == nil {
		return openFile(path, waitForLocks+"&mode=ro", 1)
	}
	db := openFile(path, waitForLocks+"&mode=rw", 1)
	// For a file that it cannot write, SQLite would leave a log that the file's owner could not write either.
	if readOnly, _ := isOpenReadOnly(context.Background(), db); readOnly { // any error comes again on the first query
		_ = db.Close() // it has read nothing
		return openFile(path, "immutable=1", 1)
	}
	return db
}

// retryBusy covers the locks that SQLite does not wait for, which processes
// meet when they open a new file together, or empty its log.
func retryBusy(ctx context.Context, try func() error) error {
	deadline := time.Now().Add(callTimeout / 2)
	for {
		err := try()
		if explainSQLite(err) != isLocked && !errors.Is(err, errLogInUse) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(5 * time.Millisecond):
		case <-ctx.Done():
			return err
		}
	}
}

const insertRecord = `INSERT INTO records (` + recordColumns + `)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`

// insertEach leaves its context out, for the reason given at [Store.brief].
func insertEach(_ context.Context, insert *sql.Stmt, rows []recordRow) ([]int64, error) {
	seqs := make([]int64, len(rows))
	for i, r := range rows {
		result, err := insert.Exec(r.ResolutionID, r.Kind, r.Rules, r.Result,
			r.Playthrough, r.Encounter, r.RecordedAt.UnixMicro(), r.request, r.reply, r.Owner)
		added, err := changed(result, err)
		if added {
			seqs[i], err = result.LastInsertId()
		}
		if err != nil {
			return nil, err
		}
	}
	return seqs, nil
}

func insertEachSummary(_ context.Context, insert *sql.Stmt, summaries []summaryRow) error {
	for _, s := range summaries {
		if _, err := insert.Exec(s.seq, s.summary); err != nil {
			return err
		}
	}
	return nil
}

func addEachCount(ctx context.Context, tx *sql.Tx, rows []countRow) error {
	add, err := tx.PrepareContext(ctx, insertCounts+`VALUES ($1, $2, $3)`+orAddToCounts)
	if err != nil {
		return err
	}
	defer add.Close()
	for _, r := range rows {
		if _, err := add.Exec(r.playthrough, r.flag, r.change); err != nil {
			return err
		}
	}
	return nil
}

func explainSQLite(err error) string {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return ""
	}
	switch primary := failure.Code() & 0xff; primary {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
		return isLocked
	case sqlite3.SQLITE_FULL:
		return isFull
	case sqlite3.SQLITE_READONLY:
		return isReadOnly
	case sqlite3.SQLITE_CORRUPT:
		return isDamaged
	case sqlite3.SQLITE_NOTADB:
		return isForeign
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return isBarred
	case sqlite3.SQLITE_IOERR:
		return isFailing
	}
	return ""
}
