package storage

import (
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/rulesd/rulesd/base/stored"
)

const (
	// stepDelay is how long counts gather before they are written, and the wait after a write that failed.
	stepDelay = time.Second
	// stepTimeAtStop keeps a database that does not answer from holding up a stop.
	stepTimeAtStop = 2 * time.Second
)

// stepBuffer gathers counts of steps, and writes them in the background. While it has none, it has no timer and no goroutine.
type stepBuffer struct {
	write func(context.Context, []stored.StepCount) error
	warn  atomic.Pointer[func(error)]
	// ctx ends when a stop has run out of time.
	ctx    context.Context
	cancel context.CancelFunc

	// writing is held while counts are neither in pending nor surely in the database. It also guards isFailing.
	writing   *semaphore.Weighted
	isFailing bool

	mu      sync.Mutex
	pending stepCounts
	// timer is set while pending holds anything.
	timer     *time.Timer
	isStopped bool
}

func newStepBuffer(write func(context.Context, []stored.StepCount) error) *stepBuffer {
	b := &stepBuffer{write: write, writing: semaphore.NewWeighted(1), pending: stepCounts{}}
	b.ctx, b.cancel = context.WithCancel(context.Background())
	return b
}

// update changes what is pending, and sees that it will be written.
func (b *stepBuffer) update(change func(pending stepCounts)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(b.pending)
	if b.timer == nil && !b.isStopped {
		b.timer = time.AfterFunc(stepDelay, func() { b.flush(false) })
	}
}

// unwritten copies the counts of one name.
func (b *stepBuffer) unwritten(name string) stepCounts {
	b.mu.Lock()
	defer b.mu.Unlock()
	counts := stepCounts{}
	for key, steps := range b.pending {
		if key.name == name {
			counts[key] = maps.Clone(steps)
		}
	}
	return counts
}

// take gives nothing to a timer that fired just before a stop, whose own flush comes last.
func (b *stepBuffer) take(isLast bool) (counts stepCounts) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		b.timer.Stop()
		b.timer = nil
	}
	if isLast || !b.isStopped {
		counts, b.pending = b.pending, stepCounts{}
	}
	return counts
}

func (b *stepBuffer) flush(isLast bool) {
	_ = b.writing.Acquire(context.Background(), 1) // Every holder has a time limit of its own.
	defer b.writing.Release(1)
	rows := b.take(isLast).sorted()
	if len(rows) == 0 {
		return
	}
	err := b.write(b.ctx, rows)
	// A commit that got no answer has most often taken effect, so it is not sent again.
	if err != nil && !isLast && !errors.Is(err, errUnconfirmed) {
		b.update(func(pending stepCounts) { pending.add(rows...) })
	}
	if warn := b.warn.Load(); warn != nil && err != nil && (isLast || !b.isFailing) {
		(*warn)(unavailable(err))
	}
	b.isFailing = err != nil
}

// stop writes what is left. Nothing is written once it has returned.
func (b *stepBuffer) stop() {
	b.mu.Lock()
	b.isStopped = true
	b.mu.Unlock()
	defer b.cancel()
	limit := time.AfterFunc(stepTimeAtStop, b.cancel)
	defer limit.Stop()
	b.flush(true)
}
