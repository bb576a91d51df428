package docs_test

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/manual"
)

const module = "github.com/rulesd/rulesd/"

func TestFoldersImportOnlyFromRowsBelow(t *testing.T) {
	_, layout, _ := strings.Cut(manual.Pages(t)["CONTRIBUTING.md"], "## Layout")
	layout, _, _ = strings.Cut(layout, "\n## ")
	rows := map[string]int{}
	for row, line := range strings.Split(layout, "\n") {
		for _, name := range regexp.MustCompile("(?:^\\||`,) `([a-z]+)").FindAllStringSubmatch(line, -1) {
			rows[name[1]] = row
		}
	}

	const imports = `{{.ImportPath}} {{join .Imports " "}}`
	listing := runGo(t, "", "list", "-deps", "-f", imports, "../cmd/rulesd", "../test/...") + runGo(t, "wasip1", "list", "-deps", "-f", imports, "../cmd/rulesd-wasm")
	for line := range strings.Lines(listing) {
		paths := slices.DeleteFunc(strings.Fields(line), func(path string) bool { return !strings.HasPrefix(path, module) })
		if len(paths) == 0 {
			continue
		}
		own := topFolder(paths[0])
		if rows[own] == 0 {
			t.Errorf("%s is not in the table", own)
		}
		for _, imported := range paths[1:] {
			if other := topFolder(imported); other != own && rows[other] <= rows[own] {
				t.Errorf("%s imports %s, which is not below it", paths[0], imported)
			}
		}
	}
}

func topFolder(importPath string) string {
	folder, _, _ := strings.Cut(strings.TrimPrefix(importPath, module), "/")
	return folder
}

// runGo builds for WebAssembly on a system, or for this machine if that is empty.
func runGo(t *testing.T, system string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	if system != "" {
		cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH=wasm")
	}
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return string(output)
}

func TestPlayBuildsAnywhere(t *testing.T) {
	runGo(t, "js", "build", "../referee", "../ledger")
	linked := runGo(t, "", "list", "-deps", "../internal/local") + runGo(t, "wasip1", "list", "-deps", "../cmd/rulesd-wasm")
	forbidden := regexp.MustCompile(`(?m)^(net/http|database/sql|modernc\.org/.*|.*/(pgx|goose|validator|kin-openapi)(/.*)?)$`)
	if found := forbidden.FindAllString(linked, -1); len(found) > 0 {
		t.Errorf("play links %s", found)
	}
}

func TestTheCoresArePure(t *testing.T) {
	pure := regexp.MustCompile(`^"(cmp|crypto/sha256|encoding/(binary|hex)|errors|fmt|iter|maps|math/bits|reflect|slices|sort|strconv|strings|sync|unicode|` + module + `base/(dice|fault|fixed|formula|names|story|validate))"$`)
	mercy, _ := filepath.Glob("../mercy/*.go")
	pacifist, _ := filepath.Glob("../pacifist/*.go")
	if len(mercy) == 0 || len(pacifist) == 0 {
		t.Fatal("a core is missing")
	}
	for _, path := range slices.Concat(mercy, pacifist) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, source, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if !pure.MatchString(spec.Path.Value) {
				t.Errorf("%s imports %s", path, spec.Path.Value)
			}
		}

		var tokens scanner.Scanner
		tokens.Init(files.AddFile(path, -1, len(source)), source, nil, 0)
		for at, kind, text := tokens.Scan(); kind != token.EOF; at, kind, text = tokens.Scan() {
			if kind == token.GO || kind == token.IDENT && (text == "float32" || text == "float64") {
				t.Errorf("%s: %s has no place in a core", files.Position(at), text)
			}
		}
	}
}
