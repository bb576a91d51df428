package check

import (
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// together spares the foes that stand with one event, for those who would each spoil it for the others by going first.
// It tries the spare, and each action by which the first of them can be spared.
func (p *plan) together(t *trail, standing []*role) *trail {
	for _, first := range p.goalsOf(standing[0]) {
		ready, last := t, pacifist.Event{}
		for _, r := range standing {
			goals := p.goalsOf(r)
			i := slices.IndexFunc(goals, func(g *pacifist.Goal) bool { return g.By == first.By })
			if i < 0 || first.IsByKill() {
				ready = nil
			} else {
				ready, last = p.stopShort(ready, r, goals[i])
			}
			if ready == nil {
				break
			}
		}
		if ready == nil {
			continue
		}
		last.Target, last.At = "", max(last.At, ready.state.Now)
		if done := p.replay(ready, []pacifist.Event{last}); done != nil && p.isDone(p.viewsOf(&done.state)) {
			return done
		}
	}
	return nil
}

// stopShort plays a foe to a goal, all but the event that takes it, which it returns. The trail is nil if there is no way.
func (p *plan) stopShort(t *trail, r *role, g *pacifist.Goal) (*trail, pacifist.Event) {
	whole, reached := p.take(t, r, g)
	if !reached || len(whole.events) == len(t.events) {
		return nil, pacifist.Event{}
	}
	n := len(whole.events) - 1
	if !g.IsTakenBy(&whole.events[n]) {
		return nil, pacifist.Event{}
	}
	short := p.replay(t, whole.events[len(t.events):n])
	if short != nil {
		short.last = g
	}
	return short, whole.events[n]
}

// replay returns nil if the core refuses the events, or the budget is spent.
func (p *plan) replay(t *trail, events []pacifist.Event) *trail {
	next := p.play(t, leg{events: events})
	if next == nil {
		return nil
	}
	affordable := p.budget.spend(p.weightOfCall(events))
	if !affordable {
		return nil
	}
	return next
}

// interleaved searches the whole group at once, for foes who must all be worked on in the same turns or seconds.
func (p *plan) interleaved(t *trail) *trail {
	ways := p.waysOf(p.planner.roles) // These are in the foes' order, as the plan's own may not be.
	goal := pacifist.EndAll(p.foes, ways)
	s := &searcher{goal: goal, budget: p.budget, log: &p.log, maxDepth: maxMoves - len(t.events), withPassive: p.withPassive, gap: p.paces[0].between, deadline: p.deadline}
	from := goal.Foe.In(&t.state)
	path, found := s.search(from)
	if !found {
		return nil
	}
	moves, _ := retraced(from, path, s.gap)
	done := p.play(t, moves)
	if done != nil {
		done.last = lastTaken(ways, &done.state)
	}
	return done
}

// lastTaken is the goal of the foe who was the last to have a result, or nil.
func lastTaken(ways [][]*pacifist.Goal, state *pacifist.State) (last *pacifist.Goal) {
	for _, g := range slices.Concat(ways...) {
		if at := g.Foe.In(state); g.Reached(at) && at.ResolvedAt == state.ResolvedAt {
			last = g
		}
	}
	return last
}

// mayNeedOneMoment reports whether foes who are all to be spared may need their brief offers to be open at once, which [plan.together] does not arrange.
func (p *plan) mayNeedOneMoment() bool {
	return p.aim == nil && p.closing == nil && p.asksAlone && slices.ContainsFunc(p.roles, (*role).HasDeadline)
}
