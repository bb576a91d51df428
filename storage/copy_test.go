package storage

import (
	"fmt"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/test/ledgertest"
)

const furnishedRecords = copyBatchRecords + 10

// furnish stores three versions, the middle one current, and more than a batch of records whose times tie.
func furnish(t *testing.T, s *Store) {
	for _, number := range []string{"9", "10", "1"} {
		add(t, s, version("gentle", number, number), number == "10")
	}
	together(furnishedRecords, func(i int) {
		r := strike(fmt.Sprint(i))
		if i%2 == 0 {
			r = ledgertest.Told(r.ResolutionID, "p", r.ResolutionID)
		}
		r.Owner = fmt.Sprint("owner ", i%5)
		r.RecordedAt = time.UnixMicro(int64(1 + i%3))
		_, _, err := s.Append(t.Context(), r)
		same(t, "error", err, nil)
	})
}

// wantEarlierState checks that a copy has the original's versions, and its oldest records with no gap.
func wantEarlierState(t *testing.T, copied, original *Store) {
	t.Helper()
	got, want := allRecords(t, copied, stored.Filter{}, 1000), allRecords(t, original, stored.Filter{}, 1000)
	if len(got) < furnishedRecords || len(got) > len(want) {
		t.Fatalf("%d records of %d", len(got), len(want))
	}
	same(t, "records", got, want[len(want)-len(got):])
	same(t, "summaries", ask(t, copied.readers, `SELECT count(*) FROM summaries`), fmt.Sprint(furnishedRecords/2))
	versions := func(s *Store) []any {
		all, err := s.Versions(t.Context(), "gentle")
		check(t, err)
		one, _, err := s.Version(t.Context(), "gentle", "1")
		check(t, err)
		return []any{all, one}
	}
	same(t, "versions", versions(copied), versions(original))
}

func copyThereAndBackIsWhole(t *testing.T, location string) {
	original, there, back := open(t, newFile(t)), open(t, location), open(t, newFile(t))
	copied, err := Copy(t.Context(), original, there)
	same(t, "a copy of nothing", []any{copied, err}, []any{Copied{}, nil})
	furnish(t, original)
	for _, pair := range [][2]*Store{{original, there}, {there, back}} {
		copied, err := Copy(t.Context(), pair[0], pair[1])
		same(t, "copied", []any{copied, err}, []any{Copied{Versions: 3, Records: furnishedRecords}, nil})
		wantEarlierState(t, pair[1], original)
	}
	record(t, there, strike("after"))
	_, added := add(t, there, version("gentle", "after", "a"), false)
	same(t, "a version after the copy", added, true)
}

func copyOfBusyStore(t *testing.T, location string) {
	from, to := open(t, location), open(t, newFile(t))
	furnish(t, from)
	finish := keepWriting(t, from, "during", func(err error) { t.Error(err) })
	_, err := Copy(t.Context(), from, to)
	finish()
	check(t, err)
	wantEarlierState(t, to, from)
}

func copyRefusesUsedDestination(t *testing.T, location string) {
	withVersion, withRecord := open(t, newFile(t)), open(t, location)
	add(t, withVersion, version("gentle", "1", "a"), false)
	record(t, withRecord, strike("s"))
	for _, pair := range [][2]*Store{{withVersion, withRecord}, {withRecord, withVersion}, {withRecord, withRecord}} {
		_, err := Copy(t.Context(), pair[0], pair[1])
		wantFault(t, err, fault.StorageUnavailable, "already holds")
	}
}

func copyThatDiffersLeavesNothing(t *testing.T, location string) {
	from, to := open(t, newFile(t)), open(t, location)
	furnish(t, from)
	record(t, from, strike("bad"))
	onInsert(t, to, false)
	_, err := Copy(t.Context(), from, to)
	wantFault(t, err, fault.StorageUnavailable, "read back differently")
	wantEmpty(t, to)
}
