package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/rulesd/rulesd/test/testkit"
)

// A limit on the size of the server's files fails its writes part-way, as a full
// disk does, and needs no privilege.
func TestDiskFillsUnderLoad(t *testing.T) {
	t.Parallel()
	db := newFile(t)
	leaveRecord(t, db)
	s := testkit.Serve(t, "--db", db)
	games := startCrowd(t, s)
	for round := range *rounds {
		games.awaitMore(&games.answered, 30)
		log, err := os.Stat(db + "-wal")
		check(t, err)
		limitFiles(t, s, uint64(log.Size())+1000) // less than a page, so that one is torn
		games.awaitMore(&games.refused, 20)
		readsGoOn(t, s)

		limitFiles(t, s, 0)
		ending("late", 1).isRefused(t, s, "free space")
		if round%2 == 0 {
			time.Sleep(50 * time.Millisecond) // the server's own log should meet the limit too
			limitFiles(t, s, unix.RLIM_INFINITY)
			marker := get("/v1/playthroughs/room").succeeds(t, s, `{}`).header.Get("X-Request-Id")
			await(t, "the log to resume", func() bool { return strings.Contains(s.Log(), marker) })
			continue
		}
		games.callOnly()
		s.Kill()
		s = testkit.Serve(t, "--db", db)
		games.callOnly(s)
	}
	check(t, games.hear(endingKey("kept"), ending("kept", 1).send(t, s)))
	check(t, games.hear(endingKey("late"), ending("late", 0).succeeds(t, s, spared)))
	games.finish(s)
}

func limitFiles(t *testing.T, s *testkit.Server, bytes uint64) {
	t.Helper()
	var limit unix.Rlimit
	check(t, unix.Prlimit(s.Process.Pid, unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(bytes, limit.Max)
	check(t, unix.Prlimit(s.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

// SQLite would go on writing to a file that has lost its name, and the next start would not find it.
func TestFileTakenAway(t *testing.T) {
	t.Parallel()
	db, backup := newFile(t), newFile(t)
	leaveRecord(t, db)
	wantRun(t, 0, "checked", "backup", "--db", db, backup)
	s := testkit.Serve(t, "--db", db)
	publish("gentle", "1", 1).succeeds(t, s, `{}`)
	wantRefusals := func() {
		t.Helper()
		for _, c := range []call{ending("late", 0), publish("gentle", "2", 2), promoteGentle("1"), get("/readyz")} {
			c.isRefused(t, s, "deleted, moved or replaced")
		}
		playGoesOn(t, s)
	}

	check(t, os.Remove(db))
	wantRefusals()
	check(t, os.Rename(backup, db))
	wantRefusals()
}

func TestReadOnlyFile(t *testing.T) {
	t.Parallel()
	dir := testkit.PublicDir(t)
	db := filepath.Join(dir, "rulesd.db")
	leaveRecord(t, db)
	serve := func() *exec.Cmd {
		cmd := testkit.ServeCommand(t, "--db", db)
		cmd.Dir, cmd.SysProcAttr = dir, testkit.Unprivileged(t, dir, db)
		return cmd
	}

	check(t, os.Chmod(dir, 0o500))
	wantNoStart(t, serve(), "its folder")
	check(t, os.Chmod(dir, 0o700))

	check(t, os.Chmod(db, 0o400))
	s := testkit.Launch(t, serve()).Ready(t)
	for _, c := range []call{ending("late", 1), strike("late", "mineuchi"), publish("gentle", "1", 1)} {
		c.isRefused(t, s, "read-only")
	}
	readsGoOn(t, s)
	stop(t, s)

	// SQLite gave these two the database's own mode.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		check(t, os.Chmod(db+suffix, 0o600))
	}
	ending("late", 0).succeeds(t, testkit.Launch(t, serve()).Ready(t), spared)
}

func TestFilesThatCannotBeWrittenAreReadWithNoTraceAndSetAsideByAGame(t *testing.T) {
	t.Parallel()
	for _, suffixes := range [][]string{{""}, {"-wal", "-shm"}} {
		dir := testkit.PublicDir(t)
		db := filepath.Join(dir, "rulesd.db")
		leaveRecord(t, db)
		asUser := func(cmd *exec.Cmd) *exec.Cmd {
			cmd.Dir, cmd.SysProcAttr = dir, testkit.Unprivileged(t, dir, db)
			return cmd
		}
		for _, suffix := range suffixes {
			file, err := os.OpenFile(db+suffix, os.O_CREATE, 0o444)
			check(t, err)
			check(t, errors.Join(file.Chmod(0o444), file.Close()))
		}
		before := contentsOf(t, dir)
		if output, err := asUser(testkit.Command(t, "rules", "list")).CombinedOutput(); err != nil && suffixes[0] == "" {
			t.Fatalf("rules list: %v: %s", err, output)
		}
		same(t, "the files after reading", contentsOf(t, dir), before)

		s := testkit.Launch(t, asUser(testkit.ServeCommand(t, "--db", db, "--replace-unusable-db"))).Ready(t)
		ending("new", 0).succeeds(t, s, `{"record": "written"}`)
	}
}
