package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/internal/experiment"
)

// The layout, in pixels.
const (
	plotWidth        = 960
	headerDepth      = 92
	panelWidth       = (plotWidth - 2*margin) / 2
	panelDepth       = 270
	captionLineDepth = 18
)

// captionLetters is how many fit on a line of the caption.
const captionLetters = 135

// plot is a panel for each figure, over the same values.
type plot struct {
	canvas
	*results
	series []series
}

type series struct {
	name   string
	points []experiment.Estimates
	look   look
}

// look tells two series apart by line and fill as well as by colour.
type look struct{ colour, fill, dashes string }

var (
	resultLook   = look{"#0b62b0", "#0b62b0", "none"}
	baselineLook = look{"#c2570a", "#ffffff", "6 4"}
)

// svg plots a sweep, or both sides of a comparison. Below it are the caption and the notes.
func (r *results) svg(caption ...string) string {
	mine, theirs := r.sideNames()
	p := plot{results: r, series: []series{{theirs, r.theirs, baselineLook}, {mine, r.mine, resultLook}}}
	if r.against == "" {
		p.series = p.series[1:]
	}
	shown, lines := r.figuresIn(slices.Concat(r.theirs, r.mine)), wrapped(slices.Concat(caption, r.notes))
	foot := headerDepth + (len(shown)+1)/2*panelDepth
	p.begin(plotWidth, foot+len(lines)*captionLineDepth+margin/2, p.title(), clipped(r.subtitle(), 110)+". Bands and whiskers are 95% intervals.")
	if len(p.series) > 1 {
		p.legend()
	}
	for i, f := range shown {
		p.panel(f, float64(margin+i%2*panelWidth), float64(headerDepth+i/2*panelDepth))
	}
	for i, line := range lines {
		p.label(margin, float64(foot+(i+1)*captionLineDepth-4), "", line, captionLetters)
	}
	return p.end()
}

// title names what changed where the two sides have one name.
func (p *plot) title() string {
	switch {
	case p.against == "":
		return p.rules + " by " + p.parameter
	case p.rules != p.against || len(p.changes) == 0:
		return p.results.title()
	}
	shown := func(value []byte) string {
		if string(value) == "null" {
			return "unset"
		}
		return brief(value)
	}
	first := p.changes[0]
	title := fmt.Sprintf("%s: %s from %s to %s", p.rules, first.Parameter, shown(first.From), shown(first.To))
	if len(p.changes) > 1 {
		title += ", and " + counted(len(p.changes)-1, "more change")
	}
	return title
}

// wrapped breaks each paragraph into lines of a caption.
func wrapped(paragraphs []string) (lines []string) {
	for _, paragraph := range paragraphs {
		for i, word := range strings.Fields(paragraph) {
			if last := len(lines) - 1; i > 0 && len(lines[last])+len(word) < captionLetters {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return lines
}

func (p *plot) legend() {
	for i, s := range p.series {
		x := float64(margin + i*panelWidth)
		if p.scale() == nil {
			p.printf(`<rect x="%.1f" y="69" width="36" height="14" fill-opacity="0.45" %s/>`, x, s.look.mark())
		} else {
			p.printf(`<path d="M%.1f 76h36" %s/><circle cx="%.1f" cy="76" r="4" %s/>`, x, s.look.line(), x+18, s.look.mark())
		}
		p.text(x+44, 80, "", clipped(s.name, 55))
	}
}

func (l look) line() string {
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s"`, l.colour, l.dashes)
}

func (l look) mark() string {
	return fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="1.5"`, l.fill, l.colour)
}
