package proof

import (
	"slices"

	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// judge reads verdicts off the charts. What is in the sure one is found, and what is not in the hopeful one is never.
type judge struct {
	*prover
	// sure and hopeful are the same chart if everything is known. hopeful is nil if it could not be made.
	sure, hopeful *chart
	// endings has the states in which each is the first that holds, and noEnding those in which none does.
	endings  []answers
	noEnding answers
	// hasDoubts is set if the charts differ on a forfeit or a warning, or if the space was too full to tell.
	hasDoubts bool
}

// newJudge gives nil if not even the sure chart could be made.
func (p *prover) newJudge() *judge {
	j := &judge{prover: p, noEnding: answers{yes: states.All}}
	for _, when := range p.core.EndingChecks {
		a := p.answersTo(when)
		j.endings = append(j.endings, answers{p.And(j.noEnding.yes, a.yes), p.Or(j.noEnding.no, a.no)})
		j.noEnding = answers{p.And(j.noEnding.yes, a.no), p.Or(j.noEnding.no, a.yes)}
	}
	j.sure = p.explore(false)
	if j.sure == nil {
		return nil
	}
	j.hopeful = j.sure
	if p.isUnsure {
		mark := p.Mark()
		j.hopeful = p.explore(true)
		if j.hopeful == nil {
			p.wasFull = true
			p.Release(mark)
		}
	}
	if j.hopeful == nil || j.hopeful.isCutShort {
		j.hopeful, j.hasDoubts = nil, true
	}
	return j
}

// inScratch is for work that keeps none of the sets that it makes. The next may then go on, even if this one fills the space.
func (j *judge) inScratch(work func()) {
	mark := j.Mark()
	work()
	j.wasFull = j.wasFull || j.IsFull()
	j.hasDoubts = j.hasDoubts || j.wasFull
	j.Release(mark)
}

func (j *judge) judgeEndings() {
	found := forfeits{}
	for i := range j.endings {
		j.inScratch(func() {
			surely := j.judgeEnding(i)
			if surely != nil && j.hopeful != nil {
				j.findForfeits(i, surely, found)
			}
		})
	}
	j.report.Forfeits = found.inOrder()
}

// judgeEnding gives the sure chart's approach to the ending, if it is found.
func (j *judge) judgeEnding(i int) (a approach) {
	holds, verdict := j.endings[i], j.report.Endings[i]
	switch {
	case j.And(j.sure.over(), holds.yes) != states.Empty:
		a, verdict.Verdict = j.sure.approachToEnd(holds.yes), Found
	case j.hopeful != nil && j.Minus(j.hopeful.over(), holds.no) == states.Empty:
		verdict.Verdict, verdict.Cause = Never, j.whyNeverEnding(i)
	}
	if j.isStopped() {
		return nil
	}
	if a != nil {
		verdict.Path = j.sure.pathAlong(a)
	}
	j.report.Endings[i] = verdict
	return a
}

// endable says of each fight whether the chart has a move that ends it.
func (c *chart) endable() []bool {
	ends := make([]bool, len(c.fights))
	for _, r := range c.reached {
		for _, m := range r.moves {
			ends[m.fight.index] = ends[m.fight.index] || m.fight.isEndedBy(m.outcome)
		}
	}
	return ends
}

func (j *judge) judgeFights() {
	for i, ends := range j.sure.endable() {
		if ends {
			j.report.Fights[i].Verdict = Found
		}
	}
	if j.hopeful == nil {
		return
	}
	for i, mayEnd := range j.hopeful.endable() {
		f, verdict := j.fights[i], &j.report.Fights[i]
		switch {
		case mayEnd || f.isClosed:
		case j.hopeful.opened[i] != states.Empty:
			verdict.Verdict, verdict.Cause = Never, "It comes back until it is resolved, but only ever ends in an escape or a loss."
		case j.isUnderWay:
			verdict.Verdict, verdict.Cause = Never, "No way on from this story opens it."
			j.untaken++
		default:
			verdict.Verdict = Never
			j.inScratch(func() { verdict.Cause = j.whyNeverOpen(f) })
			j.warn(Warning{Code: "never_open", Fight: f.Name, Message: "The fight " + f.Name + " never opens. " + verdict.Cause})
		}
	}
}

// mayStick reports whether the fight might hold the game up for good.
func (f *fight) mayStick() bool {
	return !f.Optional && f.Repeat == campaign.UntilResolved && f.gifts.MayEscape
}

// plainlyEnds reports whether the documents alone show that every way through reaches an ending.
func (p *prover) plainlyEnds() bool {
	return slices.Contains(p.core.EndingChecks, nil) && !slices.ContainsFunc(p.remaining(), (*fight).mayStick)
}

// maxDeadEnds bounds the paths to them.
const maxDeadEnds = 10

// findDeadEnds reports whether there is surely none.
func (j *judge) findDeadEnds() (none bool) {
	j.addDeadEnd(len(j.stages)-1, j.And(j.sure.over(), j.noEnding.yes), DeadEnd{Message: "The game is over, and no ending holds; add a last one with no when."})
	if j.hopeful == nil {
		return false
	}
	none = j.Minus(j.hopeful.over(), j.noEnding.no) == states.Empty
	if !slices.ContainsFunc(j.remaining(), (*fight).mayStick) {
		return none && !j.isStopped()
	}

	surely, maybe := j.sure.approachToEnd(states.All), j.hopeful.approachToEnd(states.All)
	for k, s := range j.stages {
		none = none && j.Minus(j.hopeful.reached[k].states, surely[k].all()) == states.Empty
		for _, f := range s.required {
			stuck := j.Minus(j.sure.opened[f.index], maybe[k].all())
			for _, m := range j.hopeful.reached[k].moves {
				if m.fight == f && m.finishes() {
					stuck = j.Minus(stuck, m.from)
				}
			}
			j.addDeadEnd(k, stuck, DeadEnd{Fight: f.Name, Message: "The game can never be over, and " + f.Name + " can end only in an escape or a loss."})
		}
	}
	return none && !j.isStopped()
}

func (j *judge) addDeadEnd(stage int, where states.Set, end DeadEnd) {
	if where == states.Empty || len(j.report.DeadEnds) == maxDeadEnds {
		return
	}
	a := j.sure.approachTo(stage, where)
	if !j.isStopped() {
		end.Path = j.sure.pathAlong(a)
		j.report.DeadEnds = append(j.report.DeadEnds, end)
	}
}
