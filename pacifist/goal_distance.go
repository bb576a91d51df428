package pacifist

// Reached reports whether the foe's fight has ended this way.
func (g *Goal) Reached(at *Position) bool {
	if g.parts != nil {
		return g.inParts(at, (*Goal).Reached)
	}
	if !g.IsRoute {
		return at.Result == g.Result && at.Ending == g.Name && !at.EndedWithGroup
	}
	end := at.endingNamed(at.Ending)
	return at.Result == g.Result && !at.EndedWithGroup && (end == nil || end.By == spareAction)
}

// Arrived reports whether a search can stop.
func (g *Goal) Arrived(at *Position) bool { return g.Reached(at) || g.StopsAtCondition() && at.isMet() }

// IsOutOfReach reports whether no move can lead to the goal any more.
func (g *Goal) IsOutOfReach(at *Position) bool {
	if g.parts != nil {
		return !g.inParts(at, func(way *Goal, member *Position) bool { return !way.IsOutOfReach(member) })
	}
	if at.Result != "" {
		return !g.Reached(at)
	}
	return at.Status == StatusFailed && (g.IsRoute || !g.open.allows(inStatus(at.Status)))
}

// Wasted reports whether a move only led back. On the route, a reset does unless it is the price of a wound.
func (g *Goal) Wasted(from, to *Position) bool {
	_, wasReset := to.Entered(StatusReset)
	return g.StopsAtCondition() && wasReset && to.hurt() == from.hurt()
}

// MayFollow reports whether the goal is reached, or could be once other foes have given these flags, which are folded.
func (g *Goal) MayFollow(at *Position, coming map[string]bool) bool {
	return !g.IsOutOfReach(at) && (at.Result != "" || g.needs.allows(func(about fact) (int64, bool) {
		value, _ := at.value(about)
		return value, isFixedInASearch(about) || g.Foe.isShared(about) && value == 0 && !coming[about.(flagFact).key]
	}))
}

// WaitsForOthers reports whether the goal needs a result that no other foe has had yet.
func (g *Goal) WaitsForOthers(at *Position) bool {
	return !g.needs.allows(func(about fact) (int64, bool) {
		value, _ := at.value(about)
		return 0, g.Foe.fromOthers(about) && value == 0
	})
}

// WantsCompany reports whether a check on the way to the goal is spoilt by another foe's result.
func (g *Goal) WantsCompany() bool {
	p := g.Foe
	return g.usesRoute() && allOf(p.opening, p.helpsProgress()).has(func(b *bound) bool { return p.fromOthers(b.fact) && b.admits(0) })
}

// yardstick measures how far one position is from what is wanted.
type yardstick struct {
	*Profile
	at *Position
	// gap is for a claim, in which one move counts as step. A move of the condition counts as move, which is more than any gap.
	gap        func(*claim) int64
	step, move int64
}

// Distance guesses how far the foe is from the goal. It is only for ordering a search.
func (g *Goal) Distance(at *Position) int64 {
	if g.parts != nil {
		return g.distanceOfParts(at)
	}
	y := yardstick{g.Foe, at, func(c *claim) int64 { return c.distance(at.value) }, 1, 1 << 13}
	distance := int64(0)
	if g.Foe.IsIntricate {
		e := &estimator{Profile: g.Foe, at: at, workBefore: at.fight.work}
		y.gap, y.step, y.move = e.estimate, stepEstimate, 4*farEstimate
		switch g.By {
		case byTrigger:
			distance = e.byAny(g.Foe.causes.ofEnding[g.ending])
		case byPartyDown, spareAction:
			distance = at.playersToGo(g.By) * stepEstimate / preparation
		}
		if g.Foe.InTurns() && (g.needsTracking || g.needsOffer) {
			distance += at.turnsToWait()
		}
	}
	distance += y.gap(g.open)
	switch {
	case g.needsOffer:
		return distance + y.toOffer()
	case g.needsTracking:
		return distance + y.toTracking()
	}
	return distance
}

// playersToGo counts those who have yet to fall, or else to vote to spare.
func (at *Position) playersToGo(by string) (count int64) {
	for i := range at.players {
		count += bit(either(by == byPartyDown, at.players[i].active(), at.players[i].Vote != VoteSpare))
	}
	return count
}

func (y *yardstick) toTracking() int64 {
	switch {
	case !y.at.in(StatusUnavailable, StatusReset):
		return 0
	case y.at.Timer != never:
		return y.step
	}
	return 2*y.step + y.gap(y.opening)
}

// toOffer counts a check that holds before its turn as met, so that a blow which resets the route can still be a step ahead.
func (y *yardstick) toOffer() int64 {
	at, farthest := y.at, 1<<61/y.move
	switch {
	case at.isMet():
		return y.step * bit(at.Status == StatusConditionComplete)
	case !y.HasRoute():
		return farthest * y.move
	}
	states := make([]NodeState, len(y.gates))
	copy(states, at.Nodes)
	checks := y.toTracking()
	for i, gate := range y.gates {
		if state := &states[i]; !state.Met {
			gap := y.gap(gate)
			state.Met = gap == 0 && at.leaves[i].lapses
			if state.Started || at.Status != StatusTracking {
				checks += gap
			}
		}
	}
	moves := at.condition.distance(states) + 1
	if y.InTurns() && at.Status != StatusTracking { // The turns of its waits are counted only once they run.
		moves++
	}
	return min(moves, farthest)*y.move + checks
}

// distance guesses how many actions and waits it would take to meet n. It is very large if that needs an action which breaks the route.
func (n *node) distance(states []NodeState) int64 {
	switch {
	case n.leaf != nil && states[n.slot].Met:
		return 0
	case n.leaf != nil:
		return n.leaf.distance(&states[n.slot])
	}
	total := n.children[0].distance(states)
	for _, child := range n.children[1:] {
		if n.join == joinAny {
			total = min(total, child.distance(states))
		} else {
			total += child.distance(states)
		}
	}
	return total
}
