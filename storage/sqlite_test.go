package storage

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// SQLite ignores a pragma that is misspelt.
func TestPragmasTakeEffect(t *testing.T) {
	s := open(t, newFile(t))
	for pool, pragmas := range map[*sql.DB]map[string]string{
		s.writers: {"journal_mode": "wal", "synchronous": "2", "fullfsync": "1", "foreign_keys": "1", "busy_timeout": "4000",
			"cache_size": "-1024", "wal_autocheckpoint": "4000", "journal_size_limit": "33554432", "application_id": strconv.Itoa(0x52554c44)},
		s.disk.checkpointer.db: {"synchronous": "2", "fullfsync": "1"},
		s.readers:              {"journal_mode": "wal", "query_only": "1", "busy_timeout": "4000", "cache_size": "-512"},
	} {
		for pragma, want := range pragmas {
			same(t, pragma, ask(t, pool, "PRAGMA "+pragma), want)
		}
	}
}

func TestTheLogIsCopiedWhileTheWriterGoesOn(t *testing.T) {
	path := newFile(t)
	s := open(t, path)
	before := sizeOf(path)
	large := strike("large")
	large.Reply = make([]byte, backlogPages*4096)
	_, _ = rand.Read(large.Reply) // so that it stays large
	record(t, s, large)
	eventually(t, func() error {
		s.disk.checkpointer.noteCommit() // It may have missed the first, while it was starting.
		if grown := sizeOf(path) - before; grown < int64(len(large.Reply)) {
			return fmt.Errorf("the file has grown by only %d bytes", grown)
		}
		return nil
	})
}

func TestWritesFailClearlyAndRecover(t *testing.T) {
	for phrase, hinder := range map[string]func(t *testing.T, s *Store, path string) (mend func()){
		"locked": func(t *testing.T, s *Store, path string) func() {
			run(t, s.writers, `PRAGMA busy_timeout = 10`)
			other, err := open(t, path).writers.BeginTx(t.Context(), nil)
			check(t, err)
			check(t, open(t, path).Ping(t.Context())) // starting needs no lock
			return func() { check(t, other.Rollback()) }
		},
		"read-only": func(t *testing.T, s *Store, _ string) func() {
			run(t, s.writers, `PRAGMA query_only = 1`)
			return func() { run(t, s.writers, `PRAGMA query_only = 0`) }
		},
		"full": func(t *testing.T, s *Store, _ string) func() {
			run(t, s.writers, `PRAGMA max_page_count = 1`)
			return func() { run(t, s.writers, `PRAGMA max_page_count = 100000`) }
		},
	} {
		t.Run(phrase, func(t *testing.T) {
			path := newFile(t)
			s := open(t, path)
			kept := record(t, s, strike("kept"))
			r, v := strike("s"), version("a", "1", "a")
			r.Reply, v.Document = make([]byte, 1<<16), make([]byte, 1<<16)
			_, _ = rand.Read(r.Reply) // so that it stays large

			mend := hinder(t, s, path)
			_, _, err := s.Append(t.Context(), r)
			wantUnavailable(t, err, phrase)
			_, _, err = s.AddVersion(t.Context(), v, true)
			wantUnavailable(t, err, phrase)
			same(t, "what can be read meanwhile", allRecords(t, s, stored.Filter{}, 10), []ledger.Record{kept})

			mend()
			record(t, s, r)
			_, added := add(t, s, v, true)
			same(t, "added afterwards", added, true)
		})
	}
}

func TestPingsShareOneConnection(t *testing.T) {
	s := open(t, newFile(t))
	for range sqliteReaders {
		busy, err := s.readers.Conn(t.Context())
		check(t, err)
		defer busy.Close()
	}
	together(20, func(int) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		wantUnavailable(t, s.Ping(ctx), "in time")
	})
	if waits := s.readers.Stats().WaitCount; waits > 1 {
		t.Errorf("%d pings waited for a connection, want one at most", waits)
	}
}

func TestFileThatMayNotBeWritten(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write any file")
	}
	path := newFile(t)
	check(t, open(t, path).Close())
	check(t, os.Chmod(path, 0o400))
	_, _, err := open(t, path).Append(t.Context(), strike("s"))
	wantUnavailable(t, err, "read-only")
}

func TestDamageIsNeverTakenForAMiss(t *testing.T) {
	path := newFile(t)
	s := open(t, path)
	record(t, s, ending("s", "p", "kern"))
	add(t, s, version("a", "1", "a"), false)
	roots, err := collect(each(t.Context(), s.readers, func(row scanner) (page int, err error) {
		err = row.Scan(&page)
		return page, err
	}, `SELECT rootpage FROM sqlite_schema WHERE rootpage > 0 AND tbl_name IN ('records', 'rule_names', 'rule_versions')`))
	check(t, err)
	check(t, s.Close())

	const pageBytes = 4096
	content, err := os.ReadFile(path)
	check(t, err)
	for _, page := range roots {
		copy(content[(page-1)*pageBytes:], bytes.Repeat([]byte{0xff}, pageBytes))
	}
	check(t, os.WriteFile(path, content, 0o600))
	for _, err := range everyCall(t, open(t, path)) {
		wantUnavailable(t, err, "damaged")
	}
	backup := newFile(t)
	wantUnavailable(t, Backup(t.Context(), path, backup), "damaged")
	same(t, "what the failed backup left", files(t, filepath.Dir(backup)), nil)

	cut := newFile(t)
	check(t, os.WriteFile(cut, content[:len(content)/2], 0o600))
	_, err = Open(t.Context(), cut)
	wantUnavailable(t, err, "damaged")
}
