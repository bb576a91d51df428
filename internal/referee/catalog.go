package referee

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

const (
	// currentTTL is how long another process's promotion may go unseen.
	currentTTL = 25 * time.Millisecond
	// maxCached bounds each cache. One that is full starts again from nothing.
	maxCached = 256
)

// catalog finds rule sets. Built-in ones never need the database, and stored
// versions, which never change, need it once.
type catalog struct {
	store *storage.Store
	// builtins holds each set under its full name, and each current one under its name too.
	builtins map[string]*rules.Set

	mu       sync.RWMutex
	versions map[versionKey]*rules.Set
	currents map[string]sighting
	// promotedAt keeps a look-up that began before a promotion from outliving it.
	promotedAt time.Time
}

type versionKey struct{ name, version string }

// sighting is a name's current version, as of a time.
type sighting struct {
	version string
	at      time.Time
}

// newCatalog leaves out any built-in whose name a user stored before it existed.
func newCatalog(store *storage.Store, stored []storage.Version) *catalog {
	c := &catalog{store: store, builtins: map[string]*rules.Set{}, versions: map[versionKey]*rules.Set{}, currents: map[string]sighting{}}
	for _, set := range rules.Builtins() {
		if !slices.ContainsFunc(stored, func(v storage.Version) bool { return v.Name == set.Name() }) {
			c.builtins[set.String()], c.builtins[set.Name()] = set, set
		}
	}
	return c
}

func (c *catalog) isBuiltin(name string) bool { return c.builtins[name] != nil }

func (c *catalog) find(ctx context.Context, ref string) (*rules.Set, error) {
	if set := c.builtins[ref]; set != nil {
		return set, nil
	}
	name, version, err := rules.SplitRef(ref)
	if err != nil {
		return nil, err
	}
	var set *rules.Set
	switch {
	case c.isBuiltin(name) && version == "":
		set = c.builtins[name]
	case c.isBuiltin(name):
		set = c.builtins[name+"@"+version]
	case c.store != nil:
		set, err = c.stored(ctx, name, version)
	}
	if set == nil && err == nil {
		err = c.unknown(ctx, name, version)
	}
	return set, err
}

// stored returns nil if there is no such version.
func (c *catalog) stored(ctx context.Context, name, version string) (set *rules.Set, err error) {
	if version == "" {
		if version, err = c.current(ctx, name); version == "" {
			return nil, err
		}
	}
	key := versionKey{name, version}
	c.mu.RLock()
	set = c.versions[key]
	c.mu.RUnlock()
	if set != nil {
		return set, nil
	}

	v, found, err := c.store.Version(ctx, name, version)
	if !found {
		return nil, err
	}
	if set, err = rules.Restore(v.Document, v.Hash); err != nil {
		// The caller's request is not at fault, so the cause must not reach them as if it were.
		return nil, &fault.Error{Code: fault.Internal, Cause: err, Message: fmt.Sprintf(
			"the stored rules %s@%s cannot be read; if a newer rulesd published them, upgrade this one", name, version)}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	remember(c.versions, key, set)
	return set, nil
}

// current returns "" if there is no such name.
func (c *catalog) current(ctx context.Context, name string) (string, error) {
	now := time.Now()
	c.mu.RLock()
	last := c.currents[name]
	fresh := now.Sub(last.at) < currentTTL && last.at.After(c.promotedAt)
	c.mu.RUnlock()
	if fresh {
		return last.version, nil
	}

	version, found, err := c.store.CurrentVersion(ctx, name)
	if !found {
		return "", err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	remember(c.currents, name, sighting{version, now})
	return version, nil
}

// forgetCurrents follows every write that may have moved a current version.
func (c *catalog) forgetCurrents() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.promotedAt = time.Now()
}

func remember[K comparable, V any](cache map[K]V, key K, value V) {
	if len(cache) >= maxCached {
		clear(cache)
	}
	cache[key] = value
}

// unknown words the refusal of a name, or of one of a known name's versions.
func (c *catalog) unknown(ctx context.Context, name, version string) error {
	what, asked := "version of "+name, version
	versions, err := c.versionsOf(ctx, name)
	known := make([]string, len(versions))
	for i, v := range versions {
		known[i] = v.Version
	}
	if err == nil && len(versions) == 0 {
		what, asked = "rule set", name
		versions, err = c.currentVersions(ctx)
		for _, v := range versions {
			known = append(known, v.Name)
		}
	}
	if err != nil {
		return err
	}
	return fault.New(fault.UnknownRules, "%s", names.Unknown(what, asked, known))
}

// versionsOf lists a name's versions, oldest first.
func (c *catalog) versionsOf(ctx context.Context, name string) ([]storage.Version, error) {
	if c.isBuiltin(name) || c.store == nil {
		return c.builtinVersions(func(v storage.Version) bool { return v.Name == name }), nil
	}
	return c.store.Versions(ctx, name)
}

// currentVersions lists each name's current version, the built-in ones first.
func (c *catalog) currentVersions(ctx context.Context) ([]storage.Version, error) {
	versions := c.builtinVersions(func(v storage.Version) bool { return v.Current })
	if c.store == nil {
		return versions, nil
	}
	stored, err := c.store.CurrentVersions(ctx)
	return append(versions, stored...), err
}

func (c *catalog) builtinVersions(wanted func(storage.Version) bool) (versions []storage.Version) {
	for _, set := range rules.Builtins() {
		v := storage.Version{Name: set.Name(), Version: set.Version(), System: string(set.System()), Hash: set.Hash(), Current: c.builtins[set.Name()] == set}
		if c.isBuiltin(v.Name) && wanted(v) {
			versions = append(versions, v)
		}
	}
	return versions
}
