package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// adopt takes the fight's own part of a snapshot, and keeps no list of it that a call changes.
func (g *fight) adopt(s *State) {
	g.State, g.clock = *s, fixed.Milli(s.Clock)
	if g.core.inTurns {
		g.clock = fixed.Milli(s.ClockTurns) * fixed.Unit
	}
	g.players = append(g.players[:0], s.Players...)
	g.story = g.core.askedCounts(s.Story)
}

// adopt takes a foe's part of a snapshot, but for its votes. The fight must have taken its own.
func (f *foe) adopt(s *FoeState) {
	variables, carry := f.Variables[:0], f.DriftCarry[:0]
	variables, carry = append(variables, s.Variables...), append(carry, s.DriftCarry...)
	f.FoeState = *s
	f.Variables, f.DriftCarry, f.spent = variables, carry, triggerSetOf(s.SpentTriggers)
	f.Name, f.Nodes = f.name, slices.Clone(s.Nodes)
	f.flags, f.sharedFlags = flagList{names: slices.Clone(s.Flags)}, flagList{names: slices.Clone(s.SharedFlags)}
	f.players = append(f.players[:0], f.fight.players...)
	f.now, f.clock = f.fight.Now, f.fight.clock
}

// snapshot fills in s, which then shares no list with the rules, or with memory that a look ahead or a later call changes.
func (g *fight) snapshot(s *State) {
	*s = g.State
	s.Clock, s.ClockTurns, s.StartVariables = fixed.Clock(g.clock), 0, cloned(g.StartVariables)
	if g.core.inTurns {
		s.Clock, s.ClockTurns = fixed.InTurns, int(g.clock/fixed.Unit)
	}
	s.Rewards, s.StoryFlags, s.Story, s.StoryGain = cloned(g.Rewards), cloned(g.StoryFlags), g.storyCounts(), g.storyGain()
	if g.core.lone {
		var boss FoeState
		g.foes[0].snapshot(&boss)
		s.Players, s.Foes = cloned(g.foes[0].players), []FoeState{}
		s.flatten(&boss)
		return
	}
	s.Players, s.Foes = cloned(g.players), make([]FoeState, len(g.foes))
	for i, f := range g.foes {
		f.snapshot(&s.Foes[i])
		s.Foes[i].Votes = f.votes()
	}
	summary := g.sumUp(s.Foes)
	s.flatten(&summary)
}

func (f *foe) snapshot(s *FoeState) {
	*s = f.FoeState
	s.Flags, s.SharedFlags, s.Nodes = cloned(f.flags.names), cloned(f.sharedFlags.names), cloned(f.Nodes)
	s.Eligible, s.Deadline = f.eligible(), f.deadline()
	s.Variables, s.DriftCarry, s.SpentTriggers = cloned(f.Variables), cloned(f.DriftCarry), f.spent.indexes()
}

func (f *foe) votes() []FoeVote {
	votes := []FoeVote{}
	for _, p := range f.players {
		if f.Result == "" && (p.Vote != "" || p.BufferedAt != never) {
			votes = append(votes, FoeVote{Player: p.Name, Vote: p.Vote, VoteOrder: p.VoteOrder, BufferedAt: p.BufferedAt})
		}
	}
	return votes
}

// sumUp gives a group the fields that a boss has. They are only for the game to read.
func (g *fight) sumUp(foes []FoeState) FoeState {
	sum := FoeState{
		Status: g.Status, Result: g.Result, Ending: g.Ending, Claimant: g.Claimant, ResolvedAt: g.ResolvedAt,
		StartedAt: never, DisqualifiedAt: never, Timer: never, Deadline: never, Eligible: []string{}, Flags: []string{}, Nodes: []NodeState{},
		Variables: []VariableValue{}, DriftCarry: []int{}, SpentTriggers: []int{},
	}
	if g.Result == "" {
		sum.Status = g.statusOfFoes()
	}
	for i := range foes {
		f := &foes[i]
		sum.BossHealth, sum.StartHealth, sum.Progress = sum.BossHealth+f.BossHealth, sum.StartHealth+f.StartHealth, sum.Progress+f.Progress
		sum.Phase, sum.Deadline = max(sum.Phase, f.Phase), earliest(sum.Deadline, f.Deadline)
	}
	sum.Progress = fixed.MulDiv(sum.Progress, 1, len(foes))
	for _, player := range g.players {
		if slices.ContainsFunc(foes, func(f FoeState) bool { return slices.Contains(f.Eligible, player.Name) }) {
			sum.Eligible = append(sum.Eligible, player.Name)
		}
	}
	return sum
}

// flatten puts a foe's fields at the top of a snapshot, and asFoe reads them back. A new field of a foe goes in both.
func (s *State) flatten(f *FoeState) {
	s.Status, s.Result, s.Ending, s.Claimant, s.ResolvedAt = f.Status, f.Result, f.Ending, f.Claimant, f.ResolvedAt
	s.BossHealth, s.StartHealth, s.Phase, s.Flags = f.BossHealth, f.StartHealth, f.Phase, f.Flags
	s.Progress, s.StartedAt, s.Locked, s.ShutAgain, s.LastReset = f.Progress, f.StartedAt, f.Locked, f.ShutAgain, f.LastReset
	s.Disqualifier, s.DisqualifiedBy, s.DisqualifiedAt = f.Disqualifier, f.DisqualifiedBy, f.DisqualifiedAt
	s.Timer, s.PatternStart, s.Nodes, s.MilestonesPassed = f.Timer, f.PatternStart, f.Nodes, f.MilestonesPassed
	s.Eligible, s.Deadline = f.Eligible, f.Deadline
	s.Variables, s.DriftCarry, s.SpentTriggers = f.Variables, f.DriftCarry, f.SpentTriggers
}

func (s *State) asFoe() FoeState {
	return FoeState{
		Status: s.Status, Result: s.Result, Ending: s.Ending, Claimant: s.Claimant, ResolvedAt: s.ResolvedAt,
		BossHealth: s.BossHealth, StartHealth: s.StartHealth, Phase: s.Phase, Flags: s.Flags,
		Progress: s.Progress, StartedAt: s.StartedAt, Locked: s.Locked, ShutAgain: s.ShutAgain, LastReset: s.LastReset,
		Disqualifier: s.Disqualifier, DisqualifiedBy: s.DisqualifiedBy, DisqualifiedAt: s.DisqualifiedAt,
		Timer: s.Timer, PatternStart: s.PatternStart, Nodes: s.Nodes, MilestonesPassed: s.MilestonesPassed,
		Eligible: s.Eligible, Deadline: s.Deadline,
		Variables: s.Variables, DriftCarry: s.DriftCarry, SpentTriggers: s.SpentTriggers,
	}
}
