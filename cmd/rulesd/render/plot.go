package render

import (
	"fmt"

	"github.com/rulesd/rulesd/internal/simulate"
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
	title, subtitle, parameter string
	labels                     []string
	series                     []series
	// difference is set for a comparison with no sweep.
	difference *simulate.Figures
}

type series struct {
	name   string
	points []*simulate.Figures
	look   look
}

// look tells two series apart by line and fill as well as by colour.
type look struct{ colour, fill, dashes string }

var (
	resultLook   = look{"#0b62b0", "#0b62b0", "none"}
	baselineLook = look{"#c2570a", "#ffffff", "6 4"}
)

// SimulationSVG plots a simulation's sweep, which it must have.
func SimulationSVG(s *simulate.Simulation) string {
	labels, outcomes := simulationPoints(s)
	p := plot{
		title: s.Rules + " by " + s.Sweep.Parameter, subtitle: describeRun(s.Run, perValue(s.Sweep)), parameter: s.Sweep.Parameter,
		labels: labels, series: []series{{s.Rules, outcomes, resultLook}},
	}
	return p.draw()
}

// ComparisonSVG plots both sides, over the sweep if there is one.
func ComparisonSVG(c *simulate.Comparison) string {
	labels, results, baselines, _ := comparisonPoints(c)
	mine, theirs := sideNames(c)
	p := plot{
		title: c.Rules + " against " + c.Against, subtitle: describeRun(c.Run, perValue(c.Sweep)), parameter: parameterOf(c.Sweep),
		labels: labels, series: []series{{theirs, baselines, baselineLook}, {mine, results, resultLook}},
	}
	if c.Sweep == nil {
		p.difference = &c.Difference
	}
	return p.draw()
}

func (p *plot) draw() string {
	var all []*simulate.Figures
	for _, s := range p.series {
		all = append(all, s.points...)
	}
	shown := figuresIn(all)
	depth := headerDepth + (len(shown)+1)/2*panelDepth + margin/2
	p.begin(plotWidth, depth, p.title, clipped(p.subtitle, 110)+". Bands and whiskers are 95% intervals.")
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
