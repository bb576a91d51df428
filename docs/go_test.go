package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
)

func TestGoExamplesRunAndGoNamesExist(t *testing.T) {
	t.Parallel()
	qualified := regexp.MustCompile("`([a-z]+\\.[A-Z][^`]*)`")
	var names strings.Builder
	for _, text := range manual.Pages(t) {
		if !strings.Contains(text, "```go\n") {
			continue
		}
		for _, match := range qualified.FindAllStringSubmatch(text, -1) {
			names.WriteString("_ = new(" + match[1] + ")\n") // new takes a type or a value
		}
	}

	// Outside the checkout, the program can import only what a user's can.
	dir := t.TempDir()
	source, program := filepath.Join(dir, "main.go"), filepath.Join(dir, "examples.exe")
	filled := strings.Replace(manual.Fill(t, "docs/testdata/examples.go"), "// names\n", names.String(), 1)
	if err := os.WriteFile(source, []byte(filled), 0o600); err != nil {
		t.Fatal(err)
	}
	runGo(t, "", "build", "-ldflags=-s -w", "-o", program, source)

	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir = dir
	got, err := cmd.CombinedOutput()
	const want = "defeated <nil>\nstill defeated <nil>\nopened <nil> <nil>\na ledger has 3 methods\n"
	if err != nil || string(got) != want {
		t.Errorf("the examples printed\n%s(%v)\nwant\n%s", got, err, want)
	}
}
