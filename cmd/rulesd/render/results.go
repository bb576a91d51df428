package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/rules"
)

// maxChanges keeps a swap of whole bodies from burying the figures.
const maxChanges = 20

// results are the figures of a simulation or a comparison, of either system.
type results struct {
	// against is empty for a simulation.
	rules, against string
	run            experiment.Run
	// limit is the most that a fight may take, such as "200 strikes". It may be empty.
	limit   string
	figures []figure
	isSweep bool
	// parameter and labels are those of a sweep or a solution. Otherwise there is one label, and both are empty.
	parameter string
	labels    []string
	// These have an entry for each label. A simulation has only mine.
	mine, theirs, differences []experiment.Estimates
	changes                   []rules.Change
	// notes are sentences that explain the figures, or the lack of them.
	notes []string
}

// addSimulation takes the sweep, or else the one outcome.
func addSimulation[Point any](r *results, outcome any, solved *experiment.Solved, sweep *experiment.Series[Point], valueOf func(Point) decode.Raw) {
	if sweep == nil {
		r.labels, r.mine = []string{""}, []experiment.Estimates{experiment.EstimatesOf(outcome)}
		if solved != nil {
			r.parameter, r.labels[0] = solved.Parameter, solved.Value.String()
		}
		return
	}
	r.isSweep, r.parameter = true, sweep.Parameter
	for _, point := range sweep.Points {
		r.labels, r.mine = append(r.labels, experiment.Label(valueOf(point))), append(r.mine, experiment.EstimatesOf(point))
	}
}

func addComparison[O, F any](r *results, against string, c *experiment.Comparison[O, F]) {
	r.against, r.changes = against, c.Changes
	if c.Sweep != nil {
		r.isSweep, r.parameter = true, c.Sweep.Parameter
	}
	for _, point := range c.Points() {
		r.labels, r.differences = append(r.labels, experiment.Label(point.Value)), append(r.differences, experiment.EstimatesOf(point.Difference))
		r.mine, r.theirs = append(r.mine, experiment.EstimatesOf(point.Result)), append(r.theirs, experiment.EstimatesOf(point.AgainstResult))
	}
}

func (r *results) heading() string { return r.title() + ": " + r.subtitle() }

func (r *results) title() string {
	if r.against == "" {
		return r.rules
	}
	return r.rules + " against " + r.against
}

func (r *results) subtitle() string {
	if r.isSweep {
		return describeRun(r.run, " a value", r.limit)
	}
	return describeRun(r.run, "", r.limit)
}

func describeRun(run experiment.Run, per, limit string) string {
	if limit != "" {
		limit = ", at most " + limit + " each"
	}
	return fmt.Sprintf("%s%s%s, seed %s", counted(run.Fights, "fight"), per, limit, names.Quote(run.Seed))
}

// sideNames tells apart two sides that differ only by overrides.
func (r *results) sideNames() (mine, theirs string) {
	if r.rules == r.against {
		return r.rules + " (changed)", r.against + " (baseline)"
	}
	return r.rules, r.against
}

// figuresIn leaves out a figure that may be hidden where it is 0 throughout.
func (r *results) figuresIn(points []experiment.Estimates) []figure {
	return slices.DeleteFunc(slices.Clone(r.figures), func(f figure) bool {
		return f.HideZero && !slices.ContainsFunc(points, func(point experiment.Estimates) bool { return point[f.Name].Mean != 0 })
	})
}

// results writes the tables of the figures.
func (p page) results(r *results) {
	mine, theirs := r.sideNames()
	switch {
	case r.against == "" && !r.isSweep:
		rows := [][]string{{"figure", "mean (95% interval)"}}
		for _, f := range r.figures {
			rows = append(rows, []string{f.label, f.estimate(r.mine[0])})
		}
		p.table(rows)
		return
	case r.against == "":
		p.sweepTable(r, r.mine, figure.estimate)
		p.gap()
		p.Linef("In brackets: the 95%% interval.")
		return
	case !r.isSweep:
		rows := [][]string{{"figure", theirs, mine, "difference"}}
		for _, f := range r.figures {
			rows = append(rows, []string{f.label, f.estimate(r.theirs[0]), f.estimate(r.mine[0]), f.difference(r.differences[0])})
		}
		p.table(rows)
	default:
		for _, side := range []struct {
			name   string
			points []experiment.Estimates
			show   func(figure, experiment.Estimates) string
		}{{theirs, r.theirs, figure.estimate}, {mine, r.mine, figure.estimate}, {"difference", r.differences, figure.difference}} {
			p.gap()
			p.Linef("%s:", side.name)
			p.sweepTable(r, side.points, side.show)
		}
	}
	p.gap()
	p.Linef("In brackets: the 95%% interval. A star marks a difference whose interval leaves out 0.")
}

func (p page) sweepTable(r *results, points []experiment.Estimates, show func(figure, experiment.Estimates) string) {
	rows := [][]string{{r.parameter}}
	for _, label := range r.labels {
		rows = append(rows, []string{label})
	}
	for _, f := range r.figuresIn(points) {
		rows[0] = append(rows[0], f.label)
		for i, point := range points {
			rows[1+i] = append(rows[1+i], show(f, point))
		}
	}
	p.table(rows)
}

// solved says what the value really gives, since a whole number or a step can be far past the target.
func (p page) solved(r *results, s *experiment.Solved) {
	if s == nil {
		return
	}
	f := r.figures[slices.IndexFunc(r.figures, func(f figure) bool { return f.Name == s.Figure })]
	p.gap()
	p.Linef("For %s of %s%s, set %s to %s (%v to %v). That gives %s.",
		f.label, f.number(s.Equals), f.unit(), s.Parameter, console.Bold(s.Value.String()), s.Low, s.High, f.estimate(r.mine[0]))
	if s.Low == s.From || s.High == s.To {
		p.Linef("That interval reaches an end of the range that was searched, %v to %v.", s.From, s.To)
	}
}

// solutionFirst goes before one fight, which is played at the value that was solved for.
func (p page) solutionFirst(r *results, s *experiment.Solved) {
	if s != nil {
		p.Linef("%s", r.heading())
		p.solved(r, s)
		p.gap()
	}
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

func brief(value []byte) string { return clipped(cmp.Or(experiment.Label(value), `""`), 60) }

func (r *results) csv() string {
	heading := []string{"rules", "parameter", "value", "fights"}
	if r.against != "" {
		heading = slices.Insert(heading, 0, "side")
	}
	for _, f := range r.figures {
		heading = append(heading, f.Name, f.Name+"_low", f.Name+"_high")
	}
	sheet := newSheet(heading...)
	for i, label := range r.labels {
		add := func(point experiment.Estimates, cells ...any) {
			cells = append(cells, r.parameter, label, r.run.Fights)
			for _, f := range r.figures {
				cells = append(cells, f.cells(point)...)
			}
			sheet.add(cells...)
		}
		if r.against == "" {
			add(r.mine[i], r.rules)
			continue
		}
		add(r.mine[i], "result", r.rules)
		add(r.theirs[i], "against_result", r.against)
		add(r.differences[i], "difference", "")
	}
	return sheet.String()
}
