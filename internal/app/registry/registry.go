// Package registry keeps rule versions: it finds and lists them, and loads,
// tests, publishes and promotes documents.
package registry

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/rules"
)

// Store is what a registry needs of a database. Package storage describes the methods.
type Store interface {
	Version(ctx context.Context, name, version string) (v stored.Version, found bool, err error)
	CurrentVersion(ctx context.Context, name string) (version string, found bool, err error)
	Versions(ctx context.Context, name string) ([]stored.Version, error)
	CurrentVersions(ctx context.Context) ([]stored.Version, error)
	AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (kept stored.Version, added bool, err error)
	Promote(ctx context.Context, name, version string) (found bool, err error)
}

// Registry is safe for concurrent use.
type Registry struct {
	store Store
	// builtins holds each set under its full name, and each current one under its name too.
	builtins map[string]*rules.Set

	versions *versionCache

	mu       sync.RWMutex
	currents map[string]cachedCurrent
	// promotedAt keeps a look-up that began before a promotion from outliving it.
	promotedAt time.Time
}

// New returns a registry of the built-in rule sets and those in store. It
// leaves out any built-in whose name a user published before it existed.
func New(ctx context.Context, store Store) (*Registry, error) {
	published, err := store.CurrentVersions(ctx)
	if err != nil {
		return nil, err
	}
	r := &Registry{store: store, builtins: map[string]*rules.Set{}, versions: newVersionCache(), currents: map[string]cachedCurrent{}}
	for _, set := range rules.Builtins() {
		if !slices.ContainsFunc(published, func(v stored.Version) bool { return v.Name == set.Name() }) {
			r.builtins[set.String()], r.builtins[set.Name()] = set, set
		}
	}
	return r, nil
}
