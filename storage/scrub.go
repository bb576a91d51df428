package storage

import (
	"context"
	"errors"

	"github.com/rulesd/rulesd/base/fault"
)

// A SQLite file can hold copies of a record after its deletion, even with
// secure_delete: moving a row between pages leaves the old bytes behind.

// scrubOptions take the whole file at once, or fail soon because another process has it open.
const scrubOptions = "mode=rw&_pragma=busy_timeout(100)&_pragma=locking_mode(EXCLUSIVE)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)"

// mayHoldErasedText is false too for a file that cannot be read or written, where the next to close it will ask again.
func (s *Store) mayHoldErasedText() (unscrubbed bool) {
	if s.file == nil || s.readOnlyFile || s.checkFile() != nil {
		return false
	}
	return s.readers.QueryRowContext(context.Background(), `SELECT unscrubbed FROM erasure`).Scan(&unscrubbed) == nil && unscrubbed
}

// scrub rewrites a file from its live rows. While another process has it open, that is left to the last one to close it.
func scrub(path string) error {
	db := openFile(path, scrubOptions, 1)
	// The note is cleared last, so that a scrub which is cut short is done again.
	_, err := db.ExecContext(context.Background(), `VACUUM; PRAGMA wal_checkpoint(TRUNCATE); UPDATE erasure SET unscrubbed = 0`)
	if err = errors.Join(err, db.Close()); err == nil || explainSQLite(err) == isLocked {
		return nil
	}
	return &fault.Error{Code: fault.StorageUnavailable, Cause: err,
		Message: "the database is whole, but may still hold traces of erased records: free twice its size on its disk, then start and stop rulesd"}
}
