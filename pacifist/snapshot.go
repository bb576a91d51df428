package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// modelOf shares nothing with the snapshot that a call changes.
func modelOf(s *State) model {
	return model{
		rulesRef: s.Rules, rulesHash: s.RulesHash, mechanicsHash: s.MechanicsHash,
		playthrough: s.Playthrough, name: s.Encounter, owner: s.Owner, payee: s.Payee, draft: s.Draft, persisted: s.Persisted,
		now: s.Now, clock: s.Clock, interrupted: s.Interrupted, attempt: s.Attempt, assists: s.Assists,
		flags: flagList{names: slices.Clone(s.Flags)}, players: convert(s.Players, memberOf), patternStart: s.PatternStart,
		boss: bossState{health: s.BossHealth, startHealth: s.StartHealth, phase: s.Phase, startPhase: s.StartPhase},
		route: route{
			status: s.Status, timer: s.Timer, startedAt: s.StartedAt, progress: s.Progress, locked: s.Locked, shutAgain: s.ShutAgain, lastReset: s.LastReset,
			leaves: convert(s.Nodes, leafStateOf), milestonesPassed: s.MilestonesPassed,
			disqualifier: disqualifier{cause: s.Disqualifier, actor: s.DisqualifiedBy, at: s.DisqualifiedAt},
		},
		ending: ending{result: s.Result, name: s.Ending, claimant: s.Claimant, id: s.ResolutionID, at: s.ResolvedAt, rewards: s.Rewards, storyFlags: s.StoryFlags},
	}
}

func memberOf(p Player) member {
	return member{name: p.Name, connected: p.Connected, down: p.Down, vote: p.Vote, voteOrder: p.VoteOrder, bufferedAt: p.BufferedAt}
}

func leafStateOf(n NodeState) leafState {
	return leafState{started: n.Started, met: n.Met, waiting: n.Waiting, value: n.Value, since: n.Since}
}

func nodeStateOf(l leafState) NodeState {
	return NodeState{Started: l.started, Met: l.met, Waiting: l.waiting, Value: l.value, Since: l.since}
}

// snapshot adds Eligible and Deadline, which are only for the game to read. It shares no list with the rules.
func (e *encounter) snapshot() State {
	route, ending := &e.route, &e.ending
	return State{
		Rules: e.rulesRef, RulesHash: e.rulesHash, MechanicsHash: e.mechanicsHash,
		Playthrough: e.playthrough, Encounter: e.name, Owner: e.owner, Payee: e.payee, Draft: e.draft, Persisted: e.persisted,
		Now: e.now, Clock: e.clock, Interrupted: e.interrupted, Attempt: e.attempt, Assists: e.assists, Flags: orEmpty(e.flags.names),
		Players: convert(e.players, func(m member) Player {
			return Player{Name: m.name, Connected: m.connected, Down: m.down, Vote: m.vote, VoteOrder: m.voteOrder, BufferedAt: m.bufferedAt}
		}),
		BossHealth: e.boss.health, StartHealth: e.boss.startHealth, Phase: e.boss.phase, StartPhase: e.boss.startPhase,
		Seed: e.seed, Rolls: e.rolls, PatternStart: e.patternStart, Foes: []FoeState{}, Story: e.storyCounts(), StoryFromLedger: e.storyFromLedger,

		Status: route.status, Timer: route.timer, StartedAt: route.startedAt, Progress: route.progress, Locked: route.locked, ShutAgain: route.shutAgain,
		Nodes: convert(route.leaves, nodeStateOf), MilestonesPassed: route.milestonesPassed, LastReset: route.lastReset,
		Disqualifier: route.disqualifier.cause, DisqualifiedBy: route.disqualifier.actor, DisqualifiedAt: route.disqualifier.at,

		Result: ending.result, Ending: ending.name, Claimant: ending.claimant, ResolutionID: ending.id, ResolvedAt: ending.at,
		Rewards: cloned(ending.rewards), StoryFlags: cloned(ending.storyFlags),

		Eligible: e.eligible(), Deadline: e.deadline(),
	}
}

// fitsInRequest reports whether the snapshot could be sent back.
func (e *encounter) fitsInRequest() bool { return e.snapshotBytes() <= validate.MaxSnapshotBytes }

// snapshotBytes counts the only lists that can make a snapshot too large.
func (e *encounter) snapshotBytes() int {
	const roster = 2 * maxPlayers * 2 * names.MaxBytes // with who is eligible
	return roster + listBytes(e.flags.names) + listBytes(e.ending.rewards) + listBytes(e.ending.storyFlags) +
		countsBytes(e.ending.storyFlags) + countsBytes(e.askedStory.names)
}

// countsBytes is for a list of counts with these flags.
func countsBytes(flags []string) int {
	return listBytes(flags) + len(flags)*len(`{"flag":,"count":1000000000}`)
}

func listBytes(list []string) (size int) {
	for _, name := range list {
		size += names.JSONBytes(name)
	}
	return size
}

// cloned never returns nil.
func cloned(list []string) []string {
	clone := make([]string, len(list))
	copy(clone, list)
	return clone
}

// convert never returns nil.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = each(list[i])
	}
	return converted
}

// orEmpty keeps null out of snapshots, whichever package writes them as JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
