package codegen

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/api"
	"github.com/rulesd/rulesd/test/testkit"
)

var update = flag.Bool("update", false, "rewrite the generated files")

const clientsFolder = "../.."

func generate(t *testing.T, openAPI string) Files {
	t.Helper()
	files, err := Generate(openAPI, os.DirFS(clientsFolder))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// committed finds generated files by their first line or suffix, so that one left over is noticed too.
func committed(t *testing.T) Files {
	t.Helper()
	files, clients := Files{}, os.DirFS(clientsFolder)
	err := fs.WalkDir(clients, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(clients, path)
		text := strings.ReplaceAll(string(content), "\r\n", "\n")
		if first, _, _ := strings.Cut(text, "\n"); strings.Contains(first, notice) || strings.HasSuffix(path, metaSuffix) {
			files[path] = text
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func rewrite(t *testing.T, files Files) {
	t.Helper()
	for path := range committed(t) {
		if err := os.Remove(filepath.Join(clientsFolder, path)); err != nil {
			t.Fatal(err)
		}
	}
	for path, content := range files {
		path = filepath.Join(clientsFolder, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestClientsMatchTheContract(t *testing.T) {
	want := generate(t, api.OpenAPI())
	if *update {
		rewrite(t, want)
	}
	if !strings.Contains(committed(t)[csharpFolder+"Tables.cs"], unicode.Version) {
		testkit.Missing(t, "the clients' tables were made by a Go with another version of Unicode; run with -update")
	}
	if diff := cmp.Diff(committed(t), want); diff != "" {
		t.Errorf("run: go test ./clients/internal/codegen -update\n(-committed +generated)\n%s", diff)
	}
}

func TestAChangedContractChangesEveryClient(t *testing.T) {
	before := generate(t, api.OpenAPI())
	for _, name := range []string{"vote_order", "open_exit"} {
		after := generate(t, strings.ReplaceAll(api.OpenAPI(), name, "renamed"))
		changed := map[string]bool{}
		for path, content := range after {
			client, _, _ := strings.Cut(path, "/")
			changed[client] = changed[client] || content != before[path]
		}
		if diff := cmp.Diff(map[string]bool{"web": true, "godot": true, "unity": true}, changed); diff != "" {
			t.Errorf("clients changed by renaming %s (-want +got):\n%s", name, diff)
		}
	}
}
