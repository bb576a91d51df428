package proof

import (
	"fmt"

	"github.com/rulesd/rulesd/rules"
)

// blankReport has given up on everything, until something is proved.
func (p *prover) blankReport(set *rules.Set) *Report {
	r := &Report{Rules: set.String(), Endings: []EndingCheck{}, Forfeits: []Forfeit{}, DeadEnds: []DeadEnd{}, Warnings: []Warning{}}
	for _, f := range p.fights {
		c := FightCheck{Name: f.Name, Rules: f.set.String(), After: []string{}, Repeat: f.Repeat, Optional: f.Optional, Verdict: GaveUp}
		for _, earlier := range f.gate.After {
			c.After = append(c.After, p.fights[earlier].Name)
		}
		if f.gate.When != nil {
			c.When = f.gate.When.Words()
		}
		if f.isClosed {
			c.Verdict = Found
		}
		r.Fights = append(r.Fights, c)
	}
	for _, end := range p.core.Endings {
		r.Endings = append(r.Endings, EndingCheck{Name: end.Name, Verdict: GaveUp, Path: []Step{}})
	}
	return r
}

func (p *prover) hasGivenUp() bool {
	fights, endings := p.report.count(GaveUp)
	return fights+endings > 0
}

// count is how many have a verdict.
func (r *Report) count(verdict Verdict) (fights, endings int) {
	for i := range r.Fights {
		if r.Fights[i].Verdict == verdict {
			fights++
		}
	}
	for i := range r.Endings {
		if r.Endings[i].Verdict == verdict {
			endings++
		}
	}
	return fights, endings
}

func (r *Report) countEvents() (count int) {
	add := func(path []Step) {
		for _, step := range path {
			count += len(step.Events)
			if step.Start != nil {
				count += len(step.Start.Story)
			}
		}
	}
	for _, e := range r.Endings {
		add(e.Path)
	}
	for _, d := range r.DeadEnds {
		add(d.Path)
	}
	return count
}

// conclude gives the report its last words.
func (p *prover) conclude(alwaysEnds bool) {
	r, doubt := p.report, p.doubt()
	for i := range r.Endings {
		if r.Endings[i].Verdict == GaveUp {
			r.Endings[i].Cause = "No way to it was found, and none was ruled out: " + doubt + "."
		}
	}
	for i := range r.Fights {
		if r.Fights[i].Verdict == GaveUp {
			r.Fights[i].Cause = "No way through it was found, and none was ruled out: " + doubt + "."
		}
	}
	fights, endings := r.count(Found)
	r.OK = alwaysEnds && fights+p.untaken == len(r.Fights) && endings == len(r.Endings)
	r.Complete = r.Complete && !p.hasGivenUp() && (alwaysEnds || len(r.DeadEnds) > 0)

	r.Message = fmt.Sprintf("Endings found: %d of %d. Fights that can open and end: %d of %d.", endings, len(r.Endings), fights, len(r.Fights))
	switch {
	case alwaysEnds:
		r.Message += " Every way through reaches an ending."
	case len(r.DeadEnds) > 0:
		r.Message += " Some ways through reach no ending."
	default:
		r.Message += " It is not proved that every way through reaches an ending."
	}
	if !r.Complete {
		r.Message += " There may be more to report, since " + doubt + "."
	}
}
