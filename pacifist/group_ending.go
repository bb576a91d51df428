package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// A group's own ending is taken by an action, with one roll, and ends the fight for every foe that stands.

func (c *Core) compileOwnEndings(r *validate.Report) {
	own := c.own
	own.actions, own.isGroup, own.tally = map[string]*input{}, true, c.formulas
	own.compileEndings(r)
	for i, end := range own.endings {
		if end.action == nil {
			r.Item("/endings", i, func() {
				r.Addf("/by", "is %s, but a group's own ending is by an action; move it to a foe's rules", end.By)
			})
		}
	}
	c.noteNeedsOf(own)
}

// asOneFoe sums up the foes, for the checks and chances of the group's own endings. Its health is that of them all.
// It has the highest phase and every flag of those that stand, and has failed if any of them has.
func (g *fight) asOneFoe() *foe {
	if g.whole == nil {
		g.whole = new(foe)
	}
	whole := g.whole
	whole.prepare(g, g.core.own)
	whole.Status, whole.players = StatusTracking, append(whole.players, g.players...)
	for _, f := range g.foes {
		g.spend(visiting, 1)
		whole.BossHealth, whole.StartHealth = whole.BossHealth+f.BossHealth, whole.StartHealth+f.StartHealth
		if f.Result != "" {
			continue
		}
		whole.Phase = max(whole.Phase, f.Phase)
		if f.Status == StatusFailed {
			whole.Status = StatusFailed
		}
	}
	return whole
}

func (g *fight) anyHasFlag(key string) bool {
	g.spend(visiting, len(g.foes))
	return g.anyStanding(func(f *foe) bool { return f.hasFlag(key) })
}

func (g *fight) anyStanding(test func(*foe) bool) bool {
	return slices.ContainsFunc(g.foes, func(f *foe) bool { return f.Result == "" && test(f) })
}

// ownAction gives the action of the group's endings that an event is, or nil.
// One that is aimed at a single foe who knows the action is left to that foe.
func (g *fight) ownAction(event *Event, to foeSet) *input {
	if g.core.lone || event.Type != EventAction || len(g.core.own.endings) == 0 {
		return nil
	}
	action, _ := names.Find(g.core.own.actions, event.Name)
	for i, f := range g.foes {
		if to != 1<<i || f.Result != "" {
			continue
		}
		if _, known := names.Find(f.actions, event.Name); known {
			return nil
		}
	}
	return action
}

// openOwnEnding gives the group as one foe, with the event in hand, and the ending that it would take, or nil.
func (g *fight) openOwnEnding(action *input, event *Event) (*foe, *namedEnding) {
	whole := g.asOneFoe()
	whole.inHand = eventInHand{actor: g.players.actorOrHost(event.Actor), amount: event.amountOr(fixed.Unit)}
	return whole, whole.firstOpen(action.endings, nil)
}

// tryOwnEnding reports whether the group has dealt with an action, so that no foe is to be given it.
// With no ending open, the action is still one that the rules know.
func (g *fight) tryOwnEnding(d *delivery, action *input) (dealtWith bool) {
	whole, end := g.openOwnEnding(action, d.Event)
	player, refused := whole.activePlayer(d.Actor)
	switch {
	case end == nil:
		d.answer(byGroup, refused)
		return player == nil
	case g.Interrupted:
		refused = duringInterruption
	case player == nil:
	case !whole.mayEnd(player):
		refused = whole.refuseGuest()
	case whole.lacksAmount(end):
		refused = noAmount
	default:
		won := whole.winsRoll(end)
		g.endAll(end, won, player.Name)
	}
	d.answer(byGroup, refused)
	d.waiting = 0
	return true
}

// endAll gives the foes that stand an ending's result or, if its roll was lost, its effect.
func (g *fight) endAll(end *namedEnding, won bool, actor string) {
	if !won {
		g.signal(&end.failed, "")
		g.nextBatch()
	}
	for _, f := range g.foes {
		switch {
		case f.Result != "":
			continue
		case won:
			f.EndedWithGroup = true
			f.reserve(end.Result, end, actor, end.Name)
		default:
			f.applyEffect(end.Chance.OnFail, end.By, actor)
		}
		f.runUntil(f.now)
	}
}

// ownEnding is the group's ending that gave its foes their result, or nil.
func (g *fight) ownEnding() *namedEnding {
	for _, f := range g.foes {
		if f.EndedWithGroup {
			return g.core.own.endingNamed(f.Ending)
		}
	}
	return nil
}

// ownStage is when the group takes an action in a race. It goes last if any foe that stands would have it so.
func (g *fight) ownStage(event *Event, to foeSet) stage {
	action := g.ownAction(event, to)
	if action == nil || g.Result != "" {
		return stageListed
	}
	switch _, end := g.openOwnEnding(action, event); {
	case end == nil:
		return stageListed
	case g.anyStanding(func(f *foe) bool { return f.rules.Choice.Tie == TieLethal }):
		return stageLast
	}
	return stageFirst
}
