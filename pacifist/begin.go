package pacifist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

const defaultPlayer = "player"

func (s *Start) hasMoreThanStory() bool {
	return s.Playthrough != "" || s.Encounter != "" || s.Owner != "" || s.Payee != "" || s.Seed != "" || s.At != 0 || s.BossHealth != 0 || s.Phase != 0 || len(s.Players)+len(s.Flags) > 0
}

func (s *Start) check(r *validate.Report) {
	r.OptionalID("/playthrough", s.Playthrough)
	r.OptionalID("/encounter", s.Encounter)
	r.OptionalID("/owner", s.Owner)
	r.OptionalID("/payee", s.Payee)
	if s.Encounter != "" && s.Playthrough == "" {
		r.Addf("/encounter", "names a fight within a playthrough; send playthrough too, or leave encounter out")
	}
	checkRoster(r, len(s.Players), "", func(i int) string { return s.Players[i] })
	r.Time("/at", s.At)
	r.Amount("/boss_health", s.BossHealth)
	validate.Range(r, "/phase", s.Phase, 0, maxCount)
	r.Names("/flags", s.Flags, maxNames)
	r.OptionalName("/seed", s.Seed)
	checkStoryCounts(r, s.Story, maxStoryFlags)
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
	e.model = model{
		rulesRef: e.origin.Rules, rulesHash: e.origin.Hash, mechanicsHash: e.origin.MechanicsHash,
		playthrough: start.Playthrough, name: cmp.Or(start.Encounter, rulesName), owner: start.Owner, payee: start.Payee,
		now: start.At, flags: flagList{names: slices.Clone(start.Flags)},
		boss:   bossState{startHealth: cmp.Or(start.BossHealth, e.rules.Boss.Health), startPhase: cmp.Or(start.Phase, 1)},
		ending: notEnded,
	}
	for _, name := range start.Players {
		e.players = append(e.players, newPlayer(name))
	}
	if len(e.players) == 0 {
		e.players = []member{newPlayer(defaultPlayer)}
	}
	e.startAttempt("start")
}

// retry is another try, or a checkpoint reload. It never undoes a result.
func (e *encounter) retry() refusal {
	switch limit := e.attemptLimit(); {
	case e.ending.result == "" && e.attempt >= limit:
		return refuse(NoRetriesLeft, "all %d attempts are used", limit)
	case e.ending.result != "" && e.route.status != StatusSpared && e.route.status != StatusFailed:
		return alreadyResolved
	}
	e.restart("retry")
	return refusal{}
}

// restart goes on to the next attempt, unless there is a result.
func (e *encounter) restart(cause string) {
	e.route.startedAt = never
	e.enter(StatusEncounterReset, cause)
	if e.ending.result == "" {
		for _, key := range e.clearedFlags {
			e.clearFlag(key)
		}
		e.startAttempt(cause)
	}
}

func (e *encounter) attemptLimit() int {
	if e.group != nil {
		return e.group.whole.attempts
	}
	return e.attempts
}

// startAttempt keeps flags and connections, and a lock if the rules say so.
func (e *encounter) startAttempt(cause string) {
	e.attempt++
	e.boss.health, e.boss.phase = e.boss.startHealth, e.boss.startPhase
	e.clock, e.route.progress, e.route.startedAt, e.route.lastReset, e.interrupted = 0, 0, never, "", false
	for i := range e.players {
		e.players[i].down = false
		e.players[i].withdraw()
	}

	switch e.route.locked = e.route.locked && e.rules.Retry.KeepLock && !e.route.lockedByCheck(); {
	case e.route.locked:
		e.enter(StatusFailed, e.route.disqualifier.cause)
	case e.isGroup():
		e.route.disqualifier = notDisqualified
		e.enter(StatusTracking, cause)
	default:
		e.route.disqualifier = notDisqualified
		e.enter(StatusUnavailable, cause)
		e.considerOpening(nil)
		e.considerLocking()
	}
	if e.patternStart = never; !e.pattern.fromTracking {
		e.startPattern()
	}
}
