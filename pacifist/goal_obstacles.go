package pacifist

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// This file says why a route or an ending is out of reach, in words for a designer.

// Setbacks is what has got in the way of the searches toward one goal.
type Setbacks struct {
	// NoStory is whether every story rules the goal out.
	NoStory bool
	// locked is whether lock_when shut a route, shutBy the first trigger with no by that did, and endedBy the first ending that came first.
	locked          bool
	shutBy, endedBy string
}

// Note takes a position in which the goal is lost.
func (met *Setbacks) Note(at *Position) {
	met.locked = met.locked || at.Disqualifier == causeLocked
	if slices.ContainsFunc(at.watchers, func(t *trigger) bool { return t.cause == at.Disqualifier }) {
		met.shutBy = cmp.Or(met.shutBy, at.Disqualifier)
	}
	met.endedBy = cmp.Or(met.endedBy, at.Ending)
}

// Flaw is what the ending's own checks rule out, whatever the players do. It is empty if they leave it a chance.
func (g *Goal) Flaw(b Budget) string {
	when := allOf(g.when, g.occasion())
	switch {
	case g.By == spareAction && !g.Foe.HasRoute():
		return "it is by spare, and with no condition there is never an offer"
	case g.By == byTrigger && len(g.Foe.causes.ofEnding[g.ending]) == 0:
		return "no trigger names it; give one that ending"
	case g.By == byTrigger && refuted(b, g.firing):
		return "the when of each trigger that names it contradicts itself" + g.Foe.outOfReach(g.firing)
	case !refuted(b, g.open):
		return ""
	case refuted(b, g.when):
		return "its when contradicts itself, or asks for a health or a status that a foe never has before its result" + g.Foe.outOfReach(g.when)
	case refuted(b, when) && g.By != byKill && asks[sourceFact](g.when):
		return "its when asks for a source, which only an ending by kill has"
	case refuted(b, when) && g.By == spareAction:
		return "its when rules out choice-offered, the only status in which a spare is taken"
	case refuted(b, when):
		return "its when rules out every source of damage"
	case refuted(b, when, g.inLastingStatus()):
		return "the route never rests in a status that opens it; see condition, restart_after, choice.delay and choice.mode"
	case refuted(b, when, g.lucky()):
		return "its chance is 0 wherever its when holds"
	case refuted(b, when, g.unshut()):
		return "wherever its when holds the route has failed, which shuts an ending that spares; see lock_when and its status"
	case len(g.rivals) > 0:
		return g.shadow(allOf(when, g.lucky(), g.unshut(), g.inLastingStatus()), b)
	}
	return "its when, its chance and the state of the route never allow it all at once"
}

// shadow names the earlier endings that take every occasion on which this one could apply.
func (g *Goal) shadow(occasions *claim, b Budget) string {
	var overlapping []string
	for _, rival := range g.rivals {
		switch unshadowed := g.unshadowed(rival); {
		case refuted(b, occasions, unshadowed):
			return fmt.Sprintf("it is shadowed by %s, which comes earlier and is open whenever it is; put it first, or narrow that one's when", rival.Name)
		case !refuted(b, occasions, unshadowed.not()):
			overlapping = append(overlapping, rival.Name)
		}
	}
	return fmt.Sprintf("it is shadowed by %s, which come earlier and leave it no occasion; put it first, or narrow their when", names.Few(overlapping))
}

// Obstacle is the likely cause when a search finds no way to an ending whose checks could hold.
func (g *Goal) Obstacle(met *Setbacks) string {
	switch awaited := g.awaited(); {
	case met.NoStory:
		return "it needs the offer, and the story checks of its when and of the route contradict each other"
	case len(awaited) > 0:
		return fmt.Sprintf("it waits for %s, which the search takes only from the other foes' results, and no order of them opens it", names.Few(awaited))
	case g.By == byTrigger:
		return "no order of moves fires a trigger that names it while it is open"
	case g.needsOffer:
		return "no offer can be reached and held while it is open"
	case g.ending.needsRoute() && (met.locked || !g.asksStatus && met.endedBy == "" && !g.Foe.IsAutomatic()):
		return "the route must have failed by the time it opens, which shuts an ending that spares"
	case g.asksStatus:
		return "no order of moves leaves the route in a status that opens it"
	}
	return "no order of moves opens it before the fight has ended"
}

// awaited lists what the goal's checks ask of the other foes of a group.
func (g *Goal) awaited() []string {
	var list []string
	for b := range g.needs.bounds() {
		switch {
		case g.Foe.Name == "" || !g.Foe.fromOthers(b.fact):
		case is[aloneFact](b.fact):
			list = append(list, "being alone or in company")
		default:
			list = append(list, "the flag "+b.flagName)
		}
	}
	return names.Distinct(list)
}

// ConditionFlaw says why the checks that must hold as the condition is met surely cannot. It is empty if they may.
func (p *Profile) ConditionFlaw(b Budget) string {
	gates := p.gatesUnder(p.compiled.condition, true)
	if !refuted(b, gates) {
		return ""
	}
	return "The condition's checks contradict each other, or ask for a health that a living foe never has" + p.outOfReach(gates) + "."
}

// outOfReach gives a clause, after a comma, on the first variable that a claim wants where it can never get to.
func (p *Profile) outOfReach(c *claim) string {
	for b := range c.bounds() {
		v, isVariable := b.fact.(variableFact)
		if isVariable && !slices.ContainsFunc([]int64{b.least, b.most, min(max(b.low, b.least), b.most)}, b.admits) {
			r := p.reaches[v.index]
			return fmt.Sprintf(", or for a value that %s never has: its bounds, drift and triggers keep it %s", v.name, r)
		}
	}
	return ""
}

// RouteObstacles is [Goal.Obstacle] for the route. It gives a sentence, after a space, on each thing that may keep it from being finished.
func (g *Goal) RouteObstacles(met *Setbacks) (text string) {
	p := g.Foe
	breaking := slices.DeleteFunc(p.RouteActions(), func(name string) bool { return p.actionNamed(name).cost() != unreachable })
	if len(breaking) > 0 {
		text += fmt.Sprintf(" It asks for %s, which also breaks it; make that neutral under actions.", names.Few(breaking))
	}
	text += g.meterObstacles()
	if met.shutBy != "" {
		text += fmt.Sprintf(" %s shuts the route on the way.", either(met.shutBy == causeTriggered, "A trigger", "The trigger "+met.shutBy))
	}
	if met.locked {
		text += " lock_when shuts the route on the way."
	}
	if met.endedBy != "" {
		text += fmt.Sprintf(" The ending %s ends the fight on the way.", met.endedBy)
	}
	if awaited := g.awaited(); len(awaited) > 0 {
		text += fmt.Sprintf(" It waits for %s, which the search takes only from the other foes' results, and no order of them works.", names.Few(awaited))
	}
	return text
}

func (g *Goal) meterObstacles() (text string) {
	var breaking, killing []string
	var harm fixed.Milli
	for i, m := range g.Foe.meters() {
		for _, name := range g.Foe.Leaves[i].Sources {
			switch source := g.Foe.compiled.sources[names.Fold(name)]; {
			case m.change(source) <= 0:
			case source.effect != Neutral:
				breaking = append(breaking, name)
			case !source.nonlethal:
				harm += m.amountToFill(source, 0, 0)
				killing = append(killing, name)
			}
		}
	}
	if len(breaking) > 0 {
		text += fmt.Sprintf(" A meter asks for %s, which also breaks the route; make that neutral under damage.", names.Few(names.Distinct(breaking)))
	}
	if harm >= g.Foe.Rules.Boss.Health || harm > 0 && asks[hurtFact](g.needs) {
		text += fmt.Sprintf(" Damage from %s may kill before a meter is full, and the search does not heal for it; use nonlethal, or a larger change.", names.Few(names.Distinct(killing)))
	}
	return text
}

// LeftToRules gives a sentence, after a space, on what the goal asks about that a search does not set as a game could. It is empty if there is nothing.
func (g *Goal) LeftToRules() string {
	var list []string
	for b := range g.needs.bounds() {
		if v, isVariable := b.fact.(variableFact); isVariable && !g.Foe.isSetByGame(v.variable) {
			list = append(list, v.name)
		} else if g.Foe.SetsFlag(b.flagName) {
			list = append(list, b.flagName)
		}
	}
	if len(list) == 0 {
		return ""
	}
	return fmt.Sprintf(" The search leaves %s to the rules; if the game changes that too, do it through a trigger.", names.Few(names.Distinct(list)))
}
