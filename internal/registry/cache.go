package registry

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

const (
	// maxCachedBytes counts stored JSON. A compiled set takes a few times as much.
	maxCachedBytes = 8 << 20
	// setOverhead is added for what even the smallest set needs.
	setOverhead = 8 << 10
	// Those who wait to compile count among a server's requests in flight, and must not fill it.
	maxCompileWaiters = 128
	maxCompileWait    = 10 * time.Second
)

type versionKey struct{ name, version string }

type cachedSet struct {
	set   *rules.Set
	bytes int
	// used is the cache's count of loads when the set was last asked for.
	used atomic.Int64
}

// versionCache keeps stored versions, which never change, compiled.
type versionCache struct {
	// compiling lets one set be compiled at a time, so that many misses at once need no more memory than one.
	compiling chan struct{}
	waiters   atomic.Int64

	mu    sync.RWMutex
	sets  map[versionKey]*cachedSet
	bytes int
	loads int64
}

var errLoading = fault.New(fault.Busy, "other rule versions are being loaded, or the database is slow to give them; try again")

func newVersionCache() *versionCache {
	return &versionCache{compiling: make(chan struct{}, 1), sets: map[versionKey]*cachedSet{}}
}

// find returns nil if there is no such version.
func (c *versionCache) find(ctx context.Context, store Store, key versionKey) (*rules.Set, error) {
	if set := c.get(key); set != nil {
		return set, nil
	}
	defer c.waiters.Add(-1)
	waiters := c.waiters.Add(1)
	if waiters > maxCompileWaiters {
		return nil, errLoading
	}
	select {
	case c.compiling <- struct{}{}:
		defer func() { <-c.compiling }()
	case <-ctx.Done():
		return nil, lookup.Stopped(ctx)
	case <-time.After(maxCompileWait):
		return nil, errLoading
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
	c.put(key, &cachedSet{set: set, bytes: len(v.Document) + setOverhead})
	return set, nil
}

func (c *versionCache) get(key versionKey) *rules.Set {
	c.mu.RLock()
	defer c.mu.RUnlock()
	entry := c.sets[key]
	if entry == nil {
		return nil
	}
	if entry.used.Load() != c.loads { // Most hits then write nothing.
		entry.used.Store(c.loads)
	}
	return entry.set
}

// put makes room by dropping the sets that were used least recently.
func (c *versionCache) put(key versionKey, entry *cachedSet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.bytes+entry.bytes > maxCachedBytes && len(c.sets) > 0 {
		stalest := slices.MinFunc(slices.Collect(maps.Keys(c.sets)), func(a, b versionKey) int {
			return cmp.Compare(c.sets[a].used.Load(), c.sets[b].used.Load())
		})
		c.bytes -= c.sets[stalest].bytes
		delete(c.sets, stalest)
	}
	entry.used.Store(c.loads)
	c.sets[key], c.bytes, c.loads = entry, c.bytes+entry.bytes, c.loads+1
}
