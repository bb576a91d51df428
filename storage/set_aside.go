package storage

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rulesd/rulesd/base/fault"
)

// healthCheckTime keeps a large file from delaying a game's start. What it has not read by then is taken to be sound.
const healthCheckTime = time.Second

// SetAside says what became of a database that could not be used.
type SetAside struct {
	// Folder now holds the file and its logs.
	Folder string
	Cause  error
}

// OpenOrReplace is [Open] for a player's machine, where nobody will mend a database. A SQLite file that is damaged, read-only,
// a newer release's or another program's is moved into a new folder beside it, and an empty one takes its place.
func OpenOrReplace(ctx context.Context, location string) (*Store, *SetAside, error) {
	s, cause := openSound(ctx, location)
	file, err := os.Stat(location)
	if cause == nil || err != nil || !file.Mode().IsRegular() || isPassing(cause) {
		return s, nil, cause
	}
	folder, err := moveAside(location)
	if err != nil {
		return nil, nil, cause
	}
	s, err = Open(ctx, location)
	return s, &SetAside{folder, cause}, err
}

// isPassing reports a failure that is no fault of the file's, and that a new one would not cure.
func isPassing(err error) bool {
	return slices.Contains([]string{isLocked, isSlow, isFull, isTooFullToMigrate, isFailing, isGivenUp}, fault.From(err).Message)
}

// openSound also refuses what Open lets through, and play would then fail on.
func openSound(ctx context.Context, location string) (*Store, error) {
	s, err := Open(ctx, location)
	if err != nil || s.dialect.remote {
		return s, err
	}
	if err := s.checkSound(ctx); err != nil && !isPassing(err) {
		_ = s.Close() // the first error is the one that explains
		return nil, err
	}
	return s, nil
}

func (s *Store) checkSound(ctx context.Context) error {
	// Only a write shows that the file's logs are read-only.
	err := s.write(ctx, func(tx *sql.Tx) error { return execute(ctx, tx, forbidErasing) })
	if err != nil {
		return unavailable(err)
	}
	ctx, cancel := context.WithTimeout(ctx, healthCheckTime)
	defer cancel()
	if err := checkIntegrity(ctx, s.reports); ctx.Err() == nil {
		return unavailable(err)
	}
	return nil
}

// moveAside moves the logs first: SQLite would delete one that it found beside a new file.
func moveAside(path string) (folder string, err error) {
	name := filepath.Base(path)
	folder, err = os.MkdirTemp(filepath.Dir(path), name+".unusable-"+time.Now().Format(time.DateOnly)+"-")
	if err != nil {
		return "", err
	}
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		if err := os.Rename(path+suffix, filepath.Join(folder, name+suffix)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return folder, nil
}
