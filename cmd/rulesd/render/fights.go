package render

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

const (
	maxBars  = 12
	barWidth = 40
	// maxChanges keeps a swap of whole bodies from burying the figures.
	maxChanges = 20
)

// Simulation shows a sweep's table, or else one outcome in full.
func Simulation(out *console.Writer, s *simulate.Simulation) {
	p := page{out}
	p.Linef("%s: %s", s.Rules, describeRun(s.Run, perValue(s.Sweep)))
	p.warnings(s.Warnings)
	if s.Sweep != nil {
		labels, outcomes := simulationPoints(s)
		p.sweepTable(s.Sweep.Parameter, labels, outcomes, figure.estimate)
		p.gap()
		p.Linef("In brackets: the 95%% interval.")
		return
	}

	rows := [][]string{{"figure", "mean (95% interval)"}}
	for _, f := range figuresOf(&s.Figures) {
		rows = append(rows, []string{f.name, f.estimate(&s.Figures)})
	}
	p.table(rows)
	p.causes(&s.Outcome)
	p.histogram(s.Histogram, s.Fights)
}

// Comparison shows the changed parameters, and what they did.
func Comparison(out *console.Writer, c *simulate.Comparison) {
	p := page{out}
	p.Linef("%s against %s: %s", c.Rules, c.Against, describeRun(c.Run, perValue(c.Sweep)))
	p.warnings(c.Warnings)
	p.changes(c.Changes)

	mine, theirs := sideNames(c)
	if c.Sweep == nil {
		rows := [][]string{{"figure", theirs, mine, "difference"}}
		for _, f := range figuresOf(&c.Difference) {
			rows = append(rows, []string{f.name, f.estimate(&c.AgainstResult.Figures), f.estimate(&c.Result.Figures), f.difference(&c.Difference)})
		}
		p.table(rows)
	} else {
		labels, results, baselines, differences := comparisonPoints(c)
		for _, side := range []struct {
			name    string
			figures []*simulate.Figures
			show    func(figure, *simulate.Figures) string
		}{{theirs, baselines, figure.estimate}, {mine, results, figure.estimate}, {"difference", differences, figure.difference}} {
			p.gap()
			p.Linef("%s:", side.name)
			p.sweepTable(c.Sweep.Parameter, labels, side.figures, side.show)
		}
	}
	p.gap()
	p.Linef("In brackets: the 95%% interval. A star marks a difference whose interval leaves out 0.")
}

func perValue[Point any](sweep *simulate.Series[Point]) string {
	if sweep == nil {
		return ""
	}
	return " a value"
}

func describeRun(run simulate.Run, per string) string {
	fights := counted(run.Fights, "fight") + per
	return fmt.Sprintf("%s, at most %s each, seed %s", fights, counted(run.MaxStrikes, "strike"), names.Quote(run.Seed))
}

// sideNames tells apart two sides that differ only by overrides.
func sideNames(c *simulate.Comparison) (mine, theirs string) {
	if c.Rules == c.Against {
		return c.Rules + " (changed)", c.Against + " (baseline)"
	}
	return c.Rules, c.Against
}

// simulationPoints gives the sweep, or else the one outcome with an empty label.
func simulationPoints(s *simulate.Simulation) (labels []string, outcomes []*simulate.Figures) {
	if s.Sweep == nil {
		return []string{""}, []*simulate.Figures{&s.Figures}
	}
	for _, point := range s.Sweep.Points {
		labels, outcomes = append(labels, simulate.Label(point.Value)), append(outcomes, &point.Figures)
	}
	return labels, outcomes
}

func comparisonPoints(c *simulate.Comparison) (labels []string, results, baselines, differences []*simulate.Figures) {
	points := []simulate.ComparisonPoint{{Contrast: c.Contrast}}
	if c.Sweep != nil {
		points = c.Sweep.Points
	}
	for _, point := range points {
		labels, differences = append(labels, simulate.Label(point.Value)), append(differences, &point.Difference)
		results, baselines = append(results, &point.Result.Figures), append(baselines, &point.AgainstResult.Figures)
	}
	return labels, results, baselines, differences
}

func (p page) sweepTable(parameter string, labels []string, outcomes []*simulate.Figures, show func(figure, *simulate.Figures) string) {
	rows := [][]string{{parameter}}
	for _, label := range labels {
		rows = append(rows, []string{label})
	}
	for _, f := range figuresIn(outcomes) {
		rows[0] = append(rows[0], f.name)
		for i, outcome := range outcomes {
			rows[1+i] = append(rows[1+i], show(f, outcome))
		}
	}
	p.table(rows)
}

func (p page) changes(changes []rules.Change) {
	if len(changes) == 0 {
		p.gap()
		p.Linef("No parameter differs.")
		return
	}
	rows := [][]string{{"parameter", "from", "to"}}
	for _, change := range changes[:min(len(changes), maxChanges)] {
		rows = append(rows, []string{change.Parameter, brief(change.From), brief(change.To)})
	}
	p.table(rows)
	if len(changes) > maxChanges {
		p.Linef("and %d more; --json has them all", len(changes)-maxChanges)
	}
}

func brief(value []byte) string { return clipped(cmp.Or(simulate.Label(value), `""`), 60) }

func (p page) causes(o *simulate.Outcome) {
	rows := [][]string{{"ending", "fights", "share", "seed of one"}}
	for _, cause := range o.Causes {
		row := []string{ending(cause.Status, cause.Cause), count(cause.Fights), figure{isShare: true}.interval(cause.Share)}
		if cause.Lost {
			row[0] = "lost"
		}
		var seeds []string
		for _, example := range o.Examples {
			if example.Status != cause.Status || example.Cause != cause.Cause || example.Lost != cause.Lost {
				continue
			}
			if example.Maimed {
				example.Seed += " (maimed)"
			}
			seeds = append(seeds, example.Seed)
		}
		rows = append(rows, append(row, listed(seeds)))
	}
	p.table(rows)
}

func ending(status mercy.Status, cause mercy.Cause) string {
	if cause == "" {
		return string(status)
	}
	return fmt.Sprintf("%s: %s", status, cause)
}

func (p page) histogram(bars []simulate.Bar, fights int) {
	first, last := bars[0].Strikes, bars[len(bars)-1].Strikes
	width := (last-first)/maxBars + 1
	bins, tallest := make([]int, (last-first)/width+1), 0
	for _, b := range bars {
		bin := (b.Strikes - first) / width
		bins[bin] += b.Fights
		tallest = max(tallest, bins[bin])
	}
	rows := [][]string{{"strikes", "fights", "share", ""}}
	for i, n := range bins {
		from := first + i*width
		label := strconv.Itoa(from)
		if to := min(from+width-1, last); to > from {
			label += "-" + strconv.Itoa(to)
		}
		rows = append(rows, []string{label, count(n), percent(shareOf(n, fights)), bar(float64(n)/float64(tallest), barWidth)})
	}
	p.table(rows)
}

// SimulationCSV has a row for each value of the sweep, or else one.
func SimulationCSV(s *simulate.Simulation) string {
	sheet := newSheet(figureColumns(&s.Figures, "rules", "parameter", "value", "fights")...)
	labels, outcomes := simulationPoints(s)
	for i, label := range labels {
		sheet.add(figureCells(outcomes[i], s.Rules, parameterOf(s.Sweep), label, s.Fights)...)
	}
	return sheet.String()
}

// ComparisonCSV has three rows for each value: the result, the baseline's, and their difference.
func ComparisonCSV(c *simulate.Comparison) string {
	sheet := newSheet(figureColumns(&c.Difference, "side", "rules", "parameter", "value", "fights")...)
	labels, results, baselines, differences := comparisonPoints(c)
	for i, label := range labels {
		sheet.add(figureCells(results[i], "result", c.Rules, parameterOf(c.Sweep), label, c.Fights)...)
		sheet.add(figureCells(baselines[i], "against_result", c.Against, parameterOf(c.Sweep), label, c.Fights)...)
		sheet.add(figureCells(differences[i], "difference", "", parameterOf(c.Sweep), label, c.Fights)...)
	}
	return sheet.String()
}

func parameterOf[Point any](sweep *simulate.Series[Point]) string {
	if sweep == nil {
		return ""
	}
	return sweep.Parameter
}
