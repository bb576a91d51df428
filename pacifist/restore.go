package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// maxTimer is past the end of the longest window, fully stretched, with room
// for a game that rounds it up to a float32.
const maxTimer = 2 * validate.MaxTime * fixed.Milli(maxScale/fixed.One)

// maxSeedBytes has room for the default seed: a playthrough, a slash and an encounter.
const maxSeedBytes = 2*names.MaxBytes + 1

const sendItBack = "; send the last reply's state unchanged"

// restore checks a request's snapshot and makes it the fight's model.
func (e *encounter) restore(f fight, request *Request) error {
	var r validate.Report
	s, upgrading := &request.State, e.upgrades(request)
	r.In("/state", func() { s.checkHeading(&r) })
	if !r.OK() {
		return r.Err(fault.InvalidState)
	}
	if !e.Plays(s) && !upgrading {
		otherwise := "send upgrade: true to go on under the current version"
		if s.Result != "" {
			otherwise = "start the encounter again"
		}
		return fault.At(fault.RulesDiffer, "/state/rules_hash",
			"the snapshot was made under other content than this server has for %s; publish the same document here, or %s", e.origin.Rules, otherwise)
	}
	e.luck = luck{s.Seed, s.Rolls}
	r.In("/state", func() {
		switch s.checkShared(&r); {
		case !r.OK():
		case upgrading:
			s.checkForUpgrade(&r)
		default:
			f.load(&r, s)
		}
	})
	if !r.OK() {
		return r.Err(fault.InvalidState)
	}
	e.story, e.storyFromLedger = e.askedCounts(s.Story), s.StoryFromLedger
	if !upgrading && s.Result == "" && len(e.story) < len(e.askedStory.keys) {
		return fault.At(fault.InvalidState, "/state/story", "lacks counts that these rules ask about"+sendItBack+", with the same overrides")
	}
	if told := request.Start.Story; len(told) > 0 && s.Result == "" {
		e.earlierStory, e.story, e.storyFromLedger = e.story, e.askedCounts(told), false
	}
	if upgrading {
		e.earlierStory = nil // the next attempt owes nothing to it
		f.upgrade(s)
	}
	return nil
}

// Plays reports whether a snapshot was made under these rules, or under ones that differ only in words for people.
func (c *Core) Plays(s *State) bool { return c.origin.Plays(s) }

// Plays is [Core.Plays] for rules of which only the hashes are at hand.
func (o Origin) Plays(s *State) bool {
	return s.RulesHash == o.Hash || cmp.Or(s.MechanicsHash, s.RulesHash) == o.MechanicsHash
}

// adoptResult follows the loading of a snapshot whose rules may have had another version, or other words,
// on another server. A result keeps the version that its id was made from; all else takes this core's.
func (e *encounter) adoptResult(s *State, describeResult func()) {
	e.rulesHash, e.mechanicsHash = e.origin.Hash, e.origin.MechanicsHash
	if describeResult(); e.rulesRef != e.origin.Rules && (s.Result == "" || e.ending.id != s.ResolutionID) {
		e.rulesRef = e.origin.Rules
		describeResult()
	}
	// In another playthrough it has another id, which no ledger has yet.
	e.persisted = e.persisted && e.ending.id == s.ResolutionID
}

func (e *encounter) load(r *validate.Report, s *State) {
	if s.checkRanges(r); len(s.Foes) > 0 {
		r.Addf("/foes", "is not empty, but %s is no group"+sendItBack+", with the same overrides", names.Quote(e.origin.Rules))
	}
	if !r.OK() {
		return
	}
	e.model = modelOf(s)
	s.checkResult(r)
	s.checkRoute(r)
	s.checkVotes(r, s.Status)
	e.checkLeaves(r)
	e.checkEnding(r)

	if !e.pattern.fromTracking {
		e.patternStart = 0
	}
	if e.route.status == StatusReset { // a snapshot may lack last_reset
		e.route.lastReset = e.route.disqualifier.cause
	}
	e.adoptResult(s, e.describeResult)
}

// checkHeading is what it takes to be a snapshot under any rules. The rest is
// judged only once the rules are known to be this server's.
func (s *State) checkHeading(r *validate.Report) {
	r.Name("/rules_hash", s.RulesHash)
	r.OptionalName("/mechanics_hash", s.MechanicsHash)
	validate.OneOf(r, "/status", s.Status)
	validate.OptionalOneOf(r, "/result", s.Result)
	r.Fraction("/progress", s.Progress)
	possible := statusesByResult
	if len(s.Foes) > 0 {
		possible = groupStatusesByResult
	}
	if r.OK() && !s.in(possible[s.Result]...) {
		r.Addf("/result", "cannot be %q in status %s"+sendItBack, s.Result, s.Status)
	}
}

// checkShared is for the fields that a group has as a boss does.
func (s *State) checkShared(r *validate.Report) {
	r.OptionalID("/playthrough", s.Playthrough)
	r.Name("/encounter", s.Encounter)
	r.OptionalID("/owner", s.Owner)
	r.OptionalID("/payee", s.Payee)
	checkStoryCounts(r, s.Story, maxChecks)
	r.Time("/now", s.Now)
	validate.Range(r, "/attempt", s.Attempt, 1, maxAttempts)
	if len(s.Players) == 0 {
		r.Addf("/players", "is empty"+sendItBack)
	}
	checkRoster(r, len(s.Players), "/name", func(i int) string { return s.Players[i].Name })
	validate.Range(r, "/start_phase", s.StartPhase, 1, maxCount)
	r.In("/assists", func() { s.Assists.check(r) })
	validate.Range(r, "/clock", s.Clock, 0, maxTimer)
	if len(s.Seed) > maxSeedBytes {
		r.Addf("/seed", "is over %d bytes long"+sendItBack, maxSeedBytes)
	}
	validate.Range(r, "/rolls", s.Rolls, 0, maxRolls)

	switch resolved := s.Result != ""; {
	case s.Persisted && (!resolved || s.Draft):
		r.Addf("/persisted", "cannot be true in a draft or without a result"+sendItBack)
	case s.Interrupted && resolved:
		r.Addf("/interrupted", "cannot be true after a result"+sendItBack)
	}
}

// checkRanges is for the fields that each foe of a group has for itself.
func (s *State) checkRanges(r *validate.Report) {
	checkMoment(r, "/started_at", s.StartedAt, validate.MaxTime)
	r.OptionalName("/disqualifier", s.Disqualifier)
	r.OptionalName("/disqualified_by", s.DisqualifiedBy)
	checkMoment(r, "/disqualified_at", s.DisqualifiedAt, validate.MaxTime)
	r.OptionalName("/last_reset", s.LastReset)
	r.OptionalName("/claimant", s.Claimant)
	checkMoment(r, "/resolved_at", s.ResolvedAt, validate.MaxTime)
	validate.Range(r, "/start_health", s.StartHealth, 1, validate.MaxAmount)
	validate.Range(r, "/boss_health", s.BossHealth, 0, max(0, s.StartHealth))
	validate.Range(r, "/phase", s.Phase, 1, maxCount)
	r.Names("/flags", s.Flags, maxNames)
	checkMoment(r, "/timer", s.Timer, maxTimer)
	checkMoment(r, "/pattern_start", s.PatternStart, s.Clock)
}

func checkMoment(r *validate.Report, pointer string, at, latest fixed.Milli) {
	if at != never {
		validate.Range(r, pointer, at, 0, latest)
	}
}

func (a *Assists) check(r *validate.Report) {
	validate.Range(r, "/duration_scale", a.DurationScale, 0, maxScale)
	validate.Range(r, "/choice_scale", a.ChoiceScale, 0, maxScale)
	r.Time("/buffer", a.Buffer)
}
