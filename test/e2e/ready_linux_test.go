package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestReadOnlyFileIsNotReady(t *testing.T) {
	t.Parallel()
	dir := testkit.PublicDir(t)
	db := filepath.Join(dir, "rulesd.db")
	leaveRecord(t, db)
	check(t, os.Chmod(db, 0o400))
	cmd := testkit.ServeCommand(t, "--db", db)
	cmd.Dir, cmd.SysProcAttr = dir, testkit.Unprivileged(t, dir, db)
	get("/readyz").isRefused(t, testkit.Launch(t, cmd).Ready(t), "read-only")
}
