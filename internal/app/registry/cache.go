package registry

import (
	"context"
	"fmt"
	"sync"

	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/rules"
)

const (
	// maxCachedBytes counts stored JSON. A compiled set takes a few times as much.
	maxCachedBytes = 8 << 20
	// setOverhead is added for what even the smallest set needs.
	setOverhead    = 8 << 10
	maxCompileWait = 10 * time.Second
)

type versionKey struct{ name, version string }

type cachedSet struct {
	set   *rules.Set
	bytes int
}

// versionCache keeps stored versions, which never change, compiled.
type versionCache struct {
	// compiling lets one set be compiled at a time, so that many misses at once need no more memory than one.
	compiling chan struct{}

	mu    sync.RWMutex
	sets  map[versionKey]cachedSet
	bytes int
}

func newVersionCache() *versionCache {
	return &versionCache{compiling: make(chan struct{}, 1), sets: map[versionKey]cachedSet{}}
}

// find returns nil if there is no such version.
func (c *versionCache) find(ctx context.Context, store Store, key versionKey) (*rules.Set, error) {
	if set := c.get(key); set != nil {
		return set, nil
	}
	select {
	case c.compiling <- struct{}{}:
		defer func() { <-c.compiling }()
	case <-ctx.Done():
		return nil, lookup.Stopped(ctx)
	case <-time.After(maxCompileWait):
		return nil, fault.New(fault.Busy, "other rule versions are being loaded, or the database is slow to give them; try again")
	}
	if set := c.get(key); set != nil {
		return set, nil
	}

	v, found, err := store.Version(ctx, key.name, key.version)
	if !found {
		return nil, err
	}
	set, err := rules.Restore(v.Document, v.Hash)
	if err != nil {
		// The caller's request is not at fault, so the cause must not reach them as if it were.
		return nil, &fault.Error{Code: fault.Internal, Cause: err, Message: fmt.Sprintf(
			"the stored rules %s@%s cannot be read; if a newer rulesd published them, upgrade this one", key.name, key.version)}
	}
	c.put(key, cachedSet{set, len(v.Document) + setOverhead})
	return set, nil
}

func (c *versionCache) get(key versionKey) *rules.Set {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.sets[key].set
}

// put makes room by dropping sets at random, which costs a hit nothing.
func (c *versionCache) put(key versionKey, entry cachedSet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for oldKey, old := range c.sets {
		if c.bytes+entry.bytes <= maxCachedBytes {
			break
		}
		delete(c.sets, oldKey)
		c.bytes -= old.bytes
	}
	c.sets[key] = entry
	c.bytes += entry.bytes
}
