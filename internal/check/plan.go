package check

import (
	"crypto/sha256"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// trail is an encounter, played so far.
type trail struct {
	start  pacifist.Start
	events []pacifist.Event
	state  pacifist.State
	// last is the goal of the latest leg, if there is one.
	last *goal
	// begun are the foes that have had their one head start.
	begun []*foe
}

// plan is one search over the orders of the foes. It takes one foe at a time to a
// result, and backs out of an order that fails. A boss is the simplest case.
type plan struct {
	*planner
	// aim is the goal of the first of cast. With none, every foe is to be spared.
	aim    *goal
	cast   []*role
	budget *budget
	log    searchLog

	paces       []pace
	withPassive bool
	seen        map[fingerprint]bool
}

// find looks for a witness of a goal or, with nil, of every foe being spared.
// It wounds by passive sources only if nothing else works.
func (p *planner) find(aim *goal, b *budget) (*witness, searchLog) {
	pl := &plan{planner: p, aim: aim, cast: p.cast, budget: b}
	if aim != nil {
		pl.cast = p.concerned(p.roleOf(aim.foe))
	}
	w := pl.fromAnyStart()
	if w == nil && slices.ContainsFunc(pl.cast, func(r *role) bool { return r.claims().asks(aboutHurt) || r.needsWoundForLuck() }) {
		pl.withPassive = true
		w = pl.fromAnyStart()
	}
	if w == nil && aim != nil && pl.log.gaveUp == "" && slices.ContainsFunc(pl.cast[1:], func(r *role) bool { return r.hurries() && r.isAutomatic() }) {
		pl.log.gaveUp = tooSoon
	}
	return w, pl.log
}

func (p *plan) fromAnyStart() *witness {
	tempos := [][]pace{paces}
	if p.hurried {
		tempos = append(tempos, quickPaces)
	}
	for past := range p.stories() {
		for _, start := range p.startsFor(p.aim, past, p.budget) {
			for _, tempo := range tempos {
				p.paces = tempo
				if w := p.from(start); w != nil {
					return w
				}
			}
		}
	}
	return nil
}

func (f *foe) needsWoundForLuck() bool {
	return slices.ContainsFunc(f.endings, func(end *namedEnding) bool { return end.Chance != nil && end.Chance.FullHealth == 0 })
}

func (p *plan) from(start pacifist.Start) *witness {
	p.seen = map[fingerprint]bool{}
	if reply, err := p.plain.Advance(&pacifist.Request{Start: start, Assists: p.assists}); err == nil {
		t := p.extend(&trail{start: start, state: reply.State})
		if t == nil {
			return nil
		}
		if w := p.witnessOf(t, p.aim, p.budget); w != nil {
			return w
		}
	}
	p.log.gaveUp = tooSlow
	return nil
}

// extend returns a trail that reaches the aim, or nil.
func (p *plan) extend(t *trail) *trail {
	views, key := make([]*view, len(p.cast)), sha256.New()
	prints := make([]fingerprint, len(p.cast))
	for i, r := range p.cast {
		views[i] = r.in(&t.state)
		prints[i] = views[i].fingerprint()
		key.Write(prints[i][:])
	}
	switch key := fingerprint(key.Sum(nil)); {
	case p.isDone(views):
		return t
	case p.seen[key] || p.isLost(views):
		return nil
	default:
		p.seen[key] = true
	}

	var headStarts []*trail
	for i, r := range p.cast {
		if views[i].Result != "" || p.hasTwin(i, prints) {
			continue
		}
		told := map[string]bool{}
		for _, g := range p.goalsOf(r) {
			if told[p.news(g.storyFlags())] {
				continue
			}
			next, reached := p.take(t, r, g)
			if !reached {
				if next != nil {
					headStarts = append(headStarts, next)
				}
				continue
			}
			if done := p.extend(next); done != nil || p.isBystander(i, views) {
				return done
			}
			told[p.newsOf(r, r.in(&next.state))] = true
		}
	}
	for _, next := range headStarts {
		if done := p.extend(next); done != nil {
			return done
		}
	}
	standing := slices.DeleteFunc(slices.Clone(p.cast), func(r *role) bool { return r.in(&t.state).Result != "" })
	if p.aim == nil && len(standing) > 1 {
		return p.together(t, standing)
	}
	return nil
}

func (p *plan) isDone(views []*view) bool {
	if p.aim != nil {
		return p.aim.reached(views[0])
	}
	return !slices.ContainsFunc(views, func(v *view) bool { return v.Result != pacifist.Spared })
}

// isLost reports whether the aim is out of reach in every order.
func (p *plan) isLost(views []*view) bool {
	coming := p.flagsToCome(views)
	if p.aim != nil {
		if p.aim.lost(views[0]) {
			p.log.note(views[0])
		}
		return !p.aim.mayFollow(views[0], coming)
	}
	for i, r := range p.cast {
		if !slices.ContainsFunc(p.goalsOf(r), func(g *goal) bool { return g.mayFollow(views[i], coming) }) {
			return true
		}
	}
	return false
}

// flagsToCome has the story flags that the foes who stand could yet give each other, at best.
// Foes who wait for each other in a ring give none.
func (p *plan) flagsToCome(views []*view) map[string]bool {
	coming := map[string]bool{}
	isNews := func(flag string) bool { return p.asked[names.Fold(flag)] && !coming[names.Fold(flag)] }
	for grew := len(p.asked) > 0; grew; {
		grew = false
		for i, r := range p.cast {
			if views[i].Result != "" || !r.watched || p.aim != nil && i == 0 {
				continue
			}
			p.budget.spend(r.weight() - baseWeight)
			for _, g := range p.goalsOf(r) {
				if slices.ContainsFunc(g.storyFlags(), isNews) && g.mayFollow(views[i], coming) {
					for _, flag := range g.storyFlags() {
						coming[names.Fold(flag)], grew = true, true
					}
				}
			}
		}
	}
	return coming
}

// mayFollow reports whether the goal is reached, or could be once these flags have come.
func (g *goal) mayFollow(v *view, coming map[string]bool) bool {
	return !g.lost(v) && (v.Result != "" || g.needs().allows(func(about fact) (int64, bool) {
		value, _ := v.value(about)
		return value, about.topic == aboutStory || about.topic == aboutFlag && g.foe.shared[about.flag] && value == 0 && !coming[about.flag]
	}))
}

func (p *plan) goalsOf(r *role) []*goal {
	switch {
	case p.aim == nil:
		return slices.DeleteFunc(slices.Clone(r.goals), func(g *goal) bool { return !g.spares() })
	case p.aim.foe == r.foe:
		return []*goal{p.aim}
	}
	return r.goals
}

// hasTwin reports whether a foe that has been tried has the same rules and stands the same, so that this one would fare no better.
func (p *plan) hasTwin(i int, prints []fingerprint) bool {
	for j := range i {
		if isAim := p.aim != nil && j == 0; !isAim && p.cast[j].kind == p.cast[i].kind && prints[j] == prints[i] {
			return true
		}
	}
	return false
}

// isBystander reports whether ending this foe first spoils no order, so that no other need be tried in its place.
// Where someone may need company, another bystander must be left to give it.
func (p *plan) isBystander(i int, views []*view) bool {
	if p.hurried || p.cast[i].watched {
		return false
	}
	for j, other := range p.cast {
		// A foe that need not be spared can be killed at any time, whatever its checks ask.
		canWait := p.aim != nil && j > 0 || len(other.watches) == 0
		if j != i && views[j].Result == "" && !other.watched && canWait {
			return true
		}
	}
	return !p.asksAlone
}
