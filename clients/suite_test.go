// Package clients_test runs each client's own suite, in its own runtime, against a real rulesd.
package clients_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	playKey = "a-play-key-for-the-suites"
	// guideURL is where the guides' examples expect a server.
	guideURL = "http://127.0.0.1:8080"
	// patience only ends a suite that has hung. No test depends on speed.
	patience = 5 * time.Minute
)

// serve starts three machines, each a rulesd with its own database behind a relay: two with the same
// rules, and one with a patch. It gives the variables that tell a suite of them, and of a save as the
// first release's clients wrote it.
func serve(t *testing.T, flags ...string) []string {
	t.Helper()
	oldSave, err := os.ReadFile("testdata/old-save.json")
	if err != nil {
		t.Fatal(err)
	}
	machine := func(folder string) string {
		rules := t.TempDir()
		copyFolder(t, rules, folder)
		return startRelay(t, testkit.Serve(t, append(flags, "--play-key", playKey, "--rules", rules)...).URL)
	}
	return []string{
		"SUITE_RELAY=" + machine("testdata/rules"),
		"SUITE_SECOND=" + machine("testdata/rules"),
		"SUITE_PATCHED=" + machine("testdata/patched-rules"),
		"SUITE_KEY=" + playKey,
		"SUITE_OLD_SAVE=" + string(oldSave),
	}
}

// run gives a program's output, and ends the test if the program fails.
func run(t testing.TB, dir string, env []string, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(os.Environ(), env...), time.Minute
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	t.Logf("%s", output)
	return string(output)
}

// copyFolder also has go test notice the files, and so drop a cached result when one changes.
func copyFolder(t testing.TB, to, from string) {
	t.Helper()
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
}

// guideExample gives a guide's first block in a language, pointed at a new server with no key.
func guideExample(t *testing.T, guide, language string, flags ...string) string {
	t.Helper()
	example := guideBlock(t, guide, "", language)
	if !strings.Contains(example, guideURL) {
		t.Fatalf("the first %s block of %s does not call %s", language, guide, guideURL)
	}
	return strings.ReplaceAll(example, guideURL, testkit.Serve(t, flags...).URL)
}

// guideBlock gives a guide's first block in a language after a heading.
func guideBlock(t *testing.T, guide, heading, language string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "docs", guide))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), heading)
	_, rest, found := strings.Cut(section, "```"+language+"\n")
	if !found {
		t.Fatalf("%s has no %s block after %q", guide, language, heading)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func writeFile(t testing.TB, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
