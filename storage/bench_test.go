package storage

import (
	"crypto/sha256"
	"encoding/hex"
	"flag"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/testkit"
)

var largeLedger = flag.Int("records", 200_000, "the size of the benchmarks' large ledger")

var (
	benchmarkRequest, benchmarkReply = make([]byte, 300), make([]byte, 900)
	lastKey                          atomic.Int64
)

// scatteredKey is new each time, and falls anywhere in an index, as a UUID does.
func scatteredKey() string {
	sum := sha256.Sum256(strconv.AppendInt(nil, lastKey.Add(1), 10))
	return hex.EncodeToString(sum[:16])
}

func newEnding() ledger.Record {
	return ledger.Record{ResolutionID: scatteredKey(), Kind: "encounter", Rules: "kern@1", Result: "spared",
		Playthrough: scatteredKey(), Encounter: "kern", Request: benchmarkRequest, Reply: benchmarkReply}
}

func appendFrom64Callers(b *testing.B, s *Store) {
	var begun atomic.Int64
	b.ResetTimer()
	together(64, func(int) {
		for begun.Add(1) <= int64(b.N) {
			if _, written, err := s.Append(b.Context(), newEnding()); !written {
				b.Error("not written:", err)
				return
			}
		}
	})
	b.StopTimer()
}

func onBothStores(b *testing.B, benchmark func(b *testing.B, newDatabase func(testing.TB) string)) {
	b.Run("sqlite", func(b *testing.B) { benchmark(b, newFile) })
	b.Run("postgres", func(b *testing.B) { benchmark(b, testkit.StartPostgres(b).NewDatabase) })
}

func BenchmarkBatching(b *testing.B) {
	onBothStores(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		shipped := batchLimit
		defer func() { batchLimit = shipped }()
		for _, batchLimit = range []string{"1", shipped} {
			b.Run("limit="+batchLimit, func(b *testing.B) { appendFrom64Callers(b, open(b, newDatabase(b))) })
		}
	})
}

func BenchmarkLedger(b *testing.B) {
	onBothStores(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		for _, size := range []int{0, *largeLedger} {
			b.Run("records="+strconv.Itoa(size), func(b *testing.B) {
				s := open(b, newDatabase(b))
				stock(b, s, size)
				benchmarkReads(b, s)
				b.Run("append", func(b *testing.B) { appendFrom64Callers(b, s) })
			})
		}
	})
}

func benchmarkReads(b *testing.B, s *Store) {
	b.Run("miss", func(b *testing.B) {
		keys := make([]string, 1<<16)
		for i := range keys {
			keys[i] = scatteredKey()
		}
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			if _, found, err := s.Encounter(b.Context(), keys[i%len(keys)], "kern"); found || err != nil {
				b.Fatal(found, err)
			}
		}
	})
	b.Run("page", func(b *testing.B) {
		for b.Loop() {
			_, _, err := s.Records(b.Context(), stored.Filter{}, "", 100)
			check(b, err)
		}
	})
	b.Run("tallies", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Tallies(b.Context(), stored.Filter{})
			check(b, err)
		}
	})
}

// stock fills a ledger with the endings of 100 rule versions, one after another.
func stock(b *testing.B, s *Store, size int) {
	const perCommit = 10_000
	for done := 0; done < size; done += perCommit {
		batch := make([]ledger.Record, min(perCommit, size-done))
		for i := range batch {
			batch[i] = newEnding()
			batch[i].Rules, batch[i].RecordedAt = "kern@"+strconv.Itoa((done+i)*100/size), fromMicros(int64(done+i))
		}
		stockWith(b, s, batch)
	}
}

func BenchmarkOpen(b *testing.B) {
	path := newFile(b)
	check(b, open(b, path).Close())
	for b.Loop() {
		s, err := Open(b.Context(), path)
		check(b, err)
		check(b, s.Close())
	}
}
