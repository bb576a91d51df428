package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/ledgertest"
)

var noon = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)

// The compressor makes a channel on first use, which must not belong to a test's synctest bubble.
func init() { _, _ = decompress(compress(make([]byte, 2*largeBodyBytes))) }

func newFile(t testing.TB) string {
	return filepath.Join(t.TempDir(), "rulesd.db")
}

func open(t testing.TB, location string) *Store {
	t.Helper()
	s, err := Open(t.Context(), location)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

var (
	strike, ending   = ledgertest.Strike, ledgertest.Ending
	record, together = ledgertest.MustAppend, ledgertest.Together
)

func version(name, number, hash string) stored.Version {
	return stored.Version{Name: name, Version: number, System: "mercy", Hash: hash, Document: []byte("document " + hash)}
}

func add(t testing.TB, s *Store, v stored.Version, makeCurrent bool) (stored.Version, bool) {
	t.Helper()
	stored, added, err := s.AddVersion(t.Context(), v, makeCurrent)
	check(t, err)
	return stored, added
}

// stockWith writes records in one transaction.
func stockWith(t testing.TB, s *Store, records []ledger.Record) {
	t.Helper()
	check(t, transact(t.Context(), s.writers, func(tx *sql.Tx) error {
		_, err := s.insert(t.Context(), tx, rowsOf(records))
		return err
	}))
}

// allRecords follows the cursor to the end.
func allRecords(t testing.TB, s *Store, f stored.Filter, limit int) (all []ledger.Record) {
	t.Helper()
	for cursor := ""; ; {
		page, next, err := s.Records(t.Context(), f, cursor, limit)
		check(t, err)
		if len(page) > limit || len(page) == 0 && cursor != "" {
			t.Fatalf("a page of %d records, with a limit of %d", len(page), limit)
		}
		all, cursor = append(all, page...), next
		if next == "" {
			return all
		}
	}
}

func ids(records []ledger.Record) (all []string) {
	for _, r := range records {
		all = append(all, r.ResolutionID)
	}
	return all
}

func run(t testing.TB, db *sql.DB, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		_, err := db.ExecContext(t.Context(), statement)
		check(t, err)
	}
}

func ask(t testing.TB, db *sql.DB, query string) (answer string) {
	t.Helper()
	check(t, db.QueryRowContext(t.Context(), query).Scan(&answer))
	return answer
}

// files returns the content of each file in a folder, by name, but for the reserve.
func files(t testing.TB, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	check(t, err)
	all := map[string]string{}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "-reserve") {
			continue
		}
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		check(t, err)
		all[entry.Name()] = string(content)
	}
	return all
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return // cmp takes seconds over large values.
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantFault(t testing.TB, err error, code fault.Code, phrase string) {
	t.Helper()
	if known, ok := errors.AsType[*fault.Error](err); !ok || known.Code != code || !strings.Contains(known.Message, phrase) {
		t.Errorf("got the error %v, want %s with %q", err, code, phrase)
	}
}

// wantUnavailable is for failures of the database, which keep their cause for the log.
func wantUnavailable(t testing.TB, err error, phrase string) {
	t.Helper()
	wantFault(t, err, fault.StorageUnavailable, phrase)
	if errors.Unwrap(err) == nil {
		t.Errorf("the error %v has no cause", err)
	}
}

// keepWriting returns once eight callers are at work. Each goes on until it
// fails, or until finish, which returns the ids that were acknowledged.
func keepWriting(t *testing.T, s *Store, prefix string, onError func(error)) (finish func() []string) {
	var (
		mutex        sync.Mutex
		acknowledged []string
		started, all sync.WaitGroup
	)
	done := make(chan struct{})
	for caller := range 8 {
		started.Add(1)
		all.Go(func() {
			start := sync.OnceFunc(started.Done)
			defer start()
			for i := 0; ; i++ {
				id := fmt.Sprint(prefix, "/", caller, "/", i)
				if _, _, err := s.Append(t.Context(), strike(id)); err != nil {
					onError(err)
					return
				}
				mutex.Lock()
				acknowledged = append(acknowledged, id)
				mutex.Unlock()
				start()
				select {
				case <-done:
					return
				case <-time.After(100 * time.Microsecond):
				}
			}
		})
	}
	started.Wait()
	return func() []string {
		close(done)
		all.Wait()
		return acknowledged
	}
}

func wantAll(t *testing.T, s *Store, ids []string) {
	t.Helper()
	for _, id := range ids {
		r, _, err := s.Record(t.Context(), id)
		same(t, "an acknowledged record", []any{string(r.Reply), err}, []any{"reply " + id, nil})
	}
}

// eventually waits for a try that succeeds.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting:", err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func recordsOfPlaythrough(ctx context.Context, s *Store, playthrough string) (records []ledger.Record, err error) {
	err = s.WalkPlaythrough(ctx, playthrough, "", func(r ledger.Record, _ string) bool {
		records = append(records, r)
		return true
	})
	return records, err
}
