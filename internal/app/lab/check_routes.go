package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// checkRoutes fills in the report's search. Its witness spares every foe or, failing that, one by its route.
func (c *checker) checkRoutes(b *budget) (w *witness, ok bool) {
	search := &c.report.Search
	search.Verdict, ok = Found, true
	var problems []string
	for i, r := range c.cast {
		if !r.hasRoute() {
			continue
		}
		b.lend(len(c.cast)-i-1+int(bit(c.isGroup())), func(b *budget) {
			route := r.goals[slices.IndexFunc(r.goals, func(g *goal) bool { return g.ending == nil })]
			found, log := c.find(route, b)
			w, search.States = cmp.Or(w, found), search.States+log.states
			switch {
			case found != nil:
			case log.gaveUp != "":
				if ok = false; search.Verdict == Found {
					search.Verdict = GaveUp
				}
				problems = append(problems, r.say(fmt.Sprintf(log.gaveUp, "the route's end")+r.routeObstacles(&log)))
			case c.needsGroup(route, b):
				search.Verdict, problems = Exhausted, append(problems, "The route can be finished only beside another foe.")
				c.warn("needs_group", "The route can be finished only while another foe stands; check the group that this foe is in.")
			default:
				search.Verdict, ok = Exhausted, false
				problems = append(problems, r.say("No order of the route's actions and waits meets the condition."+r.routeObstacles(&log)))
			}
		})
	}
	if search.Message = strings.Join(problems, " "); ok && c.isGroup() {
		w = cmp.Or(c.spareAll(b), w)
	}
	return w, ok
}

// spareAll only warns if it fails: a group may well ask the player to choose between its foes.
func (c *checker) spareAll(b *budget) *witness {
	w, log := c.find(nil, b)
	c.report.Search.States += log.states
	switch {
	case w != nil:
		c.report.Search.Message = "Every foe can be spared in one fight."
	case log.gaveUp != "":
		c.warn("not_all_spared", fmt.Sprintf(log.gaveUp, "sparing every foe"))
	default:
		c.warn("not_all_spared", "No order of the foes spares them all, so the group's result is never spared.")
	}
	return w
}

// sumUp gives the search its message where the routes had no problem, and adds the endings that have one.
func (c *checker) sumUp(byRoute, byEnding *witness) {
	search := &c.report.Search
	switch {
	case search.Message != "":
	case byRoute == nil && byEnding == nil:
		search.Verdict, search.Message = Exhausted, "There is no route, and no ending was reached."
		if slices.ContainsFunc(c.report.Endings, func(e EndingCheck) bool { return e.Verdict == EndingGaveUp }) {
			search.Verdict = GaveUp
		}
	case byRoute == nil:
		search.Message = "There is no route, so the witness is an ending's."
	case c.isGroup():
		search.Message = "Each route can be finished."
	default:
		search.Message = "The route can be finished."
	}
	if i := slices.IndexFunc(c.report.Endings, func(e EndingCheck) bool { return !e.OK }); i >= 0 {
		search.Message += " " + c.report.Endings[i].Message
	}
}
