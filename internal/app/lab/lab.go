// Package lab tells a designer whether a rule set is any good, before a player
// meets it: it simulates and compares fights, audits a loadout, checks a route
// and replays records.
//
// Every tool runs the real cores and stores nothing. Finding the rules that a
// request names is the caller's job.
package lab

import "github.com/rulesd/rulesd/internal/support/decode"

// Subject is the rule set under study.
type Subject struct {
	// Rules is name or name@version.
	Rules string `json:"rules,omitzero"`
	// Document is the text of an unpublished rule document, in place of Rules.
	Document  string     `json:"document,omitzero"`
	Overrides decode.Raw `json:"overrides,omitzero"`
}

// Note is a warning or a remedy.
type Note struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Limits is the most that one call may ask for.
type Limits struct {
	// Fights counts each value of a sweep.
	Fights     int
	MaxStrikes int
	Records    int
}

// The limits of a server, which others share, and of a designer's own machine.
// Within the latter a sum of squared strikes fits an int64.
var (
	ServerLimits = Limits{Fights: 1_000_000, MaxStrikes: 1_000, Records: 1_000_000}
	LocalLimits  = Limits{Fights: 1_000_000_000, MaxStrikes: 10_000, Records: 1_000_000_000}
)

// Options say how much of the machine a call may have. None changes its figures.
type Options struct {
	Limits Limits
	// Workers is how many fights are played at once, and every core when zero.
	Workers int
	// Progress, if set, is told how much is done, by one goroutine at a time.
	Progress func(done, total int)
}
