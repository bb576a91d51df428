package proof

import (
	"container/list"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// A set is small if counters that depend on each other are near each other. This file puts them in such an order.

// orderCounters gives the fights their counters too.
func (p *prover) orderCounters() {
	givers := map[string][]*fight{}
	for _, f := range p.remaining() {
		for flag := range f.gifts.Most {
			givers[flag] = append(givers[flag], f)
		}
	}
	var order list.List
	// lastOf has the last of a fight's counters in the order.
	placed, lastOf := map[*counter]bool{}, map[*fight]*list.Element{}
	isPlaced := func(f *fight) bool { return lastOf[f] != nil }
	for _, s := range p.stages {
		neighbours := p.neighboursIn(s, givers)
		var at *list.Element
		for _, f := range byNearness(slices.Concat(s.required, s.optional), neighbours) {
			// Neighbours stay together, and the first of them goes after the latest fight that it asks about.
			if !slices.ContainsFunc(neighbours[f], isPlaced) {
				at = nil
				if asked := slices.DeleteFunc(p.fightsAskedAbout(f, givers), func(other *fight) bool { return !isPlaced(other) }); len(asked) > 0 {
					at = lastOf[slices.MaxFunc(asked, func(a, b *fight) int { return a.stage - b.stage })]
				}
			}
			place := func(c *counter) {
				if at == nil {
					at = order.PushBack(c)
				} else {
					at = order.InsertAfter(c, at)
				}
			}
			if f.Repeat != campaign.Always {
				f.closed = &counter{top: 1, most: 1, born: f.stage, dies: p.lastStage(f)}
				place(f.closed)
			}
			for _, flag := range names.Sorted(f.gifts.Most) {
				c := p.flags[flag]
				switch {
				case c == nil || placed[c]:
				case len(givers[flag]) > maxOwnGivers:
					order.PushFront(c)
				default:
					place(c)
				}
				placed[c] = true
			}
			lastOf[f] = at
		}
	}
	p.number(&order)
}

// A flag with more than maxOwnGivers is a total. So much depends on it that it is best asked first.
const maxOwnGivers = 2

// fightsAskedAbout lists the other fights whose own flags a fight reads.
func (p *prover) fightsAskedAbout(f *fight, givers map[string][]*fight) (asked []*fight) {
	for _, flag := range f.flagsAsked() {
		if p.flags[flag] != nil && len(givers[flag]) <= maxOwnGivers {
			asked = append(asked, givers[flag]...)
		}
	}
	return slices.DeleteFunc(asked, func(other *fight) bool { return other == f })
}

// neighboursIn links the fights of a stage that wait for each other or ask about each other.
// An optional fight outlasts its stage, so it is better off beside what it asks about.
func (p *prover) neighboursIn(s *stage, givers map[string][]*fight) map[*fight][]*fight {
	neighbours := map[*fight][]*fight{}
	for _, f := range s.required {
		others := p.fightsAskedAbout(f, givers)
		for _, earlier := range f.gate.After {
			others = append(others, p.fights[earlier])
		}
		for _, other := range others {
			if !other.isClosed && !other.Optional && other.stage == f.stage {
				neighbours[f], neighbours[other] = append(neighbours[f], other), append(neighbours[other], f)
			}
		}
	}
	return neighbours
}

// byNearness goes breadth first, so that lines which ask about each other are woven together, and others come one after another.
func byNearness(fights []*fight, neighbours map[*fight][]*fight) (ordered []*fight) {
	seen := map[*fight]bool{}
	add := func(f *fight) {
		if !seen[f] {
			seen[f], ordered = true, append(ordered, f)
		}
	}
	next := 0
	for _, first := range fights {
		add(first)
		for ; next < len(ordered); next++ {
			for _, f := range neighbours[ordered[next]] {
				add(f)
			}
		}
	}
	return ordered
}

// number gives each counter its index, and each stage its counters.
func (p *prover) number(order *list.List) {
	born, dying := make([][]states.Rise, len(p.stages)), make([][]states.Rise, len(p.stages))
	p.counters = 0
	for e := order.Front(); e != nil; e = e.Next() {
		c := e.Value.(*counter)
		c.index = p.counters
		p.counters++
		born[c.born], dying[c.dies] = append(born[c.born], c.rise(0)), append(dying[c.dies], c.rise(0))
	}
	for k, s := range p.stages {
		s.born, s.dying = p.NewChange(born[k]), p.NewChange(dying[k])
	}
}
