package check

import (
	"bytes"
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

// Style is how a way was found. It is zero before the first of an attempt.
type Style struct {
	Odds fixed.Micro
	Gap  fixed.Milli
	// Allowance is the budget for finding it again.
	Allowance int
}

// NewGuide takes the name of an ending as the rules spell it, or none. Its ways leave a gap between moves if they can.
func NewGuide(core *pacifist.Core, start *pacifist.Start, ending string, gaps []fixed.Milli, stop func() error) *Guide {
	gaps = append(slices.DeleteFunc(slices.Clone(gaps), func(gap fixed.Milli) bool { return gap < fastestPresses }), fastestPresses, 0)
	if core.InTurns() {
		gaps = []fixed.Milli{0}
	}
	return &Guide{core: core, start: start, ending: ending, gaps: slices.Compact(gaps), planners: map[fixed.Micro]*planner{}, stop: stop}
}

// From gives a way, or nil and whether the search gave up. It first tries the style of the last way of the attempt.
func (g *Guide) From(state *pacifist.State, last Style) (way *Directions, gaveUp bool) {
	// A fight has many setbacks and one start, so only a start is worth a long search.
	allowances := []int{last.Allowance}
	if last == (Style{}) {
		allowances = []int{g.leastAllowance(), mostAllowance}
	} else if way, _ = g.search(state, last); way != nil {
		return way, false
	}
	for _, allowance := range allowances {
		gaveUp = false
		for _, gap := range g.gaps {
			var log searchLog
			way, log = g.search(state, Style{Gap: gap, Allowance: allowance})
			switch {
			case way != nil:
				return g.atBestOdds(state, way), false
			case log.states == 0 && log.gaveUp == "": // It was ruled out with no search.
				return nil, false
			}
			gaveUp = log.gaveUp != ""
		}
		if !gaveUp {
			break
		}
	}
	return nil, gaveUp
}

// mostAllowance is for one search, of which there is one for each gap.
const mostAllowance = maxMoveWeight / 4

func (g *Guide) leastAllowance() int { return 2 * glimpse * len(g.plannerFor(0).foes) }

// atBestOdds finds the best to the nearest hundredth. It tries a sure way first, since most fights have one.
func (g *Guide) atBestOdds(state *pacifist.State, best *Directions) *Directions {
	if !g.core.HasEndingByChance() {
		return best
	}
	reached, missed := 0, 101
	for percent := 100; percent > reached; percent = (reached + missed) / 2 {
		style := best.Style
		style.Odds = fixed.Micro(percent)*fixed.One/100 - 1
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

// search tries each plan under each seed, since a way may need a pick to fall just so.
func (g *Guide) search(state *pacifist.State, style Style) (way *Directions, log searchLog) {
	p, b := g.plannerFor(style.Odds), &budget{style.Allowance, g.stop}
	plans := p.plansFor(g.ending)
	for seed := range pacifist.Seeds(p.foes) {
		begun, before := &trail{state: *state}, log.states
		begun.state.Seed, begun.state.Rolls = seed, 0
		for i, pl := range plans {
			var t *trail
			left := b.left
			b.lend(len(plans)-1-i+either(p.core.HasChance(), 1, 0), func(b *budget) { t = pl.onFrom(begun, style.Gap, b) })
			log.states, log.gaveUp = log.states+pl.log.states, either(pl.log.gaveUp != "", pl.log.gaveUp, log.gaveUp)
			if t != nil {
				style.Allowance = min(max(g.leastAllowance(), 8*(left-b.left)), mostAllowance)
				return &Directions{p.core, begun.state, t.events, t.state.Now, style}, log
			}
		}
		if log.states == before {
			break
		}
		affordable := b.spend(baseWeight)
		if !affordable {
			log.gaveUp = atBound
			break
		}
	}
	return nil, log
}

// onFrom is [plan.search] for a fight that is under way.
func (p *plan) onFrom(begun *trail, gap fixed.Milli, b *budget) (t *trail) {
	// With no gap, a call may take the moves in another order, so a way is then tried a millisecond apart too.
	p.log, p.paces = searchLog{}, slices.Compact([]pace{{gap, gap}, {max(1, gap), max(1, gap)}})
	p.withAnyBlows(b, func(b *budget) bool {
		p.seen, p.budget = map[pacifist.Fingerprint]bool{}, b
		t = p.arrive(begun)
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

// OtherStart says, in a sentence, from which start there is a witness of the goal. It is empty if none is found but from the guide's own.
func (g *Guide) OtherStart() string {
	b := &budget{maxMoveWeight / 10, g.stop}
	for _, pl := range newPlanner(g.core, pacifist.Assists{}).plansFor(g.ending) {
		w := pl.search(b)
		if w == nil {
			continue
		}
		w.start.Seed = g.start.Seed
		switch {
		case w.beginning.Retries > 0:
			return fmt.Sprintf("There is one in attempt %d.", 1+w.beginning.Retries)
		case !reflect.DeepEqual(&w.start, g.start):
			w.start.Seed = ""
			return fmt.Sprintf("There is one from the start %s.", bytes.TrimSpace(encode.JSON(w.start)))
		}
	}
	return ""
}
