package storage

import (
	"context"

	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/ledger"
)

// Record is one entry of the ledger.
type Record = ledger.Record

var _ ledger.Ledger = (*Store)(nil)

const (
	recordColumns = `resolution_id, kind, rules, result, playthrough, encounter, recorded_at, request, reply`

	selectRecords     = `SELECT ` + recordColumns + ` FROM records`
	selectRecordByID  = selectRecords + ` WHERE resolution_id = $1`
	selectRecordBySeq = selectRecords + ` WHERE seq = $1`
	selectEnding      = `SELECT seq FROM records WHERE kind = 'encounter' AND playthrough = $1 AND encounter = $2`
)

func scanRecord(row scanner) (r Record, err error) {
	var micros int64
	err = row.Scan(&r.ResolutionID, &r.Kind, &r.Rules, &r.Result, &r.Playthrough, &r.Encounter, &micros, &r.Request, &r.Reply)
	r.RecordedAt = fromMicros(micros)
	return r, err
}

// Append is that of a [ledger.Ledger]. The record that it returns is on disk.
//
// If ctx ends while r waits for its turn, nothing is written. Once the write
// has begun, Append waits for its outcome.
func (s *Store) Append(ctx context.Context, r Record) (winner Record, written bool, err error) {
	if err := stored.CheckRecord(r.ResolutionID, r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter); err != nil {
		return Record{}, false, err
	}
	w := &write{record: r}
	if err := s.batcher.submit(ctx, w); err != nil {
		return Record{}, false, unavailable(err)
	}
	if w.written {
		return w.record, true, nil
	}

	var found bool
	if ctx = context.WithoutCancel(ctx); r.Kind == ledger.KindEncounter {
		winner, found, err = s.Encounter(ctx, r.Playthrough, r.Encounter)
	} else {
		winner, found, err = s.Record(ctx, r.ResolutionID)
	}
	if err == nil && !found {
		err = stored.IDTaken(r.ResolutionID)
	}
	return winner, false, err
}

func bodyBytes(r Record) int {
	return len(r.Request) + len(r.Reply)
}

// Record returns the record, of either kind, that has this id.
func (s *Store) Record(ctx context.Context, resolutionID string) (r Record, found bool, err error) {
	if !stored.ValidKeys(resolutionID) {
		return Record{}, false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	return optional(scanRecord(s.findRecord.QueryRowContext(ctx, resolutionID)))
}

// Encounter returns the record of how an encounter ended.
func (s *Store) Encounter(ctx context.Context, playthrough, encounter string) (r Record, found bool, err error) {
	if !stored.ValidKeys(playthrough, encounter) {
		return Record{}, false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	// Most calls find nothing, and a miss is cheaper for asking for one column.
	var seq int64
	if err := s.findEnding.QueryRowContext(ctx, playthrough, encounter).Scan(&seq); err != nil {
		return optional(Record{}, err)
	}
	r, err = recordAt(ctx, s.readers, seq)
	return r, err == nil, unavailable(err)
}

func recordAt(ctx context.Context, db querier, seq int64) (Record, error) {
	return scanRecord(db.QueryRowContext(ctx, selectRecordBySeq, seq))
}
