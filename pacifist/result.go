package pacifist

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
)

var (
	endOfFight = []Signal{
		{Type: SignalStopAttacks, Key: string(SignalStopAttacks)},
		{Type: SignalSettleProjectiles, Key: string(SignalSettleProjectiles)},
		{Type: SignalCancelCallbacks, Key: string(SignalCancelCallbacks)},
	}
	exitOpens = Signal{Type: SignalOpenExit, Key: string(SignalOpenExit), Caption: "The way out is open."}
)

// commit is the ordinary spare.
func (e *encounter) commit(claimant, cause string) {
	e.reserve(Spared, e.firstOpen(e.spareEndings, nil), claimant, cause)
}

// kill takes a blow that would empty the boss's health.
func (e *encounter) kill(killer string, blow *trigger) {
	end := e.firstOpen(e.killEndings, blow)
	if end == nil || end.result == Defeated {
		e.reserve(Defeated, end, killer, causeKilled)
		return
	}
	if e.boss.health = e.boss.lastPoint(); e.seatOf(killer) < 0 {
		killer = e.actorOrHost("")
	}
	e.reserve(end.result, end, killer, end.name)
}

// reserve is the only place where a boss or a foe is given its result. From then on
// apply rejects every event that could lead back here. end may be nil, and cause is for a spare.
func (e *encounter) reserve(result Result, end *namedEnding, claimant, cause string) {
	e.ending, e.interrupted = ending{result: result, claimant: claimant, at: e.now}, false
	if end != nil {
		e.ending.name = end.name
	}
	e.describeResult()
	e.route.locked = e.route.locked && !e.route.lockedByCheck() // no group's retry may keep that lock

	switch result {
	case Spared:
		e.enter(StatusChoiceCommitted, cause)
		e.endFight()
		e.endIn(e.rules.Resolve.CommitSeconds)
	case Escaped:
		e.disqualify(causeEscaped, claimant)
		e.enter(StatusFailed, causeEscaped)
		e.endFight()
		e.openExit()
	default:
		e.boss.health = 0
		e.disqualify(causeKilled, claimant)
		e.enter(StatusFailed, causeKilled)
		e.endFight()
	}
}

func (e *encounter) endFight() {
	for i := range endOfFight {
		e.work += e.signalWork()
		e.journal.add(e.now, &endOfFight[i], "")
	}
}

// finishEnding follows an ending that has played out.
func (e *encounter) finishEnding(cause string) {
	e.enter(e.ending.lastStatus(), cause)
	e.openExit()
}

func (end *ending) lastStatus() Status {
	if end.result == Spared {
		return StatusSpared
	}
	return StatusFailed
}

// openExit is for a fight that someone has come out of alive. A foe leaves it to its group.
func (e *encounter) openExit() {
	if e.group == nil && e.ending.result != Defeated {
		e.journal.add(e.now, &exitOpens, "")
	}
}

// outcome is what a result gives by an ending, which may be nil. It is never nil itself.
func (c *Core) outcome(result Result, end *namedEnding) *Outcome {
	switch {
	case end != nil:
		return &end.outcome
	case result == Spared:
		return cmp.Or(c.rules.Outcomes.Spared, &noOutcome)
	}
	return cmp.Or(c.rules.Outcomes.Defeated, &noOutcome)
}

var noOutcome Outcome

// describeResult derives the id and rewards from the rules, whatever a snapshot said.
func (e *encounter) describeResult() {
	e.ending.id, e.ending.rewards, e.ending.storyFlags = "", nil, nil
	if e.ending.result == "" {
		return
	}
	outcome := e.outcome(e.ending.result, e.endingNamed(e.ending.name))
	e.ending.rewards, e.ending.storyFlags = outcome.Rewards, outcome.StoryFlags
	switch {
	case e.group != nil: // only the group has an id
	case e.ending.name == "":
		e.ending.id = e.resolutionID()
	default:
		e.ending.id = e.resolutionID(e.ending.name)
	}
}

// resolutionID takes what else tells this ending from another at the same moment.
func (e *encounter) resolutionID(details ...string) string {
	identity := []string{e.playthrough, e.name, e.rulesRef, string(e.ending.result), e.ending.claimant, e.ending.at.String()}
	// No name holds a control character, so the join is unambiguous.
	sum := sha256.Sum256([]byte(strings.Join(append(identity, details...), "\x00")))
	return "enc_" + hex.EncodeToString(sum[:16])
}

// Overrule answers a call that lost to an earlier result. It gives the recorded
// state, finished, at the call's time, and rejects each of the call's events.
// The core must be that of the recorded state's rules.
func (c *Core) Overrule(recorded *State, now fixed.Milli, events int) Reply {
	f, e := new(room).newFight(c, neverStop)
	if len(recorded.Foes) != len(c.foes) {
		f = e // the rules are not those after all, but the result can still be told
	}
	e.luck = luck{recorded.Seed, recorded.Rolls}
	e.story, e.storyFromLedger = e.askedCounts(recorded.Story), recorded.StoryFromLedger
	f.overrule(recorded, now)
	for i := range events {
		e.rejected = append(e.rejected, Rejection{i, alreadyResolved.code, alreadyResolved.message})
	}
	reply := f.reply()
	reply.Upcoming = []Signal{}
	return reply
}

func (e *encounter) overrule(recorded *State, now fixed.Milli) {
	e.model = modelOf(recorded)
	e.now = now
	e.enter(e.ending.lastStatus(), "overruled")
	e.endFight()
	e.openExit()
}

func (g *group) overrule(recorded *State, now fixed.Milli) {
	for i, f := range g.foes {
		f.overrule(new(recorded.Foes[i].alone(recorded)), now)
		f.sharedFlags.names = recorded.Foes[i].SharedFlags
	}
	g.whole.overrule(recorded, now)
}
