package check

import (
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// Why a route or an ending is out of reach, in words for a designer.

// flaw is what the ending's own checks rule out, whatever the players do. It is empty if they leave it a chance.
func (g *goal) flaw(b *budget) string {
	when := allOf(g.ending.when, g.occasion())
	switch {
	case g.ending.By == bySpare && !g.foe.hasRoute():
		return "it is by spare, and with no condition there is never an offer"
	case !refuted(b, g.open):
		return ""
	case refuted(b, g.ending.when):
		return "its when contradicts itself, or asks for a health or a status that a foe never has before its result"
	case refuted(b, when) && g.ending.By != byKill && g.ending.when.asks(aboutSource):
		return "its when asks for a source, which only an ending by kill has"
	case refuted(b, when) && g.ending.By == bySpare:
		return "its when rules out choice-offered, the only status in which a spare is taken"
	case refuted(b, when):
		return "its when rules out every source of damage"
	case refuted(b, when, g.resting()):
		return "the route never rests in a status that opens it; see condition, restart_after, choice.delay and choice.mode"
	case refuted(b, when, g.lucky()):
		return "its chance is 0 wherever its when holds"
	case refuted(b, when, g.unshut()):
		return "wherever its when holds the route has failed, which shuts an ending that spares; see lock_when and its status"
	case len(g.rivals) > 0:
		return g.shadow(allOf(when, g.lucky(), g.unshut(), g.resting()), b)
	}
	return "its when, its chance and the state of the route never allow it all at once"
}

// shadow names the earlier endings that take every occasion on which this one could apply.
func (g *goal) shadow(occasions *claim, b *budget) string {
	var overlapping []string
	for _, rival := range g.rivals {
		switch unshadowed := g.unshadowed(rival); {
		case refuted(b, occasions, unshadowed):
			return fmt.Sprintf("it is shadowed by %s, which comes earlier and is open whenever it is; put it first, or narrow that one's when", rival.Name)
		case !refuted(b, occasions, unshadowed.not()):
			overlapping = append(overlapping, rival.Name)
		}
	}
	return fmt.Sprintf("it is shadowed by %s, which come earlier and leave it no occasion; put it first, or narrow their when", listed(overlapping))
}

// obstacle is the likely cause when a search finds no way to an ending whose checks could hold.
func (g *goal) obstacle(log *searchLog) string {
	switch awaited := g.awaited(); {
	case log.noStory:
		return "it needs the offer, and the story checks of its when and of the route contradict each other"
	case len(awaited) > 0:
		return fmt.Sprintf("it waits for %s, which the search takes only from the other foes' results, and no order of them opens it", listed(awaited))
	case g.needsOffer:
		return "no offer can be reached and held while it is open"
	case g.ending.needsRoute() && (log.locked || !g.asksStatus && log.endedBy == "" && !g.foe.isAutomatic()):
		return "the route must have failed by the time it opens, which shuts an ending that spares"
	case g.asksStatus:
		return "no order of moves leaves the route in a status that opens it"
	}
	return "no order of moves opens it before the fight has ended"
}

// awaited lists what the goal's checks ask of the other foes of a group.
func (g *goal) awaited() []string {
	var list []string
	for b := range g.needs().bounds() {
		switch {
		case g.foe.name == "" || !g.foe.fromOthers(b.fact):
		case b.topic == aboutAlone:
			list = append(list, "being alone or in company")
		default:
			list = append(list, "the flag "+b.spelt)
		}
	}
	return names.Distinct(list)
}

// routeObstacles are sentences, each after a space, on what may keep the route from being finished.
func (f *foe) routeObstacles(log *searchLog) (text string) {
	var breaking, killing []string
	for _, action := range f.routeActions() {
		if f.actions.named(action).effect != pacifist.Neutral && !isSpare(action) {
			breaking = append(breaking, action)
		}
	}
	if len(breaking) > 0 {
		text += fmt.Sprintf(" It asks for %s, which also breaks it; make that neutral under actions.", listed(breaking))
	}

	breaking = nil
	var harm fixed.Milli
	for _, leaf := range f.leaves {
		for _, name := range slices.DeleteFunc(slices.Clone(leaf.Sources), func(name string) bool { return leaf.helpFrom(name) <= 0 }) {
			if source := f.sources.named(name); source.effect != pacifist.Neutral {
				breaking = append(breaking, name)
			} else if !source.nonlethal {
				harm += leaf.amountToFill(name, 0, 0)
				killing = append(killing, name)
			}
		}
	}
	if len(breaking) > 0 {
		text += fmt.Sprintf(" A meter asks for %s, which also breaks the route; make that neutral under damage.", listed(names.Distinct(breaking)))
	}
	if harm >= f.rules.Boss.Health || harm > 0 && f.needs.asks(aboutHurt) {
		text += fmt.Sprintf(" Damage from %s may kill before a meter is full, and the search does not heal for it; use nonlethal, or a larger change.", listed(names.Distinct(killing)))
	}

	if log.locked {
		text += " lock_when shuts the route on the way."
	}
	if log.endedBy != "" {
		text += fmt.Sprintf(" The ending %s ends the fight on the way.", log.endedBy)
	}
	if awaited := f.routeGoal().awaited(); len(awaited) > 0 {
		text += fmt.Sprintf(" It waits for %s, which the search takes only from the other foes' results, and no order of them works.", listed(awaited))
	}
	return text
}
