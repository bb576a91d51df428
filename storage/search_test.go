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
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/testkit"
)

func filtersAgreeWithPlainScan(t *testing.T, location string) {
	s, random := open(t, location), rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var written []ledger.Record
	for i := range 100 {
		r := strike(fmt.Sprint(i))
		if random.IntN(2) == 0 {
			r = ending(r.ResolutionID, "p", r.ResolutionID)
		}
		// Names that begin alike, and times that often tie.
		r.Rules, r.Result = pick("a@1", "a@10", "a-b@1", "ab@1"), pick("", "down", "downed")
		r.Owner, r.Playthrough = pick("", "ada", "bo"), cmp.Or(pick("", "", "q"), r.Playthrough)
		r.RecordedAt = noon.Add(time.Duration(random.IntN(12)) * time.Microsecond)
		written = append(written, record(t, s, r))
	}
	slices.SortStableFunc(written, func(a, b ledger.Record) int { return a.RecordedAt.Compare(b.RecordedAt) })
	slices.Reverse(written)

	moment := func() time.Time {
		if random.IntN(3) > 0 {
			return time.Time{}
		}
		return noon.Add(time.Duration(random.IntN(26)) * time.Microsecond / 2)
	}
	for range testkit.Size(40, 150) {
		f := stored.Filter{Rules: pick("", "", "a", "a@1", "a@10", "ab", "b"), Kind: pick("", "", "strike", "encounter"),
			Result: pick("", "", "down", "downed"), Since: moment(), Until: moment(), Playthrough: pick("", "", "p", "q"), Owner: pick("", "", "ada")}
		want := slices.DeleteFunc(slices.Clone(written), func(r ledger.Record) bool { return !matches(f, r) })
		same(t, fmt.Sprintf("records for %+v", f), allRecords(t, s, f, 1+random.IntN(20)), want)
		tallies, err := s.Tallies(t.Context(), f)
		check(t, err)
		same(t, fmt.Sprintf("tallies for %+v", f), tallies, count(want))
	}
}

func matches(f stored.Filter, r ledger.Record) bool {
	name, _, _ := strings.Cut(r.Rules, "@")
	return slices.Contains([]string{"", name, r.Rules}, f.Rules) && cmp.Or(f.Kind, r.Kind) == r.Kind && cmp.Or(f.Result, r.Result) == r.Result &&
		cmp.Or(f.Playthrough, r.Playthrough) == r.Playthrough && cmp.Or(f.Owner, r.Owner) == r.Owner &&
		!r.RecordedAt.Before(f.Since) && (f.Until.IsZero() || r.RecordedAt.Before(f.Until))
}

func count(records []ledger.Record) (tallies []stored.Tally) {
	counts := map[stored.Tally]int64{}
	for _, r := range records {
		counts[stored.Tally{Rules: r.Rules, Kind: r.Kind, Result: r.Result}]++
	}
	for tally, n := range counts {
		tally.Count = n
		tallies = append(tallies, tally)
	}
	slices.SortFunc(tallies, func(a, b stored.Tally) int {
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
	page, next, err := s.Records(t.Context(), stored.Filter{}, "", 100)
	same(t, "the first page", []any{ids(page), err}, []any{[]string{"c", "b"}, nil})
	page, next, err = s.Records(t.Context(), stored.Filter{}, next, 100)
	same(t, "the second page", []any{ids(page), next, err}, []any{[]string{"a"}, "", nil})
}

func newRecordsDoNotShiftPages(t *testing.T, location string) {
	s := open(t, location)
	record(t, s, strike("a"))
	record(t, s, strike("b"))
	_, next, err := s.Records(t.Context(), stored.Filter{}, "", 1)
	check(t, err)
	record(t, s, strike("c"))
	page, next, err := s.Records(t.Context(), stored.Filter{}, next, 1)
	same(t, "the second page", []any{ids(page), next, err}, []any{[]string{"a"}, "", nil})
}

func TestBadCursorsAreRefused(t *testing.T) {
	s := open(t, newFile(t))
	good := position{micros: noon.UnixMicro(), seq: 7}.cursor()
	for _, cursor := range []string{"2", "\x00", good[:len(good)-1], good + "A", good + "\n", "B" + good[1:]} {
		_, _, err := s.Records(t.Context(), stored.Filter{}, cursor, 1)
		wantFault(t, err, fault.InvalidRequest, "cursor: ")
	}
}

func planOf(t *testing.T, s *Store, query string, args []any) []string {
	plan, err := collect(each(t.Context(), s.readers, func(row scanner) (step string, err error) {
		err = row.Scan(new(int), new(int), new(int), &step)
		return step, err
	}, "EXPLAIN QUERY PLAN "+query, args...))
	check(t, err)
	return plan
}

func TestEveryLookUpSeeksInAnIndex(t *testing.T) {
	s := open(t, newFile(t))
	const endings = "SEARCH records USING COVERING INDEX endings_in_order (playthrough=? AND seq>?)"
	for query, want := range map[string][]string{
		selectNextOutcome: {"SEARCH records USING COVERING INDEX records_by_outcome ((rules,kind,result)>(?,?,?))"},
		selectRecordAt:    {"SEARCH records USING INTEGER PRIMARY KEY (rowid=?)"},
		selectRecordByID:  {"SEARCH records USING INDEX records_by_id (resolution_id=?)"},
		selectEnding:      {"SEARCH records USING COVERING INDEX records_by_encounter (playthrough=? AND encounter=?)"},
		selectPlaythrough: {endings},
		deleteZeroCounts:  {"SEARCH story_counts USING COVERING INDEX story_counts_at_zero (total<?)"},
		// A covering index never opens the table that holds the bodies.
		selectStory: {endings, "SEARCH summaries USING INTEGER PRIMARY KEY (rowid=?) LEFT-JOIN"},
	} {
		same(t, query, planOf(t, s, query, []any{"a", 2, 3, 4}), want)
	}
}

func TestEveryFilterSeeksInAnIndex(t *testing.T) {
	s := open(t, newFile(t))
	record(t, s, ending("e", "p", "kern"))
	const (
		playthrough = "records_by_playthrough (playthrough=? AND kind=?"
		owner       = "records_by_owner (owner=? AND kind=?"
	)
	for f, index := range map[stored.Filter]string{
		{}:                                       "COVERING INDEX records_by_outcome (rules=? AND kind=? AND result=?",
		{Playthrough: "p", Kind: "strike,round"}: "INDEX " + playthrough,
		{Owner: "ada"}:                           "INDEX " + owner,
		{Playthrough: "p", Kind: "strike", Owner: "ada", Rules: "kern@1", Result: "spared"}: "INDEX " + playthrough,
		{Owner: "ada", Rules: "kern@1", Result: "spared"}:                                   "INDEX " + owner,
	} {
		ranges, err := s.ranges(t.Context(), f)
		check(t, err)
		if len(ranges) == 0 {
			t.Errorf("%+v has no range", f)
		}
		for _, r := range ranges {
			seeks := func(query string, args []any) (steps int) {
				plan := planOf(t, s, query, args)
				if !strings.Contains(plan[0], index) {
					t.Errorf("%s: the plan is %q, want %q", query, plan, index)
				}
				return len(plan)
			}
			seeks(r.selectTallies(1, 2))
			same(t, "the steps of a page, with no sorting", []int{seeks(r.selectNewest(1, position{2, 3}, 4)), seeks(r.selectOldest(4))}, []int{1, 1})
		}
	}
}

// They are sorted for each page, which spares every write an index.
func TestAPlaythroughsEndingsAreFoundByAnIndexOfEndings(t *testing.T) {
	s := open(t, newFile(t))
	for _, f := range []stored.Filter{{}, {Owner: "ada", Rules: "kern@1", Result: "spared"}} {
		f.Playthrough, f.Kind = "p", "encounter"
		ranges, err := s.ranges(t.Context(), f)
		check(t, err)
		seeks := func(query string, args []any) {
			if plan := planOf(t, s, query, args); !strings.HasSuffix(plan[0], "(playthrough=?)") {
				t.Errorf("%s: the plan is %q, want a search by playthrough", query, plan)
			}
		}
		seeks(ranges[0].selectTallies(1, 2))
		seeks(ranges[0].selectNewest(1, position{2, 3}, 4))
		seeks(ranges[0].selectOldest(4))
	}
}
