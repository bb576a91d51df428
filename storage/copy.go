package storage

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// copyBatchRecords is the most records that a copy holds in memory.
const copyBatchRecords = 256

// Copied counts what [Copy] wrote.
type Copied struct {
	Versions int64
	Records  int64
}

// contents sums up all that a store holds, in its order.
type contents struct {
	Copied
	digest [sha256.Size]byte
}

// Copy writes all that one store holds at one moment into an empty one, in the
// same order and with the same times, and current and released versions. It commits once,
// after it has read everything back and found it equal. Only ctx limits its time.
func Copy(ctx context.Context, from, to *Store) (Copied, error) {
	if to.onlyReads {
		return Copied{}, errOpenToRead
	}
	source, err := from.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return Copied{}, unavailable(err)
	}
	defer source.Rollback() //nolint:errcheck // it only read

	var sent contents
	// Each statement heeds ctx, but the commit must not: see writeContext.
	err = transact(context.WithoutCancel(ctx), to.writers, func(tx *sql.Tx) error {
		if err := execute(ctx, tx, to.dialect.lockTables); err != nil {
			return err
		}
		if err := requireEmpty(ctx, tx, to.format); err != nil {
			return err
		}
		if sent, err = to.fill(ctx, tx, source, from.format); err != nil {
			return err
		}
		readBack, err := walk(ctx, tx, to.format, ignore[stored.Version], ignore[[]ledger.Record], ignore[[]stored.StepCount])
		if err == nil && readBack != sent {
			return refusal("the destination read back differently from the source, so nothing was copied: check its health and its triggers")
		}
		return err
	})
	if err != nil {
		return Copied{}, unavailable(err)
	}
	return sent.Copied, nil
}

func ignore[T any](T) error { return nil }

func requireEmpty(ctx context.Context, destination querier, format int64) error {
	empty, err := isEmpty(ctx, destination)
	if err != nil {
		return err
	}
	steps, err := allSteps(ctx, destination, format)
	if err == nil && (!empty || len(steps) > 0) {
		return refusal("the database already holds rule versions, records or counts of steps: copy into a new one")
	}
	return err
}

func (s *Store) fill(ctx context.Context, tx *sql.Tx, source querier, format int64) (contents, error) {
	return walk(ctx, source, format,
		func(v stored.Version) error {
			_, _, err := addVersion(ctx, tx, v, v.Current)
			if err == nil && v.Released {
				_, err = tx.ExecContext(ctx, insertRelease, v.Name, v.Version)
			}
			return err
		},
		func(records []ledger.Record) error {
			_, err := s.insert(ctx, tx, rowsOf(records))
			return err
		},
		func(steps []stored.StepCount) error { return addSteps(ctx, tx, steps) })
}

// walk hands over every version and every record, in the order of writing, and the counts of steps.
func walk(ctx context.Context, db querier, format int64,
	onVersion func(stored.Version) error, onRecords func([]ledger.Record) error, onSteps func([]stored.StepCount) error,
) (contents, error) {
	var seen contents
	digest := sha256.New()
	for v, err := range each(ctx, db, scanVersion, inFormat(format, selectWholeVersions)+` ORDER BY v.seq`) {
		if err == nil {
			err = onVersion(v)
		}
		if err != nil {
			return contents{}, err
		}
		seen.Versions++
		fmt.Fprintf(digest, "%q %d %t %t %x\n", []string{v.Name, v.Version, v.System, v.Hash},
			v.PublishedAt.UnixMicro(), v.Current, v.Released, sha256.Sum256(v.Document))
	}

	steps, err := allSteps(ctx, db, format)
	if err == nil {
		err = onSteps(steps)
	}
	if err != nil {
		return contents{}, err
	}
	for _, c := range steps {
		fmt.Fprintf(digest, "%q %q %q %d\n", c.Name, c.Version, c.Step, c.Count)
	}

	var batch []ledger.Record
	size := 0
	for r, err := range each(ctx, db, recordScanner(ctx), inFormat(format, selectRecords)+` ORDER BY seq`) {
		if err == nil && (len(batch) == copyBatchRecords || size >= maxBatchBytes) {
			err = onRecords(batch)
			batch, size = batch[:0], 0
		}
		if err != nil {
			return contents{}, err
		}
		batch, size = append(batch, r), size+bodyBytes(r)
		seen.Records++
		fmt.Fprintf(digest, "%q %d %x %x\n", []string{r.ResolutionID, r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter, r.Owner},
			r.RecordedAt.UnixMicro(), sha256.Sum256(r.Request), sha256.Sum256(r.Reply))
	}
	digest.Sum(seen.digest[:0])
	return seen, onRecords(batch)
}
