package render

import (
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/playtest"
	"github.com/rulesd/rulesd/pacifist"
)

// Playtest shows who played, and a sweep's table or else one outcome in full.
func Playtest(out *console.Writer, s *playtest.Simulation) {
	p, r := page{out}, playtestResults(s)
	p.Linef("%s", r.heading())
	p.player(&s.Run, r)
	p.solved(r, s.Solved)
	if s.Sweep != nil {
		p.results(r)
		var notes noWays
		for i, point := range s.Sweep.Points {
			notes.add(r.labels[i], point.NoWay)
		}
		p.noWays(notes, r.parameter)
		return
	}
	if s.NoWay != "" {
		p.gap()
		p.Linef("%s", s.NoWay)
		return
	}
	p.results(r)
	p.failures(s.Examples)
	p.steps(s.Steps)
}

// PlaytestSolution says what was solved, if anything, ahead of a fight at that value.
func PlaytestSolution(out *console.Writer, s *playtest.Simulation) {
	page{out}.solutionFirst(playtestResults(s), s.Solved)
}

// PlaytestComparison shows the changed parameters, and what they did.
func PlaytestComparison(out *console.Writer, c *playtest.Comparison) {
	p, r := page{out}, playtestComparisonResults(c)
	p.Linef("%s", r.heading())
	p.player(&c.Run, r)
	p.changes(c.Changes)
	p.results(r)
	var mine, theirs noWays
	for i, point := range c.Points() {
		mine.add(r.labels[i], point.Result.NoWay)
		theirs.add(r.labels[i], point.AgainstResult.NoWay)
	}
	myName, theirName := r.sideNames()
	p.noWays(theirs, theirName+" "+r.parameter)
	p.noWays(mine, myName+" "+r.parameter)
}

// PlaytestCSV is as [SimulationCSV]. A figure that a run does not have is blank.
func PlaytestCSV(s *playtest.Simulation) string { return playtestResults(s).csv() }

// PlaytestComparisonCSV is as [ComparisonCSV].
func PlaytestComparisonCSV(c *playtest.Comparison) string { return playtestComparisonResults(c).csv() }

// PlaytestSVG is as [SimulationSVG]. A figure that a run does not have is a gap.
func PlaytestSVG(s *playtest.Simulation) string { return playtestResults(s).svg() }

// PlaytestComparisonSVG is as [ComparisonSVG].
func PlaytestComparisonSVG(c *playtest.Comparison) string { return playtestComparisonResults(c).svg() }

func playtestResults(s *playtest.Simulation) *results {
	r := pacifistResults(s.Rules, &s.Run)
	addSimulation(r, s.Outcome, s.Solved, s.Sweep, func(p playtest.SimulationPoint) decode.Raw { return p.Value })
	return r.withLimit(&s.Run)
}

func playtestComparisonResults(c *playtest.Comparison) *results {
	r := pacifistResults(c.Rules, &c.Run)
	addComparison(r, c.Against, &c.Comparison)
	return r.withLimit(&c.Run)
}

func pacifistResults(rules string, run *playtest.Run) *results {
	r := &results{rules: rules, run: run.Run}
	for _, declared := range playtest.FigureList {
		f := figure{declared, declared.Name}
		if f.Name == "seconds" && run.Clock == pacifist.ClockTurns {
			f.label, f.Title = "turns", strings.Replace(f.Title, "Seconds", "Turns", 1)
		}
		r.figures = append(r.figures, f)
	}
	return r
}

// withLimit names no limit on attempts where a sweep may change it.
func (r *results) withLimit(run *playtest.Run) *results {
	if !r.sweeps("attempts") {
		r.limit = counted(run.MaxAttempts, "attempt")
	}
	return r
}

// sweeps reports whether the parameter of a sweep is at or below a path.
func (r *results) sweeps(path string) bool {
	return r.isSweep && strings.HasPrefix(names.Fold(r.parameter)+".", path+".")
}

func (p page) player(run *playtest.Run, r *results) {
	t := &run.Player
	var habits []string
	if run.Clock != pacifist.ClockTurns {
		habits = append(habits, fmt.Sprintf("reacts in %v s (19 times in 20 within %v s)", *t.Reaction.Median, *t.Reaction.P95))
	}
	switch {
	case *t.SlipsPerMinute > 0:
		habits = append(habits, fmt.Sprintf("slips (%s) %v times a minute", t.Slip, *t.SlipsPerMinute))
	case *t.SlipChance > 0:
		habits = append(habits, fmt.Sprintf("slips (%s) in %s of turns", t.Slip, percent(*t.SlipChance)))
	default:
		habits = append(habits, "never slips")
	}
	hits := "is never hit"
	if *t.HitChance > 0 {
		hits = fmt.Sprintf("is hit by %s of attacks (felled by %s)", percent(*t.HitChance), counted(*t.Hits, "hit"))
	}
	who := strings.TrimSpace("The " + t.Like)
	if r.sweeps("player") || r.sweeps("goal") {
		who = "But for the sweep, t" + who[1:]
	}
	p.Linef("Goal: %s. %s player %s, and %s.", run.Goal, who, strings.Join(habits, ", "), hits)
	if t.Like != "" || r.sweeps("player.like") {
		p.Linef("A named player's figures are assumptions. Measure your own players, and give theirs.")
	}
}

func (p page) failures(examples []playtest.Example) {
	if len(examples) == 0 {
		return
	}
	rows := [][]string{{"failure", "left at", "fights", "share", "seed of one"}}
	for _, e := range examples {
		left := string(e.Status)
		if e.Result != "" {
			left = resultOf(e.Result, e.Ending)
		} else if e.Cause != "" {
			left += " (" + e.Cause + ")"
		}
		rows = append(rows, []string{string(e.Reason), ofFoe(e.Foe, left), count(e.Fights), shares.interval(e.Share), e.Seed})
	}
	p.table(rows)
}

// noWays are the sentences of the runs that had no way, each with the values at which it was said.
type noWays struct {
	sentences []string
	labels    map[string][]string
}

func (n *noWays) add(label, sentence string) {
	if sentence == "" {
		return
	}
	if n.labels == nil {
		n.labels = map[string][]string{}
	}
	if n.labels[sentence] == nil {
		n.sentences = append(n.sentences, sentence)
	}
	n.labels[sentence] = append(n.labels[sentence], label)
}

func (p page) noWays(n noWays, where string) {
	for _, sentence := range n.sentences {
		p.Linef("%s: %s", strings.TrimSpace(where+" "+strings.Join(n.labels[sentence], ", ")), sentence)
	}
}
