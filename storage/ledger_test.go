package storage

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/ledgertest"
)

// The clock is set back after the first.
func playthroughIsInOrderOfWriting(t *testing.T, location string) {
	s := open(t, location)
	for _, e := range []struct {
		id   string
		hour time.Duration
	}{{"a", 2}, {"z", 1}, {"b", 1}} {
		r := ending(e.id, "p", e.id)
		r.RecordedAt = noon.Add(e.hour * time.Hour)
		record(t, s, r)
	}
	record(t, s, ending("other", "q", "a"))
	record(t, s, strike("s"))
	for playthrough, want := range map[string][]string{"p": {"a", "z", "b"}, "none": nil, "": nil} {
		got, err := recordsOfPlaythrough(t.Context(), s, playthrough)
		check(t, err)
		same(t, "playthrough "+playthrough, ids(got), want)
	}

	var paged []string
	for cursor, more := "", true; more; more = cursor != "" {
		check(t, s.WalkPlaythrough(t.Context(), "p", cursor, func(r ledger.Record, next string) bool {
			paged, cursor = append(paged, r.ResolutionID), next
			return false
		}))
		if len(paged) == 1 {
			early := ending("early", "p", "early")
			early.RecordedAt = noon
			record(t, s, early)
		}
	}
	same(t, "pages of one", paged, []string{"a", "z", "b", "early"})
}

func largeBodiesAreKeptSmallAndWhole(t *testing.T, location string) {
	s := open(t, location)
	large, lookalike := strike("large"), strike("lookalike")
	large.Request, large.Reply = bytes.Repeat([]byte("request "), 100_000), bytes.Repeat([]byte("reply "), 100_000)
	lookalike.Request, lookalike.Reply = []byte(compressedMark), compress(large.Reply)
	for _, r := range []ledger.Record{large, lookalike} {
		want := record(t, s, r)
		got, _, err := s.Record(t.Context(), r.ResolutionID)
		same(t, r.ResolutionID, []any{got, err}, []any{want, nil})
		_, _, err = s.Record(quick.Only(t.Context()), r.ResolutionID)
		same(t, "it is costly to read", errors.Is(err, quick.ErrCostly), true)
	}
	same(t, "rows over 1,000 bytes", ask(t, s.readers, `SELECT count(*) FROM records WHERE length(request) + length(reply) > 1000`), "0")
}

func searchesAreExact(t *testing.T, location string) {
	s, ctx := open(t, location), t.Context()
	record(t, s, ending("a", "a", "a"))
	add(t, s, version("a", "a", "a"), false)

	for _, key := range []string{"_", "a\x00", "a\xff", strings.Repeat("k", stored.MaxKeyBytes+1)} {
		absent := func(call string, found bool, err error) {
			t.Helper()
			same(t, fmt.Sprintf("%s(%q)", call, key), []any{found, err}, []any{false, nil})
		}
		_, found, err := s.Version(ctx, "a", key)
		absent("Version", found, err)
		_, found, err = s.CurrentVersion(ctx, key)
		absent("CurrentVersion", found, err)
		found, err = s.Promote(ctx, key, "a")
		absent("Promote", found, err)
		versions, err := s.Versions(ctx, key)
		absent("Versions", len(versions) > 0, err)
		records, err := recordsOfPlaythrough(ctx, s, key)
		absent("Playthrough", len(records) > 0, err)
		for _, f := range []stored.Filter{{Rules: key}, {Kind: key}, {Result: key}} {
			records, _, err = s.Records(ctx, f, "", 10)
			absent("Records", len(records) > 0, err)
			tallies, err := s.Tallies(ctx, f)
			absent("Tallies", len(tallies) > 0, err)
		}
	}
}

func malformedVersionIsRefused(t *testing.T, location string) {
	s := open(t, location)
	_, _, err := s.AddVersion(t.Context(), version("a\x00", "1", "a"), false)
	wantFault(t, err, fault.InvalidRules, "NUL")
	wantEmpty(t, s)
}

func wantEmpty(t *testing.T, s *Store) {
	t.Helper()
	same(t, "rows", ask(t, s.readers, `SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM rule_versions) + (SELECT count(*) FROM rule_names)`), "0")
}

func schemaRefusesChanges(t *testing.T, location string) {
	s := open(t, location)
	record(t, s, ledgertest.Told("e", "p", "kern"))
	record(t, s, ending("gone", "q", "kern"))
	_, err := s.ErasePlaythrough(t.Context(), "q") // it must leave the guard as it found it
	check(t, err)
	add(t, s, version("a", "1", "a"), false)
	add(t, s, version("a", "2", "b"), false)
	for statement, want := range map[string]string{
		`UPDATE records SET result = 'dead'`:            "never change",
		`DELETE FROM records`:                           "never change",
		`UPDATE summaries SET summary = summary`:        "never change",
		`DELETE FROM summaries`:                         "never change",
		`UPDATE rule_versions SET hash = 'x'`:           "never change",
		`DELETE FROM rule_versions WHERE version = '2'`: "never change",
		`UPDATE rule_names SET current_version = '3'`:   "foreign key",
	} {
		if _, err := s.writers.ExecContext(t.Context(), statement); !strings.Contains(strings.ToLower(fmt.Sprint(err)), want) {
			t.Errorf("%s: got %v, want %q", statement, err, want)
		}
	}
}

func closedStoreRefuses(t *testing.T, location string) {
	s := open(t, location)
	check(t, s.Ping(t.Context()))
	check(t, s.Close())
	for _, err := range everyCall(t, s) {
		wantUnavailable(t, err, "")
	}
}

// everyCall returns the error of each method that needs the database.
func everyCall(t *testing.T, s *Store) []error {
	ctx := t.Context()
	last2 := func(_ any, err error) error { return err }
	last3 := func(_, _ any, err error) error { return err }
	return []error{
		s.Ping(ctx),
		last3(s.AddVersion(ctx, version("a", "1", "a"), true)),
		last3(s.Version(ctx, "a", "1")),
		last3(s.CurrentVersion(ctx, "a")),
		last2(s.Versions(ctx, "a")),
		last2(s.CurrentVersions(ctx)),
		last2(s.Promote(ctx, "a", "1")),
		last3(s.Append(ctx, strike("s"))),
		last3(s.Record(ctx, "s")),
		last3(s.Encounter(ctx, "p", "kern")),
		last2(recordsOfPlaythrough(ctx, s, "p")),
		last3(s.Records(ctx, stored.Filter{}, "", 1)),
		last2(s.Tallies(ctx, stored.Filter{})),
		last2(s.Endings(ctx, "p")),
		last2(s.ErasePlaythrough(ctx, "p")),
		last2(s.EraseOwner(ctx, "ada")),
		last2(s.PruneStrikes(ctx, fromMicros(0))),
	}
}
