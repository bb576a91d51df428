package registry

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/rules"
)

const (
	// currentTTL is how long another process's promotion may go unseen.
	currentTTL = 25 * time.Millisecond
	// maxCurrents bounds the cache of current versions. When it is full it starts again from nothing.
	maxCurrents = 256
)

// cachedCurrent is a name's current version, as of a time.
type cachedCurrent struct {
	version string
	at      time.Time
}

func (r *Registry) isBuiltin(name string) bool { return r.builtins[name] != nil }

// Find returns the set that "name@version" or "name" stands for. A built-in one
// never needs the database, and a stored version, which never changes, needs it once.
func (r *Registry) Find(ctx context.Context, ref string) (*rules.Set, error) {
	if load := r.builtins[ref]; load != nil {
		return load(), nil
	}
	name, version, err := rules.SplitRef(ref)
	if err != nil {
		return nil, err
	}
	var set *rules.Set
	if !r.isBuiltin(name) {
		set, err = r.findStored(ctx, name, version)
	} else if load := r.builtins[rules.JoinRef(name, version)]; load != nil {
		set = load()
	}
	if set == nil && err == nil {
		err = r.unknown(ctx, name, version)
	}
	return set, err
}

// findStored returns nil if there is no such version.
func (r *Registry) findStored(ctx context.Context, name, version string) (set *rules.Set, err error) {
	if r.shipped != nil {
		if err := r.shipped.checkLeftOut(name, version); err != nil {
			return nil, err
		}
	}
	if version == "" {
		version, err = r.current(ctx, name)
		if version == "" {
			return nil, err
		}
	}
	return r.versions.find(ctx, r.store, versionKey{name, version})
}

// current returns "" if there is no such name.
func (r *Registry) current(ctx context.Context, name string) (string, error) {
	now := time.Now()
	r.mu.RLock()
	last := r.currents[name]
	fresh := now.Sub(last.at) < currentTTL && last.at.After(r.promotedAt)
	r.mu.RUnlock()
	if fresh {
		return last.version, nil
	}

	version, found, err := r.store.CurrentVersion(ctx, name)
	if !found {
		return "", err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.currents) >= maxCurrents {
		clear(r.currents)
	}
	r.currents[name] = cachedCurrent{version, now}
	return version, nil
}

// forgetCurrents follows every write that may have moved a current version.
func (r *Registry) forgetCurrents() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.promotedAt = time.Now()
}

// unknown is the error for a name that is not known, or a version of one that is.
func (r *Registry) unknown(ctx context.Context, name, version string) error {
	what, asked := "version of "+name, version
	versions, err := r.versionsOf(ctx, name)
	known := make([]string, len(versions))
	for i, v := range versions {
		known[i] = v.Version
	}
	if err == nil && len(versions) == 0 {
		what, asked = "rule set", name
		known = r.builtinNames()
		versions, err = r.publishedVersions(ctx)
		for _, v := range versions {
			known = append(known, v.Name)
		}
	}
	if err != nil {
		return err
	}
	message := names.Unknown(what, asked, known)
	if r.shipped != nil && len(r.shipped.leftOut) > 0 { // A file that cannot be read has no name.
		message += "; " + r.shipped.leftOut[0].whyLeftOut()
	}
	return fault.New(fault.UnknownRules, "%s", message)
}

// versionsOf lists a name's versions, oldest first.
func (r *Registry) versionsOf(ctx context.Context, name string) ([]stored.Version, error) {
	if !r.isBuiltin(name) {
		return r.store.Versions(ctx, name)
	}
	var versions []stored.Version
	for _, ref := range r.builtinRefs {
		if ref.name == name {
			versions = append(versions, r.builtinVersion(name+"@"+ref.version))
		}
	}
	return versions, nil
}

// currentVersions lists each name's current version, the built-in ones first.
func (r *Registry) currentVersions(ctx context.Context) (versions []stored.Version, err error) {
	for _, name := range r.builtinNames() {
		versions = append(versions, r.builtinVersion(name))
	}
	published, err := r.publishedVersions(ctx)
	return append(versions, published...), err
}

func (r *Registry) publishedVersions(ctx context.Context) ([]stored.Version, error) {
	versions, err := r.store.CurrentVersions(ctx)
	return slices.DeleteFunc(versions, func(v stored.Version) bool { return strings.HasPrefix(v.Name, archivePrefix) }), err
}

func (r *Registry) builtinNames() (list []string) {
	for _, ref := range r.builtinRefs {
		list = append(list, ref.name)
	}
	return slices.Compact(list)
}

func (r *Registry) builtinVersion(ref string) stored.Version {
	set := r.builtins[ref]()
	return stored.Version{
		Name: set.Name(), Version: set.Version(), System: string(set.System()), Hash: set.Hash(), Current: r.builtins[set.Name()]() == set, Released: true,
	}
}
