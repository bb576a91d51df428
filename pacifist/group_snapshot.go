package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// snapshot sums the foes up in the fields that a single boss has, which are only for the game to read.
func (g *group) snapshot() State {
	whole := g.whole
	s := whole.snapshot()
	s.Foes = make([]FoeState, len(g.foes))
	s.BossHealth, s.StartHealth, s.Phase, s.Progress, s.Deadline = 0, 0, 0, 0, never
	for i, f := range g.foes {
		state := f.snapshot()
		s.BossHealth, s.StartHealth, s.Phase = s.BossHealth+state.BossHealth, s.StartHealth+state.StartHealth, max(s.Phase, state.Phase)
		s.Progress, s.Deadline, s.Foes[i] = s.Progress+state.Progress, earliest(s.Deadline, state.Deadline), state
	}
	s.Progress = fixed.MulDiv(s.Progress, 1, len(g.foes))
	s.Eligible = []string{}
	for _, player := range whole.players {
		if slices.ContainsFunc(s.Foes, func(f FoeState) bool { return slices.Contains(f.Eligible, player.name) }) {
			s.Eligible = append(s.Eligible, player.name)
		}
	}
	if s.Result == "" {
		s.Status = statusWhile(g.offered())
	}
	return s
}

func (f *foe) snapshot() FoeState {
	route, ending := &f.route, &f.ending
	s := FoeState{
		Name: f.name, Status: route.status, Result: ending.result, Ending: ending.name, Claimant: ending.claimant, ResolvedAt: ending.at,
		BossHealth: f.boss.health, StartHealth: f.boss.startHealth, Phase: f.boss.phase,
		Flags: orEmpty(f.flags.names), SharedFlags: orEmpty(f.sharedFlags.names),
		Progress: route.progress, StartedAt: route.startedAt, Locked: route.locked, ShutAgain: route.shutAgain, LastReset: route.lastReset,
		Disqualifier: route.disqualifier.cause, DisqualifiedBy: route.disqualifier.actor, DisqualifiedAt: route.disqualifier.at,
		Timer: route.timer, PatternStart: f.patternStart, Nodes: convert(route.leaves, nodeStateOf), MilestonesPassed: route.milestonesPassed,
		Eligible: f.eligible(), Deadline: f.deadline(), Votes: []FoeVote{},
	}
	for _, p := range f.players {
		if ending.result == "" && (p.vote != "" || p.bufferedAt != never) {
			s.Votes = append(s.Votes, FoeVote{Player: p.name, Vote: p.vote, VoteOrder: p.voteOrder, BufferedAt: p.bufferedAt})
		}
	}
	return s
}

// alone is the snapshot that the foe would have by itself, but for its votes and shared flags.
func (f *FoeState) alone(group *State) State {
	return State{
		Rules: group.Rules, RulesHash: group.RulesHash, Now: group.Now, Clock: group.Clock, Attempt: group.Attempt, Assists: group.Assists,
		Players: group.Players, StartPhase: group.StartPhase, Interrupted: group.Interrupted && f.Result == "",

		Status: f.Status, Result: f.Result, Ending: f.Ending, Claimant: f.Claimant, ResolvedAt: f.ResolvedAt,
		BossHealth: f.BossHealth, StartHealth: f.StartHealth, Phase: f.Phase, Flags: f.Flags,
		Progress: f.Progress, StartedAt: f.StartedAt, Locked: f.Locked, ShutAgain: f.ShutAgain, LastReset: f.LastReset,
		Disqualifier: f.Disqualifier, DisqualifiedBy: f.DisqualifiedBy, DisqualifiedAt: f.DisqualifiedAt,
		Timer: f.Timer, PatternStart: f.PatternStart, Nodes: f.Nodes, MilestonesPassed: f.MilestonesPassed,
	}
}

// load is [encounter.load] for a group.
func (g *group) load(r *validate.Report, s *State) {
	if len(s.Foes) != len(g.foes) {
		r.Addf("/foes", "has %d entries, where %s has %d"+sendItBack+", with the same overrides", len(s.Foes), names.Quote(g.whole.origin.Rules), len(g.foes))
		return
	}
	s.checkVotes(r, StatusUnavailable) // a vote belongs to a foe
	for i, f := range g.foes {
		r.Item("/foes", i, func() { f.load(r, &s.Foes[i], s) })
	}
	if !r.OK() {
		return
	}

	g.whole.model = modelOf(s)
	g.whole.flags, g.whole.route = flagList{}, route{status: s.Status, timer: never, startedAt: never, disqualifier: notDisqualified}
	g.whole.adoptResult(s, g.describeResult)
	g.offeredAtFirst = g.offered()
	for _, f := range g.foes {
		if f.announced = f.ending.result != ""; f.announced {
			g.standing--
		}
	}
	switch playing := slices.ContainsFunc(g.foes, (*foe).endingPlays); {
	case s.Result != g.whole.ending.result:
		r.Addf("/result", "is %q, but the foes' results make it %q"+sendItBack, s.Result, g.whole.ending.result)
	case s.Result == "" && s.Status != statusWhile(g.offeredAtFirst), s.Result != "" && playing != (s.Status == StatusResolving):
		r.Addf("/status", "cannot be %s while the foes stand as they do"+sendItBack, s.Status)
	}
}

func (f *foe) load(r *validate.Report, s *FoeState, group *State) {
	if s.Name != f.name {
		r.Addf("/name", "is %s, where the rules have %s"+sendItBack, names.Quote(s.Name), names.Quote(f.name))
	}
	state := s.alone(group)
	r.Names("/shared_flags", s.SharedFlags, maxNames)
	if state.checkHeading(r); s.Status == StatusEncounterReset {
		r.Addf("/status", "cannot be %s for a foe"+sendItBack, s.Status)
	}
	if !r.OK() || !r.Length("/votes", len(s.Votes), maxPlayers) {
		return
	}
	if f.encounter.load(r, &state); !r.OK() {
		return
	}
	f.sharedFlags.names = slices.Clone(s.SharedFlags)
	for i, vote := range s.Votes {
		r.Item("/votes", i, func() {
			seat := f.seatOf(vote.Player)
			if seat < 0 {
				r.Addf("/player", "is not one of the players"+sendItBack)
				return
			}
			player := group.Players[seat]
			player.Vote, player.VoteOrder, player.BufferedAt = vote.Vote, vote.VoteOrder, vote.BufferedAt
			player.checkVote(r, s.Status, group.Clock)
			f.players[seat] = memberOf(player)
		})
	}
}

// fitsInRequest is [encounter.fitsInRequest] for a group.
func (g *group) fitsInRequest() bool {
	size := g.whole.snapshotBytes()
	for _, f := range g.foes {
		size += foeBytes + listBytes(f.flags.names) + listBytes(f.sharedFlags.names) + len(f.route.leaves)*entryBytes
		for i := range f.players {
			size += 2*names.JSONBytes(f.players[i].name) + entryBytes // eligible, and a vote
		}
	}
	return size <= validate.MaxSnapshotBytes
}

// These are more than a foe's fixed fields take in JSON, and than one of its nodes or votes does.
const (
	foeBytes   = 4000
	entryBytes = 120
)
