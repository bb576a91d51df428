package e2e

import (
	"bytes"
	"crypto/sha256"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

const spared = `{"state": {"result": "spared", "persisted": true}}`

// leaveRecord makes a database in which the playthrough "kept" has spared Kern.
func leaveRecord(t *testing.T, db string) {
	t.Helper()
	s := testkit.Serve(t, "--db", db)
	ending("kept", 0).succeeds(t, s, spared)
	stop(t, s)
}

// readsGoOn wants the record of [leaveRecord] to overrule a rival.
func readsGoOn(t *testing.T, s *testkit.Server) {
	t.Helper()
	playGoesOn(t, s)
	ending("kept", 1).succeeds(t, s, spared)
}

func TestLockedFile(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	db := newFile(t)
	leaveRecord(t, db)
	unlock := lockWrites(t, connect(t, db), db)
	s := testkit.Serve(t, "--db", db)
	ending("late", 1).isRefused(t, s, "locked")
	readsGoOn(t, s)

	unlock()
	ending("late", 0).succeeds(t, s, spared)
}

func TestDamagedFile(t *testing.T) {
	t.Parallel()
	const pageBytes = 4096
	db := newFile(t)
	leaveRecord(t, db)
	other := connect(t, db)
	var page int
	check(t, other.QueryRowContext(t.Context(), `SELECT rootpage FROM sqlite_schema WHERE name = 'records'`).Scan(&page))
	check(t, other.Close())
	sound, err := os.ReadFile(db)
	check(t, err)
	garble := func(from, length int) []byte {
		return append(append(bytes.Clone(sound[:from]), bytes.Repeat([]byte{'?'}, length)...), sound[from+length:]...)
	}
	save := func(t *testing.T, content []byte) string {
		db := newFile(t)
		check(t, os.WriteFile(db, content, 0o600))
		return db
	}

	for name, content := range map[string][]byte{
		"a page of records": garble((page-1)*pageBytes, pageBytes),
		"inside a record":   garble(bytes.LastIndex(sound, []byte(`{"state":{`)), 10),
	} {
		t.Run(name, func(t *testing.T) {
			s := testkit.Serve(t, "--db", save(t, content))
			ending("kept", 1).isRefused(t, s, "damaged")
			get("/v1/playthroughs/kept").isRefused(t, s, "damaged")
			playGoesOn(t, s)
		})
	}
	for name, content := range map[string][]byte{"the header": garble(0, 100), "cut short": sound[:len(sound)/2]} {
		t.Run(name, func(t *testing.T) {
			db := save(t, content)
			defer wantUntouched(t, db)()
			wantNoStart(t, testkit.ServeCommand(t, "--db", db), "damaged")
		})
	}
}

func wantNoStart(t *testing.T, cmd *exec.Cmd, cause string) {
	t.Helper()
	s := testkit.Launch(t, cmd)
	if code := s.Wait(t); code != 1 || !strings.Contains(s.Log(), cause) {
		t.Fatalf("rulesd exited with %d: %s\nwant 1 and %q", code, s.Log(), cause)
	}
}

// wantUntouched returns a check that no file in a database's folder has come, gone or changed.
func wantUntouched(t *testing.T, db string) func() {
	digests := func() map[string][sha256.Size]byte {
		entries, err := os.ReadDir(filepath.Dir(db))
		check(t, err)
		byName := map[string][sha256.Size]byte{}
		for _, entry := range entries {
			content, err := os.ReadFile(filepath.Join(filepath.Dir(db), entry.Name()))
			check(t, err)
			byName[entry.Name()] = sha256.Sum256(content)
		}
		return byName
	}
	before := digests()
	return func() { same(t, "the files", digests(), before) }
}
