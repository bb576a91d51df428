package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/ledgertest"
)

// openFormat1 makes a database as the first release did. Only its pools may be used.
func openFormat1(t testing.TB, location string) *Store {
	connect := connectSQLite
	if isPostgresURL(location) {
		connect = connectPostgres
	}
	s, err := connect(t.Context(), location)
	check(t, err)
	t.Cleanup(func() { check(t, s.closePools()) })
	if !s.dialect.remote {
		run(t, s.writers, `PRAGMA secure_delete = 0`)
	}
	check(t, s.upgrade(t.Context(), unclaimed))
	check(t, s.upgrade(t.Context(), 0))
	check(t, transact(t.Context(), s.writers, func(tx *sql.Tx) error {
		return execute(t.Context(), tx, `INSERT INTO rule_names VALUES ('gentle', 'mercy', 'current')`, `INSERT INTO rule_versions (name, version, hash, published_at, document)
			VALUES ('gentle', 'first', 'a', 1, `+noBytes(s)+`), ('gentle', 'never', 'b', 2, `+noBytes(s)+`), ('gentle', 'current', 'c', 3, `+noBytes(s)+`)`)
	}))
	return s
}

func noBytes(s *Store) string { return map[bool]string{false: `x''`, true: `''`}[s.dialect.remote] }

// writeFormat1 writes records as that release did.
func writeFormat1(t testing.TB, s *Store, records []ledger.Record) {
	check(t, transact(t.Context(), s.writers, func(tx *sql.Tx) error {
		for len(records) > 0 {
			var args []any
			some := records[:min(len(records), 10)]
			for _, r := range some {
				args = append(args, r.ResolutionID, r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter, r.RecordedAt.UnixMicro(), r.Request, r.Reply)
			}
			values := strings.Repeat(`, (?, ?, ?, ?, ?, ?, ?, ?, ?)`, len(some))[1:]
			if _, err := tx.ExecContext(t.Context(), numbered(`INSERT INTO records
				(resolution_id, kind, rules, result, playthrough, encounter, recorded_at, request, reply) VALUES`+values), args...); err != nil {
				return err
			}
			records = records[len(some):]
		}
		return nil
	}))
}

// oldRecords, newest first, are more endings than the migration takes at once, with a strike and a damaged ending among them.
func oldRecords() (records []ledger.Record) {
	for i := range 1200 {
		r := ledgertest.Told(fmt.Sprint(i), "p", fmt.Sprint(i), "kern_spared")
		switch i {
		case 7:
			r = strike("s")
		case 8:
			r = ending("damaged", "q", "kern")
		}
		r.RecordedAt = fromMicros(int64(-i))
		records = append(records, r)
	}
	return records
}

func wantMigrated(t *testing.T, s *Store, old []ledger.Record) {
	t.Helper()
	same(t, "the records", allRecords(t, s, stored.Filter{}, 1000), old)
	same(t, "summaries", ask(t, s.readers, `SELECT count(*) FROM summaries`), fmt.Sprint(len(old)-2))
	whole, err := recordsOfPlaythrough(t.Context(), s, "p")
	same(t, "the playthrough", []any{whole, err}, []any{slices.Delete(slices.Clone(old), 7, 9), nil})
	endings, err := s.Endings(t.Context(), "p")
	check(t, err)
	var sum story.Sum
	for _, e := range endings {
		sum.Add(e.Gain...)
	}
	same(t, "the story", sum.Counts(), []story.Count{{Flag: "kern_spared", Count: len(old) - 2}, {Flag: "result:spared", Count: len(old) - 2}})
	same(t, "the released versions", released(t, s), []string{"first", "current"})
	if s.format == schemaVersion {
		counts, err := s.StoryCounts(t.Context(), "p", []string{"kern_spared"})
		same(t, "a count", []any{counts, err}, []any{sum.Counts()[:1], nil})
		_, err = s.StoryCounts(t.Context(), "q", []string{"kern_spared"})
		wantFault(t, err, fault.StorageUnavailable, "damaged")
	}
}

func format1IsMigratedInPlace(t *testing.T, location string) {
	replica, old := openFormat1(t, location), oldRecords()
	writeFormat1(t, replica, old)
	together(3, func(int) {
		s, err := Open(t.Context(), location)
		same(t, "opening together", err, nil)
		if err == nil {
			same(t, "closing", s.Close(), nil)
		}
	})
	s := open(t, location)
	wantMigrated(t, s, old)

	writeFormat1(t, replica, []ledger.Record{ledgertest.Told("late", "r", "kern", "a")})
	late, err := s.Endings(t.Context(), "r")
	check(t, err)
	same(t, "what a replica that was not stopped writes", late[0].Gain, []story.Count{{Flag: "a", Count: 1}, {Flag: "result:spared", Count: 1}})
}

const doomedVariable = "STORAGE_TEST_DOOMED_MIGRATION"

func format1IsReadAsItIs(t *testing.T, location string) {
	_, err := OpenToRead(t.Context(), location)
	same(t, "an empty database is told apart", errors.Is(err, ErrEmpty), true)
	old, records := openFormat1(t, location), oldRecords()
	writeFormat1(t, old, records)

	s, err := OpenToRead(t.Context(), location)
	check(t, err)
	defer s.Close()
	_, _, err = s.Records(t.Context(), stored.Filter{}, "", 1)
	wantFault(t, err, fault.StorageUnavailable, "rulesd copy")
	_, _, err = s.AddVersion(t.Context(), version("new", "1", "h"), false)
	wantFault(t, err, fault.StorageUnavailable, "only to read")
	wantFault(t, CheckEmpty(t.Context(), location), fault.StorageUnavailable, "already holds")

	copied := open(t, newFile(t))
	_, err = Copy(t.Context(), s, copied)
	check(t, err)
	wantMigrated(t, copied, records)
	same(t, "the source's format", ask(t, old.writers, `SELECT max(version_id) FROM rulesd_migrations`), "1")
}

// openFormat2 makes a database of format 2 that holds the records. Only its pools may be used.
func openFormat2(t *testing.T, location string, records []ledger.Record) *Store {
	s := openFormat1(t, location)
	writeFormat1(t, s, records)
	check(t, s.upgrade(t.Context(), 1))
	return s
}

func format2IsMigratedInPlace(t *testing.T, location string) {
	records := oldRecords()
	old := openFormat2(t, location, records)
	var noticed atomic.Bool
	together(3, func(int) {
		s, err := Open(t.Context(), location)
		same(t, "opening together", err, nil)
		if err == nil {
			noticed.CompareAndSwap(false, s.Migrated())
			same(t, "closing", s.Close(), nil)
		}
	})
	same(t, "the migration is reported", noticed.Load(), true)
	same(t, "the format, which keeps earlier releases out", ask(t, old.writers, `SELECT max(version_id) FROM rulesd_migrations`), "3")
	wantMigrated(t, open(t, location), records)
}

func format2IsReadAsItIs(t *testing.T, location string) {
	records := oldRecords()
	old := openFormat2(t, location, records)
	s, err := OpenToRead(t.Context(), location)
	check(t, err)
	defer s.Close()
	wantMigrated(t, s, records)
	byID, _, err := s.Record(t.Context(), "0")
	check(t, err)
	byKey, _, err := s.Encounter(t.Context(), "p", "1")
	check(t, err)
	same(t, "the records that are looked up", []ledger.Record{byID, byKey}, records[:2])
	_, _, err = s.Append(t.Context(), strike("new"))
	wantFault(t, err, fault.StorageUnavailable, "only to read")

	copied := open(t, newFile(t))
	_, err = Copy(t.Context(), s, copied)
	check(t, err)
	wantMigrated(t, copied, records)
	same(t, "the source's format", ask(t, old.writers, `SELECT max(version_id) FROM rulesd_migrations`), "2")
}

func killedMigrationLosesNothing(t *testing.T, location string) {
	s, old := openFormat1(t, location), oldRecords()
	writeFormat1(t, s, old)
	check(t, s.closePools())

	doomed := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestDoomedMigration$")
	doomed.Env = append(os.Environ(), doomedVariable+"="+location)
	output, err := doomed.Output()
	if err == nil || string(output) != "dying" {
		t.Fatalf("the process was not killed in mid-migration: %v, %s", err, output)
	}
	wantMigrated(t, open(t, location), old)
}

// TestDoomedMigration is the process that [killedMigrationLosesNothing] starts. It kills itself with the first page written.
func TestDoomedMigration(t *testing.T) {
	location := os.Getenv(doomedVariable)
	if location == "" {
		t.Skip("it is part of another test")
	}
	for _, d := range []*dialect{&sqliteDialect, &postgresDialect} {
		insert := d.insertSummaries
		d.insertSummaries = func(ctx context.Context, stmt *sql.Stmt, summaries []summaryRow) error {
			check(t, insert(ctx, stmt, summaries))
			self, err := os.FindProcess(os.Getpid())
			check(t, err)
			fmt.Print("dying")
			check(t, self.Kill())
			select {}
		}
	}
	open(t, location)
}
