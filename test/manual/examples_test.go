package manual

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"testing"
)

// This reads the tests' sources, so that it needs none of their tools.
func TestEveryExampleIsRun(t *testing.T) {
	run := map[[2]string]bool{}
	call := regexp.MustCompile(`manual\.Example\(t, "(\w+)", "(\S+)"\)`)
	for file, source := range readAll(t, "docs/testdata/*.go", "clients/*_test.go", "cmd/librulesd/*_test.go",
		"clients/web/test/*.js", "clients/godot/4/test/*.gd", "clients/unity/test/guide/*.cs") {
		for _, match := range marker.FindAllStringSubmatch(source, -1) {
			run[[2]string{languages[path.Ext(file)], match[2]}] = true
		}
		for _, match := range call.FindAllStringSubmatch(source, -1) {
			run[[2]string{match[1], match[2]}] = true
		}
	}

	// An unknown language may be another spelling of one that must be run.
	others := []string{"console", "html", "json", "python", "sh", "yaml"}
	for page, text := range Pages(t) {
		for _, block := range Blocks(text) {
			place := page + "#" + block.Anchor
			if !slices.Contains(others, block.Language) && !run[[2]string{block.Language, place}] {
				t.Errorf("nothing runs the %q block at %s; a harness in one of %s needs the comment \"example: %[2]s\"",
					block.Language, place, slices.Sorted(maps.Values(languages)))
			}
		}
	}
}
