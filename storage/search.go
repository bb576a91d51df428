package storage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

const (
	maxPageRecords = 10_000
	// maxPageBytes ends a page once its bodies reach it.
	maxPageBytes = 8 << 20
)

// Records returns a page of records, newest first: at most limit of them (taken
// as 1 to 10,000), and fewer if their bodies pass 8 MiB or some are being erased. The cursor is empty for
// the first page, and then the last call's next, which is empty at the end.
func (s *Store) Records(ctx context.Context, f stored.Filter, cursor string, limit int) (page []ledger.Record, next string, err error) {
	since, until := microsOf(f)
	before := position{micros: until}
	if cursor != "" {
		last, err := parseCursor(cursor)
		if err != nil {
			return nil, "", err
		}
		if last.micros < until {
			before = last
		}
	}
	limit = min(max(limit, 1), maxPageRecords)
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	positions, err := s.newest(ctx, f, since, before, limit+1)
	if err != nil {
		return nil, "", err
	}
	size := 0
	for i, p := range positions {
		if i == limit || size >= maxPageBytes {
			return page, positions[i-1].cursor(), nil
		}
		r, found, err := recordAt(ctx, s.reports, p)
		if err != nil {
			return nil, "", err
		}
		if found {
			page, size = append(page, r), size+bodyBytes(r)
		}
	}
	return page, "", nil
}

// newest merges the newest positions of each range that f chooses.
func (s *Store) newest(ctx context.Context, f stored.Filter, since int64, before position, count int) ([]position, error) {
	ranges, err := s.ranges(ctx, f)
	if err != nil {
		return nil, err
	}
	var kept []position
	for _, r := range ranges {
		query, args := r.selectNewest(since, before, count)
		more, err := s.positions(ctx, query, args...)
		if err != nil {
			return nil, err
		}
		kept = append(kept, more...)
		slices.SortFunc(kept, func(a, b position) int {
			return cmp.Or(cmp.Compare(b.micros, a.micros), cmp.Compare(b.seq, a.seq))
		})
		if len(kept) >= count {
			kept = kept[:count]
			since = kept[count-1].micros // nothing older can make the page
		}
	}
	return kept, nil
}

// positions runs a report that selects recorded_at and seq.
func (s *Store) positions(ctx context.Context, query string, args ...any) ([]position, error) {
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	return collect(each(ctx, s.reports, scanPosition, query, args...))
}

// Tallies counts the chosen records, in the byte order of rules, kind and result.
func (s *Store) Tallies(ctx context.Context, f stored.Filter) ([]stored.Tally, error) {
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	ranges, err := s.ranges(ctx, f)
	if err != nil {
		return nil, err
	}
	since, until := microsOf(f)
	var tallies []stored.Tally
	for _, r := range ranges {
		query, args := r.selectTallies(since, until)
		more, err := collect(each(ctx, s.reports, scanTally, query, args...))
		if err != nil {
			return nil, err
		}
		tallies = append(tallies, more...)
	}
	slices.SortFunc(tallies, func(a, b stored.Tally) int {
		return cmp.Or(cmp.Compare(a.Rules, b.Rules), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Result, b.Result))
	})
	return tallies, nil
}

func scanTally(row scanner) (t stored.Tally, err error) {
	err = row.Scan(&t.Rules, &t.Kind, &t.Result, &t.Count)
	return t, err
}

// microsOf returns the filter's times as stored.
func microsOf(f stored.Filter) (since, until int64) {
	since, until = math.MinInt64, math.MaxInt64
	if !f.Since.IsZero() {
		since = microsUp(f.Since)
	}
	if !f.Until.IsZero() {
		until = microsUp(f.Until)
	}
	return since, until
}

// microsUp rounds up, which keeps both "at or after" and "before" exact.
func microsUp(t time.Time) int64 { return t.Add(time.Microsecond - 1).UnixMicro() }
