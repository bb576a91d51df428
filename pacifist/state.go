package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
)

// State is an encounter's snapshot. The game keeps it and sends it back whole.
// Times are on the game's clock unless noted, and -1 where they do not apply.
//
// For a group, Foes has each route. BossHealth and StartHealth are then their sums, Progress
// their mean, Phase the highest, Deadline the first, and Eligible whoever may vote on any.
type State struct {
	Rules     string `json:"rules"`
	RulesHash string `json:"rules_hash"`
	// MechanicsHash is that of the rules less their words for people. The snapshot plays on under any that have it.
	MechanicsHash string `json:"mechanics_hash"`

	Playthrough string      `json:"playthrough"`
	Encounter   string      `json:"encounter"`
	Owner       string      `json:"owner"`
	Payee       string      `json:"payee"`
	Now         fixed.Milli `json:"now"`
	Status      Status      `json:"status"`
	Attempt     int         `json:"attempt"`
	Progress    fixed.Micro `json:"progress"`
	StartedAt   fixed.Milli `json:"started_at"`

	Disqualifier   string      `json:"disqualifier"`
	DisqualifiedBy string      `json:"disqualified_by"`
	DisqualifiedAt fixed.Milli `json:"disqualified_at"`
	// LastReset is what last reset the route in this attempt. Unlike Disqualifier, it outlasts the restart.
	LastReset string `json:"last_reset"`

	Players  []Player    `json:"players"`
	Eligible []string    `json:"eligible"`
	Deadline fixed.Milli `json:"deadline"`

	Claimant     string      `json:"claimant"`
	ResolutionID string      `json:"resolution_id"`
	ResolvedAt   fixed.Milli `json:"resolved_at"`
	BossHealth   fixed.Milli `json:"boss_health"`
	Result       Result      `json:"result"`
	// Ending names the [Ending] that gave the result, if one did.
	Ending     string   `json:"ending"`
	Rewards    []string `json:"rewards"`
	StoryFlags []string `json:"story_flags"`
	// StoryGain is what the result adds to the story.
	StoryGain []story.Count `json:"story_gain"`
	// Persisted is for whoever keeps the ledger to set. The core only carries it.
	Persisted bool `json:"persisted"`
	// Draft marks an encounter that must never be recorded.
	Draft bool `json:"draft"`

	Phase int      `json:"phase"`
	Flags []string `json:"flags"`
	// Story has the counts that the rules ask about, as of the last call or of the result.
	Story []story.Count `json:"story"`
	// StoryFromLedger is for whoever keeps the ledger to set. The core carries it until a request brings a story.
	StoryFromLedger bool `json:"story_from_ledger"`

	Interrupted bool `json:"interrupted"`
	// Locked is set when a close effect or LockWhen has shut the route.
	Locked bool `json:"locked"`
	// ShutAgain is set when something else has since shut a route that LockWhen did, so that no story reopens it.
	ShutAgain bool `json:"shut_again"`

	Assists     Assists     `json:"assists"`
	StartHealth fixed.Milli `json:"start_health"`
	StartPhase  int         `json:"start_phase"`

	// Clock is the route's own clock: the time for which this attempt has run.
	// Every timer is set on it, so stopping it stops them all.
	// Under turns it is [fixed.InTurns], and ClockTurns has the count.
	Clock fixed.Clock `json:"clock"`
	// Timer is when the present status ends by itself, on the route's clock.
	Timer fixed.Milli `json:"timer"`
	// Nodes has an entry for each leaf of the condition while tracking, or while it may lapse, and none otherwise.
	Nodes            []NodeState `json:"nodes"`
	MilestonesPassed int         `json:"milestones_passed"`
	// PatternStart is when the boss's pattern began, on the route's clock.
	PatternStart fixed.Milli `json:"pattern_start"`
	// Seed decides the rolls for endings and picks, and Rolls counts them, across retries.
	Seed       string `json:"seed"`
	Rolls      int    `json:"rolls"`
	ClockTurns int    `json:"clock_turns"`

	// Variables are in order of name. DriftCarry has, for each that drifts, the millionths that have not yet made a thousandth.
	Variables  []VariableValue `json:"variables"`
	DriftCarry []int           `json:"drift_carry"`
	// SpentTriggers has the index of each that cannot fire now: it has had its once, or it has no by and its check still holds.
	SpentTriggers []int `json:"spent_triggers"`
	// StartVariables and StartHealthLeft are as the start gave them, for a retry to restore.
	StartVariables  []VariableValue `json:"start_variables"`
	StartHealthLeft fixed.Milli     `json:"start_health_left"`

	// Foes is empty but for a group.
	Foes []FoeState `json:"foes"`
}

// FoeState is one foe of a group. Its fields mean what those of [State] do.
type FoeState struct {
	Name       string      `json:"name"`
	Status     Status      `json:"status"`
	Result     Result      `json:"result"`
	Ending     string      `json:"ending"`
	BossHealth fixed.Milli `json:"boss_health"`
	Progress   fixed.Micro `json:"progress"`
	StartedAt  fixed.Milli `json:"started_at"`

	Disqualifier   string      `json:"disqualifier"`
	DisqualifiedBy string      `json:"disqualified_by"`
	DisqualifiedAt fixed.Milli `json:"disqualified_at"`
	LastReset      string      `json:"last_reset"`

	Votes      []FoeVote   `json:"votes"`
	Eligible   []string    `json:"eligible"`
	Deadline   fixed.Milli `json:"deadline"`
	Claimant   string      `json:"claimant"`
	ResolvedAt fixed.Milli `json:"resolved_at"`

	Phase int `json:"phase"`
	// Flags were set by the game, and SharedFlags by the results of other foes.
	Flags       []string    `json:"flags"`
	SharedFlags []string    `json:"shared_flags"`
	Locked      bool        `json:"locked"`
	ShutAgain   bool        `json:"shut_again"`
	StartHealth fixed.Milli `json:"start_health"`

	Timer            fixed.Milli `json:"timer"`
	Nodes            []NodeState `json:"nodes"`
	MilestonesPassed int         `json:"milestones_passed"`
	PatternStart     fixed.Milli `json:"pattern_start"`

	Variables     []VariableValue `json:"variables"`
	DriftCarry    []int           `json:"drift_carry"`
	SpentTriggers []int           `json:"spent_triggers"`
	// EndedWithGroup is set if Ending is one of the group's own.
	EndedWithGroup bool `json:"ended_with_group"`
}

// FoeVote is a player's vote on one foe, or their early spare. Its fields mean what those of [Player] do.
type FoeVote struct {
	Player     string      `json:"player"`
	Vote       Vote        `json:"vote"`
	VoteOrder  int         `json:"vote_order"`
	BufferedAt fixed.Milli `json:"buffered_at"`
}

// Player is one member of the roster.
type Player struct {
	Name      string `json:"name"`
	Connected bool   `json:"connected"`
	Down      bool   `json:"down"`
	Vote      Vote   `json:"vote"`
	// VoteOrder is higher for later votes, and 0 with none.
	VoteOrder int `json:"vote_order"`
	// BufferedAt is when an early spare was pressed, on the route's clock.
	BufferedAt fixed.Milli `json:"buffered_at"`
}

// NodeState is the progress of one leaf of the condition, while it is tracked.
type NodeState struct {
	Started bool `json:"started"`
	Met     bool `json:"met"`
	// Value is the actions counted, the steps taken or a meter's distance
	// travelled, as of the moment Since on the route's clock. While the
	// condition stands met, Since is instead how long before completion that was.
	Value fixed.Milli `json:"value"`
	Since fixed.Milli `json:"since"`
	// Waiting is set on a count until its once_per action comes.
	Waiting bool `json:"waiting"`
}

// Assists make the route easier for one encounter. Zero leaves the rules' own value.
type Assists struct {
	// DurationScale multiplies restraint and protect times.
	DurationScale fixed.Micro `json:"duration_scale" read:"unset0"`
	// ChoiceScale multiplies the window of offers that open from now on.
	ChoiceScale fixed.Micro `json:"choice_scale" read:"unset0"`
	Buffer      fixed.Milli `json:"buffer" solve:"above0"`
}

// Start begins an encounter. Every field has a default. In a group, each foe starts so.
type Start struct {
	// Playthrough identifies the saved game. Without it the encounter is a draft.
	Playthrough string `json:"playthrough,omitzero"`
	// Encounter is this fight within the playthrough, by default the rules' name.
	Encounter string `json:"encounter,omitzero"`
	// Players is the roster, the host first.
	Players    []string    `json:"players,omitzero"`
	At         fixed.Milli `json:"at,omitzero"`
	BossHealth fixed.Milli `json:"boss_health,omitzero" read:"unset0"`
	Phase      int         `json:"phase,omitzero" solve:"above0"`
	Flags      []string    `json:"flags,omitzero"`
	// HealthLeft starts the foe wounded. BossHealth stays its full health.
	HealthLeft fixed.Milli `json:"health_left,omitzero" read:"unset0"`
	// Variables replace the starting values of the rules.
	Variables []VariableValue `json:"variables,omitzero"`
	// Seed decides the rolls for endings and picks, and is by default Playthrough, a slash and Encounter.
	Seed string `json:"seed,omitzero"`
	// Owner is the player's account, by which a record can be found and erased.
	Owner string `json:"owner,omitzero"`
	// Payee is the saved game that is to be paid, if its ending is the one recorded. The core only carries it.
	Payee string `json:"payee,omitzero"`
	// Story is what earlier endings have given. Counts of the same flag are added up.
	// It is the one field that may be sent beside a [State], whose story it then replaces.
	Story []story.Count `json:"story,omitzero"`
}
