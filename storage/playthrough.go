package storage

import (
	"context"

	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

const (
	// endingsPage is how many of a playthrough's endings one statement reads, so that a long one holds no connection for long.
	endingsPage = 500
	// shortPlaythrough is how many whole records cost about as much to read as a few calls of play.
	shortPlaythrough = 8
	// ofEndings chooses a page of them after a seq. They go in the order of writing, since a clock can be set back.
	ofEndings         = ` WHERE playthrough = $1 AND kind = 'encounter' AND records.seq > $2 ORDER BY records.seq LIMIT $3`
	selectPlaythrough = `SELECT recorded_at, seq FROM records` + ofEndings
)

// WalkPlaythrough gives visit the records of a playthrough's encounters, oldest
// first, until it returns false. next is the cursor from which to go on after r,
// and is empty for the last record. An empty cursor starts at the first.
//
// No connection is held during a visit, so visit may wait on a slow reader. A record
// that is erased before its turn is left out, so a cursor may lead to nothing.
func (s *Store) WalkPlaythrough(ctx context.Context, playthrough, cursor string, visit func(r ledger.Record, next string) bool) (err error) {
	if err := s.checkFormat(); err != nil {
		return err
	}
	var after position
	if cursor != "" {
		if after, err = parseCursor(cursor); err != nil {
			return err
		}
	}
	if !stored.ValidKeys(playthrough) {
		return nil
	}
	for {
		// The one past the page tells whether the last has a next.
		positions, err := s.positions(ctx, selectPlaythrough, playthrough, after.seq, endingsPage+1)
		if err == nil && len(positions) > shortPlaythrough {
			err = quick.Check(ctx)
		}
		if err != nil {
			return err
		}
		for i, p := range positions[:min(len(positions), endingsPage)] {
			reading, cancel := context.WithTimeout(ctx, scanTimeout)
			r, found, err := recordAt(reading, s.reports, p)
			cancel()
			if err != nil {
				return err
			}
			next := ""
			after = p
			if i < len(positions)-1 {
				next = p.cursor()
			}
			if found && !visit(r, next) {
				return nil
			}
		}
		if len(positions) <= endingsPage {
			return nil
		}
	}
}
