package storage

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
)

func TestBackupUnderWritesRestores(t *testing.T) {
	path, backup := newFile(t), newFile(t)
	s := open(t, path)
	furnish(t, s)
	before := keepWriting(t, s, "before", func(err error) { t.Error(err) })()
	finish := keepWriting(t, s, "during", func(err error) { t.Error(err) })
	err := Backup(t.Context(), path, backup)
	during := finish()
	check(t, err)
	same(t, "files beside the backup", len(files(t, filepath.Dir(backup))), 1)
	wantAll(t, s, during)

	restored := open(t, backup)
	wantAll(t, restored, before)
	wantEarlierState(t, restored, s)
	record(t, restored, strike("after"))
}

func TestBackupRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, open(t, "live.db").Close())
	for name, content := range map[string]string{"taken.db": "precious", "empty.db": "", "stale.db-wal": "log"} {
		check(t, os.WriteFile(name, []byte(content), 0o600))
	}
	before := files(t, ".")
	for _, c := range []struct{ from, to, want string }{
		{"absent.db", "new.db", "no database at"},
		{"empty.db", "new.db", "is empty"},
		{"postgres://me:secret@127.0.0.1/db", "new.db", "pg_dump"},
		{"live.db", "taken.db", "already exists"},
		{"live.db", "empty.db", "already exists"},
		{"live.db", "live.db", "already exists"},
		{"live.db", "live.db-wal", "a database's own"},
		{"live.db", "stale.db", "already exists"},
		{"live.db", "absent/new.db", "no folder"},
		{"live.db", "", "destination is empty"},
	} {
		wantFault(t, Backup(t.Context(), c.from, c.to), fault.StorageUnavailable, c.want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantUnavailable(t, Backup(ctx, "live.db", "new.db"), "cancelled")
	wantFault(t, publish("live.db", "taken.db"), fault.StorageUnavailable, "already exists")
	same(t, "the folder", files(t, "."), before)
}
