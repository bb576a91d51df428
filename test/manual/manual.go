// Package manual gives tests the examples and names that the manual shows, so
// that breaking one of them fails a test.
package manual

import (
	"io/fs"
	"os"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

// Pages returns the text of each page, by its path from the repository's root.
func Pages(t testing.TB) map[string]string {
	t.Helper()
	return readAll(t, "README.md", "CHANGELOG.md", "CONTRIBUTING.md", "clients/README.md", "docs/*.md")
}

func readAll(t testing.TB, patterns ...string) map[string]string {
	t.Helper()
	root, texts := os.DirFS(testkit.Root(t)), map[string]string{}
	for _, pattern := range patterns {
		paths, _ := fs.Glob(root, pattern)
		if len(paths) == 0 {
			t.Fatalf("there is no %s", pattern)
		}
		for _, path := range paths {
			text, err := fs.ReadFile(root, path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}
