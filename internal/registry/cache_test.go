package registry

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/rules"
)

// padded has every version that is asked for, each of about a megabyte.
type padded struct {
	Store
	reads atomic.Int64
}

func (s *padded) Version(context.Context, string, string) (stored.Version, bool, error) {
	s.reads.Add(1)
	kern, _ := rules.Builtin("kern")
	return stored.Version{Document: append(encode.JSON(kern.Document()), strings.Repeat(" ", 1_000_000)...)}, true, nil
}

func TestTheCacheIsBoundedByBytesAndLoadsAVersionOnce(t *testing.T) {
	cache, store := newVersionCache(), new(padded)
	for version := range 20 {
		var callers sync.WaitGroup
		for range 8 {
			callers.Go(func() {
				if set, err := cache.find(t.Context(), store, versionKey{"a", fmt.Sprint(version)}); set == nil || err != nil {
					t.Errorf("version %d: %v", version, err)
				}
			})
		}
		callers.Wait()
		if cache.get(versionKey{"a", "0"}) == nil {
			t.Fatalf("version %d has pushed out the one that is in use", version)
		}
	}
	if want := maxCachedBytes / 1_020_000; len(cache.sets) != want || store.reads.Load() != 20 {
		t.Errorf("%d versions are kept after %d reads, want %d after 20", len(cache.sets), store.reads.Load(), want)
	}
}
