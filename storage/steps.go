package storage

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/rulesd/rulesd/base/stored"
)

// This file has the table step_counts. What waits to be added to it is in step_buffer.go.

const (
	firstFormatWithSteps = 3
	stepsPerStatement    = 100

	stepKey     = `name, version, foe, status, cause`
	selectSteps = `SELECT ` + stepKey + `, total FROM step_counts`
)

// CountSteps notes steps in memory, and never waits for the database. The counts are
// added to that within two seconds, if it takes writes, and by [Store.Close].
func (s *Store) CountSteps(name, version string, steps []stored.Step) {
	s.steps.update(func(pending stepCounts) {
		counts := pending.of(name, version)
		for _, step := range steps {
			counts[step]++
		}
	})
}

// WarnOfSteps has warn told when counts of steps cannot be written: once until a write succeeds, and at [Store.Close].
func (s *Store) WarnOfSteps(warn func(error)) { s.steps.warn.Store(&warn) }

// Steps gives the counts for every version of a name, in the order of their text.
// They include what this Store has yet to write.
func (s *Store) Steps(ctx context.Context, name string) ([]stored.StepCount, error) {
	if s.format < firstFormatWithSteps || !stored.ValidKeys(name) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	// A count that moved to the table between the two readings would be seen twice, or not at all.
	if err := s.steps.writing.Acquire(ctx, 1); err != nil {
		return nil, unavailable(err)
	}
	defer s.steps.writing.Release(1)

	ctx, cancel = s.brief(ctx)
	defer cancel()
	counts := s.steps.unwritten(name)
	for row, err := range each(ctx, s.readers, scanStep, selectSteps+` WHERE name = $1`, name) {
		if err != nil {
			return nil, unavailable(err)
		}
		counts.add(row)
	}
	return counts.sorted(), nil
}

func scanStep(row scanner) (c stored.StepCount, err error) {
	err = row.Scan(&c.Name, &c.Version, &c.Foe, &c.Status, &c.Cause, &c.Count)
	return c, err
}

// allSteps is for a copy.
func allSteps(ctx context.Context, db querier, format int64) ([]stored.StepCount, error) {
	if format < firstFormatWithSteps {
		return nil, nil
	}
	return collect(each(ctx, db, scanStep, selectSteps+` ORDER BY `+stepKey))
}

// stepCounts goes by version first, so that a call's many steps look that up once.
type stepCounts map[versionKey]map[stored.Step]int64

type versionKey struct{ name, version string }

func (c stepCounts) of(name, version string) map[stored.Step]int64 {
	counts := c[versionKey{name, version}]
	if counts == nil {
		counts = map[stored.Step]int64{}
		c[versionKey{name, version}] = counts
	}
	return counts
}

func (c stepCounts) add(rows ...stored.StepCount) {
	for _, row := range rows {
		c.of(row.Name, row.Version)[row.Step] += row.Count
	}
}

func (c stepCounts) sorted() (rows []stored.StepCount) {
	for key, counts := range c {
		for step, count := range counts {
			rows = append(rows, stored.StepCount{Name: key.name, Version: key.version, Step: step, Count: count})
		}
	}
	slices.SortFunc(rows, func(a, b stored.StepCount) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Foe, b.Foe),
			cmp.Compare(a.Status, b.Status), cmp.Compare(a.Cause, b.Cause))
	})
	return rows
}

// writeSteps needs its rows sorted, so that replicas cannot deadlock.
func (s *Store) writeSteps(ctx context.Context, rows []stored.StepCount) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return s.write(ctx, func(tx *sql.Tx) error { return addSteps(ctx, tx, rows) })
}

func addSteps(ctx context.Context, tx *sql.Tx, rows []stored.StepCount) error {
	for some := range slices.Chunk(rows, stepsPerStatement) {
		var args []any
		for _, r := range some {
			args = append(args, r.Name, r.Version, r.Foe, r.Status, r.Cause, r.Count)
		}
		insert := `INSERT INTO step_counts (` + stepKey + `, total) VALUES ` + repeated(`(?, ?, ?, ?, ?, ?)`, `, `, len(some)) +
			` ON CONFLICT (` + stepKey + `) DO UPDATE SET total = step_counts.total + excluded.total`
		if _, err := tx.ExecContext(ctx, numbered(insert), args...); err != nil {
			return err
		}
	}
	return nil
}
