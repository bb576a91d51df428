package check

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// Guide finds a player's way to one goal from wherever a fight stands. Unlike the search for a witness it
// does not know the dice, and so it prefers the best odds. Its answers depend only on its arguments.
type Guide struct {
	core  *pacifist.Core
	start *pacifist.Start
	// ending is empty for sparing every foe.
	ending string
	// gaps are the times between moves to try, the longest first.
	gaps     []fixed.Milli
	usualGap fixed.Milli
	planners map[fixed.Micro]*planner
	stop     func() error
}

// Directions are a way: moves that reach a guide's goal, with luck.
type Directions struct {
	// Core is the imagined one on which Events lead from State, whose seed is imagined too, to the goal at End.
	Core   *pacifist.Core
	State  pacifist.State
	Events []pacifist.Event
	End    fixed.Milli
	Style  Style
}

// Style is how a way was found, by which it can be found again after a setback.
type Style struct {
	// plan is an index of [planner.plansFor], and isMixed has it work on all the foes at once.
	plan    int
	isMixed bool
	odds    fixed.Micro
	// within, if not 0, is the longest that the way may take.
	gap, within fixed.Milli
	allowance   int
}

// NewGuide takes the name of an ending as the rules spell it, or none. Its ways leave the easy gap between moves if they can, or else the usual one.
func NewGuide(core *pacifist.Core, start *pacifist.Start, ending string, easyGap, usualGap fixed.Milli, stop func() error) *Guide {
	usualGap = max(usualGap, fastestPresses)
	gaps := []fixed.Milli{max(easyGap, usualGap), usualGap, fastestPresses, 0}
	if core.InTurns() {
		gaps = []fixed.Milli{0}
	}
	return &Guide{core: core, start: start, ending: ending, gaps: slices.Compact(gaps), usualGap: usualGap, planners: map[fixed.Micro]*planner{}, stop: stop}
}

const (
	// mostAllowance is for one search, of which there is one for each gap.
	mostAllowance = maxMoveWeight / 4
	// maxPlans bounds the goals that give a choice.
	maxPlans = 8
	// maxMixed is the largest group whose moves are mixed only to be quicker. That search is slow, and follows each setback.
	maxMixed = 4
)

func (g *Guide) leastAllowance() int { return 2 * glimpse * len(g.plannerFor(0).foes) }

// Choices gives a way by each route or ending, from the start of an attempt. If there are none, it says whether the search gave up.
func (g *Guide) Choices(state *pacifist.State) (ways []*Directions, gaveUp bool) {
	// A fight has many setbacks and one start, so only a start is worth a long search.
	ways, gaveUp = g.byEachPlan(state, g.leastAllowance(), maxPlans)
	if len(ways) == 0 && gaveUp {
		ways, gaveUp = g.byEachPlan(state, mostAllowance, 1)
	}
	return ways, gaveUp
}

// Again finds a way after a setback, in the same style if it can. If there is none, it says whether the search gave up.
func (g *Guide) Again(state *pacifist.State, last Style) (way *Directions, gaveUp bool) {
	if way, _ := g.search(state, last); way != nil {
		return way, false
	}
	ways, gaveUp := g.byEachPlan(state, last.allowance, 1)
	if len(ways) == 0 {
		return nil, gaveUp
	}
	return ways[0], false
}

// byEachPlan gives up to so many ways, each at the easiest pace that has one.
func (g *Guide) byEachPlan(state *pacifist.State, allowance, most int) (ways []*Directions, gaveUp bool) {
	plans := len(g.plannerFor(0).plansFor(g.ending))
	for i := 0; i < plans && len(ways) < most; i++ {
		var way *Directions
		var log searchLog
		for _, gap := range g.gaps {
			way, log = g.search(state, Style{plan: i, gap: gap, allowance: allowance / max(1, plans/2)})
			if isRuledOut := log.states == 0 && log.gaveUp == ""; way != nil || isRuledOut {
				break
			}
		}
		if way != nil {
			ways = append(ways, g.atBestOdds(state, way))
		}
		gaveUp = gaveUp || log.gaveUp != ""
	}
	return ways, gaveUp
}

// Quicker gives a way like another that takes at most so long, or nil.
// A search otherwise takes a long wait for one easy move, and a group's foes one at a time.
func (g *Guide) Quicker(state *pacifist.State, like Style, within fixed.Milli) *Directions {
	p := g.plannerFor(0)
	mayMix := len(p.foes) <= maxMixed && p.plansFor(g.ending)[like.plan].aim == nil
	like.within = max(1, within)
	for _, like.gap = range slices.Compact([]fixed.Milli{like.gap, min(like.gap, g.usualGap)}) {
		for _, isMixed := range slices.Compact([]bool{like.isMixed, mayMix}) {
			style := like
			style.isMixed = isMixed
			if way, _ := g.search(state, style); way != nil {
				return way
			}
		}
	}
	return nil
}

// Slower gives a way like another with twice the time between its moves, or nil. It may be safer, where a move can come too late.
func (g *Guide) Slower(state *pacifist.State, like Style) *Directions {
	like.gap, like.within = 2*max(like.gap, fastestPresses), 0
	way, _ := g.search(state, like)
	return way
}

// atBestOdds finds the best to the nearest hundredth. It tries a sure way first, since most fights have one.
func (g *Guide) atBestOdds(state *pacifist.State, best *Directions) *Directions {
	if !g.core.HasEndingByChance() {
		return best
	}
	reached, missed := 0, 101
	for percent := 100; percent > reached; percent = (reached + missed) / 2 {
		style := best.Style
		style.odds = fixed.Micro(percent)*fixed.One/100 - 1
		if way, _ := g.search(state, style); way != nil {
			best, reached = way, percent
		} else {
			missed = percent
		}
	}
	return best
}

func (g *Guide) plannerFor(odds fixed.Micro) *planner {
	if g.planners[odds] == nil {
		g.planners[odds] = newPlanner(g.core.Imagined(g.start, odds), pacifist.Assists{})
	}
	return g.planners[odds]
}

// search tries a spread of seeds, since a way may need a pick to fall just so.
func (g *Guide) search(state *pacifist.State, style Style) (*Directions, searchLog) {
	p, b := g.plannerFor(style.odds), &budget{style.allowance, g.stop}
	pl := p.plansFor(g.ending)[style.plan]
	// With no gap, a call may take the moves in another order, so a way is then tried a millisecond apart too.
	pl.paces = slices.Compact([]pace{{style.gap, style.gap}, {max(1, style.gap), max(1, style.gap)}})
	pl.deadline = either(style.within == 0, 0, state.Now+style.within)
	for seed := range pacifist.Seeds(p.foes) {
		begun, states, left := &trail{state: *state}, pl.log.states, b.left
		begun.state.Seed, begun.state.Rolls = seed, 0
		var t *trail
		b.lend(either(p.core.HasChance(), 1, 0), func(b *budget) { t = pl.onFrom(begun, style.isMixed, b) })
		if t != nil {
			style.allowance = min(max(g.leastAllowance(), 8*(left-b.left)), mostAllowance)
			return &Directions{p.core, begun.state, t.events, t.state.Now, style}, pl.log
		}
		if pl.log.states == states {
			break
		}
		affordable := b.spend(baseWeight)
		if !affordable {
			pl.log.gaveUp = atBound
			break
		}
	}
	return nil, pl.log
}

// onFrom is [plan.search] for a fight that is under way.
func (p *plan) onFrom(begun *trail, isMixed bool, b *budget) (t *trail) {
	p.withAnyBlows(b, func(b *budget) bool {
		p.seen, p.budget = map[pacifist.Fingerprint]bool{}, b
		t = either(isMixed, p.interleaved, p.arrive)(begun)
		if t == nil && !isMixed && p.mayNeedOneMoment() && !p.isLost(p.viewsOf(&begun.state)) {
			t = p.interleaved(begun)
		}
		if t != nil && !p.isDone(p.viewsOf(&t.state)) {
			t = nil
		}
		return t != nil
	})
	return t
}

// plansFor has one for each goal of that name or, with none, for each way to spare every foe.
func (p *planner) plansFor(ending string) (plans []*plan) {
	if ending == "" && p.isGroup() {
		plans = append(plans, p.planFor(nil))
	}
	for _, f := range p.profiles() {
		for _, goal := range p.roleOf(f).goals {
			sparesAll := goal.Spares() && (!p.isGroup() || f == p.own && goal.Name != "")
			if ending == "" && sparesAll || ending != "" && goal.Name == ending {
				plans = append(plans, p.planFor(goal))
			}
		}
	}
	return plans
}

// Witness says what a search that knows the dice, and chooses its own start, makes of the goal.
// otherStart is a sentence if it needs another start or attempt than the guide's.
func (g *Guide) Witness() (exists bool, otherStart string) {
	b := &budget{maxMoveWeight / 10, g.stop}
	for _, pl := range newPlanner(g.core, pacifist.Assists{}).plansFor(g.ending) {
		w := pl.search(b)
		if w == nil {
			continue
		}
		w.start.Seed = ""
		switch {
		case w.beginning.Retries > 0:
			return true, fmt.Sprintf("There is one in attempt %d.", 1+w.beginning.Retries)
		case !reflect.DeepEqual(&w.start, g.start):
			return true, fmt.Sprintf("There is one from the start %s.", encode.Value(w.start))
		}
		return true, ""
	}
	return false, ""
}
