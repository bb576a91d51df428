package handlers

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/rulesd/rulesd/base/fault"
)

const (
	// maxQueuedBytes bounds the bodies that wait for a lane, and maxPartyBytes those of one party.
	maxQueuedBytes = 16 << 20
	maxPartyBytes  = maxQueuedBytes / 4
)

var errQueueFull = fault.New(fault.Busy, "too many large or costly requests are waiting; try again")

// lane bounds the bytes of the bodies that are worked on at once. A party's requests first
// queue among themselves, so however many it sends, another party waits behind only one.
type lane struct {
	room *semaphore.Weighted

	mu          sync.Mutex
	queuedBytes int
	parties     map[string]*party
}

// party lasts as long as any of its requests waits for the lane or is in it.
type party struct {
	turn                  *semaphore.Weighted
	requests, queuedBytes int
}

func newLane(bytes int) *lane {
	return &lane{room: semaphore.NewWeighted(int64(bytes)), parties: map[string]*party{}}
}

// enter waits for room until ctx ends. A request with no party's name is a party of its own.
func (l *lane) enter(ctx context.Context, name string, bodyBytes int) (leave func(), err error) {
	queued, weight := max(bodyBytes, smallBytes), int64(max(bodyBytes, shareBytes))
	p, fits := l.join(name, queued)
	defer l.count(p, -queued)
	if fits && p.turn.Acquire(ctx, 1) == nil {
		if l.room.Acquire(ctx, weight) == nil {
			runtime.Gosched() // Go runs a goroutine that was just woken first, so a busy lane would keep ordinary play waiting.
			return func() {
				l.room.Release(weight)
				p.turn.Release(1)
				l.part(name, p)
			}, nil
		}
		p.turn.Release(1)
	}
	l.part(name, p)
	return nil, errQueueFull
}

func (l *lane) join(name string, bytes int) (p *party, fits bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p = l.parties[name]
	if p == nil {
		p = &party{turn: semaphore.NewWeighted(1)}
	}
	if name != "" {
		l.parties[name] = p
	}
	p.requests++
	l.queuedBytes, p.queuedBytes = l.queuedBytes+bytes, p.queuedBytes+bytes
	return p, l.queuedBytes <= maxQueuedBytes && p.queuedBytes <= maxPartyBytes
}

func (l *lane) count(p *party, bytes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queuedBytes, p.queuedBytes = l.queuedBytes+bytes, p.queuedBytes+bytes
}

func (l *lane) part(name string, p *party) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p.requests--
	if p.requests == 0 {
		delete(l.parties, name)
	}
}
