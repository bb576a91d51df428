package manual

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"
)

// Block is a fenced block. One opened with "yaml NAME" is a File to save.
type Block struct {
	Language, File, Body string
	// Anchor is that of the heading above. Later blocks in one language there have "-2", "-3" and so on after it.
	Anchor string
}

var (
	headingOrFence = regexp.MustCompile("(?ms)^#+ ([^\n]+)|^ *```(\\w*) ?([^\n]*)\n(.*?)^ *```$")
	notInAnchor    = regexp.MustCompile(`[^\w -]`)
	marker         = regexp.MustCompile(`(?m)^([ \t]*)(?://|#) example: (\S+)\n`)

	// languages are those in which every example must be run, by a harness's extension.
	languages = map[string]string{".go": "go", ".js": "js", ".gd": "gdscript", ".cs": "csharp"}
)

// Blocks returns a text's blocks in order.
func Blocks(text string) (blocks []Block) {
	var anchor string
	counts := map[[2]string]int{}
	for _, match := range headingOrFence.FindAllStringSubmatch(text, -1) {
		if heading := match[1]; heading != "" {
			anchor = anchorOf(heading)
			continue
		}
		block := Block{Language: match[2], File: match[3], Body: match[4], Anchor: anchor}
		key := [2]string{anchor, block.Language}
		counts[key]++
		if counts[key] > 1 {
			block.Anchor = fmt.Sprintf("%s-%d", anchor, counts[key])
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// Example returns the block at a place such as "docs/web.md#saves".
func Example(t testing.TB, language, place string) string {
	t.Helper()
	page, anchor, _ := strings.Cut(place, "#")
	for _, block := range Blocks(readAll(t, page)[page]) {
		if block.Language == language && block.Anchor == anchor {
			return block.Body
		}
	}
	t.Fatalf("there is no %s block at %s", language, place)
	return ""
}

// Fill returns a harness, given by its path from the repository's root, with
// each comment "example: PLACE" replaced by that [Example].
func Fill(t testing.TB, harness string) string {
	t.Helper()
	return marker.ReplaceAllStringFunc(readAll(t, harness)[harness], func(comment string) string {
		match := marker.FindStringSubmatch(comment)
		var indented strings.Builder
		for line := range strings.Lines(Example(t, languages[path.Ext(harness)], match[2])) {
			indented.WriteString(match[1] + line)
		}
		return indented.String()
	})
}
