package pacifist

import "github.com/rulesd/rulesd/base/fixed"

// model is an encounter as the core works on it. [State] is its form on the
// wire, which must stay flat and may only gain fields; snapshot.go maps between them.
type model struct {
	rulesRef, rulesHash, mechanicsHash string
	// playthrough and name are the encounter's key in the ledger.
	playthrough, name string
	owner, payee      string
	draft, persisted  bool

	// now is the game's time. clock is the route's: how long this attempt has
	// run. Every timer is set on it, so stopping it stops them all.
	now, clock  fixed.Milli
	interrupted bool
	attempt     int
	assists     Assists
	players     []member
	// sharedFlags are the story flags of the other foes of a group.
	flags, sharedFlags flagList
	// patternStart is when the boss's pattern began, on the route's clock, or never.
	patternStart fixed.Milli

	boss   bossState
	route  route
	ending ending
}

// member is one player of the roster.
type member struct {
	name            string
	connected, down bool
	vote            Vote
	// voteOrder is higher for later votes, and 0 with none.
	voteOrder int
	// bufferedAt is when an early spare was pressed, on the route's clock, or never.
	bufferedAt fixed.Milli
}

// bossState keeps the start's figures for a retry to go back to.
type bossState struct {
	health, startHealth fixed.Milli
	phase, startPhase   int
}

// route is how far the players are on the way to sparing the boss.
type route struct {
	status Status
	// timer is when the status ends by itself, on the route's clock, or never.
	timer     fixed.Milli
	startedAt fixed.Milli
	progress  fixed.Micro
	// leaves has an entry for each leaf of the condition while tracking, or while it may lapse, and none otherwise.
	leaves           []leafState
	milestonesPassed int
	disqualifier     disqualifier
	// lastReset is the cause of this attempt's last reset.
	lastReset string
	// locked is set when a close effect or lock_when has shut the route.
	locked bool
	// shutAgain is set when something else has since shut a route that lock_when did.
	shutAgain bool
}

// leafState is the progress of one leaf of the condition. Each kind of leaf gives value and waiting its own meaning.
type leafState struct {
	started, met, waiting bool
	// value is as of the time since, on the route's clock.
	value, since fixed.Milli
}

// disqualifier is what last reset or shut the route.
type disqualifier struct {
	cause, actor string
	at           fixed.Milli
}

var notDisqualified = disqualifier{at: never}

// ending has no result until the encounter ends.
type ending struct {
	result Result
	// name is empty unless a named ending applied.
	name                string
	claimant, id        string
	at                  fixed.Milli
	rewards, storyFlags []string
}

var notEnded = ending{at: never}
