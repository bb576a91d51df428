package manual

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// linkOrCode matches code too, so that nothing in it is taken for a link.
var linkOrCode = regexp.MustCompile("(?ms:^```.*?^```)|`[^`\n]*`|!?\\[((?:`[^`\n]*`|[^][])*)\\]\\(([^)\\s]+)\\)")

// Link leads from a page to a file, a folder or a heading that lies with it.
type Link struct {
	Markdown, Text string
	// Path starts where the page's own path does.
	Path, Anchor string
}

// ReplaceLinks returns a page's text with each link replaced. Links to other sites are left alone.
func ReplaceLinks(page, text string, replace func(Link) string) string {
	return linkOrCode.ReplaceAllStringFunc(text, func(markdown string) string {
		match := linkOrCode.FindStringSubmatch(markdown)
		address, err := url.Parse(match[2])
		if match[2] == "" || err == nil && address.IsAbs() {
			return markdown
		}
		file, anchor, _ := strings.Cut(match[2], "#")
		link := Link{Markdown: markdown, Text: match[1], Path: page, Anchor: anchor}
		if file != "" {
			link.Path = path.Join(path.Dir(page), file)
		}
		return replace(link)
	})
}

// DeadLinks describes each link of a page that leads to no file, or to no heading.
func DeadLinks(files fs.FS, page, text string) (dead []string) {
	ReplaceLinks(page, text, func(link Link) string {
		if _, err := fs.Stat(files, link.Path); err != nil {
			dead = append(dead, fmt.Sprintf("%s: %s leads to no file", page, link.Markdown))
		} else if link.Anchor != "" && !slices.Contains(anchors(files, link.Path), link.Anchor) {
			dead = append(dead, fmt.Sprintf("%s: %s leads to no heading", page, link.Markdown))
		}
		return ""
	})
	return dead
}

func anchors(files fs.FS, page string) (found []string) {
	text, _ := fs.ReadFile(files, page) // a folder has no headings
	for _, match := range headingOrFence.FindAllStringSubmatch(string(text), -1) {
		found = append(found, anchorOf(match[1]))
	}
	return found
}

func anchorOf(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
