package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// checkEndings fills in the report's endings. It returns the witness of the first that spares, or else of the first.
func (c *checker) checkEndings(ctx context.Context, b *budget) (best *witness) {
	var goals []*goal
	for _, r := range c.cast {
		goals = append(goals, slices.DeleteFunc(slices.Clone(r.goals), func(g *goal) bool { return g.ending == nil || g.ending.Name == "" })...)
	}
	spares := false
	for i, g := range goals {
		b.lend(len(goals)-i-1, func(b *budget) {
			check, w := c.checkEnding(ctx, g, b)
			check.Message = g.foe.say(check.Message)
			c.report.Endings = append(c.report.Endings, check)
			if w != nil && (best == nil || !spares && g.spares()) {
				best, spares = w, g.spares()
			}
		})
	}
	return best
}

func (c *checker) checkEnding(ctx context.Context, g *goal, b *budget) (EndingCheck, *witness) {
	name := "ending " + g.ending.Name
	check := EndingCheck{EndingName: g.foe.nameOf(g.ending), Verdict: EndingNever, Witness: []pacifist.Event{}, Races: []Race{}}
	if flaw := g.flaw(b); flaw != "" {
		check.Message = fmt.Sprintf("The %s can never apply: %s.", name, flaw)
		return check, nil
	}

	w, log := c.find(g, b)
	c.report.Search.States += log.states
	switch {
	case w != nil:
		check.Verdict, check.Start, check.Witness = EndingFound, w.start, w.events()
		check.OK, check.Message = true, fmt.Sprintf("The %s can apply.", name)
		c.warnOfPassiveBlows(w, g.foe, "The "+name)
		if last := w.commit; len(last) > 0 && last[0].Type == pacifist.EventFinish && g.ending.when.asks(aboutSource) &&
			g.foe.sources.named(cmp.Or(last[0].Source, defaultSource)).nonlethal {
			c.warn(g.foe, "nonlethal_ending", fmt.Sprintf("Only a finish can bring the %s, since damage from a nonlethal source never empties health; take that source off nonlethal.", name))
		}
		var problem string
		if check.Races, problem = c.raceEnding(ctx, g, w, b); problem != "" {
			check.OK, check.Message = false, fmt.Sprintf("The %s fails a race with a lethal blow %s.", name, problem)
		}
	case log.gaveUp != "":
		check.Verdict, check.Message = EndingGaveUp, fmt.Sprintf(log.gaveUp, "the "+name)
	case c.needsGroup(g, b):
		check.Verdict, check.OK = EndingNeedsGroup, true
		check.Message = fmt.Sprintf("The %s can apply only while another foe stands; check the group that this foe is in.", name)
		c.warn(g.foe, "needs_group", check.Message)
	default:
		check.Message = fmt.Sprintf("The %s can never apply: %s.", name, g.obstacle(&log))
	}
	return check, w
}

func (f *foe) nameOf(end *namedEnding) EndingName {
	return EndingName{Name: end.Name, Foe: f.name, By: end.By, Result: end.Result}
}
