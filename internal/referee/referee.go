// Package referee holds the use cases. Each finds the rules that a request
// names, calls a core, and settles the outcome with the ledger.
//
// HTTP, the command line and a document's own tests all come through here, so
// they cannot disagree. Errors that a user can mend are [fault.Error]s.
package referee

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

// Referee is safe for concurrent use.
type Referee struct {
	// store is nil where there is no database.
	store   *storage.Store
	catalog *catalog
	ledger  ledger
	// drafts are unpublished sets, which hide published ones of the same name.
	drafts []*rules.Set
}

// New returns a referee that keeps rule versions and records in store.
func New(ctx context.Context, store *storage.Store) (*Referee, error) {
	stored, err := store.CurrentVersions(ctx)
	if err != nil {
		return nil, err
	}
	return &Referee{store: store, catalog: newCatalog(store, stored), ledger: store}, nil
}

// Offline returns a referee with no database. It knows the built-in rules, and
// keeps its records in memory.
func Offline() *Referee {
	return &Referee{catalog: newCatalog(nil, nil), ledger: newScratchLedger()}
}

// Scratch returns a referee for experiments. It knows r's rules and the given
// drafts, and plays on an empty ledger in memory.
func (r *Referee) Scratch(drafts ...*rules.Set) *Referee {
	scratch := *r
	scratch.ledger = newScratchLedger()
	scratch.drafts = slices.Concat(drafts, r.drafts)
	return &scratch
}

// Find returns the set that "name@version" or "name" stands for.
func (r *Referee) Find(ctx context.Context, ref string) (*rules.Set, error) {
	for _, draft := range r.drafts {
		if refersTo(ref, draft) {
			return draft, nil
		}
	}
	return r.catalog.find(ctx, ref)
}

func refersTo(ref string, set *rules.Set) bool {
	name, version, err := rules.SplitRef(ref)
	return err == nil && name == set.Name() && (version == "" || version == set.Version())
}

// rulesFor finds the set that a request names at pointer, and applies its overrides.
func (r *Referee) rulesFor(ctx context.Context, system rules.System, pointer, ref string, overrides decode.Raw) (*rules.Set, error) {
	set, err := r.Find(ctx, ref)
	if err != nil {
		return nil, blame(pointer, err)
	}
	return adopt(set, system, pointer, overrides, "/overrides")
}

// anySystem is for a use case that takes both.
const anySystem rules.System = ""

// adopt refuses a set of the wrong system, and applies the overrides. Each pointer is the field to blame.
func adopt(set *rules.Set, system rules.System, setPointer string, overrides decode.Raw, overridesPointer string) (*rules.Set, error) {
	if system != anySystem && set.System() != system {
		return nil, fault.At(fault.InvalidRequest, setPointer, "%s is a %s set; give a %s set, such as %s", set, set.System(), system, exampleOf[system])
	}
	if decode.IsEmpty(overrides) {
		return set, nil
	}
	set, err := set.Override(overrides)
	return set, decode.Under(overridesPointer, err)
}

var exampleOf = map[rules.System]string{rules.Mercy: defaultMercyRules, rules.Pacifist: "kern"}

// blame points a failure to find rules at the field that named them.
func blame(pointer string, err error) error {
	if fault.Is(err, fault.UnknownRules) || fault.Is(err, fault.InvalidRequest) {
		known := fault.From(err)
		return fault.At(known.Code, pointer, "%s", known.Message)
	}
	return err
}

// Ready reports whether the database answers.
func (r *Referee) Ready(ctx context.Context) error { return r.store.Ping(ctx) }
