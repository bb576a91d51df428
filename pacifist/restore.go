package pacifist

import (
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// maxTimer is past the end of the longest window, fully stretched, with room
// for a game that rounds it up to a float32.
const maxTimer = 2 * validate.MaxTime * fixed.Milli(maxScale/fixed.One)

const sendItBack = "; send the last reply's state unchanged"

// restore checks a snapshot and makes it the model.
func (e *encounter) restore(s *State) error {
	var r validate.Report
	r.In("/state", func() { s.checkHeading(&r) })
	if !r.OK() {
		return r.Err(fault.InvalidState)
	}
	if s.RulesHash != e.origin.Hash {
		return fault.At(fault.RulesDiffer, "/state/rules_hash",
			"the snapshot was made under other content than this server has for %s; publish the same document here, or start the encounter again", e.origin.Rules)
	}
	r.In("/state", func() {
		if s.checkRanges(&r); !r.OK() {
			return
		}
		e.model = modelOf(s)
		s.checkResult(&r)
		s.checkRoute(&r)
		s.checkVotes(&r)
		e.checkLeaves(&r)
	})
	if !r.OK() {
		return r.Err(fault.InvalidState)
	}

	e.rulesRef = e.origin.Rules
	e.describeResult()
	return nil
}

// checkHeading is what it takes to be a snapshot under any rules. The rest is
// judged only once the rules are known to be this server's.
func (s *State) checkHeading(r *validate.Report) {
	r.Name("/rules_hash", s.RulesHash)
	validate.OneOf(r, "/status", s.Status)
	validate.OptionalOneOf(r, "/result", s.Result)
	r.Fraction("/progress", s.Progress)
	if r.OK() && !s.in(statusesByResult[s.Result]...) {
		r.Addf("/result", "cannot be %q in status %s"+sendItBack, s.Result, s.Status)
	}
}

func (s *State) checkRanges(r *validate.Report) {
	r.OptionalName("/playthrough", s.Playthrough)
	r.Name("/encounter", s.Encounter)
	r.Time("/now", s.Now)
	validate.Range(r, "/attempt", s.Attempt, 1, maxAttempts)
	checkMoment(r, "/started_at", s.StartedAt, validate.MaxTime)
	r.OptionalName("/disqualifier", s.Disqualifier)
	r.OptionalName("/disqualified_by", s.DisqualifiedBy)
	checkMoment(r, "/disqualified_at", s.DisqualifiedAt, validate.MaxTime)

	if len(s.Players) == 0 {
		r.Addf("/players", "is empty"+sendItBack)
	}
	checkRoster(r, len(s.Players), "/name", func(i int) string { return s.Players[i].Name })
	for i, player := range s.Players {
		r.Item("/players", i, func() {
			validate.OptionalOneOf(r, "/vote", player.Vote)
			validate.Range(r, "/vote_order", player.VoteOrder, 0, maxPlayers)
			checkMoment(r, "/buffered_at", player.BufferedAt, maxTimer)
		})
	}

	r.OptionalName("/claimant", s.Claimant)
	checkMoment(r, "/resolved_at", s.ResolvedAt, validate.MaxTime)
	validate.Range(r, "/start_health", s.StartHealth, 1, validate.MaxAmount)
	validate.Range(r, "/boss_health", s.BossHealth, 0, max(0, s.StartHealth))
	validate.Range(r, "/phase", s.Phase, 1, maxCount)
	validate.Range(r, "/start_phase", s.StartPhase, 1, maxCount)
	r.Names("/flags", s.Flags, maxNames)
	r.In("/assists", func() { s.Assists.check(r) })
	validate.Range(r, "/clock", s.Clock, 0, maxTimer)
	checkMoment(r, "/timer", s.Timer, maxTimer)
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
