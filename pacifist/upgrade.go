package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// upgrades reports whether a request moves its snapshot from other rules to this core's.
func (c *Core) upgrades(request *Request) bool {
	return request.Upgrade && request.State.Status != "" && request.State.Result == "" && !c.Plays(&request.State)
}

// validateForUpgrade is for what an upgrade keeps, beside the shared fields. Only the old rules could judge the rest.
func (s *State) validateForUpgrade(r *validate.Report) {
	r.Names("/flags", s.Flags, maxNames)
	if r.Length("/foes", len(s.Foes), MaxFoes) {
		for i := range s.Foes {
			r.Item("/foes", i, func() { r.Names("/flags", s.Foes[i].Flags, maxNames) })
		}
	}
}

// upgrade starts the next attempt with what a retry keeps of a snapshot, less its locks and its health.
func (g *fight) upgrade(s *State) {
	g.State = State{
		Playthrough: s.Playthrough, Encounter: s.Encounter, Owner: s.Owner, Payee: s.Payee, Draft: s.Draft,
		Now: s.Now, Attempt: min(s.Attempt, maxAttempts-1), Assists: s.Assists, StartPhase: s.StartPhase,
		Seed: s.Seed, Rolls: s.Rolls, StoryFromLedger: g.StoryFromLedger,
		StartVariables: s.StartVariables,
	}
	if g.core.inTurns && s.Clock != fixed.InTurns && s.ClockTurns == 0 { // Its seconds were no turns.
		g.Now = 0
	}
	g.Now = g.core.foes[0].onTheClock(g.Now)
	g.chooseSeed()
	g.stampRules()
	g.earlierStory = nil // The next attempt owes nothing to it.
	g.enter(StatusEncounterReset, causeUpgraded)
	g.startAttempt(causeUpgraded)
	for _, f := range g.foes {
		f.begin(0, s.flagsOf(f.name))
		f.restart(causeUpgraded)
	}
}

// flagsOf gives a foe its own flags. One that is new, or is now alone, gets those that every old foe had.
func (s *State) flagsOf(foe string) []string {
	if len(s.Foes) == 0 {
		return slices.Clone(s.Flags)
	}
	if i := slices.IndexFunc(s.Foes, func(f FoeState) bool { return names.Fold(f.Name) == names.Fold(foe) }); i >= 0 {
		return slices.Clone(s.Foes[i].Flags)
	}
	common := slices.Clone(s.Foes[0].Flags)
	for i := range s.Foes[1:] {
		others := flagList{names: s.Foes[i+1].Flags}
		common = slices.DeleteFunc(common, func(flag string) bool { return !others.has(names.Fold(flag)) })
	}
	return common
}
