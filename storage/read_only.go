package storage

import (
	"context"
	"errors"

	"github.com/rulesd/rulesd/base/fault"
)

// ErrEmpty is the error of [OpenToRead] for a database that rulesd has yet to write to.
var ErrEmpty = fault.New(fault.StorageUnavailable, "the database is empty: name the one that the server uses")

var (
	errOpenToRead    = refusal("the database was opened only to read")
	errEarlierFormat = refusal("the records are in an earlier release's format: read a copy, made with rulesd copy SOURCE NEW_FILE, " +
		"or stop the older servers and start rulesd serve, which migrates the database")
)

// OpenToRead opens a database and changes nothing in it, so an older server may be using it.
// Of a format with other tables it can read the rule versions, and be the source of a [Copy].
func OpenToRead(ctx context.Context, location string) (*Store, error) {
	connect := connectToReadSQLite
	if isPostgresURL(location) {
		connect = connectPostgres
	}
	s, err := connect(ctx, location)
	if err != nil {
		return nil, unavailable(err)
	}
	s.onlyReads = true
	err = retryBusy(ctx, func() (err error) {
		s.format, err = inspect(ctx, s.readers, s.dialect)
		return err
	})
	if err == nil && s.format < 1 {
		err = ErrEmpty
	}
	return s.start(ctx, err)
}

func connectToReadSQLite(_ context.Context, location string) (*Store, error) {
	path, exists, err := locateFile(location)
	if err != nil {
		return nil, err
	}
	if !exists {
		return nil, ErrEmpty
	}
	// One pool, so that whichever connection closes last has the mode that leaves no trace.
	db := openUntouched(path)
	db.SetMaxOpenConns(sqliteReaders)
	return &Store{dialect: &sqliteDialect, readers: db, reports: db, writers: db}, nil
}

// checkFormat comes before any reading of records, whose tables differ between formats.
func (s *Store) checkFormat() error {
	if s.format >= lastRecordChange {
		return nil
	}
	return errEarlierFormat
}

// CheckEmpty refuses the destination of a [Copy] before [Open] has migrated it, if it holds anything.
func CheckEmpty(ctx context.Context, location string) error {
	s, err := OpenToRead(ctx, location)
	if errors.Is(err, ErrEmpty) {
		return nil
	}
	if err != nil {
		return err
	}
	return unavailable(errors.Join(requireEmpty(ctx, s.readers, s.format), s.Close()))
}
