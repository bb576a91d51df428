package testkit

import (
	"os"
	"os/user"
	"strconv"
	"syscall"
	"testing"
)

// Unprivileged says how to run a program as a user whom permissions bind. Root
// hands the program, and these paths, to nobody.
func Unprivileged(t testing.TB, paths ...string) *syscall.SysProcAttr {
	t.Helper()
	// A test that panics or times out runs no cleanup, and must not leave a server behind.
	account := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() != 0 {
		return account
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		Missing(t, "this test cannot run as root, and there is no user nobody")
	}
	uid, _ := strconv.Atoi(nobody.Uid) // both are decimal on Linux
	gid, _ := strconv.Atoi(nobody.Gid)
	for _, path := range paths {
		if err := os.Chown(path, uid, gid); err != nil {
			t.Fatal(err)
		}
	}
	account.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return account
}
