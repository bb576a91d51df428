package player

import (
	"cmp"
	"fmt"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// Result is how one fight went.
type Result struct {
	Reached bool
	// NoWay is a sentence for people if the player never saw a way to the goal, and not by bad luck.
	NoWay    string
	Attempts int
	// Time is in seconds or turns, from the start of the first attempt to the goal.
	Time fixed.Milli
	// Failure is that of the last attempt.
	Failure Failure
}

// Failure is how an attempt ended that did not reach the goal. In a group, it is about the foe that was the trouble.
type Failure struct {
	Reason Reason          `json:"reason"`
	Status pacifist.Status `json:"status"`
	// Cause is the disqualifier.
	Cause  string          `json:"cause"`
	Foe    string          `json:"foe,omitzero"`
	Result pacifist.Result `json:"result,omitzero"`
	Ending string          `json:"ending,omitzero"`
}

// Reason is why a player stopped.
type Reason string

// The reasons.
const (
	// OutOfReach is for an attempt that can no longer succeed.
	OutOfReach Reason = "out_of_reach"
	// NoWayFound is for one in which the search met its bound, so that a way may be left.
	NoWayFound Reason = "no_way_found"
	Felled     Reason = "felled"
	// OtherResult is for a fight that has ended some other way.
	OtherResult Reason = "other_result"
	OutOfTime   Reason = "out_of_time"
)

func (p *Player) hasReached(live *pacifist.Live) bool {
	if p.ending == "" {
		return live.Result() == pacifist.Spared
	}
	for i := range live.Foes() {
		if live.Foe(i).Ending == p.ending {
			return true
		}
	}
	return false
}

// failure is about the first foe that has failed, or else the first that stands.
func (p *Player) failure(reason Reason) Failure {
	trouble := func(f *pacifist.FoeState) int {
		switch {
		case f.Status == pacifist.StatusFailed:
			return 2
		case f.Result == "":
			return 1
		}
		return 0
	}
	worst := p.live.Foe(0)
	for i := range p.live.Foes() {
		if f := p.live.Foe(i); trouble(f) > trouble(worst) {
			worst = f
		}
	}
	failure := Failure{Reason: reason, Status: worst.Status, Cause: worst.Disqualifier, Foe: worst.Name, Result: worst.Result, Ending: worst.Ending}
	if reason == Felled { // That is no one foe's doing.
		failure.Foe = ""
	}
	return failure
}

// noWay is for a fight in which the player never saw a way. It is empty if other dice would have given one.
func (p *Player) noWay(reason Reason) string {
	if sentence, known := p.noWays[reason]; known {
		return sentence
	}
	p.noWays[reason] = p.explainNoWay(reason)
	return p.noWays[reason]
}

func (p *Player) explainNoWay(reason Reason) string {
	hasWitness, otherStart := p.plans.guide.Witness()
	if hasWitness && otherStart == "" && reason == OutOfReach && p.core.HasChance() {
		return ""
	}
	goal := "spare the foe"
	switch {
	case p.ending != "":
		goal = "reach the ending " + names.Quote(p.ending)
	case p.live.Foes() > 1:
		goal = "spare every foe"
	}
	advice := "Check the rules to learn why."
	if reason == NoWayFound {
		advice = "Its search met a bound, so there may be one. Check the rules to learn more."
	}
	return fmt.Sprintf("The player finds no way to %s from this start. %s", goal, cmp.Or(otherStart, advice))
}
