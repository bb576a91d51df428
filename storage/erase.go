package storage

import (
	"context"
	"database/sql"
	"math"
	"strings"
	"time"

	"github.com/rulesd/rulesd/ledger"
)

const (
	// An erasure is steps: transactions that end once stepTime has passed, each with a rest as long as itself.
	stepTime = 10 * time.Millisecond
	// recordsInDelete is few, since a statement cannot be cut short and a body may be large.
	recordsInDelete = 16
	// prunePage is the most positions that pruning holds in memory.
	prunePage = 10_000

	// The triggers allow a deletion only while allowed is set, which no other transaction ever sees.
	allowErasing  = `UPDATE erasure SET allowed = 1, unscrubbed = 1`
	forbidErasing = `UPDATE erasure SET allowed = 0`
)

// ErasePlaythrough is that of a [ledger.Eraser].
func (s *Store) ErasePlaythrough(ctx context.Context, playthrough string) (erased int64, err error) {
	return s.erasePlayer(ctx, Filter{Playthrough: playthrough})
}

// EraseOwner is that of a [ledger.Eraser].
func (s *Store) EraseOwner(ctx context.Context, owner string) (erased int64, err error) {
	return s.erasePlayer(ctx, Filter{Owner: owner})
}

// erasePlayer lists the records first, so that a key which is written again meanwhile is not erased twice.
func (s *Store) erasePlayer(ctx context.Context, f Filter) (erased int64, err error) {
	if f == (Filter{}) { // it would choose every record
		return 0, nil
	}
	ranges, err := s.ranges(ctx, f)
	if err != nil {
		return 0, err
	}
	var all []position
	for _, r := range ranges {
		more, err := s.oldest(ctx, r, math.MaxInt64)
		if err != nil {
			return 0, err
		}
		all = append(all, more...)
	}
	return s.erase(ctx, all)
}

// PruneStrikes is that of a [ledger.Eraser].
func (s *Store) PruneStrikes(ctx context.Context, before time.Time) (erased int64, err error) {
	scanning, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	ranges, err := s.ranges(scanning, Filter{Kind: ledger.KindStrike + "," + ledger.KindRound})
	if err != nil {
		return 0, err
	}
	for _, r := range ranges {
		r = r.and(`recorded_at < ?`, microsUp(before))
		for since := int64(math.MinInt64); ; {
			page, err := s.oldest(ctx, r.and(`recorded_at >= ?`, since), prunePage)
			if err != nil {
				return erased, err
			}
			more, err := s.erase(ctx, page)
			if erased += more; err != nil {
				return erased, err
			}
			if len(page) < prunePage {
				break
			}
			since = page[len(page)-1].micros
		}
	}
	return erased, nil
}

func (s *Store) oldest(ctx context.Context, r recordRange, limit int64) ([]position, error) {
	query, args := r.selectOldest(limit)
	return s.positions(ctx, query, args...)
}

// erase takes turns with other erasures, so that together they hold the lock for at most half of the time.
func (s *Store) erase(ctx context.Context, positions []position) (erased int64, err error) {
	for len(positions) > 0 {
		if err := s.erasing.Acquire(ctx, 1); err != nil {
			return erased, unavailable(err)
		}
		s.hasErased.Store(true)
		began := time.Now()
		done, deleted, err := s.eraseStep(ctx, positions)
		time.AfterFunc(time.Since(began), func() { s.erasing.Release(1) })
		if err != nil {
			return erased, unavailable(err)
		}
		positions, erased = positions[done:], erased+deleted
	}
	return erased, nil
}

// eraseStep deletes the first done of positions. Another erasure may have taken some of them already.
func (s *Store) eraseStep(ctx context.Context, positions []position) (done int, deleted int64, err error) {
	ctx, cancel := writeContext(ctx)
	defer cancel()
	err = s.write(ctx, func(tx *sql.Tx) error {
		if err := execute(ctx, tx, allowErasing); err != nil {
			return err
		}
		for began := time.Now(); done < len(positions) && (done == 0 || time.Since(began) < stepTime); {
			some := positions[done:min(done+recordsInDelete, len(positions))]
			count, err := deleteAt(ctx, tx, some)
			if err != nil {
				return err
			}
			done, deleted = done+len(some), deleted+count
		}
		return execute(ctx, tx, forbidErasing)
	})
	return done, deleted, err
}

func deleteAt(ctx context.Context, tx *sql.Tx, positions []position) (deleted int64, err error) {
	var args []any
	for _, p := range positions {
		args = append(args, p.seq, p.micros)
	}
	const one = `seq = ? AND recorded_at = ?`
	result, err := tx.ExecContext(ctx, numbered(`DELETE FROM records WHERE `+one+strings.Repeat(` OR `+one, len(positions)-1)), args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
