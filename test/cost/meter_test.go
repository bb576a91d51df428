package cost

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/rulesd/rulesd/handlers" // so that go test drops its cached result when what the meter runs has changed
	"github.com/rulesd/rulesd/test/testkit"
)

// counted is the code whose statements are counted: all that reads or plays a request, but for the standard library.
const counted = "github.com/rulesd/rulesd/...,go.yaml.in/yaml/v3,github.com/agnivade/levenshtein"

type meter struct {
	binary, covdata string
	// startup is the statements that it runs whatever the body.
	startup int
}

type reading struct {
	status, replyBytes, allocated, statements int
	reply                                     string
}

func newMeter(t *testing.T) *meter {
	m := &meter{binary: filepath.Join(t.TempDir(), "meter.exe")}
	if err := testkit.Link(".", "./meter", m.binary, "-cover", "-covermode=count", "-coverpkg="+counted); err != nil {
		t.Fatal(err)
	}
	m.covdata = strings.TrimSpace(run(t, exec.Command("go", "tool", "-n", "covdata")))
	m.startup = m.measure(t, "/v1/mercy/strike", []byte("{}")).statements
	return m
}

func (m *meter) measure(t *testing.T, path string, body []byte) (r reading) {
	t.Helper()
	dir := t.TempDir()
	serve := exec.Command(m.binary, dir, path)
	serve.Stdin, serve.Env = bytes.NewReader(body), append(os.Environ(), "GOCOVERDIR="+dir)
	figures, reply, _ := strings.Cut(run(t, serve), "\n")
	if _, err := fmt.Sscan(figures, &r.status, &r.replyBytes, &r.allocated); err != nil {
		t.Fatalf("the meter printed %q: %v", figures, err)
	}

	convert := exec.Command(m.covdata, "textfmt", "-i", ".", "-o", "profile")
	convert.Dir = dir // -i would split its path at a comma
	run(t, convert)
	blocks, err := os.ReadFile(filepath.Join(dir, "profile"))
	if err != nil {
		t.Fatal(err)
	}
	r.statements, r.reply = -m.startup, reply
	for line := range strings.Lines(string(blocks)) {
		var place string
		var statements, runs int
		if !strings.HasSuffix(line, " 0\n") {
			_, _ = fmt.Sscan(line, &place, &statements, &runs) // the heading has no figures
		}
		r.statements += statements * runs
	}
	return r
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	return string(output)
}
