package pacifist

import (
	"fmt"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Event is something that happened in the game. A zero field is an absent one.
type Event struct {
	// At defaults to the previous event's time, or the state's.
	At   fixed.Milli `json:"at,omitzero"`
	Type EventType   `json:"type" read:"required"`
	// Actor defaults to the host.
	Actor string `json:"actor,omitzero"`
	// Name is the action taken, the flag set or cleared, or the variable set.
	Name string `json:"name,omitzero"`
	// Source is where damage came from, by default "attack".
	Source string `json:"source,omitzero"`
	// Target defaults to the boss. In a group it is a foe's name, or "all".
	Target string `json:"target,omitzero"`
	// Amount is damage done or health restored, and 0 when nil. For an action it
	// scales a meter's change or a chance, and is 1 when nil. For a set it is the new value.
	Amount *fixed.Milli `json:"amount,omitzero"`
	// Flight is how long a shot was in the air.
	Flight fixed.Milli `json:"flight,omitzero"`
	Phase  int         `json:"phase,omitzero"`
}

func (event *Event) amountOr(absent fixed.Milli) fixed.Milli {
	if event.Amount == nil {
		return absent
	}
	return *event.Amount
}

// Rejection is an event that had no effect.
type Rejection struct {
	Index   int           `json:"index"`
	Code    RejectionCode `json:"code"`
	Message string        `json:"message"`
}

// RejectionCode is why an event had no effect.
type RejectionCode string

// The rejection codes. Where several apply, the first of the first three is given.
const (
	AlreadyResolved RejectionCode = "already_resolved"
	Interrupted     RejectionCode = "interrupted"
	NotEligible     RejectionCode = "not_eligible"
	NotOffered      RejectionCode = "not_offered"
	Repeated        RejectionCode = "repeated"
	NoRetriesLeft   RejectionCode = "no_retries_left"
	UnknownAction   RejectionCode = "unknown_action"
	UnknownSource   RejectionCode = "unknown_source"
	UnknownTarget   RejectionCode = "unknown_target"
	UnknownVariable RejectionCode = "unknown_variable"
	LimitReached    RejectionCode = "limit_reached"
	NoAmount        RejectionCode = "no_amount"
)

// refusal is zero for an event that was taken.
type refusal struct {
	code    RejectionCode
	message string
}

func refuse(code RejectionCode, format string, args ...any) refusal {
	return refusal{code, fmt.Sprintf(format, args...)}
}

var (
	alreadyResolved    = refusal{AlreadyResolved, "the encounter already has its result"}
	duringInterruption = refusal{Interrupted, "the encounter is interrupted; send a resume first"}
	noAmount           = refusal{NoAmount, "these rules multiply the action by its amount, which is 0 to 3 decimals; send at least 0.001, or leave it out for 1. " +
		"JsonUtility cannot leave it out, so there set it to 1"}
)

func (t EventType) needsTarget() bool { return t == EventDamage || t == EventHeal || t == EventFinish }

// isForAll reports whether an event is about the players or the clock, which the foes of a group share.
func (t EventType) isForAll() bool {
	switch t {
	case EventInterrupt, EventResume, EventJoin, EventLeave, EventDown, EventRetry:
		return true
	}
	return false
}

// validate passes over the times that a clock of turns ignores.
func (event *Event) validate(r *validate.Report, inTurns bool) {
	if !inTurns {
		r.Time("/at", event.At)
	}
	validate.OneOf(r, "/type", event.Type)
	r.OptionalID("/actor", event.Actor)
	if event.Type == EventAction || event.Type == EventFlag || event.Type == EventUnflag || event.Type == EventSet {
		r.Name("/name", event.Name)
	} else {
		r.OptionalName("/name", event.Name)
	}
	r.OptionalName("/source", event.Source)
	r.OptionalName("/target", event.Target)
	switch {
	case event.Type != EventSet:
		r.Amount("/amount", event.amountOr(0))
	case event.Amount == nil:
		r.Addf("/amount", "is required in a set; give the variable's new value")
	default:
		validate.Range(r, "/amount", *event.Amount, -maxValue, maxValue)
	}
	if !inTurns {
		r.Time("/flight", event.Flight)
	}
	lowestPhase := 0
	if event.Type == EventPhase {
		lowestPhase = 1
	}
	validate.Range(r, "/phase", event.Phase, lowestPhase, maxCount)
}

// take applies an event, other than a retry, to a foe that has no result, and fires the timers that it makes due.
func (f *foe) take(event *Event, to target) refusal {
	refused := f.apply(event, to)
	f.inHand = noEvent
	f.review(refused.code == "")
	f.runUntil(f.now)
	return refused
}

func (f *foe) apply(event *Event, to target) refusal {
	switch event.Type {
	case EventAction:
		return f.act(event)
	case EventDamage:
		return f.damage(event, to)
	case EventHeal:
		return f.heal(event, to)
	case EventFinish:
		return f.finish(event, to)
	case EventSpare:
		return f.vote(event.Actor, VoteSpare)
	case EventFight:
		return f.vote(event.Actor, VoteFight)
	case EventPhase:
		f.Phase = event.Phase
		f.considerOpening(nil)
	case EventFlag:
		return f.setFlag(event.Name)
	case EventUnflag:
		f.clearFlag(names.Fold(event.Name))
	case EventSet:
		return f.setVariable(event)
	case EventInterrupt, EventResume:
		f.fight.Interrupted = event.Type == EventInterrupt
	case EventLeave:
		return f.leave(event.Actor)
	case EventJoin:
		return f.join(event.Actor)
	case EventDown:
		return f.fall(event.Actor)
	}
	return refusal{}
}
