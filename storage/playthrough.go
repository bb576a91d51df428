package storage

import (
	"context"
	"math"

	"github.com/rulesd/rulesd/internal/support/stored"
)

const selectPlaythrough = `SELECT recorded_at, seq FROM records
	WHERE kind = 'encounter' AND playthrough = $1 AND (recorded_at, seq) > ($2, $3) ORDER BY recorded_at, seq`

// Playthrough returns the records of a playthrough's encounters, oldest first.
// [Store.WalkPlaythrough] does not hold them all at once.
func (s *Store) Playthrough(ctx context.Context, playthrough string) (records []Record, err error) {
	err = s.WalkPlaythrough(ctx, playthrough, "", func(r Record, _ string) bool {
		records = append(records, r)
		return true
	})
	if err != nil {
		return nil, err
	}
	return records, nil
}

// WalkPlaythrough gives visit the records of a playthrough's encounters, oldest
// first, until it returns false. next is the cursor from which to go on after r,
// and is empty for the last record. An empty cursor starts at the first.
//
// No connection is held during a visit, so visit may wait on a slow reader.
func (s *Store) WalkPlaythrough(ctx context.Context, playthrough, cursor string, visit func(r Record, next string) bool) (err error) {
	after := position{micros: math.MinInt64}
	if cursor != "" {
		if after, err = parseCursor(cursor); err != nil {
			return err
		}
	}
	if !stored.ValidKeys(playthrough) {
		return nil
	}
	scanning, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	positions, err := collect(each(scanning, s.reports, scanPosition, selectPlaythrough, playthrough, after.micros, after.seq))
	if err != nil {
		return err
	}

	for i, p := range positions {
		reading, cancel := context.WithTimeout(ctx, scanTimeout)
		r, err := recordAt(reading, s.reports, p.seq)
		if cancel(); err != nil {
			return unavailable(err)
		}
		next := ""
		if i < len(positions)-1 {
			next = p.cursor()
		}
		if !visit(r, next) {
			break
		}
	}
	return nil
}
