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

func (e *encounter) cue(eligible []string) Cue {
	look, h := e.look(e.route.status), e.draftHint.begin()
	cue := Cue{
		Caption: look.signal.Caption, Key: look.signal.Key, Shape: look.shape, Marker: len(eligible) > 0,
		Stakes: Stakes{e.stakeOf(Spared), e.stakeOf(Defeated)}, Endings: e.openEndings(), Foes: []FoeCue{},
	}
	e.hint(h, eligible, cue.Endings)
	cue.Hint, cue.HintParts = h.finish()
	if e.route.status == StatusTracking && e.running() {
		cue.ProgressPerSecond = e.tracker().progressPerSecond(e.condition)
	}
	return cue
}

// stakeOf is what a spare or an ordinary killing blow would give now, or what the result gave.
func (e *encounter) stakeOf(result Result) Stake {
	var end *namedEnding
	switch {
	case len(e.endings) == 0:
	case e.ending.result != "":
		end = e.endingNamed(e.ending.name)
	case result == Spared && e.condition != nil:
		end = e.firstOpen(e.spareEndings, nil)
	default:
		end = e.firstOpen(e.killEndings, e.sources[defaultSource])
	}
	if end != nil && end.result != result {
		end = nil
	}
	return e.outcome(result, end).stake()
}

func (e *encounter) openEndings() []OpenEnding {
	open := []OpenEnding{}
	if e.ending.result != "" || e.interrupted || e.host() == nil {
		return open
	}
	listed := map[*trigger]bool{}
	for _, end := range e.endings {
		if end.action != nil && !listed[end.action] && e.isOpen(end, nil) {
			listed[end.action] = true
			open = append(open, OpenEnding{
				Name: end.name, By: end.action.name, Result: end.result, Chance: e.chanceOf(end, fixed.Unit),
				Rewards: cloned(end.outcome.Rewards), Consequence: end.outcome.Consequence,
			})
		}
	}
	return open
}

// cue has, as the group's stakes, its rewards if every foe that is left were spared, or killed.
func (g *group) cue(state *State) Cue {
	look, h := g.whole.look(state.Status), g.draftHint.begin()
	cue := Cue{
		Caption: look.signal.Caption, Key: look.signal.Key, Shape: look.shape, Marker: len(state.Eligible) > 0,
		Stakes: Stakes{noOutcome.stake(), noOutcome.stake()}, Endings: []OpenEnding{}, Foes: make([]FoeCue, len(g.foes)),
	}
	g.hint(h, state.Foes)
	cue.Hint, cue.HintParts = h.finish()
	for i, f := range g.foes {
		own := f.cue(state.Foes[i].Eligible)
		cue.Foes[i] = FoeCue{f.name, own.Caption, own.Key, own.Shape, own.Marker, own.Hint, own.HintParts, own.Stakes, own.ProgressPerSecond}
		ifSpared, ifKilled := own.Stakes.Spared.Rewards, own.Stakes.Defeated.Rewards
		if f.ending.result != "" {
			ifSpared, ifKilled = f.ending.rewards, f.ending.rewards
		}
		cue.Stakes.Spared.Rewards = append(cue.Stakes.Spared.Rewards, ifSpared...)
		cue.Stakes.Defeated.Rewards = append(cue.Stakes.Defeated.Rewards, ifKilled...)
		cue.ProgressPerSecond += own.ProgressPerSecond
		for _, end := range own.Endings {
			end.Foe = f.name
			cue.Endings = append(cue.Endings, end)
		}
	}
	cue.ProgressPerSecond = fixed.MulDiv(cue.ProgressPerSecond, 1, len(g.foes))
	return cue
}
