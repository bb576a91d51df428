// Package testkit holds what several packages' tests share.
package testkit

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// requireTools is set by CI, where every outside tool is installed and a skip
// would hide a suite that no longer runs.
const requireTools = "RULESD_TEST_REQUIRE_TOOLS"

// Tool returns the path of the first of these programs that is installed, or
// ends the test through [Missing].
func Tool(t testing.TB, programs ...string) string {
	t.Helper()
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(programs, " or ")+" is not on PATH")
	return ""
}

// Missing skips the test for want of an outside tool, or fails it where
// RULESD_TEST_REQUIRE_TOOLS is set.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv(requireTools) != "" {
		t.Fatalf("%s, and %s is set", why, requireTools)
	}
	t.Skip(why)
}

// PublicDir returns a temporary folder that can be handed to [Unprivileged].
func PublicDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "rulesd-test-") //nolint:usetesting // another user cannot enter the parent of t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
