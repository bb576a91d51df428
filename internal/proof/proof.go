// Package proof proves what can come of a campaign: each ending that can be reached, and each choice that forfeits one.
//
// A game's state is the count of each flag that a later check asks about, and which fights are closed. Twelve fights
// in any order have half a million of those, so it works on whole sets of them, which package states keeps small.
// It goes forward to chart every state and move, and then back from each ending to the states that can still reach it.
// Package check says how each fight can end, once for each story that the fight can tell apart.
package proof

import (
	"context"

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
