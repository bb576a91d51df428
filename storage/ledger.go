package storage

import (
	"context"

	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

var _ interface {
	ledger.Ledger
	ledger.StoryReader
	ledger.StoryCounter
	ledger.Eraser
} = (*Store)(nil)

const (
	recordColumns = `resolution_id, kind, rules, result, playthrough, encounter, recorded_at, request, reply, owner`

	selectRecords    = `SELECT ` + recordColumns + ` FROM records`
	selectRecordByID = selectRecords + ` WHERE resolution_id = $1`
	// SQLite gives the seq of an erased record to a later one, so a record's place includes its time.
	selectRecordAt = selectRecords + ` WHERE seq = $1 AND recorded_at = $2`

	ofEncounter       = ` WHERE kind = 'encounter' AND playthrough = $1 AND encounter = $2`
	selectEnding      = `SELECT seq FROM records` + ofEncounter
	selectWholeEnding = selectRecords + ofEncounter

	// maxAppendTries bounds a race with erasing: each further try needs a rival written and erased within the last.
	maxAppendTries = 16
)

// recordScanner reads recordColumns. A large body is costly to whoever reads it, so it heeds a context of package quick.
func recordScanner(ctx context.Context) func(scanner) (ledger.Record, error) {
	return func(row scanner) (r ledger.Record, err error) {
		var micros int64
		err = row.Scan(&r.ResolutionID, &r.Kind, &r.Rules, &r.Result, &r.Playthrough, &r.Encounter, &micros, &r.Request, &r.Reply, &r.Owner)
		r.RecordedAt = fromMicros(micros)
		for _, body := range []*[]byte{&r.Request, &r.Reply} {
			if err == nil && isLarge(*body) {
				err = quick.Check(ctx)
			}
			if err == nil {
				*body, err = decompress(*body)
			}
		}
		return r, err
	}
}

// Append is that of a [ledger.Ledger]. The record that it returns is on disk.
//
// If ctx ends while r waits for its turn, nothing is written. Once the write
// has begun, Append waits for its outcome.
func (s *Store) Append(ctx context.Context, r ledger.Record) (winner ledger.Record, written bool, err error) {
	if err := stored.CheckRecord(r.ResolutionID, r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter, r.Owner); err != nil {
		return ledger.Record{}, false, err
	}
	row := rowOf(r)
	for range maxAppendTries {
		w := &write{recordRow: row}
		if err := s.batcher.submit(ctx, w); err != nil {
			return ledger.Record{}, false, unavailable(err)
		}
		if w.written {
			return w.Record, true, nil
		}
		if winner, found, err := s.rivalOf(context.WithoutCancel(ctx), r); found || err != nil {
			return winner, false, err
		}
	}
	return ledger.Record{}, false, refusal("the record was neither written nor found: try again, and check the database's triggers if it lasts")
}

// rivalOf returns the record that kept r from being written. It finds none if that has since been erased.
func (s *Store) rivalOf(ctx context.Context, r ledger.Record) (rival ledger.Record, found bool, err error) {
	if r.Kind != ledger.KindEncounter {
		return s.Record(ctx, r.ResolutionID)
	}
	rival, found, err = s.Encounter(ctx, r.Playthrough, r.Encounter)
	if found || err != nil {
		return rival, found, err
	}
	rival, found, err = s.Record(ctx, r.ResolutionID)
	if found && (rival.Playthrough != r.Playthrough || rival.Encounter != r.Encounter) {
		return ledger.Record{}, false, stored.IDTaken(r.ResolutionID)
	}
	return rival, found, err
}

func bodyBytes(r ledger.Record) int {
	return len(r.Request) + len(r.Reply)
}

// Record returns the record, of any kind, that has this id.
func (s *Store) Record(ctx context.Context, resolutionID string) (r ledger.Record, found bool, err error) {
	if err := s.checkFormat(); err != nil {
		return ledger.Record{}, false, err
	}
	if !stored.ValidKeys(resolutionID) {
		return ledger.Record{}, false, nil
	}
	brief, cancel := s.brief(ctx)
	defer cancel()
	return optional(recordScanner(ctx)(s.findRecord.QueryRowContext(brief, resolutionID)))
}

// Encounter returns the record of how an encounter ended.
func (s *Store) Encounter(ctx context.Context, playthrough, encounter string) (r ledger.Record, found bool, err error) {
	if err := s.checkFormat(); err != nil {
		return ledger.Record{}, false, err
	}
	if !stored.ValidKeys(playthrough, encounter) {
		return ledger.Record{}, false, nil
	}
	brief, cancel := s.brief(ctx)
	defer cancel()
	// Most calls find nothing, and a miss is cheaper for asking for one column.
	var seq int64
	if err := s.findEnding.QueryRowContext(brief, playthrough, encounter).Scan(&seq); err != nil {
		return optional(ledger.Record{}, err)
	}
	return optional(recordScanner(ctx)(s.readers.QueryRowContext(brief, selectWholeEnding, playthrough, encounter)))
}

// recordAt finds nothing if the record has been erased since its position was read.
func recordAt(ctx context.Context, db querier, p position) (r ledger.Record, found bool, err error) {
	return optional(recordScanner(ctx)(db.QueryRowContext(ctx, selectRecordAt, p.seq, p.micros)))
}
