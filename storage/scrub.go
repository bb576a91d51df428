package storage

import (
	"context"
	"errors"

	"github.com/rulesd/rulesd/base/fault"
)

// scrubOptions take the whole file at once, or fail soon because another process has it open.
const scrubOptions = "mode=rw&_pragma=busy_timeout(100)&_pragma=locking_mode(EXCLUSIVE)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)"

// Scrub rewrites a SQLite file from which records have been erased since the last Scrub. Until then
// it can hold copies of them, since moving a row between pages leaves the old bytes behind.
//
// It needs the file to itself, for a time in line with its size, and putOff says that it was in use.
// If it is cut short nothing is lost. For PostgreSQL, or a file that cannot be read, it does nothing.
func Scrub(ctx context.Context, location string) (putOff bool, err error) {
	path, exists, _ := locateFile(location) // what is not a file needs no scrubbing
	if !exists || !needsScrub(ctx, path) {
		return false, nil
	}
	db := openFile(path, scrubOptions, 1)
	// The note is cleared last, so that a scrub which is cut short is done again.
	_, err = db.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE); UPDATE erasure SET unscrubbed = 0`)
	if err = errors.Join(err, db.Close()); err == nil || explainSQLite(err) == isLocked {
		return err != nil, nil
	}
	return false, &fault.Error{Code: fault.StorageUnavailable, Cause: err, Message: "the database is whole, but may still hold traces of erased records: " +
		"make room for a copy of it both beside it and in the temporary folder, which SQLITE_TMPDIR can name, then start and stop rulesd"}
}

func needsScrub(ctx context.Context, path string) (unscrubbed bool) {
	db := openUntouched(path)
	defer db.Close()
	return db.QueryRowContext(ctx, `SELECT unscrubbed FROM erasure`).Scan(&unscrubbed) == nil && unscrubbed
}
