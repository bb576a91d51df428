package storage

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/ledger"
)

// fullEnding has bodies as long as those of a spare of Kern.
func fullEnding(playthrough, encounter string) ledger.Record {
	r := newEnding()
	r.Playthrough, r.Encounter = playthrough, encounter
	r.Request = []byte(`{"state": "` + strings.Repeat("x", 900) + `"}`)
	r.Reply = []byte(`{"state": {"story_flags": ["kern_spared"]}, "signals": [` + strings.Repeat(`{"at": 3.46, "type": "status"}, `, 70) + `{}]}`)
	return r
}

// BenchmarkMigration sets the migration from format 1 beside one reading of every record. Run it with -benchtime 1x.
func BenchmarkMigration(b *testing.B) {
	onBothStores(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		location := newDatabase(b)
		old := openFormat1(b, location)
		for done := 0; done < *largeLedger; done += 10_000 {
			batch := make([]ledger.Record, min(10_000, *largeLedger-done))
			for i := range batch {
				batch[i] = fullEnding(scatteredKey(), "kern")
			}
			writeFormat1(b, old, batch)
		}
		began := time.Now()
		for _, err := range each(b.Context(), old.reports, func(row scanner) (_ int, err error) {
			return 0, row.Scan(new(sql.RawBytes), new(sql.RawBytes))
		}, `SELECT request, reply FROM records`) {
			check(b, err)
		}
		reading := time.Since(began)
		check(b, old.closePools())

		b.ResetTimer()
		s := open(b, location)
		b.StopTimer()
		b.ReportMetric(b.Elapsed().Seconds()/reading.Seconds(), "readings")
		if !s.dialect.remote {
			// The first scrub wipes many pages, and the second only reads.
			for _, metric := range []string{"s/first-scrub", "s/later-scrub"} {
				run(b, s.writers, `UPDATE erasure SET unscrubbed = 1`)
				began = time.Now()
				check(b, s.Scrub(b.Context()))
				b.ReportMetric(time.Since(began).Seconds(), metric)
			}
		}
	})
}

// BenchmarkStory sets a story beside one flag's count, and beside the same endings with their bodies.
func BenchmarkStory(b *testing.B) {
	onBothStores(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		s := open(b, newDatabase(b))
		for _, length := range []int{1000, 10_000} {
			playthrough, endings := fmt.Sprint(length), make([]ledger.Record, length)
			for i := range endings {
				endings[i] = fullEnding(playthrough, fmt.Sprint(i))
				endings[i].RecordedAt = fromMicros(int64(i))
			}
			stockWith(b, s, endings)
			b.Run("story="+playthrough, func(b *testing.B) {
				for b.Loop() {
					read, err := s.Endings(b.Context(), playthrough)
					same(b, "endings", []any{len(read), err}, []any{length, nil})
				}
			})
			b.Run("count="+playthrough, func(b *testing.B) {
				for b.Loop() {
					counts, err := s.StoryCounts(b.Context(), playthrough, []string{"kern_spared"})
					if err != nil || counts[0].Count != length {
						b.Fatal(counts, err)
					}
				}
			})
			b.Run("bodies="+playthrough, func(b *testing.B) {
				for b.Loop() {
					check(b, s.WalkPlaythrough(b.Context(), playthrough, "", func(ledger.Record, string) bool { return true }))
				}
			})
		}
	})
}

// BenchmarkPlayBesidePruning times one caller's writes alone, and then while strikes are pruned. Run it with -benchtime 1x.
func BenchmarkPlayBesidePruning(b *testing.B) {
	for _, pruner := range []string{"own", "another"} {
		b.Run("process="+pruner, func(b *testing.B) {
			onBothStores(b, func(b *testing.B, newDatabase func(testing.TB) string) {
				location := newDatabase(b)
				s := open(b, location)
				old := make([]ledger.Record, *largeLedger/4)
				for i := range old {
					old[i] = fullEnding(scatteredKey(), "")
					old[i].Kind, old[i].RecordedAt = "strike", fromMicros(int64(i))
				}
				stockWith(b, s, old)
				pruning := s
				if pruner == "another" {
					pruning = open(b, location)
				}
				timeWrites(b, s, "alone", func() { time.Sleep(2 * time.Second) })
				timeWrites(b, s, "beside", func() {
					began := time.Now()
					erased, err := pruning.PruneStrikes(b.Context(), fromMicros(int64(len(old))))
					same(b, "erased", []any{erased, err}, []any{int64(len(old)), nil})
					b.ReportMetric(float64(erased)/time.Since(began).Seconds(), "erased/s")
				})
			})
		})
	}
}

// timeWrites makes a write every 5 ms for as long as meanwhile runs.
func timeWrites(b *testing.B, s *Store, label string, meanwhile func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		meanwhile()
	}()
	var took []time.Duration
	for {
		began := time.Now()
		record(b, s, fullEnding(scatteredKey(), "kern"))
		took = append(took, time.Since(began))
		select {
		case <-time.After(5 * time.Millisecond):
		case <-done:
			slices.Sort(took)
			for name, at := range map[string]int{"p50": len(took) / 2, "p99": len(took) * 99 / 100, "max": len(took) - 1} {
				b.ReportMetric(took[at].Seconds()*1000, label+"-"+name+"-ms")
			}
			return
		}
	}
}
