package handlers

import (
	"container/list"
	"sync"
)

const (
	// smallBytes is more than ordinary play sends or gets, and about what a connection costs anyway.
	smallBytes = 16 << 10
	// maxTransferBytes bounds the larger bodies and replies that are waiting on the network.
	maxTransferBytes = 32 << 20
)

// transfers makes room by cutting off the oldest. If it refused the newest,
// callers who never finish could keep everyone else out.
type transfers struct {
	mu    sync.Mutex
	open  list.List // of *transfer, oldest first
	bytes int
}

type transfer struct {
	// interrupt makes the blocked read or write fail.
	interrupt func()
	place     *list.Element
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
	if t.place == nil {
		t.place = all.open.PushBack(t)
	}
	t.bytes, all.bytes = t.bytes+bytes, all.bytes+bytes
	for all.bytes > maxTransferBytes && all.open.Len() > 1 {
		oldest := all.open.Front().Value.(*transfer)
		all.remove(oldest)
		oldest.cut = true
		oldest.interrupt()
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
	if t.place != nil {
		all.open.Remove(t.place)
		all.bytes, t.place = all.bytes-t.bytes, nil
	}
}
