package storage

import (
	"context"
	"database/sql"
	"math"
	"math/rand/v2"
	"time"

	"github.com/rulesd/rulesd/base/stored"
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
	// Each step gives unscrubbed a new value, by which [Store.Scrub] notices one that came while it was at work.
	allowErasing  = `UPDATE erasure SET allowed = 1, unscrubbed = $1`
	forbidErasing = `UPDATE erasure SET allowed = 0`
)

// ErasePlaythrough is that of a [ledger.Eraser].
func (s *Store) ErasePlaythrough(ctx context.Context, playthrough string) (erased int64, err error) {
	return s.erasePlayer(ctx, stored.Filter{Playthrough: playthrough})
}

// EraseOwner is that of a [ledger.Eraser].
func (s *Store) EraseOwner(ctx context.Context, owner string) (erased int64, err error) {
	return s.erasePlayer(ctx, stored.Filter{Owner: owner})
}

// erasePlayer lists the records first, so that a key which is written again meanwhile is not erased twice.
func (s *Store) erasePlayer(ctx context.Context, f stored.Filter) (erased int64, err error) {
	if f == (stored.Filter{}) { // it would choose every record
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
	ranges, err := s.ranges(scanning, stored.Filter{Kind: ledger.KindStrike + "," + ledger.KindRound})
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
			erased += more
			if err != nil {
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

func (s *Store) erase(ctx context.Context, positions []position) (erased int64, err error) {
	if len(positions) > 0 && s.disk != nil {
		defer s.disk.tidy(ctx)
	}
	for len(positions) > 0 {
		err := s.inErasingTurn(ctx, func() error {
			s.hasErased.Store(true)
			done, deleted, err := s.eraseStep(ctx, positions)
			if err == nil {
				positions, erased = positions[done:], erased+deleted
			}
			return err
		})
		if err != nil {
			return erased, unavailable(err)
		}
	}
	return erased, nil
}

// inErasingTurn runs one step of an erasure or a scrub. Together they hold the lock for at most half of the time.
func (s *Store) inErasingTurn(ctx context.Context, step func() error) error {
	if err := s.erasing.Acquire(ctx, 1); err != nil {
		return err
	}
	began := time.Now()
	err := step()
	time.AfterFunc(time.Since(began), func() { s.erasing.Release(1) })
	return err
}

// eraseStep deletes the first done of positions. Another erasure may have taken some of them already.
func (s *Store) eraseStep(ctx context.Context, positions []position) (done int, deleted int64, err error) {
	err = s.writeToErase(ctx, func(ctx context.Context, tx *sql.Tx, least bool) error {
		done, deleted = 0, 0
		if least {
			positions = positions[:1] // The log must hold all that a step overwrites.
		}
		if _, err := tx.ExecContext(ctx, allowErasing, 1+rand.Int32N(math.MaxInt32)); err != nil {
			return err
		}
		changes := countChanges{}
		for began := time.Now(); done < len(positions) && (done == 0 || time.Since(began) < stepTime); {
			some := positions[done:min(done+recordsInDelete, len(positions))]
			count, err := deleteAt(ctx, tx, some, changes)
			if err != nil {
				return err
			}
			done, deleted = done+len(some), deleted+count
		}
		if err := changes.write(ctx, tx, s.dialect); err != nil {
			return err
		}
		return execute(ctx, tx, deleteZeroCounts, forbidErasing, s.dialect.shrink)
	})
	return done, deleted, err
}

// writeToErase is [Store.write] for work that frees room or erases text, and so must go on when the disk is full.
// It then runs work again: in the log's own room, after each slice of the reserve, and at last asking it to do the least that it can.
func (s *Store) writeToErase(ctx context.Context, work func(ctx context.Context, tx *sql.Tx, least bool) error) error {
	if err := s.checkWritable(); err != nil {
		return err
	}
	for tries, least := 0, false; ; tries++ {
		writing, cancel := writeContext(ctx)
		err := s.transactOnWriter(writing, func(tx *sql.Tx) error { return work(writing, tx, least) })
		cancel()
		if explainSQLite(err) != isFull || least {
			return err
		}
		if tries > 0 {
			least = !s.disk.giveUpSlice()
		}
		_ = s.disk.checkpoint(ctx, restartLog) // If it fails, so may the next try, which says why.
	}
}

// deleteAt adds to changes what the stories lose.
func deleteAt(ctx context.Context, tx *sql.Tx, positions []position, changes countChanges) (deleted int64, err error) {
	var args []any
	for _, p := range positions {
		args = append(args, p.seq, p.micros)
	}
	chosen := `(` + repeated(`seq = ? AND recorded_at = ?`, ` OR `, len(positions)) + `)`
	if err := changes.addStored(ctx, tx, -1, chosen, args...); err != nil {
		return 0, err
	}
	result, err := tx.ExecContext(ctx, numbered(`DELETE FROM records WHERE `+chosen), args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
