package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// Goal is a way for one foe's fight to end: its route, or an ending. It tells a search what to try, and how near it is.
type Goal struct {
	Foe *Profile
	// Ending has no Name for the route, and for the plain spare or kill, where no named ending applies.
	Ending
	// IsRoute is set for the route, which may end in any spare.
	IsRoute bool

	// parts is set only by [EndAll], whose goal has nothing else but its Foe.
	parts [][]*Goal
	// ending is nil for the route.
	ending *namedEnding
	// rivals are the earlier endings of the same By.
	rivals []*namedEnding
	// when is the ending's own check, and open holds where the ending would apply.
	when, open *claim
	// firing holds where a trigger would name it, if it is by one.
	firing *claim
	// needs is what must hold at some time on the way.
	needs *claim
	// asksStatus is whether the ending or a rival does.
	asksStatus bool
	// needsOffer and needsTracking say how far along the route the goal lies, at the least.
	needsOffer, needsTracking bool
}

// Goals lists the foe's ways out: the plain kill, any route, and the endings in order.
func (p *Profile) Goals() []*Goal {
	goals := []*Goal{p.plainGoal(byKill, Defeated)}
	if p.HasRoute() {
		goals = append(goals, p.routeGoal())
	}
	for _, end := range p.compiled.endings {
		goals = append(goals, p.endingGoal(end, p.whens[end]))
	}
	// The route may end in a named spare, whose story flags are not the plain one's.
	if len(p.compiled.spareEndings) > 0 {
		goals = append(goals, p.plainGoal(spareAction, Spared))
	}
	return goals
}

// routeGoal is a spare that is not a false offer, unless every offer is one.
func (p *Profile) routeGoal() *Goal {
	route := Ending{By: spareAction, Result: Spared, StoryFlags: p.Rules.Outcomes.Spared.StoryFlags}
	g := &Goal{Foe: p, Ending: route, IsRoute: true, when: always, open: always, firing: always, needs: p.routeNeeds(), needsOffer: true}
	honest := always
	for _, end := range slices.Backward(p.compiled.spareEndings) {
		switch {
		case end.Result == Lost:
			honest = allOf(p.unless[end], honest)
		case honest != always:
			honest = anyOf(p.whens[end], honest)
		}
	}
	if offered := allOf(honest, g.occasion()); honest != always && refuted(func(int) bool { return true }, offered) {
		g.Result, g.StoryFlags = Lost, nil
	} else {
		g.open = honest
	}
	return g
}

func (p *Profile) plainGoal(by string, result Result) *Goal {
	return p.endingGoal(&namedEnding{Ending: Ending{By: by, Result: result, StoryFlags: p.compiled.outcome(result, nil).StoryFlags}}, always)
}

func (p *Profile) endingGoal(end *namedEnding, when *claim) *Goal {
	g := &Goal{Foe: p, Ending: end.Ending, ending: end, when: when, firing: always, asksStatus: asks[statusFact](when)}
	for _, earlier := range p.compiled.endings {
		if earlier == end {
			break
		}
		if earlier.By == end.By && end.By != byTrigger {
			g.rivals, g.asksStatus = append(g.rivals, earlier), g.asksStatus || asks[statusFact](p.whens[earlier])
		}
	}
	g.open = allOf(when, g.lucky(), g.unshadowed(g.rivals...), g.unshut(), g.occasion(), g.inLastingStatus())
	opensIn := func(status Status) bool { return g.open.allows(inStatus(status)) }
	g.needsTracking = !opensIn(StatusUnavailable) && !opensIn(StatusFailed)
	g.needsOffer = g.needsTracking && !opensIn(StatusTracking) && !opensIn(StatusReset)
	g.needs = g.open
	if end.By == byTrigger {
		g.firing = anyOf(convert(p.causes.ofEnding[end], func(c cause) *claim { return p.causes.firing[c.index] })...)
		g.needs = allOf(g.open, g.firing)
	}
	if g.needsOffer {
		g.needs = allOf(g.needs, p.routeNeeds())
	}
	return g
}

// occasion is what the ending's By fixes: only a kill has a source, and a spare is taken on offer.
func (g *Goal) occasion() *claim {
	noBlow := g.Foe.sourceIs(g.Foe.noBlow())
	switch {
	case g.By == spareAction:
		return allOf(noBlow, statusIs(StatusChoiceOffered))
	case !g.IsByKill():
		return noBlow
	case len(g.Foe.blows) > 0:
		return noBlow.not()
	}
	return always
}

// inLastingStatus holds in the statuses that last long enough for an event to find the route in them.
func (g *Goal) inLastingStatus() *claim {
	p, c := g.Foe, anyOf(statusIs(StatusUnavailable), statusIs(StatusFailed))
	add := func(status Status, lasts bool) {
		if lasts && p.HasRoute() {
			c.parts = append(c.parts, statusIs(status))
		}
	}
	isAtOnce := g.By == byTrigger // A trigger follows the effect of its event at once.
	add(StatusTracking, true)
	add(StatusReset, p.Rules.RestartAfter > 0 || p.InTurns() || isAtOnce)
	add(StatusConditionComplete, p.Rules.Choice.Delay > 0 || isAtOnce)
	add(StatusChoiceOffered, !p.IsAutomatic() || g.By == spareAction)
	return c
}

// unshadowed holds where none of these earlier endings is open.
func (g *Goal) unshadowed(rivals ...*namedEnding) *claim {
	return allOf(convert(rivals, func(rival *namedEnding) *claim {
		if rival.needsRoute() {
			return anyOf(g.Foe.unless[rival], statusIs(StatusFailed))
		}
		return g.Foe.unless[rival]
	})...)
}

// unshut holds where the route has not failed, if the ending needs that.
func (g *Goal) unshut() *claim {
	if g.By != spareAction && !g.ending.needsRoute() {
		return always
	}
	if g.By == byTrigger { // lock_when is not asked between two triggers.
		return statusIs(StatusFailed).not()
	}
	return allOf(statusIs(StatusFailed).not(), g.Foe.lock.not())
}

// lucky holds where the ending's chance is above the core's odds, which are 0 unless it is imagined.
func (g *Goal) lucky() *claim {
	full, odds := g.Foe.Rules.Boss.Health, g.Foe.core.odds
	switch {
	case g.Chance == nil:
		return always
	case g.ending.chance != nil:
		return above(either(odds > 0, atPlainAmount(g.ending.chance), g.ending.chance), odds).claim(g.Foe)
	}
	unhurt, spent := *g.Chance.FullHealth, *g.Chance.NoHealth
	switch {
	case unhurt > odds:
		return always
	case spent <= odds:
		return impossible
	case odds > 0:
		return g.Foe.hurtWithin(fixed.MulDivUp(full, odds+1-unhurt, spent-unhurt), full)
	}
	// Any wound will do, but a search tries the first of these first, where the odds are fair.
	return anyOf(g.Foe.hurtWithin(max(1, full/2), full), g.Foe.hurtWithin(1, full))
}

// Spares reports whether the goal's result is [Spared].
func (g *Goal) Spares() bool { return g.Result == Spared }

// IsByKill reports whether a blow that would empty health takes the goal.
func (g *Goal) IsByKill() bool { return g.By == byKill }

// IsByPartyDown reports whether the fall of the last player takes the goal.
func (g *Goal) IsByPartyDown() bool { return g.By == byPartyDown }

// IsUnasked reports whether the goal can befall a player who only strikes to kill.
func (g *Goal) IsUnasked() bool {
	return g.By == byKill || g.By == byTrigger || g.By == spareAction && g.Foe.IsAutomatic()
}

// IsForetold reports whether a cue shows what the goal gives, among its stakes or its endings, before it is taken.
func (g *Goal) IsForetold() bool {
	return !g.Hidden && g.By != byTrigger && g.By != byPartyDown && (g.By != byKill || g.Result == Defeated)
}

// IsTakenBy reports whether an event is the one that takes the goal.
func (g *Goal) IsTakenBy(event *Event) bool {
	switch g.By {
	case spareAction:
		return event.Type == EventSpare && !g.Foe.IsAutomatic()
	case byKill:
		return event.Type == EventFinish
	case byPartyDown:
		return event.Type == EventDown
	case byTrigger:
		return true
	}
	return event.Type == EventAction && event.Name == g.By
}

// Races reports whether choice.tie decides between the event that takes the goal and another player's in the same instant.
func (g *Goal) Races() bool {
	return (g.By == spareAction || g.ending != nil && g.ending.action != nil) && g.Foe.Rules.Choice.Tie != "" && !g.Foe.InTurns()
}

// StopsAtCondition reports whether a search for the goal ends as the condition is met, since only the offer is left to take.
func (g *Goal) StopsAtCondition() bool { return g.IsRoute && !g.Foe.IsIntricate }

// NeedsFinish reports whether the event that took the goal could not have been damage, because its source cannot kill.
func (g *Goal) NeedsFinish(taken *Event) bool {
	source, known := names.Find(g.Foe.compiled.sources, cmp.Or(taken.Source, DefaultSource))
	return taken.Type == EventFinish && asks[sourceFact](g.when) && known && source.nonlethal
}

// usesRoute reports whether the route's progress can matter. An automatic spare may have to be kept off.
func (g *Goal) usesRoute() bool {
	return g.Foe.HasRoute() && (g.needsOffer || g.asksStatus || g.Foe.IsAutomatic())
}
