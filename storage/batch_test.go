package storage

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// commitAsOne returns "written", "lost" or "failed" for each record of one batch.
func commitAsOne(s *Store, records ...ledger.Record) (fates []string) {
	var writes []*write
	for _, r := range records {
		writes = append(writes, &write{recordRow: rowOf(r)})
	}
	s.commit(append([]*write(nil), writes...))
	for _, w := range writes {
		switch {
		case w.err != nil:
			fates = append(fates, "failed")
		case w.written:
			fates = append(fates, "written")
		default:
			fates = append(fates, "lost")
		}
	}
	return fates
}

func rivalsWithinOneBatch(t *testing.T, location string) {
	s := open(t, location)
	second := strike("s")
	second.Reply = []byte("second")
	same(t, "fates",
		commitAsOne(s, ending("z", "p", "kern"), strike("s"), ending("a", "p", "kern"), second, ending("z", "p", "kern"), ending("z", "q", "kern")),
		[]string{"written", "written", "lost", "lost", "lost", "lost"})
	stored, _, err := s.Record(t.Context(), "s")
	same(t, "the strike's reply", []any{string(stored.Reply), err}, []any{"reply s", nil})
}

func badRecordSparesItsBatch(t *testing.T, location string) {
	s := open(t, location)
	onInsert(t, s, true)
	same(t, "fates", commitAsOne(s, strike("a"), strike("bad"), strike("c"), strike("a")), []string{"written", "failed", "written", "lost"})
	same(t, "records", ids(allRecords(t, s, stored.Filter{}, 10)), []string{"c", "a"})
}

func cancelledCallerIsToldTruly(t *testing.T, location string) {
	s := open(t, location)
	told := make([]bool, 200)
	together(len(told), func(i int) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i*i)*time.Microsecond)
		defer cancel()
		var err error
		_, told[i], err = s.Append(ctx, strike(fmt.Sprint(i)))
		if !told[i] {
			wantUnavailable(t, err, "try again")
		}
	})
	check(t, s.Close())
	s = open(t, location)
	for i, written := range told {
		_, found, err := s.Record(t.Context(), fmt.Sprint(i))
		same(t, fmt.Sprint("record ", i), []any{found, err}, []any{written, nil})
	}
}

// stalled returns a batcher that is in the middle of a commit, and the sizes of its later batches.
func stalled(t *testing.T) (b *batcher, release func(), sizes *[]int) {
	gate := make(chan struct{})
	sizes = new([]int)
	b = startBatcher(func(batch []*write) {
		<-gate
		if batch[0].ResolutionID != "first" {
			*sizes = append(*sizes, len(batch))
		}
	})
	t.Cleanup(b.stop)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		same(t, "a write that had begun when its caller left", b.submit(ctx, &write{recordRow: rowOf(strike("first"))}), nil)
	}()
	synctest.Wait()
	cancel()
	return b, func() {
		close(gate)
		synctest.Wait()
	}, sizes
}

func TestWaitingWritesShareBoundedBatches(t *testing.T) {
	for _, c := range []struct {
		writes, bytes int
		want          []int
	}{{300, 10, []int{256, 44}}, {5, 1 << 20, []int{2, 2, 1}}} {
		synctest.Test(t, func(t *testing.T) {
			b, release, sizes := stalled(t)
			for range c.writes {
				go func() {
					same(t, "error", b.submit(t.Context(), &write{recordRow: rowOf(ledger.Record{Reply: make([]byte, c.bytes)})}), nil)
				}()
			}
			synctest.Wait()
			release()
			same(t, "batch sizes", *sizes, c.want)
		})
	}
}

func TestQueueIsBoundedInLengthAndTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, release, sizes := stalled(t)
		var refused, timedOut atomic.Int64
		together(maxWaiting, func(int) {
			switch err := b.submit(t.Context(), &write{}); {
			case errors.Is(err, errBehind):
				refused.Add(1)
			case errors.Is(err, context.DeadlineExceeded):
				timedOut.Add(1)
			}
		})
		release()
		same(t, "refused and timed out", []int64{refused.Load(), timedOut.Load()}, []int64{1, maxWaiting - 1})
		same(t, "batches of writes that gave up", *sizes, nil)
	})
}
