//go:build !linux

package testkit

import (
	"os"
	"syscall"
	"testing"
)

// postgresAccount runs the server's programs as the test's own user.
func postgresAccount(t testing.TB, _ ...string) *syscall.SysProcAttr {
	t.Helper()
	if os.Geteuid() == 0 {
		Missing(t, "PostgreSQL will not run as root")
	}
	return nil
}
