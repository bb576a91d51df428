package pacifist

import "github.com/rulesd/rulesd/base/fixed"

// Cue is the present, as a player should see it.
type Cue struct {
	Caption string `json:"caption"`
	// Key is stable, for looking up a translation of Caption.
	Key string `json:"key"`
	// Shape tells the statuses apart without colour.
	Shape string `json:"shape"`
	// Marker is true while someone may commit.
	Marker bool `json:"marker"`
	// Hint says what keeps the condition, what broke it, or who decides.
	Hint string `json:"hint"`
	// HintParts is the same hint, for translation.
	HintParts []HintPart `json:"hint_parts"`
	Stakes    Stakes     `json:"stakes"`
	// ProgressPerSecond lets a game draw its meter between calls.
	ProgressPerSecond fixed.Micro `json:"progress_per_second"`
	// Endings are those that an action would take now.
	Endings []OpenEnding `json:"endings"`
	// Foes is empty but for a group.
	Foes []FoeCue `json:"foes"`
}

// FoeCue is one foe of a group, as a player should see it. Its fields mean what those of [Cue] do.
type FoeCue struct {
	Foe               string      `json:"foe"`
	Caption           string      `json:"caption"`
	Key               string      `json:"key"`
	Shape             string      `json:"shape"`
	Marker            bool        `json:"marker"`
	Hint              string      `json:"hint"`
	HintParts         []HintPart  `json:"hint_parts"`
	Stakes            Stakes      `json:"stakes"`
	ProgressPerSecond fixed.Micro `json:"progress_per_second"`
}

// OpenEnding is the part of an [Ending] that players may know beforehand.
type OpenEnding struct {
	Name   string `json:"name"`
	By     string `json:"by"`
	Result Result `json:"result"`
	// Chance is for an action with an amount of 1.
	Chance      fixed.Micro `json:"chance"`
	Rewards     []string    `json:"rewards"`
	Consequence string      `json:"consequence"`
	// Foe is empty but for one foe of a group.
	Foe string `json:"foe"`
}

// Stakes is what each result would give, so that the choice is an informed one.
type Stakes struct {
	Spared   Stake `json:"spared"`
	Defeated Stake `json:"defeated"`
}

// Stake is the part of an [Outcome] that players may know beforehand.
type Stake struct {
	Rewards     []string `json:"rewards"`
	Consequence string   `json:"consequence"`
}

func (o *Outcome) stake() Stake { return Stake{cloned(o.Rewards), o.Consequence} }

func (f *foe) cue(eligible []string) Cue {
	look, h := f.look(), f.fight.draftHint.begin()
	cue := Cue{
		Caption: look.signal.Caption, Key: look.signal.Key, Shape: look.shape, Marker: len(eligible) > 0,
		Stakes: Stakes{f.stakeOf(Spared), f.stakeOf(Defeated)}, Endings: f.openEndings(), Foes: []FoeCue{},
	}
	f.hint(h, eligible, cue.Endings)
	cue.Hint, cue.HintParts = h.finish()
	if f.Status == StatusTracking && f.fight.running() && !f.inTurns {
		cue.ProgressPerSecond = f.tracker().progressPerSecond(f.condition)
	}
	return cue
}

// stakeOf is what the host's spare or ordinary killing blow would give now, or what the result gave.
func (f *foe) stakeOf(result Result) Stake {
	if len(f.endings) == 0 {
		return f.outcome(result, nil).stake()
	}
	f.inHand.actor = f.players.actorOrHost("")
	defer func() { f.inHand = noEvent }()
	var end *namedEnding
	switch {
	case f.Result == "" && result == Spared && f.condition != nil:
		return f.outcome(result, f.firstShown(f.spareEndings, nil)).stake()
	case f.Result == "":
		end = f.firstShown(f.killEndings, f.sources[DefaultSource])
	case !f.EndedWithGroup:
		end = f.endingNamed(f.Ending)
	}
	if end != nil && end.Result != result {
		end = nil
	}
	return f.outcome(result, end).stake()
}

// openEndings has, for each action, the first ending that some player could take by it now.
func (f *foe) openEndings() []OpenEnding {
	open := []OpenEnding{}
	if f.Result != "" || f.fight.Interrupted || f.players.host() == nil {
		return open
	}
	listed := map[*input]bool{}
	for _, end := range f.endings {
		if end.action != nil && !end.Hidden && !listed[end.action] && f.isOpenToAnyone(end) {
			listed[end.action] = true
			open = append(open, OpenEnding{
				Name: end.Name, By: end.action.name, Result: end.Result, Chance: f.chanceOf(end),
				Rewards: cloned(end.outcome.Rewards), Consequence: end.outcome.Consequence,
			})
		}
	}
	return open
}

func (f *foe) isOpenToAnyone(end *namedEnding) bool {
	if len(f.askedActors.names) == 0 {
		return f.isOpen(end, nil)
	}
	defer func() { f.inHand = noEvent }()
	for i := 0; i < len(f.players) && f.fight.mayGoOn(); i++ {
		player := &f.players[i]
		f.inHand.actor = player.Name
		if player.active() && f.mayEnd(player) && f.isOpen(end, nil) {
			return true
		}
	}
	return false
}

// cue gives as a group's stakes its rewards if every foe that is left were spared, or killed.
func (g *fight) cue(state *State) Cue {
	if g.core.lone {
		return g.foes[0].cue(state.Eligible)
	}
	look, h := g.core.own.wording.look(state.Status, g.Result), g.draftHint.begin()
	cue := Cue{
		Caption: look.signal.Caption, Key: look.signal.Key, Shape: look.shape, Marker: len(state.Eligible) > 0,
		Stakes: Stakes{noOutcome.stake(), noOutcome.stake()}, Endings: []OpenEnding{}, Foes: make([]FoeCue, len(g.foes)),
	}
	if len(g.core.own.endings) > 0 && g.Result == "" {
		cue.Endings = g.asOneFoe().openEndings()
	}
	g.hint(h, state.Foes, cue.Endings)
	cue.Hint, cue.HintParts = h.finish()
	for i, f := range g.foes {
		own := f.cue(state.Foes[i].Eligible)
		cue.Foes[i] = FoeCue{f.name, own.Caption, own.Key, own.Shape, own.Marker, own.Hint, own.HintParts, own.Stakes, own.ProgressPerSecond}
		ifSpared, ifKilled := own.Stakes.Spared.Rewards, own.Stakes.Defeated.Rewards
		if f.Result != "" {
			ifSpared, ifKilled = f.gives.Rewards, f.gives.Rewards
		}
		cue.Stakes.Spared.Rewards = append(cue.Stakes.Spared.Rewards, ifSpared...)
		cue.Stakes.Defeated.Rewards = append(cue.Stakes.Defeated.Rewards, ifKilled...)
		cue.ProgressPerSecond += own.ProgressPerSecond
		for _, end := range own.Endings {
			end.Foe = f.name
			cue.Endings = append(cue.Endings, end)
		}
	}
	if end := g.ownEnding(); end != nil {
		cue.Stakes.Spared.Rewards = append(cue.Stakes.Spared.Rewards, end.Rewards...)
		cue.Stakes.Defeated.Rewards = append(cue.Stakes.Defeated.Rewards, end.Rewards...)
	}
	cue.ProgressPerSecond = fixed.MulDiv(cue.ProgressPerSecond, 1, len(g.foes))
	return cue
}
