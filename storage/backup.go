package storage

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

var sidecarName = regexp.MustCompile(`-(wal|shm|journal|reserve)$`)

// Backup writes a checked copy of a SQLite database, which may be in use, to a
// new file. It changes nothing at the source and replaces nothing at the
// destination, where the copy appears whole or not at all. Only ctx limits its time.
func Backup(ctx context.Context, sqlitePath, destination string) error {
	if isPostgresURL(sqlitePath) || isPostgresURL(destination) {
		return refusal("a backup is from one SQLite file to another: back PostgreSQL up with pg_dump")
	}
	source, exists, err := locateFile(sqlitePath)
	if err != nil {
		return unavailable(err)
	}
	if !exists {
		return refusal("there is no database at %q: name the file that the server uses", sqlitePath)
	}
	if destination == "" {
		return refusal("the backup's destination is empty: name a new file")
	}
	if sidecarName.MatchString(destination) {
		return refusal("names that end like %q are a database's own, and it may delete them: name another file", destination)
	}
	// SQLite would apply a log of the same name to the backup.
	for _, name := range []string{destination, destination + "-wal", destination + "-journal"} {
		if _, err := os.Lstat(name); err == nil {
			return alreadyExists(name)
		}
	}
	if destination, _, err = locateFile(destination); err != nil {
		return unavailable(err)
	}

	draft, err := os.CreateTemp(filepath.Dir(destination), ".rulesd-backup-*")
	if err != nil {
		return refusalBecause("the backup cannot be written: check that rulesd may write to its folder, and that there is room", err)
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(snapshot(ctx, source, draft.Name()), draft.Sync(), draft.Close()); err != nil {
		return unavailable(err)
	}
	return unavailable(publish(draft.Name(), destination))
}

// snapshot copies the source into an empty file, and checks the result.
func snapshot(ctx context.Context, source, draft string) error {
	from := openUntouched(source)
	defer from.Close()
	version, err := inspect(ctx, from, &sqliteDialect)
	if err != nil {
		return err
	}
	if version == unclaimed {
		return refusal("%q is empty: name the file that the server uses", source)
	}
	if _, err := from.ExecContext(ctx, `VACUUM INTO $1`, draft); err != nil {
		return err
	}

	copied := openFile(draft, "mode=ro", 1)
	defer copied.Close()
	return checkIntegrity(ctx, copied)
}

func checkIntegrity(ctx context.Context, db querier) error {
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return refusalBecause(isDamaged, errors.New(verdict))
	}
	return nil
}

// publish gives the draft its name. A link, unlike a rename, fails if the name is taken.
func publish(draft, destination string) error {
	if err := os.Link(draft, destination); err != nil {
		if _, err := os.Lstat(destination); !errors.Is(err, fs.ErrNotExist) {
			return alreadyExists(destination)
		}
		// Some file systems have no links.
		if err := os.Rename(draft, destination); err != nil {
			return err
		}
	}
	if folder, err := os.Open(filepath.Dir(destination)); err == nil {
		defer folder.Close()
		_ = folder.Sync() // not every system can sync a folder
	}
	return nil
}

func alreadyExists(name string) error {
	return refusal("%q already exists, and a backup replaces nothing: name a new file", name)
}
