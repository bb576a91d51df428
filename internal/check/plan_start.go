package check

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// This file has the ways in which a plan sets out: its starts, its paces, and how much of the budget each gets.

const (
	// glimpse is what each beginning is first given under intricate rules: enough for about a thousand moves.
	glimpse = 40_000
	// maxSecondLooks is how many of those that used it up then share the rest.
	maxSecondLooks = 3
)

// find looks for a witness of a goal or, with nil, of every foe being spared.
func (p *planner) find(aim *pacifist.Goal, b *budget) (w *witness, log searchLog) {
	pl := p.planFor(aim)
	w = pl.search(b)
	switch {
	case w != nil || pl.log.gaveUp != "" || pl.log.NoStory:
	case slices.ContainsFunc(pl.roles, func(r *role) bool { return !r.IsSearchedWhole() }), p.isIntricate() && p.hurried, pl.mayNeedOneMoment():
		pl.log.gaveUp = partial
	case aim != nil && slices.ContainsFunc(pl.roles[1:], func(r *role) bool { return r.EndsUnattended() && r.IsAutomatic() }):
		pl.log.gaveUp = tooSoon
	}
	return w, pl.log
}

func (p *planner) planFor(aim *pacifist.Goal) *plan {
	if aim != nil {
		return &plan{planner: p, aim: aim, roles: p.concerned(p.roleOf(aim.Foe))}
	}
	spares := map[*role][]*pacifist.Goal{}
	for _, r := range p.roles {
		spares[r] = slices.DeleteFunc(slices.Clone(r.goals), func(g *pacifist.Goal) bool { return !g.Spares() })
	}
	return &plan{planner: p, wanted: spares, roles: p.roles}
}

func (p *plan) search(b *budget) (w *witness) {
	p.withAnyBlows(b, func(b *budget) bool {
		w = p.fromAnyStart(b)
		return w != nil
	})
	return w
}

// withAnyBlows lets a search wound by passive sources only if nothing else works.
func (p *plan) withAnyBlows(b *budget, search func(*budget) (found bool)) {
	mayNeedWounds := slices.ContainsFunc(p.roles, (*role).MayNeedWounds) || p.closing != nil && p.own.MayNeedWounds()
	var found bool
	p.withPassive = false
	b.lend(either(p.isIntricate() && mayNeedWounds, 1, 0), func(b *budget) { found = search(b) })
	if !found && mayNeedWounds {
		p.withPassive = true
		search(b)
	}
}

func (p *plan) fromAnyStart(b *budget) *witness {
	if p.isIntricate() {
		return p.atAnyPace(slices.Collect(p.starts(b)), b)
	}
	tempos := [][]pace{paces}
	if p.hurried {
		tempos = append(tempos, quickPaces)
	}
	for start := range p.starts(b) {
		for _, tempo := range tempos {
			p.paces = tempo
			if w := p.from(pacifist.Beginning{Start: start}, b); w != nil {
				return w
			}
		}
	}
	return nil
}

// starts gives those of each story that the checks can tell apart.
func (p *plan) starts(b *budget) iter.Seq[pacifist.Start] {
	return func(yield func(pacifist.Start) bool) {
		for past, err := range p.core.Stories(p.aim, p.waysOf(p.roles), b.forChecks) {
			switch {
			case errors.Is(err, pacifist.ErrNoStory):
				p.log.NoStory = true
				return
			case err != nil:
				p.log.gaveUp = atBound
				return
			}
			for _, start := range pacifist.Starts(p.foes, p.aim, past, b.forChecks) {
				if !yield(start) {
					return
				}
			}
		}
	}
}

// atAnyPace searches at an easy pace first. Only the last, which has no gaps, can show that there is no way.
func (p *plan) atAnyPace(starts []pacifist.Start, b *budget) (w *witness) {
	gaps, gaveUp := searchedPaces, p.log.gaveUp
	if p.core.InTurns() {
		gaps = gaps[len(gaps)-1:]
	}
	for i := 0; i < len(gaps) && w == nil; i++ {
		p.paces, p.log.gaveUp = gaps[i:i+1], gaveUp
		b.lend(len(gaps)-1-i, func(b *budget) { w = p.fromAnyBeginning(starts, b) })
	}
	return w
}

// fromAnyBeginning spends half of the budget on a glimpse of each beginning, since the search from a wrong one may have no end.
func (p *plan) fromAnyBeginning(starts []pacifist.Start, b *budget) (w *witness) {
	var unfinished []pacifist.Beginning
	gaveUp, kept := p.log.gaveUp, b.left/2
	for beginning := range pacifist.Beginnings(p.profiles(), starts, b.forChecks) {
		p.log.gaveUp = ""
		b.allow(glimpse*max(1, len(p.roles)), func(b *budget) { w = p.from(beginning, b) })
		switch {
		case w != nil:
			return w
		case p.log.gaveUp == atBound && len(unfinished) < maxSecondLooks:
			unfinished = append(unfinished, beginning)
		default:
			gaveUp = cmp.Or(gaveUp, p.log.gaveUp)
		}
		if b.left < kept || b.stop() != nil {
			gaveUp = atBound
			break
		}
	}
	p.log.gaveUp = gaveUp
	for i := 0; i < len(unfinished) && w == nil; i++ {
		b.lend(len(unfinished)-1-i, func(b *budget) { w = p.from(unfinished[i], b) })
	}
	return w
}

func (p *plan) from(beginning pacifist.Beginning, b *budget) *witness {
	p.seen, p.budget = map[pacifist.Fingerprint]bool{}, b
	start, retries := beginning.Start, slices.Repeat([]pacifist.Event{{Type: pacifist.EventRetry}}, beginning.Retries)
	if p.isIntricate() {
		b.spend(p.weightOfCall(retries))
	}
	if reply, err := p.quiet.Advance(&pacifist.Request{Start: start, Assists: p.assists, Events: retries}); err == nil {
		t := p.arrive(&trail{start: start, events: retries, state: reply.State})
		if t == nil {
			return nil
		}
		if w := p.witnessOf(t, b); w != nil {
			w.beginning = beginning
			return w
		}
	}
	p.log.gaveUp = tooSlow
	return nil
}

// arrive takes the foes one at a time. If time runs against some of a group that all have goals, it then mixes their moves.
func (p *plan) arrive(begun *trail) (t *trail) {
	mayMix, whole := p.aim == nil && p.closing == nil && p.isIntricate() && p.hurried, p.budget
	whole.lend(either(mayMix, 3, 0), func(b *budget) {
		p.budget = b
		t = p.extend(begun)
	})
	p.budget = whole
	switch {
	case t == nil && mayMix:
		return p.interleaved(begun)
	case t != nil && p.closing != nil:
		closed, reached := p.take(t, p.ownRole, p.closing)
		return either(reached, closed, nil)
	}
	return t
}

// needsHaste reports whether no way is found at ten presses a second, from where a faster witness begins.
func (p *planner) needsHaste(aim *pacifist.Goal, w *witness, stop func() error) bool {
	pl := p.planFor(aim)
	pl.paces, pl.isPaced, pl.withPassive = []pace{fastestPace}, true, true
	slower := pl.from(w.beginning, &budget{maxMoveWeight / 10, stop})
	// A search that was still getting nearer after so many moves has only run out of room.
	return slower == nil && pl.log.deepest < maxMoves/2
}
