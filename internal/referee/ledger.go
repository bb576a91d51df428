package referee

import (
	"context"
	"sync"

	"github.com/rulesd/rulesd/storage"
)

// The kinds of record.
const (
	kindStrike    = "strike"
	kindEncounter = "encounter"
)

// ledger is the part of [storage.Store] that play needs.
type ledger interface {
	Append(ctx context.Context, r storage.Record) (winner storage.Record, written bool, err error)
	Record(ctx context.Context, resolutionID string) (r storage.Record, found bool, err error)
	Encounter(ctx context.Context, playthrough, encounter string) (r storage.Record, found bool, err error)
}

// scratchLedger is a ledger in memory, for experiments.
type scratchLedger struct {
	mu      sync.Mutex
	records map[recordKey]storage.Record
}

// recordKey is a strike's id, or an encounter's playthrough and name.
type recordKey struct{ resolutionID, playthrough, encounter string }

func newScratchLedger() *scratchLedger {
	return &scratchLedger{records: map[recordKey]storage.Record{}}
}

func (l *scratchLedger) Append(_ context.Context, r storage.Record) (storage.Record, bool, error) {
	key := recordKey{resolutionID: r.ResolutionID}
	if r.Kind == kindEncounter {
		key = recordKey{playthrough: r.Playthrough, encounter: r.Encounter}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if winner, taken := l.records[key]; taken {
		return winner, false, nil
	}
	l.records[key] = r
	return r, true, nil
}

func (l *scratchLedger) Record(_ context.Context, resolutionID string) (storage.Record, bool, error) {
	return l.find(recordKey{resolutionID: resolutionID})
}

func (l *scratchLedger) Encounter(_ context.Context, playthrough, encounter string) (storage.Record, bool, error) {
	return l.find(recordKey{playthrough: playthrough, encounter: encounter})
}

func (l *scratchLedger) find(key recordKey) (storage.Record, bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r, found := l.records[key]
	return r, found, nil
}
