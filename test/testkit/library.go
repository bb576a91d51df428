package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var libraryDir string

// Compiler returns the C compiler that cgo uses, with its arguments, or ends the test through [Missing].
func Compiler(t testing.TB) []string {
	t.Helper()
	output, _ := exec.CommandContext(t.Context(), "go", "env", "CGO_ENABLED", "CC").Output()
	settings := strings.Fields(string(output))
	if len(settings) < 2 || settings[0] != "1" {
		Missing(t, "cgo is off, or has no C compiler")
	}
	Tool(t, settings[1])
	return settings[1:]
}

// Library returns the path of the C library, which is built once for a package's tests. That package's TestMain is [Main].
func Library(t testing.TB) string {
	t.Helper()
	Compiler(t)
	path, err := buildLibrary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var buildLibrary = sync.OnceValues(func() (string, error) {
	root, err := findRoot()
	if err != nil {
		return "", err
	}
	libraryDir, err = os.MkdirTemp("", "rulesd-library-")
	if err != nil {
		return "", err
	}
	noteSources(root)
	path := filepath.Join(libraryDir, "librulesd.so")
	if suffix, differs := map[string]string{"windows": ".dll", "darwin": ".dylib"}[runtime.GOOS]; differs {
		path = strings.TrimSuffix(path, ".so") + suffix
	}
	if output, err := exec.Command("go", "-C", root, "build", "-buildmode=c-shared", "-ldflags=-s -w", "-o", path, "./cmd/librulesd").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the library: %w\n%s", err, output)
	}
	return path, nil
})
