// Package proof proves what can come of a campaign: each ending that can be reached, and each choice that forfeits one.
//
// A game's state is the count of each flag that a later check asks about, and which fights are closed. Twelve fights
// in any order have half a million of those, so it works on whole sets of them, which package states keeps small.
// It goes forward to chart every state and move, and then back from each ending to the states that can still reach it.
// Package check says how each fight can end, once for each story that the fight can tell apart.
package proof

import (
	"context"
	"fmt"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/proof/states"
	"github.com/rulesd/rulesd/rules"
)

// maxEvents bounds a reply, in which a hundred paths may each repeat a long fight a thousand times.
const maxEvents = 200_000

// prover is one proof in progress.
type prover struct {
	*states.Space
	ctx    context.Context //nolint:containedctx // It lasts for one call.
	core   *campaign.Core
	past   *campaign.Game
	fights []*fight
	stages []*stage
	// demands and flags are keyed by folded flag, and counters is how many there are of every kind.
	demands  map[string]*demand
	flags    map[string]*counter
	counters int
	answered map[*story.Check]answers
	search   *check.OutcomeSearch
	// isUnsure is set once an answer or an outcome is not known.
	isUnsure bool
	// wasFull is set if the space has met its bound, even if room was made afterward.
	wasFull bool

	// isUnderWay is set if the past has endings. A fight that it rules out is then a road not taken, of which untaken is the count.
	isUnderWay bool
	untaken    int

	withEvents bool
	givers     *givers
	report     *Report
}

// Campaign explores every story that a campaign's fights can give.
func Campaign(ctx context.Context, l *lab.Lab, request *Request) (*Report, error) {
	set, err := l.Find(ctx, rules.Campaign, request.Subject)
	if err != nil {
		return nil, err
	}
	p := &prover{ctx: ctx, core: set.Campaign(), withEvents: request.Events}
	if p.past, err = p.core.Resume(&request.Past); err != nil {
		return nil, err
	}
	if p.fights, err = findFights(ctx, l.Rules, p.core); err != nil {
		return nil, err
	}
	p.isUnderWay = len(request.Endings) > 0
	p.prepare()
	p.report = p.blankReport(set)
	p.prove()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if events := p.report.countEvents(); events > maxEvents {
		return nil, fault.At(fault.InvalidRequest, "/events", "would add %d events to the reply, where %d fit; check from a later story, or check one fight by itself", events, maxEvents)
	}
	return p.report, nil
}

func (p *prover) prepare() {
	for i, isClosed := range p.past.Closed() {
		p.fights[i].isClosed = isClosed
	}
	p.stages = divide(p.fights, p.core.Order)
	p.demands = p.demandsOf()
	matters := map[string]bool{}
	for flag := range p.demands {
		matters[flag] = true
	}
	p.search = check.NewOutcomeSearch(p.ctx, len(p.fights), matters)
}

// begin makes a new space, whose counters follow a count up to highest. It reports whether any could have used more.
func (p *prover) begin(highest int) (isCut bool) {
	p.wasFull = p.wasFull || p.Space != nil && p.IsFull()
	p.Space, p.answered = states.NewSpace(), map[*story.Check]answers{}
	isCut = p.countFlags(highest)
	p.orderCounters()
	p.findLastUses()
	return isCut
}

// remaining lists the fights that are not closed, stage by stage.
func (p *prover) remaining() (fights []*fight) {
	for _, s := range p.stages {
		fights = append(append(fights, s.required...), s.optional...)
	}
	return fights
}

// isStopped reports whether the sets made since the last time are to be thrown away.
func (p *prover) isStopped() bool { return p.IsFull() || p.ctx.Err() != nil }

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

// lowCount is as far as counts are followed in a game that is too large with more. That still settles the checks on a first kill or two.
const lowCount = 3

func (p *prover) prove() {
	p.warnOfFlags()
	alwaysEnds := p.plainlyEnds()
	p.begin(story.MaxCount)
	j := p.newJudge()
	if j == nil {
		isCut := p.begin(lowCount)
		if isCut {
			j = p.newJudge()
		}
	}
	if j != nil {
		j.judgeFights()
		j.judgeEndings()
		j.inScratch(j.warnOfFights)
		j.inScratch(func() { alwaysEnds = alwaysEnds || j.findDeadEnds() })
		p.report.Complete = !j.hasDoubts
	}
	p.sample()
	if p.hasGivenUp() {
		p.ruleOutByCounts()
	}
	p.conclude(alwaysEnds)
}

// ruleOutByCounts is for endings that the charts have left unsettled. It finds those whose when fails whatever counts the fights give.
func (p *prover) ruleOutByCounts() {
	p.begin(story.MaxCount)
	for i, when := range p.core.EndingChecks {
		if end := &p.report.Endings[i]; end.Verdict == GaveUp && p.answersTo(when).no == states.All && !p.isStopped() {
			end.Verdict, end.Cause = Never, p.whyNever(when, states.All, "the game is over")
		}
	}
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
