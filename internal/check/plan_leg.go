package check

import (
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// take plays one foe to a goal. Failing that it may give a head start: the way to the
// nearest state, for a goal with a part that must be done before another foe's result.
func (p *plan) take(t *trail, r *role, g *goal) (next *trail, reached bool) {
	v := r.in(&t.state)
	wantsHeadStart := len(p.cast) > 1 && !slices.Contains(t.begun, r.foe) && g.wantsCompany()
	if !g.mayFollow(v, r.shared) || g.waitsForOthers(v) && !wantsHeadStart {
		return nil, false
	}
	root, err := r.stage.enter(t.state)
	if err != nil || !p.budget.spend(r.weight()) {
		p.log.gaveUp = atBound
		return nil, false
	}

	// Each other foe may need a last blow, and in co-op a second vote.
	s := &searcher{goal: g, stage: r.stage, budget: p.budget, log: &p.log, maxDepth: maxMoves - len(t.events) - 2*(len(p.foes)-1), withPassive: p.withPassive}
	path, found := s.search(&root)
	if found {
		next = p.walk(t, r, g, &root, path, g.reached)
		if next == nil && !p.isGroup() { // nothing but time can have come in the way
			p.log.gaveUp = tooSlow
		}
		return next, next != nil
	}
	if !wantsHeadStart || len(path) == 0 {
		return nil, false
	}
	if next = p.walk(t, r, g, &root, path, func(v *view) bool { return !g.lost(v) && g.distance(v) <= s.nearest.distance }); next != nil {
		next.begun = append(slices.Clip(t.begun), r.foe)
	}
	return next, false
}

// walk plays a path among all the foes, at the slowest pace at which it arrives.
func (p *plan) walk(t *trail, r *role, g *goal, root *pacifist.Reply, path []move, arrived func(*view) bool) *trail {
	for _, gaps := range p.paces {
		var reply pacifist.Reply
		timed, err := r.stage.timed(g, root, path, gaps)
		if err == nil {
			reply, err = p.plain.AdvanceUntil(p.budget.stop, &pacifist.Request{State: t.state, Events: timed.events, Now: timed.end})
		}
		switch goOn := p.budget.spend(p.weightOf(timed.events) + 2*len(path)*r.weight()); {
		case err != nil:
			p.log.gaveUp = tooSlow
		case arrived(r.in(&reply.State)):
			return &trail{t.start, slices.Concat(t.events, timed.events), reply.State, g, t.begun}
		case !goOn:
			p.log.gaveUp = atBound
			return nil
		}
	}
	return nil
}

// wantsCompany reports whether a check on the way to the goal is spoilt by another foe's result.
func (g *goal) wantsCompany() bool {
	return g.usesRoute() && allOf(g.foe.opening, g.foe.helpsProgress()).has(func(b *bound) bool { return g.foe.fromOthers(b.fact) && b.admits(0) })
}

// waitsForOthers reports whether the goal needs a result that no other foe has had yet.
func (g *goal) waitsForOthers(v *view) bool {
	return !g.needs().allows(func(about fact) (int64, bool) {
		value, _ := v.value(about)
		return 0, g.foe.fromOthers(about) && value == 0
	})
}
