package compat

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

func TestReleasedGoNamesRemain(t *testing.T) {
	const module = "github.com/rulesd/rulesd"
	root := testkit.Root(t)
	baseline := filepath.Join(root, "internal/dev/compat/testdata/go.apidiff")
	for line := range strings.Lines(apidiff(t, root, "-incompatible", baseline, module)) {
		t.Errorf("released, and now changed or gone: %s", line)
	}
	if recording(t) {
		t.Setenv("GOFLAGS", "-trimpath") // or the baseline would hold the paths of this checkout
		apidiff(t, root, "-w", baseline, module)
	}
}

func apidiff(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var log strings.Builder
	cmd := exec.Command(testkit.Tool(t, "apidiff"), append([]string{"-m"}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &log
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("apidiff: %v\n%s", err, &log)
	}
	return string(output)
}
