// Package registry keeps rule versions: it finds and lists them, and loads,
// tests, publishes and promotes documents.
package registry

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rulesd/rulesd/base/stored"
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
	// builtins gives each set by its full name, and each current one by its name too. A set is compiled when it is first asked for.
	builtins map[string]func() *rules.Set
	// builtinRefs is in the order of [rules.BuiltinRefs].
	builtinRefs []versionKey

	versions *versionCache
	// mechanics gives a version's mechanics hash, by its hash.
	mechanics sync.Map
	// shipped is nil unless the registry holds a game's own folder.
	shipped *shipment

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
	return newRegistry(store, published), nil
}

// InMemory returns a registry with no database. Publish to it before it is shared.
func InMemory() *Registry { return newRegistry(newMemory(), nil) }

func newRegistry(store Store, published []stored.Version) *Registry {
	r := &Registry{store: store, builtins: map[string]func() *rules.Set{}, versions: newVersionCache(), currents: map[string]cachedCurrent{}}
	for _, ref := range rules.BuiltinRefs() {
		name, version, _ := strings.Cut(ref, "@")
		if slices.ContainsFunc(published, func(v stored.Version) bool { return v.Name == name }) {
			continue
		}
		load := sync.OnceValue(func() *rules.Set {
			set, _ := rules.Builtin(ref)
			return set
		})
		r.builtins[ref], r.builtins[name], r.builtinRefs = load, load, append(r.builtinRefs, versionKey{name, version})
	}
	return r
}
