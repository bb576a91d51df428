package storage

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/ledgertest"
	"github.com/rulesd/rulesd/test/testkit"
)

var players = testkit.Size(80, 400)

var playersName = regexp.MustCompile(`player-\d{3}-`)

// crowdedRecords name their player in every column. Keys are scattered and bodies of many sizes, so that rows move between pages.
func crowdedRecords(count int) (records []ledger.Record) {
	random := rand.New(rand.NewPCG(3, 5)) // Few seeds leave a trace in a small new file.
	for range count {
		player := fmt.Sprintf("player-%03d-", random.IntN(players))
		r := ledgertest.Told(fmt.Sprint(random.Uint64(), player), player, fmt.Sprint(random.Uint64(), player), player)
		r.Request, r.RecordedAt = []byte(strings.Repeat(player, 1+random.IntN(500))), noon
		records = append(records, r)
	}
	return records
}

// erasedButFound counts the players of even number whose names are in the database's files.
func erasedButFound(t *testing.T, path string) int {
	found := map[string]bool{}
	for _, content := range files(t, filepath.Dir(path)) {
		for _, name := range playersName.FindAllString(content, -1) {
			if name[len(name)-2]%2 == 0 {
				found[name] = true
			}
		}
	}
	return len(found)
}

func TestErasedTextLeavesTheFiles(t *testing.T) {
	t.Parallel()
	records := crowdedRecords(testkit.Size(600, 3000))
	for name, stock := range map[string]func(path string) *Store{
		"a new file": func(path string) *Store {
			s := open(t, path)
			stockWith(t, s, records)
			return s
		},
		// The first release wiped nothing as it moved rows.
		"an old file that was not rewritten": func(path string) *Store {
			old := openFormat1(t, path)
			writeFormat1(t, old, records)
			run(t, old.writers, `PRAGMA secure_delete = 1`) // as every migration has it
			check(t, old.upgrade(t.Context(), 1))
			check(t, old.upgrade(t.Context(), 2))
			return open(t, path)
		},
	} {
		path := newFile(t)
		s, other := stock(path), open(t, path)
		for i := 0; i < players; i += 2 {
			_, err := s.ErasePlaythrough(t.Context(), fmt.Sprintf("player-%03d-", i))
			check(t, err)
		}
		left := erasedButFound(t, path)
		t.Logf("in %s, secure_delete leaves traces of %d erased players", name, left)
		if left == 0 {
			t.Error("so there is nothing to test")
		}
		before := allRecords(t, s, stored.Filter{}, 1000)

		stopped, cancel := context.WithCancel(t.Context())
		cancel()
		wantUnavailable(t, s.Scrub(stopped), "cancelled")
		finish := keepWriting(t, s, "meanwhile", func(err error) { t.Error(err) })
		eventually(t, func() error { return other.Scrub(t.Context()) })
		wantAll(t, s, finish())

		same(t, name+": erased players who are found", erasedButFound(t, path), 0)
		same(t, "whether to scrub again", ask(t, s.readers, `SELECT unscrubbed FROM erasure`), "0")
		same(t, "the other endings are as they were", reflect.DeepEqual(allRecords(t, s, stored.Filter{Kind: "encounter"}, 1000), before), true)
		check(t, checkIntegrity(t.Context(), s.reports))
	}
}

func TestALongReaderPutsAScrubOff(t *testing.T) {
	testkit.Long(t)
	path := newFile(t)
	s := open(t, path)
	stockWith(t, s, crowdedRecords(10))
	reading, err := open(t, path).readers.BeginTx(t.Context(), nil)
	check(t, err)
	check(t, reading.QueryRowContext(t.Context(), `SELECT count(*) FROM records`).Scan(new(int)))
	for i := range players {
		_, err := s.ErasePlaythrough(t.Context(), fmt.Sprintf("player-%03d-", i))
		check(t, err)
	}
	same(t, "a scrub while the log is in use", s.Scrub(t.Context()).Error(), isLocked)
	check(t, reading.Rollback())
	check(t, s.Scrub(t.Context()))
	same(t, "erased players who are found", erasedButFound(t, path), 0)
}

func TestErasingShrinksANewOrMigratedFile(t *testing.T) {
	t.Parallel()
	records := crowdedRecords(1000)
	for i := range records {
		records[i].Playthrough = "p"
	}
	fresh, migrated := newFile(t), newFile(t)
	stockWith(t, open(t, fresh), records)
	check(t, openFormat2(t, migrated, records).closePools())
	for _, path := range []string{fresh, migrated} {
		_, err := open(t, path).ErasePlaythrough(t.Context(), "p")
		check(t, err)
		if size := sizeOf(path) + sizeOf(path+"-wal"); size > 200<<10 {
			t.Errorf("a file with no records has %d bytes", size)
		}
	}
}

func TestOnlyTheUnusedPartsOfATreesPageAreWiped(t *testing.T) {
	// The page has one cell at 3000, a free block of 100 bytes at 3500, and x wherever its header says nothing.
	page := func(kind byte, change func([]byte)) []byte {
		p := []byte(strings.Repeat("x", 4096))
		p[0] = kind
		for offset, value := range map[int]uint16{1: 3500, 3: 1, 5: 3000, headerBytes[kind]: 3000, 3500: 0, 3502: 100} {
			binary.BigEndian.PutUint16(p[offset:], value)
		}
		change(p)
		return p
	}
	sound, file := func([]byte) {}, fileLayout{pages: 1000, hasPointerMaps: true}
	same(t, "a leaf", func() []byte { p := page(13, sound); file.wipeUnused(3, p); return p }(),
		page(13, func(p []byte) { clear(p[10:3000]); clear(p[3504:3600]) }))

	for name, c := range map[string]struct {
		file   fileLayout
		number int64
		page   []byte
	}{
		"the second pointer map":            {file, 2 + 820, page(5, sound)},
		"overflow in a file of 200 GB":      {fileLayout{pages: 50_000_000}, 3, page(2, sound)},
		"a cell that lies in the gap":       {file, 3, page(13, func(p []byte) { p[8] = 1 })},
		"a free block that leads to itself": {file, 3, page(13, func(p []byte) { copy(p[3500:], p[1:3]) })},
		"a free block past the end":         {file, 3, page(13, func(p []byte) { p[3502] = 9 })},
	} {
		before := slices.Clone(c.page)
		same(t, name, []any{c.file.wipeUnused(c.number, c.page), c.page}, []any{false, before})
	}
}
