package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

const causeUpgraded = "upgraded"

// upgrades reports whether a request moves its snapshot from other rules to this core's.
func (c *Core) upgrades(request *Request) bool {
	return request.Upgrade && request.State.Status != "" && request.State.Result == "" && !c.Plays(&request.State)
}

// checkForUpgrade is for what an upgrade keeps, beside the shared fields. Only the old rules could judge the rest.
func (s *State) checkForUpgrade(r *validate.Report) {
	r.Names("/flags", s.Flags, maxNames)
	if r.Length("/foes", len(s.Foes), MaxFoes) {
		for i := range s.Foes {
			r.Item("/foes", i, func() { r.Names("/flags", s.Foes[i].Flags, maxNames) })
		}
	}
}

// upgrade starts the next attempt with what a retry keeps of a snapshot, less its lock and its health.
func (e *encounter) upgrade(s *State) { e.startOver(s, s.flagsOf("")) }

func (g *group) upgrade(s *State) {
	g.whole.startOver(s, nil)
	g.nextWave()
	for _, f := range g.foes {
		f.startOver(s, s.flagsOf(f.name))
	}
}

func (e *encounter) startOver(s *State, flags []string) {
	e.model = model{
		rulesRef: e.origin.Rules, rulesHash: e.origin.Hash, mechanicsHash: e.origin.MechanicsHash,
		playthrough: s.Playthrough, name: s.Encounter, owner: s.Owner, payee: s.Payee, draft: s.Draft,
		now: s.Now, attempt: min(s.Attempt, maxAttempts-1), assists: s.Assists,
		players: convert(s.Players, memberOf), flags: flagList{names: flags},
		boss:   bossState{startHealth: e.rules.Boss.Health, startPhase: s.StartPhase},
		route:  route{startedAt: never, disqualifier: notDisqualified},
		ending: notEnded,
	}
	e.restart(causeUpgraded)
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
