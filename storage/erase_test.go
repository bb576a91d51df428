package storage

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/ledgertest"
)

func readersPassOverWhatIsErased(t *testing.T, location string) {
	s := open(t, location)
	for i, owner := range []string{"", "", "ada", "ada"} {
		r := ending(fmt.Sprint(i), "p", fmt.Sprint(i))
		r.Owner = owner
		record(t, s, r)
	}
	var seen []ledger.Record
	check(t, s.WalkPlaythrough(t.Context(), "p", "", func(r ledger.Record, _ string) bool {
		seen = append(seen, r)
		if len(seen) == 1 {
			_, err := s.EraseOwner(t.Context(), "ada")
			check(t, err)
			record(t, s, ending("a stranger's, which SQLite gives an erased seq", "q", "kern"))
		}
		return true
	}))
	same(t, "the records", ids(seen), []string{"0", "1"})
}

// stockOld writes more old strikes than pruning lists at once.
func stockOld(t *testing.T, s *Store) (count int64) {
	old := make([]ledger.Record, prunePage+100)
	for i := range old {
		old[i] = strike(fmt.Sprint("old ", i))
		old[i].RecordedAt = fromMicros(int64(i / 300)) // so that a page ends among equal times
	}
	stockWith(t, s, old)
	return int64(len(old))
}

func playGoesOnBesidePruning(t *testing.T, location string) {
	server, pruner := open(t, location), open(t, location)
	old := stockOld(t, server)
	var erased int64
	done := make(chan struct{})
	go func() {
		defer close(done)
		var err error
		erased, err = pruner.PruneStrikes(t.Context(), fromMicros(1000))
		same(t, "error", err, nil)
	}()

	// A write is made with some of the old strikes gone before it, and some still there after it.
	left := func() string { return ask(t, server.readers, `SELECT count(*) FROM records WHERE recorded_at < 1000`) }
	eventually(t, func() error {
		if left() == fmt.Sprint(old) {
			return errBehind
		}
		return nil
	})
	record(t, server, strike("new"))
	if left() == "0" {
		t.Error("a write waited for the whole of the pruning")
	}
	<-done
	same(t, "what was erased, and what is left", []any{erased, ids(allRecords(t, server, stored.Filter{}, 10))}, []any{old, []string{"new"}})
}

func TestErasingAStoryLeavesNoCounts(t *testing.T) {
	s := open(t, newFile(t))
	stockWith(t, s, []ledger.Record{ledgertest.Told("a", "p", "a", "x"), ledgertest.Told("b", "p", "b", "y"), ending("damaged", "p", "c")})
	_, err := s.ErasePlaythrough(t.Context(), "p")
	same(t, "the rows that name the playthrough", []any{ask(t, s.readers, `SELECT count(*) FROM story_counts`), err}, []any{"0", nil})
}

func TestAStepErasesOnlyPartOfALongList(t *testing.T) {
	s := open(t, newFile(t))
	old := stockOld(t, s)
	all, err := s.oldest(t.Context(), recordRange{where: `seq > 0`}, old)
	check(t, err)
	done, deleted, err := s.eraseStep(t.Context(), all)
	same(t, "a step", []any{done > 0 && done < len(all), deleted, err}, []any{true, int64(done), nil})
}

func TestAStoppedErasureCountsWhatItTook(t *testing.T) {
	s := open(t, newFile(t))
	old := stockOld(t, s)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for found := true; found; time.Sleep(time.Millisecond) {
			_, found, _ = s.Record(ctx, "old 0")
		}
	}()
	first, err := s.PruneStrikes(ctx, noon)
	wantUnavailable(t, err, "cancelled")
	rest, err := s.PruneStrikes(t.Context(), noon)
	same(t, "both counts", []any{first > 0, first + rest, err}, []any{true, old, nil})
}
