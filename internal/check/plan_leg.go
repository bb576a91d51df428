package check

import (
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// take plays one foe to a goal. Failing that it may give a head start: the way to the
// nearest state, for a goal with a part that must be done before another foe's result.
func (p *plan) take(t *trail, r *role, g *pacifist.Goal) (next *trail, reached bool) {
	v := r.In(&t.state)
	wantsHeadStart := len(p.roles) > 1 && !slices.Contains(t.begun, r.Profile) && g.WantsCompany()
	if !g.MayFollow(v, r.SharedFlags) || g.WaitsForOthers(v) && !wantsHeadStart {
		return nil, false
	}
	affordable := p.budget.spend(weightOf(r.Profile))
	if !affordable {
		p.log.gaveUp = atBound
		return nil, false
	}

	// Each other foe may need a last blow, and in co-op a second vote.
	s := &searcher{goal: g, log: &p.log, maxDepth: maxMoves - len(t.events) - 2*(len(p.foes)-1), withPassive: p.withPassive, deadline: p.deadline}
	if r.IsIntricate || p.isPaced {
		s.gap = p.paces[0].between
	}
	var path []pacifist.Move
	var found bool
	// An intricate search may have no end, and another order of the foes may be what it lacks.
	p.budget.lend(either(r.IsIntricate, 2*max(0, len(p.roles)-1), 0), func(b *budget) {
		s.budget = b
		path, found = s.search(v)
	})
	p.log.deepest = max(p.log.deepest, s.nearest.depth)
	if found {
		next = p.walk(t, r, g, v, path, g.Reached)
		if next == nil && !p.isGroup() { // Nothing but time can have come in the way.
			p.log.gaveUp = tooSlow
		}
		return next, next != nil
	}
	if !wantsHeadStart || len(path) == 0 {
		return nil, false
	}
	next = p.walk(t, r, g, v, path, func(v *pacifist.Position) bool { return !g.IsOutOfReach(v) && g.Distance(v) <= s.nearest.distance })
	if next != nil {
		next.begun = append(slices.Clip(t.begun), r.Profile)
	}
	return next, false
}

// walk plays a path among all the foes, at the slowest pace at which it arrives.
func (p *plan) walk(t *trail, r *role, g *pacifist.Goal, from *pacifist.Position, path []pacifist.Move, arrived func(*pacifist.Position) bool) *trail {
	for _, gaps := range p.paces {
		var next *trail
		moves, possible := timed(g, from, path, gaps)
		if possible {
			next = p.play(t, moves)
		}
		goOn := p.budget.spend(p.weightOfCall(moves.events) + 2*len(path)*weightOf(r.Profile))
		switch {
		case next == nil:
			p.log.gaveUp = tooSlow
		case arrived(r.In(&next.state)):
			next.last = g
			return next
		case !goOn:
			p.log.gaveUp = atBound
			return nil
		}
	}
	return nil
}

// play takes a trail further. It returns nil if the core refuses the moves.
func (p *plan) play(t *trail, moves leg) *trail {
	reply, err := p.quiet.AdvanceUntil(p.budget.stop, &pacifist.Request{State: t.state, Events: moves.events, Now: moves.end})
	if err != nil {
		return nil
	}
	return &trail{t.start, slices.Concat(t.events, moves.events), reply.State, t.last, t.begun}
}
