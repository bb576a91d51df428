package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
)

func resets(name, cause string, count int64) stored.StepCount {
	return stored.StepCount{Name: name, Version: "1", Step: stored.Step{Status: "reset", Cause: cause}, Count: count}
}

func countReset(s *Store, name, cause string) {
	s.CountSteps(name, "1", []stored.Step{{Status: "reset", Cause: cause}})
}

func stepsOf(t testing.TB, s *Store) []stored.StepCount {
	t.Helper()
	counts, err := s.Steps(t.Context(), "kern")
	check(t, err)
	return counts
}

// testSteps runs whole on both databases, even in the short form.
func testSteps(t *testing.T, newDatabase func(testing.TB) string) {
	for name, test := range map[string]func(*testing.T, string){
		"outlast a close": stepsOutlastAClose, "add up": replicasAddUpSteps, "wait out a refusal": stepsWaitOutARefusal, "are copied": stepsAreCopied,
	} {
		t.Run("steps "+name, func(t *testing.T) { test(t, newDatabase(t)) })
	}
}

func stepsOutlastAClose(t *testing.T, location string) {
	const cause = `it's "?"; $1 --`
	for launch := range int64(2) {
		s := open(t, location)
		countReset(s, "kern", cause)
		countReset(s, "kern2", cause)
		same(t, "steps", stepsOf(t, s), []stored.StepCount{resets("kern", cause, launch+1)})
		check(t, s.Close())
	}
	same(t, "steps", stepsOf(t, open(t, location)), []stored.StepCount{resets("kern", cause, 2)})
}

// Each replica writes the same rows, in several statements, while it is read.
func replicasAddUpSteps(t *testing.T, location string) {
	const rounds, causes = 10, 2*stepsPerStatement + 1
	replicas := []*Store{open(t, location), open(t, location), open(t, location)}
	together(len(replicas), func(i int) {
		s := replicas[i]
		s.WarnOfSteps(func(err error) { t.Error(err, errors.Unwrap(err)) })
		own := fmt.Sprint("own", i)
		for round := range int64(rounds) {
			countReset(s, own, "a")
			for cause := range causes {
				countReset(s, "kern", fmt.Sprint(cause))
			}
			written := make(chan struct{})
			go func() {
				defer close(written)
				s.steps.flush(false)
			}()
			for range 5 {
				counts, err := s.Steps(t.Context(), own)
				same(t, "a replica's own steps", []any{counts, err}, []any{[]stored.StepCount{resets(own, "a", round+1)}, nil})
			}
			<-written
		}
	})
	counts := stepsOf(t, open(t, location))
	if len(counts) != causes || slices.ContainsFunc(counts, func(c stored.StepCount) bool { return c.Count != int64(rounds*len(replicas)) }) {
		t.Errorf("got %v", counts)
	}
}

// The refused row is in the second statement, so the first must be undone.
func stepsWaitOutARefusal(t *testing.T, location string) {
	s := open(t, location)
	refuse, relent := `CREATE TRIGGER bad BEFORE INSERT ON step_counts WHEN NEW.cause = 'z' BEGIN SELECT RAISE(ABORT, 'bad'); END`, `DROP TRIGGER bad`
	if s.dialect.remote {
		refuse, relent = `ALTER TABLE step_counts ADD CONSTRAINT bad CHECK (cause <> 'z')`, `ALTER TABLE step_counts DROP CONSTRAINT bad`
	}
	run(t, s.writers, refuse)
	countReset(s, "kern", "z")
	for cause := range stepsPerStatement {
		countReset(s, "kern", fmt.Sprint(cause))
	}
	const total = `SELECT COALESCE(sum(total), 0) FROM step_counts`
	s.steps.flush(false)
	same(t, "written, and known", []any{ask(t, s.readers, total), len(stepsOf(t, s))}, []any{"0", stepsPerStatement + 1})
	run(t, s.writers, relent)
	s.steps.flush(false)
	same(t, "written", ask(t, s.readers, total), fmt.Sprint(stepsPerStatement+1))
}

func stepsAreCopied(t *testing.T, location string) {
	original, there, back := open(t, newFile(t)), open(t, location), open(t, newFile(t))
	for _, cause := range []string{"b", "B", "a", "b"} {
		countReset(original, "kern", cause)
	}
	original.steps.flush(false)
	for _, pair := range [][2]*Store{{original, there}, {there, back}} {
		_, err := Copy(t.Context(), pair[0], pair[1])
		check(t, err)
		same(t, "steps", stepsOf(t, pair[1]), []stored.StepCount{resets("kern", "B", 1), resets("kern", "a", 1), resets("kern", "b", 2)})
	}
	_, err := Copy(t.Context(), original, there)
	wantFault(t, err, fault.StorageUnavailable, "already holds")
}

// stepTable is a database that a test can make fail. What gets no answer has been written.
type stepTable struct {
	total           int64
	failure         error
	tries, warnings int
}

func newStepTable() (*stepTable, *stepBuffer) {
	table := new(stepTable)
	b := newStepBuffer(func(_ context.Context, rows []stored.StepCount) error {
		table.tries++
		if table.failure == nil || errors.Is(table.failure, errUnconfirmed) {
			for _, row := range rows {
				table.total += row.Count
			}
		}
		return table.failure
	})
	b.warn.Store(new(func(error) { table.warnings++ }))
	return table, b
}

func addOne(pending stepCounts) { pending.add(resets("kern", "a", 1)) }

func pass(length time.Duration) {
	time.Sleep(length)
	synctest.Wait()
}

func TestStepsAreWrittenSoonAndOnlyIfThereAreAny(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table, b := newStepTable()
		pass(time.Hour)
		b.update(addOne)
		b.update(addOne)
		pass(2 * time.Second)
		same(t, "the count", table.total, 2)
		pass(time.Hour)
		b.stop()
		b.update(addOne)
		pass(time.Hour)
		same(t, "writes", table.tries, 1)
	})
}

func TestStepsAreCountedOnceThroughFailuresThatAreToldOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table, b := newStepTable()
		for i, failure := range []error{errNoRoom, fmt.Errorf("%w: %w", errUnconfirmed, context.DeadlineExceeded)} {
			for _, table.failure = range []error{failure, failure, nil} {
				b.update(addOne)
				pass(time.Minute)
			}
			same(t, "the count, and the warnings", []any{table.total, table.warnings}, []any{int64(3 * (i + 1)), i + 1})
		}
		b.stop()
	})
}

func TestADatabaseThatHangsHoldsUpNeitherPlayNorAStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newStepBuffer(func(ctx context.Context, _ []stored.StepCount) error {
			<-ctx.Done()
			return ctx.Err()
		})
		b.update(addOne)
		pass(time.Minute)
		began := time.Now()
		b.update(addOne)
		b.stop()
		same(t, "the wait", time.Since(began), stepTimeAtStop)
	})
}
