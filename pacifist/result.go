package pacifist

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
)

var (
	endOfFight = []Signal{
		{Type: SignalStopAttacks, Key: string(SignalStopAttacks)},
		{Type: SignalSettleProjectiles, Key: string(SignalSettleProjectiles)},
		{Type: SignalCancelCallbacks, Key: string(SignalCancelCallbacks)},
	}
	openExit = Signal{Type: SignalOpenExit, Key: string(SignalOpenExit), Caption: "The way out is open."}
)

func (e *encounter) commit(claimant, cause string) {
	e.reserve(Spared, claimant, StatusChoiceCommitted, cause)
	e.endIn(e.rules.Resolve.CommitSeconds)
}

func (e *encounter) kill(killer string) {
	e.boss.health = 0
	e.disqualify(causeKilled, killer)
	e.reserve(Defeated, killer, StatusFailed, causeKilled)
}

// reserve is the only place where a result is made. From then on apply rejects
// every event that could lead back here.
func (e *encounter) reserve(result Result, claimant string, status Status, cause string) {
	e.ending, e.interrupted = ending{result: result, claimant: claimant, at: e.now}, false
	e.describeResult()
	e.enter(status, cause)
	e.endFight()
}

func (e *encounter) endFight() {
	for i := range endOfFight {
		e.journal.add(e.now, &endOfFight[i], "")
	}
}

// describeResult derives the id and rewards from the rules, whatever a snapshot said.
func (e *encounter) describeResult() {
	e.ending.id, e.ending.rewards, e.ending.storyFlags = "", nil, nil
	if e.ending.result == "" {
		return
	}
	outcome := e.rules.Outcomes.Spared
	if e.ending.result == Defeated {
		outcome = e.rules.Outcomes.Defeated
	}
	e.ending.rewards, e.ending.storyFlags = slices.Clone(outcome.Rewards), slices.Clone(outcome.StoryFlags)

	// No name holds a control character, so the join is unambiguous.
	identity := strings.Join([]string{e.playthrough, e.name, e.rulesRef, string(e.ending.result), e.ending.claimant, e.ending.at.String()}, "\x00")
	sum := sha256.Sum256([]byte(identity))
	e.ending.id = "enc_" + hex.EncodeToString(sum[:16])
}

// Overrule answers a call that lost to an earlier result. It gives the recorded
// state, finished, at the call's time, and rejects each of the call's events.
// The core must be that of the recorded state's rules.
func (c *Core) Overrule(recorded *State, now fixed.Milli, events int) Reply {
	e := &encounter{Core: c, model: modelOf(recorded), journal: journal{pattern: &c.pattern}}
	e.now = now
	if e.ending.result == Spared {
		e.enter(StatusSpared, "overruled")
		e.endFight()
		e.journal.add(now, &openExit, "")
	} else {
		e.enter(StatusFailed, "overruled")
		e.endFight()
	}
	for i := range events {
		e.rejected = append(e.rejected, Rejection{i, alreadyResolved.code, alreadyResolved.message})
	}
	return e.reply()
}
