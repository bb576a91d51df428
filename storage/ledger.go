package storage

import (
	"context"
	"time"

	"github.com/rulesd/rulesd/base/fault"
)

const (
	kindStrike    = "strike"
	kindEncounter = "encounter"
)

// Record is one entry of the ledger. It never changes and never expires.
type Record struct {
	// ResolutionID is unique among records of both kinds.
	ResolutionID string
	// Kind is "strike" or "encounter".
	Kind string
	// Rules is name@version.
	Rules string
	// Result is how an encounter ended, or the status of a strike's target.
	Result string
	// Playthrough and Encounter are an encounter's key, and are empty for a strike.
	Playthrough string
	Encounter   string
	RecordedAt  time.Time
	// Request and Reply are kept byte for byte.
	Request []byte
	Reply   []byte
}

const (
	recordColumns = `resolution_id, kind, rules, result, playthrough, encounter, recorded_at, request, reply`

	selectRecords     = `SELECT ` + recordColumns + ` FROM records`
	selectRecordByID  = selectRecords + ` WHERE resolution_id = $1`
	selectRecordBySeq = selectRecords + ` WHERE seq = $1`
	selectPlaythrough = selectRecords + ` WHERE kind = 'encounter' AND playthrough = $1 ORDER BY recorded_at, seq`
	selectEnding      = `SELECT seq FROM records WHERE kind = 'encounter' AND playthrough = $1 AND encounter = $2`
)

func scanRecord(row scanner) (r Record, err error) {
	var micros int64
	err = row.Scan(&r.ResolutionID, &r.Kind, &r.Rules, &r.Result, &r.Playthrough, &r.Encounter, &micros, &r.Request, &r.Reply)
	r.RecordedAt = fromMicros(micros)
	return r, err
}

// Append writes r unless its key is taken, and returns the record that holds
// the key, which is on disk by then. A strike's key is its ResolutionID; an
// encounter's is its Playthrough and Encounter. It stamps RecordedAt if that is zero.
//
// If ctx ends while r waits for its turn, nothing is written. Once the write
// has begun, Append waits for its outcome. An encounter whose key is free but
// whose ResolutionID is another record's is refused with [fault.IDConflict].
func (s *Store) Append(ctx context.Context, r Record) (winner Record, written bool, err error) {
	if err := r.check(); err != nil {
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
	if ctx = context.WithoutCancel(ctx); r.Kind == kindEncounter {
		winner, found, err = s.Encounter(ctx, r.Playthrough, r.Encounter)
	} else {
		winner, found, err = s.Record(ctx, r.ResolutionID)
	}
	if err == nil && !found {
		err = fault.New(fault.IDConflict, "the resolution id %q belongs to another record: use another id", r.ResolutionID)
	}
	return winner, false, err
}

func (r Record) check() error {
	switch {
	case !storable(r.ResolutionID, r.Rules, r.Result, r.Playthrough, r.Encounter):
		return unstorable(fault.InvalidRequest)
	case r.ResolutionID == "":
		return fault.New(fault.InvalidRequest, "a record needs a resolution id")
	case r.Kind == kindStrike && r.Playthrough == "" && r.Encounter == "",
		r.Kind == kindEncounter && r.Playthrough != "" && r.Encounter != "":
		return nil
	}
	return fault.New(fault.InvalidRequest, "a record is an encounter, with a playthrough and an encounter, or a strike, with neither")
}

func (r Record) bodyBytes() int {
	return len(r.Request) + len(r.Reply)
}

// Record returns the record, of either kind, that has this id.
func (s *Store) Record(ctx context.Context, resolutionID string) (r Record, found bool, err error) {
	if !storable(resolutionID) {
		return Record{}, false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	return optional(scanRecord(s.findRecord.QueryRowContext(ctx, resolutionID)))
}

// Encounter returns the record of how an encounter ended.
func (s *Store) Encounter(ctx context.Context, playthrough, encounter string) (r Record, found bool, err error) {
	if !storable(playthrough, encounter) {
		return Record{}, false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	// Most calls find nothing, and a miss is cheaper for asking for one column.
	var seq int64
	if err := s.findEnding.QueryRowContext(ctx, playthrough, encounter).Scan(&seq); err != nil {
		return optional(Record{}, err)
	}
	r, err = s.recordAt(ctx, seq)
	return r, err == nil, unavailable(err)
}

func (s *Store) recordAt(ctx context.Context, seq int64) (Record, error) {
	return scanRecord(s.readers.QueryRowContext(ctx, selectRecordBySeq, seq))
}

// Playthrough returns the records of a playthrough's encounters, oldest first.
func (s *Store) Playthrough(ctx context.Context, playthrough string) ([]Record, error) {
	if !storable(playthrough) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return collect(each(ctx, s.readers, scanRecord, selectPlaythrough, playthrough))
}
