// Package lab tells a designer whether a rule set is any good, before a player
// meets it: it simulates and compares fights, ranks bodies, audits a loadout, checks a route
// and replays records.
//
// Every tool runs the real cores and stores nothing.
package lab

import (
	"context"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// RuleSource finds published rules, and reads a document that may extend them.
type RuleSource interface {
	lookup.Source
	Load(ctx context.Context, document []byte) (*rules.Set, error)
}

// RecordSource gives a page of records, newest first, as package storage does.
type RecordSource interface {
	Records(ctx context.Context, f stored.Filter, cursor string, limit int) (page []ledger.Record, next string, err error)
}

// Lab is safe for concurrent use.
type Lab struct {
	rules   RuleSource
	records RecordSource
	options Options
}

// New returns a lab whose every call keeps to options.
func New(rules RuleSource, records RecordSource, options Options) *Lab {
	return &Lab{rules: rules, records: records, options: options}
}

// Limits is the most that one call may ask for.
type Limits struct {
	// Fights counts each value of a sweep.
	Fights     int
	MaxStrikes int
	Records    int
}

// The limits of a server, which others share, and of a designer's own machine.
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
