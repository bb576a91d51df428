package testkit

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var binaryDir string

// Main is the TestMain of a package that calls [Binary] or [Serve]. It removes the binary afterwards.
func Main(m *testing.M) {
	defer func() { _ = os.RemoveAll(binaryDir) }()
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
	if binaryDir, err = os.MkdirTemp("", "rulesd-binary-"); err != nil {
		return "", err
	}
	noteSources(root)
	path := filepath.Join(binaryDir, "rulesd.exe") // Windows needs the suffix, and no other system minds it
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./cmd/rulesd")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building rulesd: %w\n%s", err, output)
	}
	return path, nil
})

// noteSources lists each folder, which makes go test drop a cached result when a source file changes.
func noteSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
}

// Server is a running rulesd.
type Server struct {
	// URL is http://127.0.0.1:PORT.
	URL string
}

// Serve starts the real binary on a free loopback port and a new database,
// unless flags name another, and stops it when the test ends.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	dir := t.TempDir()
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()

	cmd := exec.Command(Binary(t), append([]string{"serve", "--listen", "127.0.0.1:0", "--exit-on-stdin-close"}, flags...)...)
	cmd.Dir, cmd.Stderr = dir, log
	stdin, stdout := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = stdin.Close()
		_ = cmd.Wait()
	})

	line, _ := bufio.NewReader(stdout).ReadString('\n')
	url, ready := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ready {
		t.Fatalf("rulesd did not start: %s", must(os.ReadFile(log.Name())))
	}
	go func() { _, _ = io.Copy(io.Discard, stdout) }()
	return &Server{URL: url}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
