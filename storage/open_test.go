package storage

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

const fromTheFuture = `INSERT INTO rulesd_migrations (version_id, is_applied) VALUES (99, true)`

func openingTogether(t *testing.T, location string) {
	together(6, func(i int) {
		s, err := Open(t.Context(), location)
		if err == nil {
			defer s.Close()
			_, _, err = s.Append(t.Context(), strike(fmt.Sprint(i)))
		}
		same(t, "error", err, nil)
	})
	same(t, "records", len(allRecords(t, open(t, location), stored.Filter{}, 10)), 6)
}

// This is what rolls back the loser of a race, even if its migration could run twice.
func migrationIsAppliedOnce(t *testing.T, location string) {
	_, err := open(t, location).writers.ExecContext(t.Context(), `INSERT INTO rulesd_migrations (version_id, is_applied) VALUES (1, true)`)
	if !strings.Contains(strings.ToLower(fmt.Sprint(err)), "unique") {
		t.Errorf("recording a migration twice: got %v, want a unique violation", err)
	}
}

func newerFormatIsRefused(t *testing.T, location string) {
	run(t, open(t, location).writers, fromTheFuture)
	_, err := Open(t.Context(), location)
	wantFault(t, err, fault.StorageUnavailable, "upgrade rulesd")
}

func TestBothStoresHaveEveryMigration(t *testing.T) {
	for _, d := range []dialect{sqliteDialect, postgresDialect} {
		scripts, err := fs.ReadDir(migrations, d.migrations)
		check(t, err)
		same(t, d.migrations, len(scripts), schemaVersion)
	}
}

func TestBadLocationsAreExplained(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	for location, want := range map[string]string{
		"":                                       "is empty",
		" ":                                      "is empty",
		":memory:":                               "in memory",
		".":                                      "names a folder",
		"new/":                                   "names a folder",
		"absent/rulesd.db":                       "no folder",
		"file:rulesd.db":                         `"file:"`,
		"mysql://me:secret@127.0.0.1/db":         `"mysql:"`,
		" postgres://me:secret@127.0.0.1/db":     "neither a path nor a URL",
		"host=127.0.0.1 password=secret":         "neither a path nor a URL",
		"postgres://me:secret@127.0.0.1:port/db": "URL cannot be used",
		"postgres://me:secret%zz@127.0.0.1/db":   "URL cannot be used",
		"postgres://me:1/secret@127.0.0.1/db":    "percent-encode",
		"postgresql://me:a@secret@127.0.0.1/db":  "percent-encode",
		"postgres:///db?password=secret&port=one": "URL cannot be used",
	} {
		_, err := Open(t.Context(), location)
		wantFault(t, err, fault.StorageUnavailable, want)
		if strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("the password is in %q", err)
		}
	}
	same(t, "files made", files(t, folder), nil)
}

func TestOddPathsNameTheirOwnFile(t *testing.T) {
	names := []string{"a#b.db", "100%.db", "a%41.db", "a b&c=d é.db"}
	if runtime.GOOS != "windows" {
		names = append(names, "a?mode=memory")
	}
	for _, name := range names {
		t.Chdir(t.TempDir())
		s := open(t, name)
		record(t, s, strike("s"))
		check(t, Backup(t.Context(), name, name+".bak"))
		check(t, s.Close())
		if made := files(t, "."); len(made) != 2 || made[name] == "" || made[name+".bak"] == "" {
			t.Errorf("%q and its backup are not the %d files in the folder", name, len(made))
		}
	}
}

func TestRefusedFilesAreUntouched(t *testing.T) {
	content := func(text string) func(string) {
		return func(path string) { check(t, os.WriteFile(path, []byte(text), 0o600)) }
	}
	database := func(statements ...string) func(string) {
		return func(path string) {
			db := openFile(path, "mode=rwc", 1)
			run(t, db, statements...)
			check(t, db.Close())
		}
	}
	newer := func(path string) {
		s := open(t, path)
		run(t, s.writers, fromTheFuture)
		check(t, s.Close())
	}
	for name, c := range map[string]struct {
		make func(path string)
		want string
	}{
		"one byte":               {content("\n"), "not rulesd's"},
		"text":                   {content(strings.Repeat("name: gentle\n", 100)), "not rulesd's"},
		"another's tables":       {database(`CREATE TABLE saves (slot)`), "another program's"},
		"another's, with a log":  {database(`PRAGMA journal_mode = WAL`, `CREATE TABLE records (slot)`), "another program's"},
		"another's, still empty": {database(`PRAGMA application_id = 7`), "another program's"},
		"from a newer release":   {newer, "newer release"},
	} {
		t.Run(name, func(t *testing.T) {
			path := newFile(t)
			c.make(path)
			before := files(t, filepath.Dir(path))
			_, err := Open(t.Context(), path)
			wantFault(t, err, fault.StorageUnavailable, c.want)
			wantFault(t, Backup(t.Context(), path, path+".bak"), fault.StorageUnavailable, c.want)
			same(t, "the folder", files(t, filepath.Dir(path)), before)
		})
	}
}

// crashImage returns a copy of an idle store's file and log, as a killed process would leave them.
func crashImage(t *testing.T, path string) string {
	image := newFile(t)
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(path + suffix)
		check(t, err)
		check(t, os.WriteFile(image+suffix, content, 0o600))
	}
	return image
}

func TestLogLeftByACrash(t *testing.T) {
	path := newFile(t)
	s := open(t, path)
	want := record(t, s, strike("s"))
	same(t, "records after a crash", allRecords(t, open(t, crashImage(t, path)), stored.Filter{}, 10), []ledger.Record{want})

	run(t, s.writers, fromTheFuture)
	image := crashImage(t, path)
	before := files(t, filepath.Dir(image))
	_, err := Open(t.Context(), image)
	wantFault(t, err, fault.StorageUnavailable, "newer release")
	after := files(t, filepath.Dir(image))
	delete(after, "rulesd.db-shm") // the log's index, which any reader rebuilds
	same(t, "a newer release's file and log", after, before)
}

func TestANewFileIsItsUsersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file has its folder's rights")
	}
	path := newFile(t)
	record(t, open(t, path), strike("s"))
	for _, suffix := range []string{"", "-wal", "-shm"} {
		file, err := os.Stat(path + suffix)
		check(t, err)
		same(t, "the mode of "+file.Name(), file.Mode().Perm(), 0o600)
	}
}
