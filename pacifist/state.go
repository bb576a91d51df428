package pacifist

import "github.com/rulesd/rulesd/base/fixed"

// State is an encounter's snapshot. The game keeps it and sends it back whole.
// Times are on the game's clock unless noted, and -1 where they do not apply.
type State struct {
	Rules       string      `json:"rules"`
	RulesHash   string      `json:"rules_hash"`
	Playthrough string      `json:"playthrough"`
	Encounter   string      `json:"encounter"`
	Now         fixed.Milli `json:"now"`
	Status      Status      `json:"status"`
	Attempt     int         `json:"attempt"`
	Progress    fixed.Micro `json:"progress"`
	StartedAt   fixed.Milli `json:"started_at"`

	Disqualifier   string      `json:"disqualifier"`
	DisqualifiedBy string      `json:"disqualified_by"`
	DisqualifiedAt fixed.Milli `json:"disqualified_at"`

	Players  []Player    `json:"players"`
	Eligible []string    `json:"eligible"`
	Deadline fixed.Milli `json:"deadline"`

	Claimant     string      `json:"claimant"`
	ResolutionID string      `json:"resolution_id"`
	ResolvedAt   fixed.Milli `json:"resolved_at"`
	BossHealth   fixed.Milli `json:"boss_health"`
	Result       Result      `json:"result"`
	Rewards      []string    `json:"rewards"`
	StoryFlags   []string    `json:"story_flags"`
	// Persisted is for whoever keeps the ledger to set. The core only carries it.
	Persisted bool `json:"persisted"`
	// Draft marks an encounter that must never be recorded.
	Draft bool `json:"draft"`

	Phase       int      `json:"phase"`
	Flags       []string `json:"flags"`
	Interrupted bool     `json:"interrupted"`
	// Locked is set when a close effect has shut the route.
	Locked      bool        `json:"locked"`
	Assists     Assists     `json:"assists"`
	StartHealth fixed.Milli `json:"start_health"`
	StartPhase  int         `json:"start_phase"`

	// Clock is the route's own clock: the time for which this attempt has run.
	// Every timer is set on it, so stopping it stops them all.
	Clock fixed.Milli `json:"clock"`
	// Timer is when the present status ends by itself, on the route's clock.
	Timer fixed.Milli `json:"timer"`
	// Nodes has an entry for each leaf of the condition while tracking, and none otherwise.
	Nodes            []NodeState `json:"nodes"`
	MilestonesPassed int         `json:"milestones_passed"`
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
	// travelled, as of the moment Since on the route's clock.
	Value fixed.Milli `json:"value"`
	Since fixed.Milli `json:"since"`
	// Waiting is set on a count until its once_per action comes.
	Waiting bool `json:"waiting"`
}

// Assists make the route easier for one encounter. Zero leaves the rules' own value.
type Assists struct {
	// DurationScale multiplies restraint and protect times.
	DurationScale fixed.Micro `json:"duration_scale"`
	// ChoiceScale multiplies the window of offers that open from now on.
	ChoiceScale fixed.Micro `json:"choice_scale"`
	Buffer      fixed.Milli `json:"buffer"`
}

// Start begins an encounter. Every field has a default.
type Start struct {
	// Playthrough identifies the saved game. Without it the encounter is a draft.
	Playthrough string `json:"playthrough,omitzero"`
	// Encounter is this fight within the playthrough, by default the rules' name.
	Encounter string `json:"encounter,omitzero"`
	// Players is the roster, the host first.
	Players    []string    `json:"players,omitzero"`
	At         fixed.Milli `json:"at,omitzero"`
	BossHealth fixed.Milli `json:"boss_health,omitzero"`
	Phase      int         `json:"phase,omitzero"`
	Flags      []string    `json:"flags,omitzero"`
}
