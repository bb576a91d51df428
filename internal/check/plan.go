package check

import (
	"crypto/sha256"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// trail is an encounter, played so far.
type trail struct {
	start  pacifist.Start
	events []pacifist.Event
	state  pacifist.State
	// last is the goal of the latest leg, if there is one.
	last *pacifist.Goal
	// begun are the foes that have had their one head start.
	begun []*pacifist.Profile
}

// plan is one search over the orders of the foes. It takes one foe at a time to a
// result, and backs out of an order that fails. A boss is the simplest case.
type plan struct {
	*planner
	// aim is the goal of the first of roles. With none, each is to reach one of its wanted goals,
	// and then any closing one, which is the group's own, is to end the rest.
	aim     *pacifist.Goal
	wanted  map[*role][]*pacifist.Goal
	closing *pacifist.Goal
	roles   []*role
	budget  *budget
	log     searchLog

	// paces are tried in order. With isPaced, a search keeps to the first.
	paces       []pace
	isPaced     bool
	withPassive bool
	deadline    fixed.Milli
	seen        map[pacifist.Fingerprint]bool
}

// extend returns a trail that reaches the aim, or nil.
func (p *plan) extend(t *trail) *trail {
	views, key := p.viewsOf(&t.state), sha256.New()
	prints := make([]pacifist.Fingerprint, len(p.roles))
	for i, view := range views {
		prints[i] = view.Fingerprint()
		key.Write(prints[i][:])
	}
	switch key := pacifist.Fingerprint(key.Sum(nil)); {
	case p.isDone(views):
		return t
	case p.seen[key] || p.isLost(views):
		return nil
	default:
		p.seen[key] = true
	}

	var headStarts []*trail
	for i, r := range p.roles {
		if views[i].Result != "" || p.hasTwin(i, prints) {
			continue
		}
		told := map[string]bool{}
		for _, g := range p.goalsOf(r) {
			if told[p.askedAmong(g.StoryFlags)] {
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
			told[p.askedAmong(r.In(&next.state).StoryFlags())] = true
		}
	}
	for _, next := range headStarts {
		if done := p.extend(next); done != nil {
			return done
		}
	}
	standing := slices.DeleteFunc(slices.Clone(p.roles), func(r *role) bool { return r.In(&t.state).Result != "" })
	if p.aim == nil && len(standing) > 1 {
		return p.together(t, standing)
	}
	return nil
}

func (p *plan) isDone(views []*pacifist.Position) bool {
	if p.aim != nil {
		return p.aim.Reached(views[0])
	}
	for i, r := range p.roles {
		if !slices.ContainsFunc(p.wanted[r], func(g *pacifist.Goal) bool { return g.Reached(views[i]) }) {
			return false
		}
	}
	return true
}

func (p *plan) viewsOf(state *pacifist.State) []*pacifist.Position {
	views := make([]*pacifist.Position, len(p.roles))
	for i, r := range p.roles {
		views[i] = r.In(state)
	}
	return views
}

// isLost reports whether the aim is out of reach in every order.
func (p *plan) isLost(views []*pacifist.Position) bool {
	coming := p.flagsToCome(views)
	if p.aim != nil {
		if p.aim.IsOutOfReach(views[0]) {
			p.log.Note(views[0])
		}
		return !p.aim.MayFollow(views[0], coming)
	}
	for i, r := range p.roles {
		if !slices.ContainsFunc(p.goalsOf(r), func(g *pacifist.Goal) bool { return g.MayFollow(views[i], coming) }) {
			return true
		}
	}
	return false
}

// flagsToCome has the story flags that the foes who stand could yet give each other, at best.
// Foes who wait for each other in a ring give none.
func (p *plan) flagsToCome(views []*pacifist.Position) map[string]bool {
	coming := map[string]bool{}
	isNew := func(flag string) bool { return p.asked[names.Fold(flag)] && !coming[names.Fold(flag)] }
	for grew := len(p.asked) > 0; grew; {
		grew = false
		for i, r := range p.roles {
			if views[i].Result != "" || !r.watched || p.aim != nil && i == 0 {
				continue
			}
			p.budget.spend(weightOf(r.Profile) - baseWeight)
			for _, g := range p.goalsOf(r) {
				if slices.ContainsFunc(g.StoryFlags, isNew) && g.MayFollow(views[i], coming) {
					for _, flag := range g.StoryFlags {
						coming[names.Fold(flag)], grew = true, true
					}
				}
			}
		}
	}
	return coming
}

func (p *plan) goalsOf(r *role) []*pacifist.Goal {
	switch {
	case p.aim == nil:
		return p.wanted[r]
	case p.aim.Foe == r.Profile:
		return []*pacifist.Goal{p.aim}
	}
	return r.goals
}

// waysOf has the goals of each of some roles, in order.
func (p *plan) waysOf(roles []*role) [][]*pacifist.Goal {
	ways := make([][]*pacifist.Goal, len(roles))
	for i, r := range roles {
		ways[i] = p.goalsOf(r)
	}
	return ways
}

// hasTwin reports whether a foe that has been tried has the same rules and goals and stands the same, so that this one would fare no better.
func (p *plan) hasTwin(i int, prints []pacifist.Fingerprint) bool {
	isSame := func(a, b *pacifist.Goal) bool { return a.Name == b.Name && a.By == b.By }
	for j, other := range p.roles[:i] {
		isAim := p.aim != nil && j == 0
		if !isAim && other.kind == p.roles[i].kind && prints[j] == prints[i] && slices.EqualFunc(p.wanted[other], p.wanted[p.roles[i]], isSame) {
			return true
		}
	}
	return false
}

// isBystander reports whether ending this foe first spoils no order, so that no other need be tried in its place.
// Where someone may need company, another bystander must be left to give it.
func (p *plan) isBystander(i int, views []*pacifist.Position) bool {
	if p.hurried || p.roles[i].watched {
		return false
	}
	for j, other := range p.roles {
		// A foe that need not be spared can be killed at any time, whatever its checks ask.
		canWait := p.aim != nil && j > 0 || len(other.watches) == 0
		if j != i && views[j].Result == "" && !other.watched && canWait {
			return true
		}
	}
	return !p.asksAlone
}
