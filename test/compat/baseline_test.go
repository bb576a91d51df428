package compat

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

var release = flag.Bool("release", false, "replace each baseline that passes with what the project offers now")

func TestMain(m *testing.M) { testkit.Main(m) }

// recording is false after a failure, so that -release cannot hide a break.
func recording(t *testing.T) bool { return *release && !t.Failed() }

// checkListing fails for each line of a baseline that is no longer offered.
func checkListing(t *testing.T, baseline string, offered []string) {
	t.Helper()
	for _, line := range missing(strings.Split(strings.TrimSpace(read(t, baseline)), "\n"), offered) {
		t.Errorf("released, and now changed or gone: %s", line)
	}
	if recording(t) {
		write(t, baseline, strings.Join(slices.Compact(slices.Sorted(slices.Values(offered))), "\n")+"\n")
	}
}

func missing(released, offered []string) []string {
	return slices.DeleteFunc(released, func(line string) bool { return slices.Contains(offered, line) })
}

// An edit replaces some text, and either breaks a promise or does not.
type edit struct {
	name, from, to string
	breaks         bool
}

// checkEdits shows that a check notices each break in a sample, and allows each addition.
func checkEdits(t *testing.T, sample string, edits []edit, breaks func(t *testing.T, edited string) []string) {
	t.Helper()
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			if !strings.Contains(sample, e.from) {
				t.Fatalf("the sample has no %q", e.from)
			}
			if found := breaks(t, strings.Replace(sample, e.from, e.to, 1)); len(found) > 0 != e.breaks {
				t.Errorf("found the breaks %q, want any: %t", found, e.breaks)
			}
		})
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
