package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
)

// maxTimer is past the end of the longest window, fully stretched, with room
// for a game that rounds it up to a float32.
const maxTimer = 2 * validate.MaxTime * fixed.Milli(maxScale/fixed.One)

const maxTurns = 1_000_000_000

// maxSeedBytes has room for the default seed: a playthrough, a slash and an encounter.
const maxSeedBytes = 2*names.MaxBytes + 1

// validateHeading is what it takes to be a snapshot under any rules. The rest is
// judged only once the rules are known to be this server's.
func (s *State) validateHeading(r *validate.Report) {
	r.Name("/rules_hash", s.RulesHash)
	r.OptionalName("/mechanics_hash", s.MechanicsHash)
	possible := statusesByResult
	if len(s.Foes) > 0 {
		possible = groupStatusesByResult
	}
	validateStanding(r, s.Status, s.Result, s.Progress, possible)
}

func validateStanding(r *validate.Report, status Status, result Result, progress fixed.Micro, possible map[Result][]Status) {
	validate.OneOf(r, "/status", status)
	validate.OptionalOneOf(r, "/result", result)
	r.Fraction("/progress", progress)
	if r.OK() && !slices.Contains(possible[result], status) {
		r.Addf("/result", "cannot be %q in status %s"+sendItBack, result, status)
	}
}

// validateShared is for the fields that belong to no one foe.
func (s *State) validateShared(r *validate.Report, inTurns bool) {
	r.OptionalID("/playthrough", s.Playthrough)
	r.Name("/encounter", s.Encounter)
	r.OptionalID("/owner", s.Owner)
	r.OptionalID("/payee", s.Payee)
	story.Validate(r, "/story", s.Story, maxChecks)
	r.Time("/now", s.Now)
	validate.Range(r, "/attempt", s.Attempt, 1, maxAttempts)
	if len(s.Players) == 0 {
		r.Addf("/players", "is empty"+sendItBack)
	}
	validateRoster(r, len(s.Players), "/name", func(i int) string { return s.Players[i].Name })
	validate.Range(r, "/start_phase", s.StartPhase, 1, maxCount)
	r.In("/assists", func() { s.Assists.validate(r) })
	if !inTurns && s.Clock != fixed.InTurns {
		validate.Range(r, "/clock", fixed.Milli(s.Clock), 0, maxTimer)
	}
	validate.Range(r, "/clock_turns", s.ClockTurns, 0, maxTurns)
	validateStartVariables(r, "/start_variables", s.StartVariables)
	r.Amount("/start_health_left", s.StartHealthLeft)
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

func (s *FoeState) validateRanges(r *validate.Report, clock fixed.Milli) {
	validateMoment(r, "/started_at", s.StartedAt, validate.MaxTime)
	r.OptionalName("/disqualifier", s.Disqualifier)
	r.OptionalName("/disqualified_by", s.DisqualifiedBy)
	validateMoment(r, "/disqualified_at", s.DisqualifiedAt, validate.MaxTime)
	r.OptionalName("/last_reset", s.LastReset)
	r.OptionalName("/claimant", s.Claimant)
	validateMoment(r, "/resolved_at", s.ResolvedAt, validate.MaxTime)
	validate.Range(r, "/start_health", s.StartHealth, 1, validate.MaxAmount)
	validate.Range(r, "/boss_health", s.BossHealth, 0, max(0, s.StartHealth))
	validate.Range(r, "/phase", s.Phase, 1, maxCount)
	r.Names("/flags", s.Flags, maxNames)
	validateMoment(r, "/timer", s.Timer, maxTimer)
	validateMoment(r, "/pattern_start", s.PatternStart, clock)
}

func validateMoment(r *validate.Report, pointer string, at, latest fixed.Milli) {
	if at != never {
		validate.Range(r, pointer, at, 0, latest)
	}
}

func (a *Assists) validate(r *validate.Report) {
	validate.Range(r, "/duration_scale", a.DurationScale, 0, maxScale)
	validate.Range(r, "/choice_scale", a.ChoiceScale, 0, maxScale)
	r.Time("/buffer", a.Buffer)
}
