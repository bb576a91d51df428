package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// checkRoutes fills in the report's search. Its witness spares every foe or, where one is not meant to be, another by its route.
func (c *checker) checkRoutes(b *budget) (w *witness, ok bool) {
	search := &c.report.Search
	search.Verdict, ok = Found, true
	var problems []string
	for i, r := range c.roles {
		if !r.HasRoute() {
			continue
		}
		if flaw := r.ConditionFlaw(b.forChecks); flaw != "" {
			search.Verdict, ok = Exhausted, false
			problems = append(problems, naming(r.Profile, flaw+r.route.LeftToRules()))
			continue
		}
		later := len(c.roles) - i - 1
		if c.isGroup() {
			later++ // Sparing them all is one more search.
		}
		b.lend(later, func(b *budget) {
			found, log := c.find(r.route, b)
			w, search.States = cmp.Or(w, found), search.States+log.states
			switch {
			case found != nil:
				c.warnOfPassiveBlows(found, r.Profile, "The route")
				c.warnOfHaste(r.route, found, "The route", b)
			case !log.NoStory && c.needsGroup(r.route, b):
				search.Verdict, problems = Exhausted, append(problems, "The route can be finished only beside another foe.")
				c.warn(r.Profile, "needs_group", "The route can be finished only while another foe stands; check the group that this foe is in.")
			case log.gaveUp != "":
				ok = false
				if search.Verdict == Found {
					search.Verdict = GaveUp
				}
				problems = append(problems, naming(r.Profile, fmt.Sprintf(log.gaveUp, "the route's end")+r.route.RouteObstacles(&log.Setbacks)))
			case log.NoStory:
				search.Verdict, ok = Exhausted, false
				problems = append(problems, naming(r.Profile, "No story opens the route: the story checks of requires, condition and lock_when contradict each other, and no event changes a story."))
			default:
				search.Verdict, ok = Exhausted, false
				problems = append(problems, naming(r.Profile, "No order of the route's actions and waits meets the condition."+r.route.RouteObstacles(&log.Setbacks)+r.route.LeftToRules()))
			}
		})
	}
	search.Message = strings.Join(problems, " ")
	if !ok || !c.isGroup() {
		return w, ok
	}
	if i := slices.IndexFunc(c.roles, func(r *role) bool { return !r.canBeSpared() }); i >= 0 {
		if c.own == nil || !c.ownRole.canBeSpared() {
			c.warn(c.roles[i].Profile, "not_all_spared", "It has no true offer and no ending that spares, so the group's result is never spared.")
		}
		return w, ok
	}
	w = c.spareAll(b)
	return w, w != nil
}

// spareAll finds the group's own route.
func (c *checker) spareAll(b *budget) *witness {
	search := &c.report.Search
	w, log := c.find(nil, b)
	search.States += log.states
	switch {
	case w != nil:
		search.Message = "Every foe can be spared in one fight."
	case log.gaveUp != "":
		search.Verdict, search.Message = GaveUp, fmt.Sprintf(log.gaveUp, "sparing every foe")
	case log.NoStory:
		search.Verdict, search.Message = Exhausted, "No story lets every foe be spared: they share one, and their story checks contradict each other."
	default:
		search.Verdict, search.Message = Exhausted, "No order of the foes spares them all, so a player who kills nobody cannot win; give one of them another way to be spared."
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
	case !c.roles[0].route.Spares():
		search.Message = "The route can be finished, and its offer is always a false one."
	default:
		search.Message = "The route can be finished."
	}
	if i := slices.IndexFunc(c.report.Endings, func(e EndingCheck) bool { return !e.OK }); i >= 0 {
		search.Message += " " + c.report.Endings[i].Message
	}
}
