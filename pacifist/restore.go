package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

const (
	sendItBack = "; send the last reply's state unchanged"
	// sendItBackWithOverrides is for a snapshot that may be sound under other rules.
	sendItBackWithOverrides = sendItBack + ", with the same overrides"
)

// restore validates a request's snapshot, and goes on from it.
func (g *fight) restore(request *Request) error {
	var r validate.Report
	s, upgrading := &request.State, g.core.upgrades(request)
	r.In("/state", func() { s.validateHeading(&r) })
	if !r.OK() {
		return r.Err(fault.InvalidState)
	}
	if !g.core.Plays(s) && !upgrading {
		otherwise := "send upgrade: true to go on under the current version"
		if s.Result != "" {
			otherwise = "start the encounter again"
		}
		return fault.At(fault.RulesDiffer, "/state/rules_hash",
			"the snapshot was made under other content than this server has for %s; publish the same document here, or %s", g.core.origin.Rules, otherwise)
	}
	r.In("/state", func() {
		s.validateShared(&r, g.core.inTurns)
		if !r.OK() {
			return
		}
		g.adopt(s)
		if upgrading {
			s.validateForUpgrade(&r)
		} else {
			g.load(&r, s)
		}
	})
	if !r.OK() {
		return r.Err(fault.InvalidState)
	}
	if !upgrading && s.Result == "" && len(g.story) < len(g.core.askedStory.keys) {
		return fault.At(fault.InvalidState, "/state/story", "lacks counts that these rules ask about"+sendItBackWithOverrides)
	}
	if told := request.Start.Story; len(told) > 0 && s.Result == "" {
		g.earlierStory, g.story, g.StoryFromLedger = g.story, g.core.askedCounts(told), false
	}
	if upgrading {
		g.upgrade(s)
	}
	return nil
}

// Plays reports whether a snapshot was made under these rules, or under ones that differ only in words for people.
func (c *Core) Plays(s *State) bool { return c.origin.Plays(s) }

// Plays is [Core.Plays] for rules of which only the hashes are at hand.
func (o Origin) Plays(s *State) bool {
	return s.RulesHash == o.Hash || cmp.Or(s.MechanicsHash, s.RulesHash) == o.MechanicsHash
}

// load validates and takes the foes of a snapshot, whose heading and shared fields are sound.
func (g *fight) load(r *validate.Report, s *State) {
	switch {
	case g.core.inTurns:
		wholeTurns(r, "/now", s.Now)
	case s.Clock == fixed.InTurns:
		r.Addf("/clock", "is turns, but these rules count seconds"+sendItBackWithOverrides)
		return
	}
	if g.core.lone {
		g.loadBoss(r, s)
	} else {
		g.loadGroup(r, s)
	}
	if !r.OK() {
		return
	}
	g.adoptResult(s)
	g.offeredAtFirst = g.offered()
	if g.Status != StatusEncounterReset || g.endingPlays() {
		g.Status = g.statusOfFoes()
	}
	switch {
	case g.core.lone:
	case s.Result == "" && g.ownEnding() != nil:
		r.Addf("/result", "is empty, but the group has had its ending"+sendItBack)
	case s.Result != g.Result:
		r.Addf("/result", "is %q, but the foes' results make it %q"+sendItBack, s.Result, g.Result)
	case s.Status != g.Status:
		r.Addf("/status", "cannot be %s while the foes stand as they do"+sendItBack, s.Status)
	}
}

// adoptResult allows for a snapshot whose rules had another version, or other words, on another server.
// A result keeps the version that its id was made from. All else takes this core's.
func (g *fight) adoptResult(s *State) {
	g.stampRules()
	g.Rules = s.Rules
	g.describeResult()
	if current := g.core.origin.Rules; g.Rules != current && (s.Result == "" || g.ResolutionID != s.ResolutionID) {
		g.Rules = current
		g.describeResult()
	}
	// In another playthrough it has another id, which no ledger has yet.
	g.Persisted = g.Persisted && g.ResolutionID == s.ResolutionID
}

func (g *fight) loadBoss(r *validate.Report, s *State) {
	boss := s.asFoe()
	boss.validateRanges(r, g.clock)
	if len(s.Foes) > 0 {
		r.Addf("/foes", "is not empty, but %s is no group"+sendItBackWithOverrides, names.Quote(g.core.origin.Rules))
	}
	g.foes[0].load(r, &boss)
}

func (g *fight) loadGroup(r *validate.Report, s *State) {
	if len(s.Foes) != len(g.foes) {
		r.Addf("/foes", "has %d entries, where %s has %d"+sendItBackWithOverrides, len(s.Foes), names.Quote(g.core.origin.Rules), len(g.foes))
		return
	}
	g.players.validateVotes(r, StatusUnavailable, g.clock) // A vote belongs to a foe.
	for i, f := range g.foes {
		r.Item("/foes", i, func() { f.loadMember(r, &s.Foes[i]) })
		if f.Result != "" {
			f.announced = true
			g.standing--
		}
	}
}

// loadMember adds to [foe.load] the fields that only a member of a group has.
func (f *foe) loadMember(r *validate.Report, s *FoeState) {
	if s.Name != f.name {
		r.Addf("/name", "is %s, where the rules have %s"+sendItBack, names.Quote(s.Name), names.Quote(f.name))
	}
	r.Names("/shared_flags", s.SharedFlags, maxNames)
	validateStanding(r, s.Status, s.Result, s.Progress, statusesByResult)
	if s.Status == StatusEncounterReset {
		r.Addf("/status", "cannot be %s for a foe"+sendItBack, s.Status)
	}
	if !r.OK() || !r.Length("/votes", len(s.Votes), maxPlayers) {
		return
	}
	s.validateRanges(r, f.fight.clock)
	f.load(r, s)
	if !r.OK() {
		return
	}
	for i, vote := range s.Votes {
		r.Item("/votes", i, func() {
			seat := f.players.seatOf(vote.Player)
			if seat < 0 {
				r.Addf("/player", "is not one of the players"+sendItBack)
				return
			}
			player := &f.players[seat]
			player.Vote, player.VoteOrder, player.BufferedAt = vote.Vote, vote.VoteOrder, vote.BufferedAt
			player.validateVote(r, s.Status, f.clock)
		})
	}
}

// load takes a foe's state, and reports fields that cannot be true together. It does nothing once a mistake has been reported.
func (f *foe) load(r *validate.Report, s *FoeState) {
	if !r.OK() {
		return
	}
	f.adopt(s)
	f.validateResult(r)
	f.validateRoute(r)
	f.players.validateVotes(r, f.Status, f.clock)
	f.validateLeaves(r)
	f.validateEnding(r)
	f.loadVariables(r)
	f.validateSpentTriggers(r, s.SpentTriggers)

	if f.Result != "" {
		f.noteGifts(f.endingNamed(f.Ending))
	}
	if !f.pattern.fromTracking {
		f.PatternStart = 0
	}
	if f.Status == StatusReset { // An older snapshot may lack last_reset.
		f.LastReset = f.Disqualifier
	}
}
