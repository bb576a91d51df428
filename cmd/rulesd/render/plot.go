package render

import (
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/internal/experiment"
)

// The layout, in pixels.
const (
	plotWidth   = 960
	headerDepth = 92
	panelWidth  = (plotWidth - 2*margin) / 2
	panelDepth  = 270
)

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

// svg plots a sweep, or both sides of a comparison.
func (r *results) svg() string {
	mine, theirs := r.sideNames()
	p, title := plot{results: r, series: []series{{theirs, r.theirs, baselineLook}, {mine, r.mine, resultLook}}}, r.title()
	if r.against == "" {
		p.series, title = p.series[1:], title+" by "+r.parameter
	}
	shown := r.figuresIn(slices.Concat(r.theirs, r.mine))
	depth := headerDepth + (len(shown)+1)/2*panelDepth + margin/2
	p.begin(plotWidth, depth, title, clipped(r.subtitle(), 110)+". Bands and whiskers are 95% intervals.")
	if len(p.series) > 1 {
		p.legend()
	}
	for i, f := range shown {
		p.panel(f, float64(margin+i%2*panelWidth), float64(headerDepth+i/2*panelDepth))
	}
	return p.end()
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
