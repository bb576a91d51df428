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
	if s.Sweep != nil || s.NoWay == "" {
		p.results(r)
	}
	if s.Sweep == nil {
		p.failures(s.Examples)
	}
	p.notes(r.notes)
	if s.Sweep == nil {
		p.steps(s.Steps)
	}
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
	p.notes(r.notes)
}

// PlaytestCSV is as [SimulationCSV]. A figure that a run does not have is blank.
func PlaytestCSV(s *playtest.Simulation) string { return playtestResults(s).csv() }

// PlaytestComparisonCSV is as [ComparisonCSV].
func PlaytestComparisonCSV(c *playtest.Comparison) string { return playtestComparisonResults(c).csv() }

// PlaytestSVG is as [SimulationSVG]. A figure that a run does not have is a gap, and a caption says who played.
func PlaytestSVG(s *playtest.Simulation) string {
	r := playtestResults(s)
	return r.svg(describePlayer(&s.Run, r))
}

// PlaytestComparisonSVG is as [ComparisonSVG].
func PlaytestComparisonSVG(c *playtest.Comparison) string {
	r := playtestComparisonResults(c)
	return r.svg(describePlayer(&c.Run, r))
}

func playtestResults(s *playtest.Simulation) *results {
	r := pacifistResults(s.Rules, &s.Run)
	addSimulation(r, s.Outcome, s.Solved, s.Sweep, func(p playtest.SimulationPoint) decode.Raw { return p.Value })
	r.addNotes("", s.Outcomes(), s.AskedAttempts, s.AllowedAttempts)
	return r.withLimit(s.MaxAttempts)
}

func playtestComparisonResults(c *playtest.Comparison) *results {
	r := pacifistResults(c.Rules, &c.Run)
	addComparison(r, c.Against, &c.Comparison)
	myName, theirName := r.sideNames()
	mine, theirs := c.Outcomes()
	r.addNotes(theirName, theirs, c.AskedAttempts, c.AgainstAllowedAttempts)
	r.addNotes(myName, mine, c.AskedAttempts, c.AllowedAttempts)
	return r.withLimit(max(c.MaxAttempts, min(c.AskedAttempts, c.AgainstAllowedAttempts)))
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
func (r *results) withLimit(attempts int) *results {
	if !r.sweeps("attempts") && !r.sweepsRetries() {
		r.limit = counted(attempts, "attempt")
	}
	return r
}

func (r *results) sweepsRetries() bool {
	return r.isSweep && strings.HasSuffix(names.Fold(r.parameter), "retry.attempts")
}

// sweeps reports whether the parameter of a sweep is at or below a path.
func (r *results) sweeps(path string) bool {
	return r.isSweep && strings.HasPrefix(names.Fold(r.parameter)+".", path+".")
}

func (p page) player(run *playtest.Run, r *results) {
	p.Linef("%s", describePlayer(run, r))
	if run.Player.Like != "" || r.sweeps("player.like") {
		p.Linef("A named player's figures are assumptions. Measure your own players, and give theirs.")
	}
}

func describePlayer(run *playtest.Run, r *results) string {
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
	return fmt.Sprintf("Goal: %s. %s player %s, and %s.", run.Goal, who, strings.Join(habits, ", "), hits)
}

func (p page) failures(examples []playtest.Example) {
	if len(examples) == 0 {
		return
	}
	rows := [][]string{{"failure", "left at", "fights", "share", "seed of one"}}
	for _, e := range examples {
		left := qualified(e.Status, e.Cause)
		if e.Result != "" {
			left = qualified(e.Result, e.Ending)
		}
		rows = append(rows, []string{string(e.Reason), ofFoe(e.Foe, left), count(e.Fights), shares.interval(e.Share), e.Seed})
	}
	p.table(rows)
}
