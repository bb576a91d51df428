package render

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
)

// margin is in pixels.
const margin = 24

// The looks of text that matters less, and more, than the rest.
const (
	faint   = `fill="#52606d"`
	alarmed = `fill="#b42318" font-weight="600"`
)

// canvas is an SVG picture.
type canvas struct{ svg strings.Builder }

func (c *canvas) begin(width, depth int, title, subtitle string) {
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="system-ui, sans-serif" font-size="12" fill="#1f2933">`, width, depth)
	c.printf(`<title>%s</title><rect width="100%%" height="100%%" fill="#ffffff"/>`, escaped(title))
	c.text(margin, 34, `font-size="19" font-weight="600"`, clipped(title, 80))
	c.text(margin, 55, faint, subtitle)
}

func (c *canvas) end() string {
	c.printf("</svg>")
	return c.svg.String()
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.svg, format+"\n", args...) }

// text is how words get into a picture's body.
func (c *canvas) text(x, y float64, attributes, words string) {
	c.printf(`<text x="%.1f" y="%.1f" %s>%s</text>`, x, y, attributes, escaped(words))
}

// label is text in a place that is so many Latin letters wide. What is cut off shows under the pointer.
func (c *canvas) label(x, y float64, attributes, words string, room int) {
	letters := []rune(words)
	shown := words
	for most := min(len(letters), room); uniseg.StringWidth(shown) > room; most-- {
		shown = string(letters[:most-1]) + "…"
	}
	if shown == words {
		c.text(x, y, attributes, words)
		return
	}
	c.printf(`<g><title>%s</title>`, escaped(words))
	c.text(x, y, attributes, shown)
	c.printf("</g>")
}

func escaped(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(console.Plain(text))) // A Builder takes every write.
	return safe.String()
}
