// Package docs_test keeps the manual true by following it.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var prompt = regexp.MustCompile(`(?m)^\$ `)

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range manual.Pages(t) {
		for _, dead := range manual.DeadLinks(os.DirFS(".."), path, text) {
			t.Error(dead)
		}
	}
}

// A block opened with "console" is a transcript.
// Each page is followed from the top, in a new folder with a new server and a copy of the examples.
func TestTranscriptsAreTrue(t *testing.T) {
	for path, text := range manual.Pages(t) {
		if !strings.Contains(text, "```console\n") {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			reader := newReader(t)
			for _, block := range manual.Blocks(text) {
				if block.File != "" {
					reader.check(os.WriteFile(filepath.Join(reader.dir, block.File), []byte(block.Body), 0o600))
				} else if block.Language == "console" {
					reader.follow(block.Body)
				}
			}
		})
	}
}

type reader struct {
	t              *testing.T
	bash, dir, url string
}

func newReader(t *testing.T) *reader {
	t.Helper()
	testkit.Tool(t, "curl")
	r := &reader{t: t, bash: testkit.Tool(t, "bash"), dir: t.TempDir()}
	r.url = testkit.Serve(t, "--db", filepath.Join(r.dir, "rulesd.db")).URL
	r.check(os.CopyFS(filepath.Join(r.dir, "examples"), os.DirFS("../examples")))
	return r
}

func (r *reader) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// follow runs each command. Spacing does not count, and "..." stands for any text.
func (r *reader) follow(transcript string) {
	r.t.Helper()
	for _, step := range prompt.Split(transcript, -1)[1:] {
		command, want := splitStep(step)
		command = strings.NewReplacer("http://127.0.0.1:8080", r.url, "127.0.0.1:8080", r.url).Replace(command)
		cmd := exec.Command(r.bash, "-c", `rulesd() { "$0" "$@"; }; `+command, testkit.Binary(r.t))
		cmd.Dir = r.dir
		got, err := cmd.CombinedOutput()

		pattern := squeeze(strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*"))
		if !regexp.MustCompile("^"+pattern+"$").MatchString(squeeze(string(got))) || want == "" && err != nil {
			r.t.Fatalf("$ %s\n%s\n(%v)\nThe page says:\n%s", command, got, err, want)
		}
	}
}

// splitStep ends a command at the first line that has no quote open and no backslash at its end.
func splitStep(step string) (command, output string) {
	for line := range strings.Lines(step) {
		if command += line; strings.Count(command, "'")%2 == 0 && !strings.HasSuffix(line, "\\\n") {
			break
		}
	}
	return command, step[len(command):]
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
