package campaign

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
)

// Game is one way through a campaign, as far as it has come.
type Game struct {
	core  *Core
	Story story.Tally
	// fought and finished are by the index of each fight.
	fought, finished []bool
	ended            map[encounter]bool
}

// encounter is a fight's first meeting, or a later one.
type encounter struct{ fight, round int }

// NewGame returns a game in which nothing has happened.
func (c *Core) NewGame() *Game {
	return &Game{core: c, Story: story.Tally{}, fought: make([]bool, len(c.Fights)), finished: make([]bool, len(c.Fights)), ended: map[encounter]bool{}}
}

// Clone returns a game that can go on by itself.
func (g *Game) Clone() *Game {
	return &Game{g.core, maps.Clone(g.Story), slices.Clone(g.fought), slices.Clone(g.finished), maps.Clone(g.ended)}
}

// Record notes how an encounter ended, but not what that adds to the story. It passes over one that is of no fight here.
func (g *Game) Record(id string, result pacifist.Result) {
	name, number, isRematch := strings.Cut(names.Fold(id), rematchMark)
	fight, known := g.core.byName[strings.TrimSpace(name)]
	round := 1
	if isRematch {
		round, _ = strconv.Atoi(number)
		known = known && round > 1
	}
	if known {
		g.fought[fight], g.ended[encounter{fight, round}] = true, true
		g.finished[fight] = g.finished[fight] || g.core.Fights[fight].Repeat.IsFinishedBy(result)
	}
}

// NextEncounter is the first of a fight's ids that has not ended: NAME, NAME#2, NAME#3 and so on.
func (g *Game) NextEncounter(fight int) string {
	round := 1
	for g.ended[encounter{fight, round}] {
		round++
	}
	if round == 1 {
		return g.core.Fights[fight].Name
	}
	return g.core.Fights[fight].Name + rematchMark + strconv.Itoa(round)
}

// Closed says of each fight whether it can never open again. It is finished, or its when
// let the player by, and a fight that waits for it, however indirectly, has been fought.
func (g *Game) Closed() []bool {
	closed, leftBehind := slices.Clone(g.finished), make([]bool, len(g.finished))
	for _, fight := range slices.Backward(g.core.Order) {
		gate := &g.core.Gates[fight]
		closed[fight] = closed[fight] || leftBehind[fight] && gate.When != nil
		for _, earlier := range gate.After {
			leftBehind[earlier] = leftBehind[earlier] || leftBehind[fight] || g.fought[fight]
		}
	}
	return closed
}

// Open lists the fights that can be had now, in the document's order. The game is over if there are none.
func (g *Game) Open() (open []int) {
	passed, isOver := g.Closed(), true
	for _, fight := range g.core.Order {
		gate := &g.core.Gates[fight]
		switch {
		case passed[fight] || slices.ContainsFunc(gate.After, func(earlier int) bool { return !passed[earlier] }):
		case gate.When.Holds(g.Story):
			open, isOver = append(open, fight), isOver && g.core.Fights[fight].Optional
		default:
			passed[fight] = true
		}
	}
	if isOver {
		return nil
	}
	slices.Sort(open)
	return open
}

// Ending is the index of the first ending that holds, or -1.
func (g *Game) Ending() int {
	return slices.IndexFunc(g.core.EndingChecks, func(when *story.Check) bool { return when.Holds(g.Story) })
}
