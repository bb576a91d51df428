package handlers

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

const (
	// smallBytes is more than ordinary play sends or gets, and about what a connection costs anyway.
	smallBytes = 16 << 10
	// maxTransferBytes bounds the larger bodies and replies that are waiting on the network.
	maxTransferBytes = 32 << 20
)

// transfers makes room by cutting off the one that has held the most for the longest.
// If it refused the newest, callers who never finish could keep everyone else out.
type transfers struct {
	mu    sync.Mutex
	open  []*transfer
	bytes int
}

type transfer struct {
	// interrupt makes the blocked read or write fail.
	interrupt func()
	began     time.Time
	bytes     int
	cut       bool
}

// hold counts more bytes for t, and reports whether it may go on.
func (all *transfers) hold(t *transfer, bytes int) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if t.cut {
		return false
	}
	now := time.Now()
	if t.began.IsZero() {
		t.began, all.open = now, append(all.open, t)
	}
	t.bytes, all.bytes = t.bytes+bytes, all.bytes+bytes

	burden := func(t *transfer) float64 { return float64(t.bytes) * now.Sub(t.began).Seconds() }
	for all.bytes > maxTransferBytes && len(all.open) > 1 {
		worst := slices.MaxFunc(all.open, func(a, b *transfer) int { return cmp.Compare(burden(a), burden(b)) })
		all.remove(worst)
		worst.cut = true
		worst.interrupt()
	}
	return !t.cut
}

// end reports whether t was cut off. After it, t is never interrupted.
func (all *transfers) end(t *transfer) (cut bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.remove(t)
	return t.cut
}

func (all *transfers) remove(t *transfer) {
	if i := slices.Index(all.open, t); i >= 0 {
		all.open, all.bytes = slices.Delete(all.open, i, i+1), all.bytes-t.bytes
	}
}
