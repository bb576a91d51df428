package main

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/internal/testkit"
)

func TestTheLabsPageShowsRealOutput(t *testing.T) {
	t.Chdir(testkit.Root(t))
	page, err := os.ReadFile("docs/lab.md")
	if err != nil {
		t.Fatal(err)
	}
	// Not the developer's own database, which may lie in the root.
	t.Setenv("RULESD_DB", emptyDatabase(t))
	sessions := regexp.MustCompile("(?s)```console\n\\$ rulesd ([^\n]*)\n(.*?)```").FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
	if len(sessions) < 3 {
		t.Fatalf("the page has %d commands", len(sessions))
	}
	for _, session := range sessions {
		var output strings.Builder
		code := run(t.Context(), strings.Fields(session[1]), strings.NewReader(""), &output, &output)
		got := output.String()
		want, cutShort := strings.CutSuffix(session[2], "...\n")
		if cutShort {
			got = got[:min(len(got), len(want))]
		}
		if diff := cmp.Diff(want, got); code != 0 || diff != "" {
			t.Errorf("rulesd %s: exit code %d (-page +output):\n%s", session[1], code, diff)
		}
	}
}

func emptyDatabase(t *testing.T) string {
	t.Helper()
	path := t.TempDir() + "/empty.db"
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFlagsDoNotWaitOnASilentPipe(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	var output strings.Builder
	if code := run(t.Context(), []string{"odds", "--melee", "10", "--target", "human", "--db", emptyDatabase(t)}, silent, &output, &output); code != 0 {
		t.Errorf("exit code %d: %s", code, &output)
	}
}

func TestTheProgressBarIsForLongRunsOnATerminal(t *testing.T) {
	var screen strings.Builder
	if newProgress(&screen).show(1, 4); screen.Len() > 0 {
		t.Errorf("a bar was drawn in a pipe: %q", &screen)
	}
	overdue := progress{w: &screen}
	if overdue.show(1, 4); !strings.Contains(screen.String(), "25%") {
		t.Errorf("got %q", &screen)
	}
	if overdue.clear(); !strings.HasSuffix(screen.String(), " \r") {
		t.Errorf("the bar was not wiped: %q", &screen)
	}
}
