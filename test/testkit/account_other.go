//go:build !linux

package testkit

import (
	"os"
	"syscall"
	"testing"
)

// Unprivileged runs a program as the test's own user, who must not be root.
func Unprivileged(t testing.TB, _ ...string) *syscall.SysProcAttr {
	t.Helper()
	if os.Geteuid() == 0 {
		Missing(t, "this test cannot run as root")
	}
	return nil
}
