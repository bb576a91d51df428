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

	"github.com/rulesd/rulesd/internal/token"
	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	playKey      = "a-play-key-for-the-suites"
	playerSecret = "the-secret-of-a-back-end-for-the-suites"
	// guideURL is where the guides' examples expect a server.
	guideURL = "http://127.0.0.1:8080"
	// patience only ends a suite that has hung. No test depends on speed.
	patience = 5 * time.Minute
)

// serve starts a rulesd behind a relay, and gives the variables that tell a suite of it.
func serve(t testing.TB, flags ...string) []string {
	t.Helper()
	rules := t.TempDir()
	copyFolder(t, rules, "testdata/rules")
	secrets := t.TempDir()
	writeFile(t, secrets, "player", playerSecret)
	server := testkit.Serve(t, append(flags, "--play-key", playKey, "--player-secret-file", filepath.Join(secrets, "player"), "--rules", rules)...)
	return []string{
		"SUITE_RELAY=" + startRelay(t, server.URL), "SUITE_KEY=" + playKey,
		"SUITE_TOKEN=" + adasToken(t, time.Hour), "SUITE_EXPIRED_TOKEN=" + adasToken(t, -time.Hour),
	}
}

// adasToken signs a token for the player ada, as a game's back end would.
func adasToken(t testing.TB, lifetime time.Duration) string {
	text, err := token.Sign(token.Config{Secret: playerSecret}, token.Player{Name: "ada"}, time.Now().Add(lifetime))
	if err != nil {
		t.Fatal(err)
	}
	return text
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

// pointAt has an example call a test's own server.
func pointAt(t *testing.T, server, example string) string {
	t.Helper()
	if !strings.Contains(example, guideURL) {
		t.Fatalf("this does not call %s:\n%s", guideURL, example)
	}
	return strings.ReplaceAll(example, guideURL, server)
}

// shownNames gives the variable that tells a suite of the signals, and of the members in a page's table of classes.
func shownNames(t *testing.T, page string) string {
	t.Helper()
	names := append(manual.Signals(t), manual.Members(t, page)...)
	return "SUITE_NAMES=" + strings.Join(names, " ")
}

// shipRulesd puts the program in a game's folder, where the guides' sidecars look for it.
func shipRulesd(t *testing.T, game string) {
	t.Helper()
	if err := os.Symlink(testkit.Binary(t), filepath.Join(game, "rulesd")); err != nil {
		t.Fatal(err)
	}
}

func writeFile(t testing.TB, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// putFile makes the file's folder too.
func putFile(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Dir(path), filepath.Base(path), content)
}

func readText(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
