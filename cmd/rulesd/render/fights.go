package render

import (
	"fmt"
	"strconv"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
)

const (
	maxBars  = 12
	barWidth = 40
)

// Simulation shows a sweep's table, or else one outcome in full.
func Simulation(out *console.Writer, s *simulate.Simulation) {
	p, r := page{out}, simulationResults(s)
	p.Linef("%s", r.heading())
	p.warnings(s.Warnings)
	p.solved(r, s.Solved)
	p.results(r)
	if s.Sweep == nil {
		p.causes(&s.Outcome)
		p.histogram(s.Histogram, s.Fights)
	}
}

// Comparison shows the changed parameters, and what they did.
func Comparison(out *console.Writer, c *simulate.Comparison) {
	p, r := page{out}, comparisonResults(c)
	p.Linef("%s", r.heading())
	p.warnings(c.Warnings)
	p.changes(c.Changes)
	p.results(r)
}

// SimulationCSV has a row for each value of the sweep, or else one.
func SimulationCSV(s *simulate.Simulation) string { return simulationResults(s).csv() }

// ComparisonCSV has three rows for each value: the result, the baseline's, and their difference.
func ComparisonCSV(c *simulate.Comparison) string { return comparisonResults(c).csv() }

// SimulationSVG plots a simulation's sweep, which it must have.
func SimulationSVG(s *simulate.Simulation) string { return simulationResults(s).svg() }

// ComparisonSVG plots both sides, over the sweep if there is one.
func ComparisonSVG(c *simulate.Comparison) string { return comparisonResults(c).svg() }

func simulationResults(s *simulate.Simulation) *results {
	r := mercyResults(s.Rules, s.Run, s.Figures)
	addSimulation(r, s.Outcome, s.Solved, s.Sweep, func(p simulate.SimulationPoint) decode.Raw { return p.Value })
	return r
}

func comparisonResults(c *simulate.Comparison) *results {
	r := mercyResults(c.Rules, c.Run, c.Difference)
	addComparison(r, c.Against, &c.Comparison)
	return r
}

// mercyResults has the figures of a brawl only if the example does.
func mercyResults(rules string, run simulate.Run, example simulate.Figures) *results {
	r, has := &results{rules: rules, run: run.Run, limit: strikeLimit(run)}, experiment.EstimatesOf(example)
	for _, f := range simulate.FigureList {
		if _, found := has[f.Name]; found {
			r.figures = append(r.figures, figure{f, f.Name})
		}
	}
	return r
}

func strikeLimit(run simulate.Run) string { return counted(run.MaxStrikes, "strike") }

func (p page) causes(o *simulate.Outcome) {
	rows := [][]string{{"ending", "fights", "share", "seed of one"}}
	for _, cause := range o.Causes {
		row := []string{ending(cause.Status, cause.Cause), count(cause.Fights), shares.interval(cause.Share)}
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
