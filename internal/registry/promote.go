package registry

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/referee/lookup"
)

// Promotion is a name's new current version.
type Promotion struct {
	Rules   string `json:"rules"`
	Hash    string `json:"hash"`
	Current bool   `json:"current"`
}

// Promote makes a stored version current, whether it is newer or older.
func (r *Registry) Promote(ctx context.Context, name, version string) (*Promotion, error) {
	if r.shipped != nil {
		return nil, errShipped
	}
	known, err := r.Versions(ctx, name)
	if err != nil {
		return nil, err
	}
	name = known.Name.Name
	set, err := r.Find(ctx, name+"@"+version)
	if err != nil {
		return nil, lookup.At("/version", err)
	}
	if known.Builtin {
		return nil, fault.New(fault.NameReserved, "%q is built in, and its current version is fixed; name %s in your requests, or extend it under a name of your own", name, set)
	}
	defer r.forgetCurrents()
	if _, err := r.store.Promote(ctx, name, set.Version()); err != nil {
		return nil, err
	}
	return &Promotion{Rules: set.String(), Hash: set.Hash(), Current: true}, nil
}
