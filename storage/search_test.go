package storage

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
)

func filtersAgreeWithPlainScan(t *testing.T, location string) {
	s, random := open(t, location), rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var ledger []Record
	for i := range 100 {
		r := strike(fmt.Sprint(i))
		if random.IntN(2) == 0 {
			r = ending(r.ResolutionID, "p", r.ResolutionID)
		}
		// Names that begin alike, and times that often tie.
		r.Rules, r.Result = pick("a@1", "a@10", "a-b@1", "ab@1"), pick("", "down", "downed")
		r.RecordedAt = noon.Add(time.Duration(random.IntN(12)) * time.Microsecond)
		ledger = append(ledger, record(t, s, r))
	}
	slices.SortStableFunc(ledger, func(a, b Record) int { return a.RecordedAt.Compare(b.RecordedAt) })
	slices.Reverse(ledger)

	moment := func() time.Time {
		if random.IntN(3) > 0 {
			return time.Time{}
		}
		return noon.Add(time.Duration(random.IntN(26)) * time.Microsecond / 2)
	}
	for range 60 {
		f := Filter{Rules: pick("", "", "a", "a@1", "a@10", "ab", "b"), Kind: pick("", "", "strike", "encounter"),
			Result: pick("", "", "down", "downed"), Since: moment(), Until: moment()}
		want := slices.DeleteFunc(slices.Clone(ledger), func(r Record) bool { return !matches(f, r) })
		same(t, fmt.Sprintf("records for %+v", f), allRecords(t, s, f, 1+random.IntN(20)), want)
		tallies, err := s.Tallies(t.Context(), f)
		check(t, err)
		same(t, fmt.Sprintf("tallies for %+v", f), tallies, count(want))
	}
}

func matches(f Filter, r Record) bool {
	name, _, _ := strings.Cut(r.Rules, "@")
	return slices.Contains([]string{"", name, r.Rules}, f.Rules) && cmp.Or(f.Kind, r.Kind) == r.Kind && cmp.Or(f.Result, r.Result) == r.Result &&
		!r.RecordedAt.Before(f.Since) && (f.Until.IsZero() || r.RecordedAt.Before(f.Until))
}

func count(records []Record) (tallies []Tally) {
	counts := map[Tally]int64{}
	for _, r := range records {
		counts[Tally{Rules: r.Rules, Kind: r.Kind, Result: r.Result}]++
	}
	for tally, n := range counts {
		tally.Count = n
		tallies = append(tallies, tally)
	}
	slices.SortFunc(tallies, func(a, b Tally) int {
		return slices.Compare([]string{a.Rules, a.Kind, a.Result}, []string{b.Rules, b.Kind, b.Result})
	})
	return tallies
}

func largeBodiesEndAPage(t *testing.T, location string) {
	s := open(t, location)
	for _, id := range []string{"a", "b", "c"} {
		r := strike(id)
		r.Reply = make([]byte, 4<<20)
		record(t, s, r)
	}
	page, next, err := s.Records(t.Context(), Filter{}, "", 100)
	same(t, "the first page", []any{ids(page), err}, []any{[]string{"c", "b"}, nil})
	page, next, err = s.Records(t.Context(), Filter{}, next, 100)
	same(t, "the second page", []any{ids(page), next, err}, []any{[]string{"a"}, "", nil})
}

func newRecordsDoNotShiftPages(t *testing.T, location string) {
	s := open(t, location)
	record(t, s, strike("a"))
	record(t, s, strike("b"))
	_, next, err := s.Records(t.Context(), Filter{}, "", 1)
	check(t, err)
	record(t, s, strike("c"))
	page, next, err := s.Records(t.Context(), Filter{}, next, 1)
	same(t, "the second page", []any{ids(page), next, err}, []any{[]string{"a"}, "", nil})
}

func TestBadCursorsAreRefused(t *testing.T) {
	s := open(t, newFile(t))
	good := position{micros: noon.UnixMicro(), seq: 7}.cursor()
	for _, cursor := range []string{"2", "\x00", good[:len(good)-1], good + "A", good + "\n", "B" + good[1:]} {
		_, _, err := s.Records(t.Context(), Filter{}, cursor, 1)
		wantFault(t, err, fault.InvalidRequest, "cursor: ")
	}
}

// A filter runs no statement but the first four.
func TestEverySearchSeeksInAnIndex(t *testing.T) {
	s := open(t, newFile(t))
	const (
		outcomes = "SEARCH records USING COVERING INDEX records_by_outcome "
		times    = outcomes + "(rules=? AND kind=? AND result=? AND recorded_at>? AND recorded_at<?)"
	)
	for query, want := range map[string][]string{
		selectNextOutcome: {outcomes + "((rules,kind,result)>(?,?,?))"},
		selectNewest:      {times},
		selectCount:       {times},
		selectRecordBySeq: {"SEARCH records USING INTEGER PRIMARY KEY (rowid=?)"},
		selectRecordByID:  {"SEARCH records USING INDEX records_by_id (resolution_id=?)"},
		selectEnding:      {"SEARCH records USING COVERING INDEX records_by_encounter (playthrough=? AND encounter=?)"},
		selectPlaythrough: {"SEARCH records USING INDEX records_by_encounter (playthrough=?)", "USE TEMP B-TREE FOR ORDER BY"},
	} {
		plan, err := collect(each(t.Context(), s.readers, func(row scanner) (step string, err error) {
			err = row.Scan(new(int), new(int), new(int), &step)
			return step, err
		}, "EXPLAIN QUERY PLAN "+query, "a", "b", "c", 4, 5, 6, 7))
		check(t, err)
		same(t, query, plan, want)
	}
}
