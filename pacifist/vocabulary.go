package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Status is where an encounter stands.
type Status string

// The statuses.
const (
	StatusUnavailable       Status = "unavailable"
	StatusTracking          Status = "tracking"
	StatusReset             Status = "reset"
	StatusConditionComplete Status = "condition-complete"
	StatusChoiceOffered     Status = "choice-offered"
	StatusChoiceCommitted   Status = "choice-committed"
	StatusResolving         Status = "resolving"
	StatusSpared            Status = "spared"
	StatusFailed            Status = "failed"
	StatusEncounterReset    Status = "encounter-reset"
)

// Values lists the statuses.
func (Status) Values() []string { return statuses }

var statuses = []string{
	string(StatusUnavailable), string(StatusTracking), string(StatusReset), string(StatusConditionComplete), string(StatusChoiceOffered),
	string(StatusChoiceCommitted), string(StatusResolving), string(StatusSpared), string(StatusFailed), string(StatusEncounterReset),
}

// Result is how an encounter ended. It is empty until it has.
type Result string

// The results.
const (
	Spared   Result = "spared"
	Defeated Result = "defeated"
	Escaped  Result = "escaped"
	// Lost is for a fight that the players lose.
	Lost Result = "lost"
	// Mixed is for a group whose foes' results differ.
	Mixed Result = "mixed"
)

// Values lists the results.
func (Result) Values() []string { return results }

var results = []string{string(Spared), string(Defeated), string(Escaped), string(Mixed), string(Lost)}

// foeResults are those that one foe can have.
var foeResults = []Result{Spared, Defeated, Escaped, Lost}

// EventType is what happened in the game.
type EventType string

// The event types.
const (
	EventAction    EventType = "action"
	EventDamage    EventType = "damage"
	EventHeal      EventType = "heal"
	EventFinish    EventType = "finish"
	EventSpare     EventType = "spare"
	EventFight     EventType = "fight"
	EventPhase     EventType = "phase"
	EventFlag      EventType = "flag"
	EventUnflag    EventType = "unflag"
	EventInterrupt EventType = "interrupt"
	EventResume    EventType = "resume"
	EventLeave     EventType = "leave"
	EventJoin      EventType = "join"
	EventDown      EventType = "down"
	EventRetry     EventType = "retry"
	EventSet       EventType = "set"
)

// Values lists the event types.
func (EventType) Values() []string { return eventTypes }

var eventTypes = []string{
	string(EventAction), string(EventDamage), string(EventHeal), string(EventFinish), string(EventSpare),
	string(EventFight), string(EventPhase), string(EventFlag), string(EventInterrupt), string(EventResume),
	string(EventLeave), string(EventJoin), string(EventDown), string(EventRetry), string(EventUnflag), string(EventSet),
}

// Vote is a player's answer to the offer. It is empty until they give one.
type Vote string

// The votes.
const (
	VoteSpare Vote = "spare"
	VoteFight Vote = "fight"
)

// Values lists the votes.
func (Vote) Values() []string { return votes }

var votes = []string{string(VoteSpare), string(VoteFight)}

// Effect is what an action or a source of damage does to the route.
type Effect string

// The effects.
const (
	Neutral Effect = "neutral"
	Reset   Effect = "reset" // It wipes progress.
	Close   Effect = "close" // It shuts the route.
)

// Values lists the effects.
func (Effect) Values() []string { return effects }

// Severity orders effects, from 0 for [Neutral].
func (e Effect) Severity() int { return slices.Index(effects, string(e)) }

var effects = []string{string(Neutral), string(Reset), string(Close)}

// InFlight is whether a shot launched before tracking began has its effect.
type InFlight string

// The choices for shots in flight.
const (
	InFlightNeutral InFlight = "neutral"
	InFlightCounts  InFlight = "counts"
)

// Values lists the choices for shots in flight.
func (InFlight) Values() []string { return inFlights }

var inFlights = []string{string(InFlightNeutral), string(InFlightCounts)}

// Mode is whether the players are asked to spare.
type Mode string

// The modes.
const (
	ModePrompt    Mode = "prompt"
	ModeAutomatic Mode = "automatic"
)

// Values lists the modes.
func (Mode) Values() []string { return modes }

var modes = []string{string(ModePrompt), string(ModeAutomatic)}

// Agreement is whose votes decide, among the players who are connected and up.
type Agreement string

// The agreement policies.
const (
	AgreementFirst     Agreement = "first"
	AgreementHost      Agreement = "host"
	AgreementUnanimous Agreement = "unanimous"
	AgreementMajority  Agreement = "majority"
)

// Values lists the agreement policies.
func (Agreement) Values() []string { return agreements }

var agreements = []string{string(AgreementFirst), string(AgreementHost), string(AgreementUnanimous), string(AgreementMajority)}

// Tie is which goes first when a spare, or an action that would end the fight, shares its instant with other events.
// An action never passes those of its own actor.
type Tie string

// The ways to break a tie.
const (
	TieSpare  Tie = "spare"
	TieLethal Tie = "lethal"
)

// Values lists the ways to break a tie.
func (Tie) Values() []string { return ties }

var ties = []string{string(TieSpare), string(TieLethal)}

// WrongStep is what a sequence does when its steps come out of order.
type WrongStep string

// The answers to a wrong step.
const (
	WrongStepIgnore WrongStep = "ignore"
	WrongStepReset  WrongStep = "reset"
)

// Values lists the answers to a wrong step.
func (WrongStep) Values() []string { return wrongSteps }

var wrongSteps = []string{string(WrongStepIgnore), string(WrongStepReset)}

// PatternFrom is what a pattern's attacks are timed from.
type PatternFrom string

// The starts of a pattern.
const (
	FromAttempt  PatternFrom = "attempt"
	FromTracking PatternFrom = "tracking" // The pattern begins again each time that tracking does.
)

// Values lists the starts of a pattern.
func (PatternFrom) Values() []string { return patternFroms }

var patternFroms = []string{string(FromAttempt), string(FromTracking)}

// Clock is the unit of an encounter's time.
type Clock string

// The clocks.
const (
	ClockSeconds Clock = "seconds"
	ClockTurns   Clock = fixed.TurnsWord // Time is the number of [EndTurn] actions so far.
)

// Values lists the clocks.
func (Clock) Values() []string { return clocks }

var clocks = []string{string(ClockSeconds), string(ClockTurns)}
