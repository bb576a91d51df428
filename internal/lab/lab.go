// Package lab has what a designer's tools share: finding the rules that a request
// is about, and the limits of a call. The tools are packages simulate, playtest, check, proof and replay.
// Each runs the real cores and stores nothing.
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

// Lab is what a tool runs on. It is safe for concurrent use.
type Lab struct {
	Rules   RuleSource
	Records RecordSource
	Options Options
}

// New returns a lab whose every call keeps to options.
func New(rules RuleSource, records RecordSource, options Options) *Lab {
	return &Lab{Rules: rules, Records: records, Options: options}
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
	// Workers is how many fights or races are played at once, and every core when zero.
	Workers int
	// Progress, if set, is told how much is done, by one goroutine at a time.
	Progress func(done, total int)
}
