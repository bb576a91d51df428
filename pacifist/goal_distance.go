package pacifist

// Reached reports whether the foe's fight has ended this way.
func (g *Goal) Reached(at *Position) bool {
	if !g.IsRoute {
		return at.Result == g.Result && at.Ending == g.Name
	}
	end := at.endingNamed(at.Ending)
	return at.Result == Spared && (end == nil || end.By == spareAction)
}

// Arrived reports whether a search can stop. On the route it stops as the condition is met, since only the offer is left to take.
func (g *Goal) Arrived(at *Position) bool { return g.Reached(at) || g.IsRoute && at.isMet() }

// Lost reports whether no move can lead to the goal any more.
func (g *Goal) Lost(at *Position) bool {
	if at.Result != "" {
		return !g.Reached(at)
	}
	return at.Status == StatusFailed && (g.IsRoute || !g.open.allows(inStatus(at.Status)))
}

// Wasted reports whether a move only led back. On the route, a reset does unless it is the price of a wound.
func (g *Goal) Wasted(from, to *Position) bool {
	_, wasReset := to.Entered(StatusReset)
	return g.IsRoute && wasReset && to.hurt() == from.hurt()
}

// MayFollow reports whether the goal is reached, or could be once other foes have given these flags, which are folded.
func (g *Goal) MayFollow(at *Position, coming map[string]bool) bool {
	return !g.Lost(at) && (at.Result != "" || g.needs.allows(func(about fact) (int64, bool) {
		value, _ := at.value(about)
		return value, is[storyFact](about) || g.Foe.isShared(about) && value == 0 && !coming[about.(flagFact).key]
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

// moveDistance outweighs all the checks that a set can hold, so that progress always counts for more.
const moveDistance = 1 << 13

// Distance guesses how far the foe is from the goal. It is only for ordering a search.
func (g *Goal) Distance(at *Position) int64 {
	distance := g.open.distance(at.value)
	switch {
	case g.needsOffer:
		return distance + g.Foe.distanceToOffer(at)
	case g.needsTracking:
		return distance + g.Foe.distanceToTracking(at)
	}
	return distance
}

func (p *Profile) distanceToTracking(at *Position) int64 {
	switch {
	case !at.in(StatusUnavailable, StatusReset):
		return 0
	case at.Timer != never:
		return 1
	}
	return 2 + p.opening.distance(at.value)
}

// distanceToOffer counts a check that holds before its turn as met, so that a blow which resets the route can still be a step ahead.
func (p *Profile) distanceToOffer(at *Position) int64 {
	switch {
	case at.isMet():
		return bit(at.Status == StatusConditionComplete)
	case !p.HasRoute():
		return unreachable * moveDistance
	}
	states := make([]NodeState, len(p.gates))
	copy(states, at.Nodes)
	checks := p.distanceToTracking(at)
	for i, gate := range p.gates {
		if state := &states[i]; !state.Met {
			gap := gate.distance(at.value)
			state.Met = gap == 0 && at.leaves[i].lapses
			if state.Started || at.Status != StatusTracking {
				checks += gap
			}
		}
	}
	return (at.condition.distance(states)+1)*moveDistance + checks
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
