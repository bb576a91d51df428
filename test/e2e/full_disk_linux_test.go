package e2e

import (
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/rulesd/rulesd/test/testkit"
)

const ownMountsVariable = "E2E_OWN_MOUNTS"

// TestARealDiskFills runs again in a process with mounts of its own, where any user may make a small disk.
func TestARealDiskFills(t *testing.T) {
	t.Parallel()
	if os.Getenv(ownMountsVariable) == "" {
		again := exec.Command(os.Args[0], "-test.run=^TestARealDiskFills$")
		again.Env = append(os.Environ(), ownMountsVariable+"=1")
		again.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		if output, err := again.CombinedOutput(); again.ProcessState == nil {
			t.Skip("this machine allows no user namespaces:", err)
		} else if err != nil {
			t.Fatalf("%s", output)
		}
		return
	}

	t.Run("a file with no room to migrate is not set aside", func(t *testing.T) {
		content, err := os.ReadFile(filepath.Join("testdata", "format-2", fixtureDatabase))
		check(t, err)
		db := filepath.Join(smallDisk(t, fmt.Sprint(len(content)+48<<10)), "rulesd.db")
		check(t, os.WriteFile(db, content, 0o600))
		wantNoStart(t, testkit.ServeCommand(t, "--db", db, "--replace-unusable-db"), "too full to migrate")
		get("/v1/rules/gentle").succeeds(t, testkit.Serve(t, "--db", movedOff(t, db)), `{"current": "2"}`)
	})

	t.Run("the reserve leaves as much room as it takes", func(t *testing.T) {
		db := filepath.Join(smallDisk(t, "64m"), "rulesd.db")
		check(t, os.WriteFile(db+"-other", make([]byte, 60<<20), 0o600))
		for i := range 3 {
			s := testkit.Serve(t, "--db", db)
			ending(fmt.Sprint(i), 0).succeeds(t, s, spared)
			stop(t, s)
		}
		check(t, os.WriteFile(db+"-another", make([]byte, 3<<19), 0o600))
		takeTheRest(t, db)
		wantRun(t, 0, "checked", "backup", "--db", db, newFile(t))
	})
	t.Run("backups beside a server on a full disk leave the reserve whole", func(t *testing.T) {
		db := filepath.Join(smallDisk(t, "4m"), "rulesd.db")
		s := testkit.Serve(t, "--db", db)
		ending("erased", 0).owned("ada").succeeds(t, s, spared)
		for range 4 { // That is more than the reserve has slices.
			takeTheRest(t, db)
			wantRun(t, 0, "checked", "backup", "--db", db, newFile(t))
		}
		takeTheRest(t, db)
		erase("/v1/owners/ada").succeeds(t, s, `{"erased": 1}`)
	})

	t.Run("a restored backup has a reserve before anything is written", func(t *testing.T) {
		original, db := newFile(t), filepath.Join(smallDisk(t, "4m"), "rulesd.db")
		ending("erased", 0).owned("ada").succeeds(t, testkit.Serve(t, "--db", original), spared)
		wantRun(t, 0, "checked", "backup", "--db", original, db)
		s := testkit.Serve(t, "--db", db)
		takeTheRest(t, db)
		erase("/v1/owners/ada").succeeds(t, s, `{"erased": 1}`)
	})

	t.Run("a reserve that found no room is made once there is some", func(t *testing.T) {
		db := filepath.Join(smallDisk(t, "4m"), "rulesd.db")
		s := testkit.Serve(t, "--db", db)
		takeTheRest(t, db)
		ending("refused", 0).isRefused(t, s, "disk is full")
		check(t, unix.Mount("", filepath.Dir(db), "", unix.MS_REMOUNT, "size=8m"))
		ending("erased", 0).owned("ada").succeeds(t, s, spared)
		takeTheRest(t, db)
		get("/readyz").isRefused(t, s, "disk is full") // It first empties the log, which frees a little.
		takeTheRest(t, db)
		erase("/v1/owners/ada").succeeds(t, s, `{"erased": 1}`)
	})

	for name, free := range map[string]func(t *testing.T, s *testkit.Server, db string) *testkit.Server{
		"erasing": func(t *testing.T, s *testkit.Server, _ string) *testkit.Server {
			erase("/v1/owners/ada").succeeds(t, s, `{}`)
			return s
		},
		"prune beside the server": func(t *testing.T, s *testkit.Server, db string) *testkit.Server {
			wantRun(t, 0, "strikes erased", "prune", "--db", db, "--keep-strikes", "1s")
			return s
		},
		"prune": func(t *testing.T, s *testkit.Server, db string) *testkit.Server {
			stop(t, s)
			takeTheRest(t, db)
			wantRun(t, 0, "strikes erased", "prune", "--db", db, "--keep-strikes", "1s")
			return testkit.Serve(t, "--db", db)
		},
		"--keep-strikes": func(t *testing.T, s *testkit.Server, db string) *testkit.Server {
			s.Kill()
			return testkit.Serve(t, "--db", db, "--keep-strikes", "1s")
		},
	} {
		for _, size := range []string{"4m", "20m", "20m, in a file that cannot shrink"} {
			t.Run(name+" on "+size, func(t *testing.T) {
				if name != "erasing" || size != "4m" {
					testkit.Long(t)
				}
				t.Parallel()
				size, _, keepsItsSize := strings.Cut(size, ",")
				db := filepath.Join(smallDisk(t, size), "rulesd.db")
				if keepsItsSize {
					stop(t, testkit.Serve(t, "--db", db))
					file, err := sql.Open("sqlite", db)
					check(t, err)
					_, err = file.ExecContext(t.Context(), `PRAGMA auto_vacuum = NONE; VACUUM`)
					check(t, errors.Join(err, file.Close()))
				}
				s := testkit.Serve(t, "--db", db)
				ending("kept", 0).succeeds(t, s, spared)
				for i := 0; strike(fmt.Sprint(i), "mineuchi").owned("ada").send(t, s).isOK(); i++ {
					continue
				}
				takeTheRest(t, db)
				get("/readyz").isRefused(t, s, "disk is full")
				ending("late", 0).isRefused(t, s, "disk is full")
				time.Sleep(time.Second) // Every strike is then old enough to prune.

				s = free(t, s, db)
				await(t, "half a megabyte to be free", func() bool {
					var disk unix.Statfs_t
					check(t, unix.Statfs(filepath.Dir(db), &disk))
					return int64(disk.Bavail)*disk.Bsize > 512<<10 && get("/readyz").send(t, s).status == http.StatusOK
				})
				await(t, "the last strike to go", func() bool { return !strings.Contains(get("/v1/stats").send(t, s).String(), `"strike"`) })
				for i := range 200 {
					ending(fmt.Sprint("late-", i), 0).succeeds(t, s, `{"record": "written"}`)
				}
				ending("kept", 1).succeeds(t, s, `{"record": "overruled"}`)
				stop(t, s)
			})
		}
	}
}

// movedOff copies a database to a disk that has room.
func movedOff(t *testing.T, db string) string {
	folder := t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS(filepath.Dir(db))))
	return filepath.Join(folder, filepath.Base(db))
}

func smallDisk(t *testing.T, size string) (folder string) {
	folder = t.TempDir()
	if err := unix.Mount("tmpfs", folder, "tmpfs", 0, "size="+size); err != nil {
		t.Skip("this machine allows no mounts:", err)
	}
	t.Cleanup(func() { check(t, unix.Unmount(folder, unix.MNT_DETACH)) })
	return folder
}

// takeTheRest is another program, which fills the disk to its last byte.
func takeTheRest(t *testing.T, db string) {
	file, err := os.CreateTemp(filepath.Dir(db), "other")
	check(t, err)
	defer file.Close()
	for err == nil {
		_, err = file.Write(make([]byte, 4096))
	}
}
