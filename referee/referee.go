// Package referee plays rulesd inside a Go program. Each call finds the rules
// that its request names, has package mercy or pacifist play them, and settles
// the outcome with a ledger, so that a fight has one result and one record.
//
// Requests and replies are those of the HTTP API, which calls this package too.
// It links no database and no network, and builds for WebAssembly.
//
// A mistake in a request is a *fault.Error that names the field and the fix.
// An error from the rule source or the ledger is passed on. After any error it
// is safe to send the same request again.
package referee

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// Referee is safe for concurrent use. It keeps nothing between calls, so any
// number of them may share a ledger.
type Referee struct {
	source RuleSource
	ledger ledger.Ledger
}

// New returns a referee that finds rules in source and records results in
// results. Neither may be nil: the simplest are [Sets] and [ledger.Memory].
func New(source RuleSource, results ledger.Ledger) *Referee {
	if source == nil || results == nil {
		panic("referee: New needs a rule source and a ledger, such as referee.Sets() and new(ledger.Memory)")
	}
	return &Referee{source: source, ledger: results}
}

// mayWorkOn is for a core that has done more than ordinary play does.
func mayWorkOn(ctx context.Context) error { return cmp.Or(lookup.Stopped(ctx), quick.Check(ctx)) }

// findOrRead gives the set that a request names or brings.
func (r *Referee) findOrRead(ctx context.Context, system rules.System, ref, document string, overrides jsontext.Value) (*rules.Set, error) {
	if document != "" {
		return r.readDraft(ctx, system, ref, document, overrides)
	}
	return r.findRules(ctx, system, ref, overrides)
}

// findRules finds the set that a request names, and applies its overrides.
func (r *Referee) findRules(ctx context.Context, system rules.System, ref string, overrides jsontext.Value) (*rules.Set, error) {
	set, err := r.source.Find(ctx, ref)
	if err != nil {
		return nil, lookup.At("/rules", err)
	}
	return lookup.Prepare(ctx, set, system, overrides, lookup.Pointers{Rules: "/rules", Overrides: "/overrides"})
}

// draftVersion is for a document that gives none.
const draftVersion = "draft"

// readDraft is findRules for a request that brings a document, whose encounters are never recorded. It runs no test.
func (r *Referee) readDraft(ctx context.Context, system rules.System, ref, document string, overrides jsontext.Value) (*rules.Set, error) {
	if ref != "" {
		return nil, lookup.ErrBoth("/rules", "/document")
	}
	set, err := rules.Parse([]byte(document), func(ref string) (*rules.Set, error) { return r.source.Find(ctx, ref) })
	if err != nil {
		return nil, lookup.InDocument("/document", err)
	}
	if set.Version() == "" {
		set, err = set.WithVersion(draftVersion)
	}
	if err == nil && set.System() == rules.Pacifist {
		set, err = set.Override([]byte("{}")) // which marks its snapshots as drafts
	}
	if err != nil {
		return nil, err
	}
	return lookup.Prepare(ctx, set, system, overrides, lookup.Pointers{Rules: "/document", Overrides: "/overrides"})
}

// validOrNil is for the overrides of a request that is recorded. They are empty,
// but a Go caller may have spelt that in a way that is not JSON, such as a blank line.
func validOrNil(overrides jsontext.Value) jsontext.Value {
	if len(overrides) == 0 || !overrides.IsValid() {
		return nil
	}
	return overrides
}
