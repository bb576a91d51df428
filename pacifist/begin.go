package pacifist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
)

const defaultPlayer = "player"

func (s *Start) check(r *validate.Report) {
	checkID(r, "/playthrough", s.Playthrough)
	checkID(r, "/encounter", s.Encounter)
	if s.Encounter != "" && s.Playthrough == "" {
		r.Addf("/encounter", "names a fight within a playthrough; send playthrough too, or leave encounter out")
	}
	checkRoster(r, len(s.Players), "", func(i int) string { return s.Players[i] })
	r.Time("/at", s.At)
	r.Amount("/boss_health", s.BossHealth)
	validate.Range(r, "/phase", s.Phase, 0, maxCount)
	r.Names("/flags", s.Flags, maxNames)
}

// checkID takes an absent id but not a blank one, which would be kept as sent.
func checkID(r *validate.Report, pointer, id string) {
	if id != "" && strings.TrimSpace(id) == "" {
		r.Addf(pointer, "is only spaces; give a name, or leave it out")
	}
	r.OptionalName(pointer, id)
}

func checkRoster(r *validate.Report, size int, pointer string, nameOf func(int) string) {
	if !r.Length("/players", size, maxPlayers) {
		return
	}
	for i := range size {
		r.Item("/players", i, func() {
			r.Name(pointer, nameOf(i))
			for earlier := range i {
				if nameOf(earlier) == nameOf(i) {
					r.Addf(pointer, "player %s is listed twice; give each player their own name", names.Quote(nameOf(i)))
					return
				}
			}
		})
	}
}

// begin starts the first attempt.
func (e *encounter) begin(start *Start) {
	rulesName, _, _ := strings.Cut(e.origin.Rules, "@")
	e.State = State{
		Rules: e.origin.Rules, RulesHash: e.origin.Hash,
		Playthrough: start.Playthrough, Encounter: cmp.Or(start.Encounter, rulesName),
		Now: start.At, ResolvedAt: never, DisqualifiedAt: never, Flags: slices.Clone(start.Flags),
		StartHealth: cmp.Or(start.BossHealth, e.rules.Boss.Health), StartPhase: cmp.Or(start.Phase, 1),
	}
	for _, name := range start.Players {
		e.Players = append(e.Players, newPlayer(name))
	}
	if len(e.Players) == 0 {
		e.Players = []Player{newPlayer(defaultPlayer)}
	}
	e.startAttempt("start")
}

// retry is another try, or a checkpoint reload. It never undoes a result.
func (e *encounter) retry() refusal {
	switch limit := cmp.Or(e.rules.Retry.Attempts, maxAttempts); {
	case e.Result == "" && e.Attempt >= limit:
		return refuse(NoRetriesLeft, "all %d attempts are used", limit)
	case e.Result != "" && e.Status != StatusSpared && e.Status != StatusFailed:
		return alreadyResolved
	}
	e.StartedAt = never
	e.enter(StatusEncounterReset, "retry")
	if e.Result == "" {
		e.startAttempt("retry")
	}
	return refusal{}
}

// startAttempt keeps flags and connections, and a lock if the rules say so.
func (e *encounter) startAttempt(cause string) {
	e.Attempt++
	e.BossHealth, e.Phase = e.StartHealth, e.StartPhase
	e.Clock, e.Progress, e.StartedAt, e.Interrupted = 0, 0, never, false
	for i := range e.Players {
		e.Players[i].Down = false
		e.Players[i].withdraw()
	}

	if e.Locked = e.Locked && e.rules.Retry.KeepLock; e.Locked {
		e.enter(StatusFailed, e.Disqualifier)
	} else {
		e.clearDisqualifier()
		e.enter(StatusUnavailable, cause)
		e.considerOpening(nil)
	}
	e.journal.addAttacks(e.Now, -1, 0) // an attack at 0 comes before the clock first moves
}
