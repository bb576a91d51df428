package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// checkEndings fills in the report's endings. It returns the witness of the first that spares, or else of the first.
func (c *checker) checkEndings(ctx context.Context, b *budget) (best *witness) {
	var goals []*pacifist.Goal
	for _, f := range c.profiles() {
		goals = append(goals, slices.DeleteFunc(slices.Clone(c.roleOf(f).goals), func(g *pacifist.Goal) bool { return g.Name == "" })...)
	}
	for i, g := range goals {
		b.lend(len(goals)-i-1, func(b *budget) {
			check, w := c.checkEnding(ctx, g, b)
			check.Message = naming(g.Foe, check.Message)
			c.report.Endings = append(c.report.Endings, check)
			best = preferred(best, w)
		})
	}
	return best
}

func (c *checker) checkEnding(ctx context.Context, g *pacifist.Goal, b *budget) (EndingCheck, *witness) {
	name := "ending " + g.Name
	check := EndingCheck{EndingName: nameOf(g.Foe, &g.Ending), Verdict: EndingNever, Witness: []pacifist.Event{}, Races: []Race{}}
	if flaw := g.Flaw(b.forChecks); flaw != "" {
		check.Message = fmt.Sprintf("The %s can never apply: %s.", name, flaw) + g.LeftToRules()
		return check, nil
	}

	w, log := c.find(g, b)
	c.report.Search.States += log.states
	switch {
	case w != nil:
		check.Verdict, check.Start, check.Witness = EndingFound, w.start, c.shown(w)
		check.OK, check.Message = true, fmt.Sprintf("The %s can apply.", name)
		c.warnOfPassiveBlows(w, g.Foe, "The "+name)
		if g.Spares() {
			c.warnOfHaste(g, w, "The "+name, b)
		}
		if len(w.commit) > 0 && g.NeedsFinish(&w.commit[0]) {
			c.warn(g.Foe, "nonlethal_ending", fmt.Sprintf("Only a finish can bring the %s, since damage from a nonlethal source never empties health; take that source off nonlethal.", name))
		}
		var problem string
		check.Races, problem = c.raceEnding(ctx, g, w, b)
		if problem != "" {
			check.OK, check.Message = false, fmt.Sprintf("The %s fails a race with a lethal blow %s.", name, problem)
		}
	case c.needsGroup(g, b):
		check.Verdict, check.OK = EndingNeedsGroup, true
		check.Message = fmt.Sprintf("The %s can apply only while another foe stands; check the group that this foe is in.", name)
		c.warn(g.Foe, "needs_group", check.Message)
	case log.gaveUp != "":
		check.Verdict, check.Message = EndingGaveUp, fmt.Sprintf(log.gaveUp, "the "+name)
	default:
		check.Message = fmt.Sprintf("The %s can never apply: %s.", name, g.Obstacle(&log.Setbacks)) + g.LeftToRules()
	}
	return check, w
}
