package storage

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/internal/dev/ledgertest"
)

func readersPassOverWhatIsErased(t *testing.T, location string) {
	s := open(t, location)
	for i, owner := range []string{"", "", "ada", "ada"} {
		r := ending(fmt.Sprint(i), "p", fmt.Sprint(i))
		r.Owner = owner
		record(t, s, r)
	}
	var seen []Record
	check(t, s.WalkPlaythrough(t.Context(), "p", "", func(r Record, _ string) bool {
		if seen = append(seen, r); len(seen) == 1 {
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
	old := make([]Record, prunePage+100)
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
	same(t, "what was erased, and what is left", []any{erased, ids(allRecords(t, server, Filter{}, 10))}, []any{old, []string{"new"}})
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

func filesWith(t *testing.T, path, text string) (found []string) {
	for name, content := range files(t, filepath.Dir(path)) {
		if strings.Contains(content, text) {
			found = append(found, name)
		}
	}
	return found
}

// The first release moved rows between pages without wiping their old places.
func TestErasedTextLeavesTheFiles(t *testing.T) {
	const secret = "Ada Lovelace"
	path, random := newFile(t), rand.New(rand.NewPCG(3, 4))
	var old []Record
	for i := range 2000 {
		playthrough := fmt.Sprint("A", random.Uint32())
		if i%10 == 0 {
			playthrough = secret
		}
		r := ledgertest.Told(fmt.Sprint(random.Uint64()), playthrough, fmt.Sprint(random.Uint64()), playthrough)
		r.Request = []byte(strings.Repeat(playthrough, 1+random.IntN(500)))
		old = append(old, r)
	}
	first := openFormat1(t, path)
	writeFormat1(t, first, old)
	check(t, first.closePools())

	eraser, other := open(t, path), open(t, path)
	erased, err := eraser.ErasePlaythrough(t.Context(), secret)
	same(t, "erased", []any{erased, err}, []any{int64(200), nil})
	check(t, eraser.Close())
	if filesWith(t, path, secret) == nil {
		t.Fatal("no trace is left, so there is nothing to test")
	}
	putOff, err := Scrub(t.Context(), path)
	same(t, "a scrub of a file in use", []any{putOff, err}, []any{true, nil})

	record(t, other, ending("e", "p", "kern"))
	_, err = other.ErasePlaythrough(t.Context(), "p")
	check(t, errors.Join(err, other.Close()))
	same(t, "files with the text, once the last has closed", filesWith(t, path, secret), nil)
	same(t, "whether to scrub again", needsScrub(t.Context(), path), false)
	same(t, "the records left", len(allRecords(t, open(t, path), Filter{}, 1000)), 1800)
}
