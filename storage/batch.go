package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// batchLimit is the most records in one transaction. It is text so that a
// benchmark can build a server with one transaction a write:
//
//	go build -ldflags "-X github.com/rulesd/rulesd/storage.batchLimit=1" ./cmd/rulesd
var batchLimit = "256"

const (
	// maxBatchBytes closes a batch once its bodies reach it.
	maxBatchBytes = 2 << 20
	// maxWaiting is the most writes that may wait or be under way.
	maxWaiting = 4096
)

var (
	errBehind = errors.New("the write queue is full")
	errClosed = errors.New("the store is closed")
)

// write is a record on its way to the ledger. From its hand-over until done is closed, it is the batcher's.
type write struct {
	recordRow
	written bool
	err     error
	done    chan struct{}
}

// batcher lets the writes that arrive during one commit share the next, and so
// its sync to disk. A write that finds it idle waits for no other.
type batcher struct {
	// writes has no buffer: the queue is its blocked senders, so a caller that
	// gives up before the hand-over knows that nothing will be written.
	writes  chan *write
	waiting atomic.Int64
	closing chan struct{}
	stop    func()
}

func startBatcher(commit func([]*write)) *batcher {
	limit, _ := strconv.Atoi(batchLimit) // anything but a number means no batching
	b := &batcher{writes: make(chan *write), closing: make(chan struct{})}
	var running sync.WaitGroup
	running.Go(func() { b.run(limit, commit) })
	b.stop = sync.OnceFunc(func() {
		close(b.closing)
		running.Wait()
	})
	return b
}

// submit returns when w is committed or has failed.
func (b *batcher) submit(ctx context.Context, w *write) error {
	defer b.waiting.Add(-1)
	waiting := b.waiting.Add(1)
	if waiting > maxWaiting {
		return errBehind
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	timeout := time.NewTimer(callTimeout)
	defer timeout.Stop()
	w.done = make(chan struct{})
	select {
	case b.writes <- w:
		<-w.done
		return w.err
	case <-ctx.Done():
		return ctx.Err()
	case <-timeout.C:
		return context.DeadlineExceeded
	case <-b.closing:
		return errClosed
	}
}

func (b *batcher) run(limit int, commit func([]*write)) {
	for {
		select {
		case first := <-b.writes:
			batch := b.gather(first, limit)
			commit(batch)
			for _, w := range batch {
				close(w.done)
			}
		case <-b.closing:
			return
		}
	}
}

func (b *batcher) gather(first *write, limit int) []*write {
	batch := []*write{first}
	for size := bodyBytes(first.Record); len(batch) < limit && size < maxBatchBytes; {
		select {
		case w := <-b.writes:
			batch = append(batch, w)
			size += bodyBytes(w.Record)
		default:
			return batch
		}
	}
	return batch
}

// commit writes a batch, and sets each write's outcome.
func (s *Store) commit(batch []*write) {
	if s.disk != nil && !s.readOnlyFile {
		s.disk.fillReserve()
	}
	// Replicas that take keys in one order cannot deadlock. Rivals for a key stay in order of arrival.
	slices.SortStableFunc(batch, func(a, b *write) int {
		if a.Kind != ledger.KindEncounter && b.Kind != ledger.KindEncounter {
			return cmp.Compare(a.ResolutionID, b.ResolutionID)
		}
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.Playthrough, b.Playthrough), cmp.Compare(a.Encounter, b.Encounter))
	})
	ctx, cancel := writeContext(context.Background())
	defer cancel()
	rejected := s.tryCommit(ctx, batch)
	if rejected && len(batch) > 1 && ctx.Err() == nil {
		// One record may be to blame, so each gets a transaction of its own.
		for i := range batch {
			s.tryCommit(ctx, batch[i:i+1])
		}
	}
}

// tryCommit reports whether it failed at the insert. Only then is a second try
// both useful and safe: a commit that reports a failure may have taken effect.
func (s *Store) tryCommit(ctx context.Context, batch []*write) (rejected bool) {
	rows := make([]recordRow, len(batch))
	var written []bool
	err := s.write(ctx, func(tx *sql.Tx) (err error) {
		for i, w := range batch {
			w.RecordedAt = stored.Timestamp(w.RecordedAt)
			rows[i] = w.recordRow
		}
		written, err = s.insert(ctx, tx, rows)
		rejected = err != nil
		return err
	})
	for i, w := range batch {
		w.written, w.err = err == nil && written[i], err
	}
	return rejected
}

func (s *Store) insert(ctx context.Context, tx *sql.Tx, rows []recordRow) (written []bool, err error) {
	addRecords, addSummaries := tx.StmtContext(ctx, s.addRecords), tx.StmtContext(ctx, s.addSummaries)
	defer addRecords.Close()
	defer addSummaries.Close()
	seqs, err := s.dialect.insertRecords(ctx, addRecords, rows)
	if err != nil {
		return nil, err
	}
	written = make([]bool, len(rows))
	var summaries []summaryRow
	changes := countChanges{}
	for i, row := range rows {
		written[i] = seqs[i] != 0
		if written[i] && row.Kind == ledger.KindEncounter {
			changes.add(row.Playthrough, row.gain, 1)
		}
		if written[i] && row.summary != nil {
			summaries = append(summaries, summaryRow{seqs[i], row.summary})
		}
	}
	if len(summaries) > 0 {
		if err := s.dialect.insertSummaries(ctx, addSummaries, summaries); err != nil {
			return nil, err
		}
	}
	return written, changes.write(ctx, tx, s.dialect)
}
