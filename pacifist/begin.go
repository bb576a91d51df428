package pacifist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
)

const defaultPlayer = "player"

// These are the causes of a new attempt.
const (
	causeStart    = "start"
	causeRetry    = "retry"
	causeUpgraded = "upgraded"
)

func (s *Start) hasMoreThanStory() bool {
	return s.Playthrough != "" || s.Encounter != "" || s.Owner != "" || s.Payee != "" || s.Seed != "" || s.At != 0 || s.BossHealth != 0 || s.Phase != 0 ||
		s.HealthLeft != 0 || len(s.Players)+len(s.Flags)+len(s.Variables) > 0
}

func (s *Start) validate(r *validate.Report, c *Core) {
	r.OptionalID("/playthrough", s.Playthrough)
	r.OptionalID("/encounter", s.Encounter)
	r.OptionalID("/owner", s.Owner)
	r.OptionalID("/payee", s.Payee)
	if s.Encounter != "" && s.Playthrough == "" {
		r.Addf("/encounter", "names a fight within a playthrough; send playthrough too, or leave encounter out")
	}
	validateRoster(r, len(s.Players), "", func(i int) string { return s.Players[i] })
	if !c.inTurns {
		r.Time("/at", s.At)
	}
	r.Amount("/boss_health", s.BossHealth)
	validate.Range(r, "/phase", s.Phase, 0, maxCount)
	r.Names("/flags", s.Flags, maxNames)
	r.OptionalName("/seed", s.Seed)
	story.Validate(r, "/story", s.Story, story.MaxFlags)
	r.Amount("/health_left", s.HealthLeft)
	validateStartVariables(r, "/variables", s.Variables)
	if r.OK() && (s.HealthLeft > 0 || len(s.Flags)+len(s.Variables) > 0) {
		s.validateForFoes(r, c)
	}
}

// validateForFoes is for a start that is sound in itself.
func (s *Start) validateForFoes(r *validate.Report, c *Core) {
	var health fixed.Milli
	var triggerFlags int
	for _, foe := range c.foes {
		health, triggerFlags = max(health, cmp.Or(s.BossHealth, foe.rules.Boss.Health)), max(triggerFlags, len(foe.triggerFlags.keys))
	}
	if s.HealthLeft > health {
		r.Addf("/health_left", "is %v, above the full health of %v; lower it, or raise boss_health", s.HealthLeft, health)
	}
	r.Length("/flags", len(s.Flags), maxNames-triggerFlags)
	c.knowVariables(r, s.Variables)
}

func validateRoster(r *validate.Report, size int, pointer string, nameOf func(int) string) {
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
func (g *fight) begin(start *Start) {
	rulesName, _, _ := strings.Cut(g.core.origin.Rules, "@")
	g.State = State{
		Playthrough: start.Playthrough, Encounter: cmp.Or(start.Encounter, rulesName), Owner: start.Owner, Payee: start.Payee,
		Now: start.At, StartPhase: cmp.Or(start.Phase, 1), Seed: start.Seed, StartVariables: start.Variables, StartHealthLeft: start.HealthLeft,
	}
	if g.core.inTurns {
		g.Now = 0
	}
	g.stampRules()
	g.chooseSeed()
	g.story = g.core.askedCounts(start.Story)
	for _, name := range start.Players {
		g.players = append(g.players, newPlayer(name))
	}
	if len(g.players) == 0 {
		g.players = append(g.players, newPlayer(defaultPlayer))
	}
	g.startAttempt(causeStart)
	for _, f := range g.foes {
		f.begin(start.BossHealth, slices.Clone(start.Flags))
		f.startAttempt(causeStart)
	}
}

// chooseSeed must come before the start of an attempt, which may roll.
func (g *fight) chooseSeed() {
	if g.Seed == "" && g.core.hasChance {
		g.Seed = g.Playthrough + "/" + g.Encounter
	}
}

func (g *fight) stampRules() {
	origin := &g.core.origin
	g.Rules, g.RulesHash, g.MechanicsHash = origin.Rules, origin.Hash, origin.MechanicsHash
}

// begin takes the rules' health if it is given none.
func (f *foe) begin(health fixed.Milli, flags []string) {
	f.FoeState = FoeState{Name: f.name, StartHealth: cmp.Or(health, f.rules.Boss.Health), DisqualifiedAt: never, Variables: f.Variables, DriftCarry: f.DriftCarry}
	f.now, f.flags = f.fight.Now, flagList{names: flags}
}

// retry is another try, or a checkpoint reload. It starts every foe afresh, even one
// that has its result, but it never undoes the result of the fight.
func (g *fight) retry() refusal {
	switch limit := g.core.attempts; {
	case g.Result == "" && g.Attempt >= limit:
		return refuse(NoRetriesLeft, "all %d attempts are used", limit)
	case g.Result != "" && g.Status != StatusSpared && g.Status != StatusFailed:
		return alreadyResolved
	}
	g.enter(StatusEncounterReset, causeRetry)
	if g.Result != "" {
		if g.core.lone {
			g.foes[0].leaveAttempt(causeRetry)
		}
		return refusal{}
	}

	g.startAttempt(causeRetry)
	for _, f := range g.foes {
		if f.Locked && f.Result != "" && f.Result != Spared {
			f.Disqualifier = causeLocked // Its result has hidden what locked it.
		}
		f.restart(causeRetry)
		f.runUntil(f.now)
	}
	return refusal{}
}

// startAttempt is the fight's own part of a new attempt. The caller must then start each foe's.
func (g *fight) startAttempt(cause string) {
	g.Attempt++
	g.clock, g.Interrupted, g.ResolvedAt, g.standing = 0, false, never, len(g.foes)
	for i := range g.players {
		g.players[i].Down = false
		g.players[i].withdraw()
	}
	g.enter(StatusTracking, cause)
	g.nextBatch()
}

func (f *foe) leaveAttempt(cause string) {
	f.StartedAt = never
	f.enter(StatusEncounterReset, cause)
}

func (f *foe) restart(cause string) {
	f.leaveAttempt(cause)
	f.sharedFlags, f.flagsMet = flagList{}, 0
	for _, key := range f.clearedFlags {
		f.clearFlag(key)
	}
	f.startAttempt(cause)
}

// startAttempt keeps the foe's flags, and its lock if the rules say so.
func (f *foe) startAttempt(cause string) {
	f.Result, f.Ending, f.Claimant, f.ResolvedAt = "", "", "", never
	f.gives, f.announced, f.lastEvent = &noOutcome, false, nil
	f.BossHealth, f.Phase = min(cmp.Or(f.fight.StartHealthLeft, f.StartHealth), f.StartHealth), f.fight.StartPhase
	f.spent = triggerSet{}
	f.startVariables()
	f.clock, f.Progress, f.StartedAt, f.LastReset, f.PatternStart = 0, 0, never, "", never
	f.players = append(f.players[:0], f.fight.players...)

	f.Locked = f.Locked && f.rules.Retry.KeepLock && !f.lockedByCheck()
	if f.Locked {
		f.enter(StatusFailed, f.Disqualifier)
	} else {
		f.clearDisqualifier()
		f.enter(StatusUnavailable, cause)
	}
	f.inHand.actor = f.players.actorOrHost("")
	f.fireBy(f.startTriggers)
	f.inHand = noEvent
	if f.reviewed {
		f.review(true)
	} else {
		f.considerOpening(nil)
	}
	if !f.pattern.fromTracking {
		f.startPattern()
	}
}
