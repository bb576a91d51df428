package testkit

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

var binaryDir string

// Main is the TestMain of a package that calls [Binary], [Serve] or [Library]. It removes what they have built.
func Main(m *testing.M) {
	defer func() { _, _ = os.RemoveAll(binaryDir), os.RemoveAll(libraryDir) }()
	m.Run()
}

// Root returns the repository's root.
func Root(t testing.TB) string {
	t.Helper()
	root, err := findRoot()
	if err != nil {
		t.Fatal(err)
	}
	return root
}

var findRoot = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(goMod))), err
})

// Binary returns the path of rulesd, which is built once for a package's tests.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	root, err := findRoot()
	if err != nil {
		return "", err
	}
	binaryDir, err = os.MkdirTemp("", "rulesd-binary-")
	if err != nil {
		return "", err
	}
	if err := os.Chmod(binaryDir, 0o755); err != nil { // for [Unprivileged]
		return "", err
	}
	noteSources(root)
	path := filepath.Join(binaryDir, "rulesd.exe") // Windows needs the suffix, and no other system minds it
	return path, Link(root, "./cmd/rulesd", path)
})

// Link builds the program in a package, as seen from dir, and puts it at path.
func Link(dir, pkg, path string, flags ...string) error {
	args := slices.Concat([]string{"build", "-ldflags=-s -w", "-o", path}, flags, []string{pkg})
	if _, err := exec.LookPath("cp"); err == nil {
		// go build links afresh each time, whereas go run keeps the program in the build cache.
		args = slices.Concat([]string{"run", "-exec=cp"}, flags, []string{pkg, path})
	}
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return nil
}

// noteSources lists each folder, which makes go test drop a cached result when a source file changes.
func noteSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
}

// Command prepares rulesd to run in a temporary folder. It drops the
// developer's own RULESD_ variables, which may name a real database.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Binary(t), args...)
	cmd.Dir = t.TempDir()
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "RULESD_") })
	return cmd
}
