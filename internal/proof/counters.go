package proof

import (
	"maps"
	"slices"
	"sort"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// counter is one part of a game's state: how often a flag has been given since the past, or whether a fight is closed.
type counter struct {
	// index is its place in the space's order.
	index int
	// top stands for itself and every value above it, up to most.
	top, most int
	// born and dies are the first and the last stage that need it.
	born, dies int
}

// A fight that comes back can raise a count without end. Beyond what the other fights give, the
// count is followed so far toward one that is steady, or so far if there is none. What a check says above that is not known.
const (
	furthestToSteady  = 1000
	furthestOtherwise = 30
)

// demand is what checks ask of one flag.
type demand struct {
	// steadyFrom is the count from which no answer changes. It is [story.MaxCount] if there is none.
	steadyFrom  int
	first, last int
}

// demandsOf is by folded flag.
func (p *prover) demandsOf() map[string]*demand {
	demands, over := map[string]*demand{}, len(p.stages)-1
	note := func(flag string, steadyFrom, first, last int) {
		if demands[flag] == nil {
			demands[flag] = &demand{first: first}
		}
		d := demands[flag]
		*d = demand{max(d.steadyFrom, steadyFrom), min(d.first, first), max(d.last, last)}
	}
	noteChecks := func(first, last int, checks ...*story.Check) {
		for test := range (&story.Check{Parts: checks}).Tests() {
			for _, flag := range test.Flags {
				note(flag, steadyFrom(test, flag), first, last)
			}
		}
	}
	noteChecks(over, over, p.core.EndingChecks...)
	for _, f := range p.remaining() {
		noteChecks(f.stage, p.lastStage(f), f.gate.When)
		noteChecks(f.stage, p.lastStage(f), f.questions...)
		for _, flag := range f.counted {
			note(flag, story.MaxCount, f.stage, p.lastStage(f))
		}
	}
	return demands
}

// steadyFrom is the count of a flag from which a test has one answer, whatever the other flags. With none, it is [story.MaxCount].
func steadyFrom(test *story.Test, flag string) int {
	return sort.Search(story.MaxCount, func(count int) bool {
		_, isKnown, _ := test.HoldsWithin(func(input string) (low, high int) {
			if input == flag {
				return count, story.MaxCount
			}
			return 0, story.MaxCount
		})
		return isKnown
	})
}

// lastStage is the last in which a fight can open.
func (p *prover) lastStage(f *fight) int {
	if f.Optional {
		return max(f.stage, len(p.stages)-2)
	}
	return f.stage
}

// countFlags gives a counter to each flag that can change before the last check on it. It reports whether it cut any short at highest.
func (p *prover) countFlags(highest int) (isCut bool) {
	p.flags = map[string]*counter{}
	for _, f := range p.remaining() {
		for flag, gift := range f.gifts.Most {
			d := p.demands[flag]
			if d == nil || d.last < f.stage || d.steadyFrom <= p.past.Story[flag] {
				continue
			}
			if p.flags[flag] == nil {
				p.flags[flag] = &counter{born: d.first, dies: d.last}
			}
			c := p.flags[flag]
			c.born, c.top, c.most = min(c.born, f.stage), c.top+gift, min(c.most+gift, story.MaxCount)
			if f.Repeat == campaign.Always || f.Repeat == campaign.UntilResolved && f.gifts.MostIfUnresolved[flag] > 0 {
				c.most = story.MaxCount
			}
		}
	}
	for flag, c := range p.flags {
		steady, furthest := p.demands[flag].steadyFrom, furthestToSteady
		if steady == story.MaxCount {
			furthest = furthestOtherwise
		}
		c.most = min(c.most, story.MaxCount-p.past.Story[flag])
		c.top = min(c.top+furthest, c.most, steady-p.past.Story[flag])
		c.top, isCut = min(c.top, highest), isCut || c.top > highest
	}
	return isCut
}

func (c *counter) rise(by int) states.Rise { return states.Rise{Counter: c.index, By: by, Top: c.top} }

// atZero is the states in which a stage's new counters have not risen.
func (p *prover) atZero(s *stage) states.Set {
	set := states.All
	for _, rise := range slices.Backward(s.born.Rises) {
		set = p.And(set, p.Between(rise.Counter, 0, 0))
	}
	return set
}

// findLastUses lets a fight forget the flags that, once it is finished, nothing can give or ask about. Between stages that is done for all.
func (p *prover) findLastUses() {
	users := map[*counter][]*fight{}
	for _, f := range p.remaining() {
		f.forgets = nil
		for _, flag := range slices.AppendSeq(f.flagsAsked(), maps.Keys(f.gifts.Most)) {
			if c := p.flags[flag]; c != nil && f.stage <= c.dies && c.dies <= p.lastStage(f) {
				users[c] = append(users[c], f)
			}
		}
	}
	for c, all := range users {
		last := all[len(all)-1]
		isOutlasted := slices.ContainsFunc(all, func(other *fight) bool { return other.Optional || other != last && !last.awaits(other) })
		if !isOutlasted && len(p.stages[last.stage].required) > 1 {
			last.forgets = append(last.forgets, c)
		}
	}
}
