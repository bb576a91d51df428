package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
)

// frame is the part of a panel that holds the data.
type frame struct {
	left, bottom, width, depth float64
	// top is the value at the top edge. The bottom edge is always 0.
	top float64
}

func (f frame) y(value fixed.Micro) float64 { return f.bottom - float(value)/f.top*f.depth }

func (p *plot) panel(f figure, x, y float64) {
	highest := 0.0
	for _, s := range p.series {
		for _, point := range s.points {
			highest = max(highest, float(point[f.Name].High))
		}
	}
	// A floor keeps the noise in a figure that is all but 0 from filling its panel.
	step := roundStep(max(highest, 0.01) / 5)
	steps := math.Ceil(max(highest, 0.01)/step - 1e-9)
	area := frame{left: x + 48, bottom: y + panelDepth - 50, width: panelWidth - 76, depth: panelDepth - 90, top: steps * step}

	p.text(x, y+22, `font-size="14" font-weight="600"`, f.Title)
	if !p.isSweep {
		p.text(area.left+area.width/2, area.bottom+20, `text-anchor="middle"`, "difference "+strings.TrimSuffix(f.difference(p.differences[0]), " *"))
	}
	for i := range int(steps) + 1 {
		value := micro(float64(i) * step)
		label := value.String()
		if f.IsShare {
			label = (value * 100).String() + "%"
		}
		p.printf(`<path d="M%.1f %.1fh%.1f" stroke="#e1e5ea"/>`, area.left, area.y(value), area.width)
		p.text(area.left-8, area.y(value)+4, `text-anchor="end" `+faint, label)
	}
	p.text(area.left+area.width/2, area.bottom+36, `text-anchor="middle" `+faint, clipped(p.parameter, 60))

	if values := p.scale(); values != nil {
		p.lines(f, area, values)
	} else {
		p.bars(f, area)
	}
}

func micro(value float64) fixed.Micro { return fixed.Micro(math.Round(value * float64(fixed.One))) }

// roundStep is the least of 1, 2 and 5 times a power of ten that reaches least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// scale gives the swept values if they are numbers that rise, and so can be joined by a line.
func (p *plot) scale() (values []float64) {
	for _, label := range p.labels {
		var value fixed.Micro
		if value.UnmarshalJSON([]byte(label)) != nil {
			return nil
		}
		values = append(values, float(value))
	}
	if !slices.IsSorted(values) || values[0] == values[len(values)-1] {
		return nil
	}
	return values
}

func (p *plot) lines(f figure, area frame, values []float64) {
	first, span := values[0], values[len(values)-1]-values[0]
	x := func(value float64) float64 { return area.left + (value-first)/span*area.width }
	step := roundStep(span / 8)
	for i := range 9 {
		if tick := (math.Ceil(first/step-1e-9) + float64(i)) * step; tick <= first+span*(1+1e-9) {
			p.printf(`<path d="M%.1f %.1fv4" stroke="#9aa5b1"/>`, x(tick), area.bottom)
			p.text(x(tick), area.bottom+18, `text-anchor="middle" `+faint, micro(tick).String())
		}
	}

	xs := make([]float64, len(values))
	for i, value := range values {
		xs[i] = x(value)
	}
	for _, s := range p.series {
		// A value that has no figure leaves a gap.
		for start := 0; start < len(values); {
			end := start
			for end < len(values) && has(s.points[end], f) {
				end++
			}
			if end > start {
				p.stretch(f, s, area, start, xs[start:end])
			}
			start = end + 1
		}
	}
}

func has(point experiment.Estimates, f figure) bool {
	_, found := point[f.Name]
	return found
}

// stretch joins the points of a series from start on, one at each of xs.
func (p *plot) stretch(f figure, s series, area frame, start int, xs []float64) {
	var means, highs, lows []string
	for i, x := range xs {
		e := s.points[start+i][f.Name]
		at := func(value fixed.Micro) string { return pixel(x) + "," + pixel(area.y(value)) }
		means, highs, lows = append(means, at(e.Mean)), append(highs, at(e.High)), append(lows, at(e.Low))
	}
	slices.Reverse(lows)
	p.printf(`<polygon points="%s" fill="%s" opacity="0.18"/>`, strings.Join(append(highs, lows...), " "), s.look.colour)
	p.printf(`<polyline points="%s" %s/>`, strings.Join(means, " "), s.look.line())
	for i, x := range xs {
		e := s.points[start+i][f.Name]
		p.printf(`<circle cx="%.1f" cy="%.1f" r="%.1f" %s><title>%s</title></circle>`,
			x, area.y(e.Mean), min(3, 80/float64(len(s.points))), s.look.mark(), escaped(p.labels[start+i]+": "+f.interval(e)))
	}
}

func pixel(at float64) string { return strconv.FormatFloat(at, 'f', 1, 64) }

func (p *plot) bars(f figure, area frame) {
	const letterWidth, narrowestLabel = 7, 50
	slot := area.width / float64(len(p.labels))
	width := min(slot*0.8/float64(len(p.series)), 90)
	labelEvery := int(math.Ceil(narrowestLabel / slot))
	for i, label := range p.labels {
		centre := area.left + (float64(i)+0.5)*slot
		if i%labelEvery == 0 {
			p.text(centre, area.bottom+18, `text-anchor="middle" `+faint, clipped(label, int(slot*float64(labelEvery))/letterWidth))
		}
		for j, s := range p.series {
			e, found := s.points[i][f.Name]
			if !found {
				continue
			}
			x := centre + (float64(j)-float64(len(p.series)-1)/2)*width
			p.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill-opacity="0.45" %s><title>%s</title></rect>`,
				x-width*0.42, area.y(e.Mean), width*0.84, area.bottom-area.y(e.Mean), s.look.mark(), escaped(f.interval(e)))
			p.printf(`<path d="M%.1f %.1fh6m-3 0V%.1fm-3 0h6" fill="none" stroke="#1f2933"/>`, x-3, area.y(e.Low), area.y(e.High))
			if width >= narrowestLabel {
				p.text(x, area.y(e.High)-5, `text-anchor="middle"`, f.number(e.Mean)+f.unit())
			}
		}
	}
}
