package pacifist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
)

// Cue is the present, as a player should see it.
type Cue struct {
	Caption string `json:"caption"`
	// Key is stable, for looking up a translation of Caption.
	Key string `json:"key"`
	// Shape tells the statuses apart without colour.
	Shape string `json:"shape"`
	// Marker is true while someone may commit.
	Marker bool `json:"marker"`
	// Hint says what keeps the condition, what broke it, or who decides.
	Hint   string `json:"hint"`
	Stakes Stakes `json:"stakes"`
	// ProgressPerSecond lets a game draw its meter between calls.
	ProgressPerSecond fixed.Micro `json:"progress_per_second"`
}

// Stakes is what each result would give, so that the choice is an informed one.
type Stakes struct {
	Spared   Stake `json:"spared"`
	Defeated Stake `json:"defeated"`
}

// Stake is the part of an [Outcome] that players may know beforehand.
type Stake struct {
	Rewards     []string `json:"rewards"`
	Consequence string   `json:"consequence"`
}

func (o *Outcome) stake() Stake { return Stake{orEmpty(slices.Clone(o.Rewards)), o.Consequence} }

func (e *encounter) cue(eligible []string) Cue {
	look := e.look()
	cue := Cue{
		Caption: look.signal.Caption, Key: look.signal.Key, Shape: look.shape, Marker: len(eligible) > 0, Hint: e.hint(eligible),
		Stakes: Stakes{e.rules.Outcomes.Spared.stake(), e.rules.Outcomes.Defeated.stake()},
	}
	switch {
	case !e.running():
		cue.Hint = "The encounter is paused. " + cue.Hint
	case e.route.status == StatusTracking:
		cue.ProgressPerSecond = e.tracker().progressPerSecond(e.condition)
	}
	return cue
}

func (e *encounter) hint(eligible []string) string {
	switch {
	case e.ending.result != "":
		return "The encounter is over, and its result stands."
	case e.route.status == StatusUnavailable:
		return e.openingHint() + e.wording.locks
	case e.route.status == StatusTracking:
		return "To spare " + e.rules.Boss.Name + ": " + e.conditionHint(e.tracker(), e.condition) + "." + e.wording.resets + e.wording.locks
	case e.route.status == StatusReset:
		return e.disqualifierHint() + " Tracking starts again by itself." + e.wording.resets + e.wording.locks
	case e.route.status == StatusFailed:
		return e.disqualifierHint() + " The fight goes on. " + e.retryHint()
	}
	return e.choiceHint(eligible) + e.wording.onceMet
}

func (e *encounter) choiceHint(eligible []string) string {
	switch {
	case e.rules.Choice.Mode == ModeAutomatic:
		return e.rules.Boss.Name + " will stand down without being asked."
	case len(eligible) > 0:
		return strings.Join(eligible, ", ") + " may spare " + e.rules.Boss.Name + " now. " + agreementHints[e.rules.Choice.Agreement]
	}
	return "The condition is met. " + agreementHints[e.rules.Choice.Agreement]
}

var agreementHints = map[Agreement]string{
	AgreementFirst:     "The first vote decides.",
	AgreementHost:      "The host decides.",
	AgreementUnanimous: "Everyone must agree; one vote to fight shuts the route.",
	AgreementMajority:  "Over half must agree; a tie shuts the route.",
}

func (e *encounter) openingHint() string {
	if e.route.timer != never {
		return "The route is about to open."
	}
	var needs []string
	for _, flag := range e.rules.Requires.Flags {
		if !e.hasFlag(flag) {
			needs = append(needs, flag)
		}
	}
	if phase := e.rules.Requires.Phase; phase != 0 && phase != e.boss.phase {
		needs = append(needs, fmt.Sprint("phase ", phase))
	}
	if e.startAction != nil {
		needs = append(needs, e.startAction.name)
	}
	return "The route opens with: " + strings.Join(needs, ", ") + "."
}

// conditionHint says what is left to do of a node that is not met.
func (e *encounter) conditionHint(t tracker, n *node) string {
	if n.leaf != nil {
		return n.leaf.hint(&t.states[n.slot], t.at)
	}
	var hints []string
	for _, child := range n.children {
		if !t.met(child) {
			hints = append(hints, e.conditionHint(t, child))
		}
		if n.join == joinThen && len(hints) > 0 {
			break
		}
	}
	if n.join == joinAny {
		return strings.Join(hints, ", or ")
	}
	return strings.Join(hints, ", and ")
}

func (e *encounter) disqualifierHint() string {
	switch e.route.disqualifier.cause {
	case causeExpired:
		return "The offer ran out."
	case causeRefused:
		return e.route.disqualifier.actor + " chose to fight."
	case causePartyDown:
		return "Every player is down."
	case causeProtectedDown:
		return e.route.disqualifier.actor + " has fallen."
	}
	return "Broken by " + e.route.disqualifier.cause + " from " + e.route.disqualifier.actor + "."
}

func (e *encounter) retryHint() string {
	switch retry := e.rules.Retry; {
	case e.route.locked && retry.KeepLock:
		return "A retry will not reopen the route."
	case retry.Attempts > 0 && e.attempt >= retry.Attempts:
		return "No retries are left."
	}
	return "A retry reopens the route."
}
