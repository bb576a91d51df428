package storage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/rulesd/rulesd/internal/support/stored"
)

const (
	maxPageRecords = 10_000
	// maxPageBytes ends a page once its bodies reach it.
	maxPageBytes = 8 << 20
)

// Filter chooses records by Rules (name@version, or a name for all its versions),
// Kind, Result, Since (inclusive) and Until (exclusive). A zero field chooses all.
type Filter = stored.Filter

// Tally is the Count of the records that share their Rules, Kind and Result.
type Tally = stored.Tally

// outcome is the start of a key in records_by_outcome, the one index behind
// every filter. A ledger has few outcomes, and each one's records lie together
// in order of time. So a search hops from outcome to outcome and reads a range
// of each, and a write pays for one index, not one for each filter.
type outcome struct{ rules, kind, result string }

const (
	selectNextOutcome = `SELECT rules, kind, result FROM records
		WHERE (rules, kind, result) >= ($1, $2, $3) ORDER BY rules, kind, result LIMIT 1`
	ofOutcome    = ` FROM records WHERE rules = $1 AND kind = $2 AND result = $3 AND recorded_at >= $4`
	selectCount  = `SELECT count(*)` + ofOutcome + ` AND recorded_at < $5`
	selectNewest = `SELECT recorded_at, seq` + ofOutcome + ` AND recorded_at <= $5 AND (recorded_at < $5 OR seq < $6)
		ORDER BY recorded_at DESC, seq DESC LIMIT $7`
)

// Records returns a page of records, newest first: at most limit of them (taken
// as 1 to 10,000), and fewer if their bodies pass 8 MiB. The cursor is empty for
// the first page, and then the last call's next, which is empty at the end.
func (s *Store) Records(ctx context.Context, f Filter, cursor string, limit int) (page []Record, next string, err error) {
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
		r, err := recordAt(ctx, s.reports, p.seq)
		if err != nil {
			return nil, "", unavailable(err)
		}
		page = append(page, r)
		size += bodyBytes(r)
	}
	return page, "", nil
}

// newest merges the newest positions of each outcome that f chooses.
func (s *Store) newest(ctx context.Context, f Filter, since int64, before position, count int) ([]position, error) {
	outcomes, err := s.outcomes(ctx, f)
	if err != nil {
		return nil, err
	}
	var kept []position
	for _, o := range outcomes {
		more, err := collect(each(ctx, s.reports, scanPosition, selectNewest, o.rules, o.kind, o.result, since, before.micros, before.seq, count))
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

// Tallies counts the chosen records, in the byte order of rules, kind and result.
func (s *Store) Tallies(ctx context.Context, f Filter) ([]Tally, error) {
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	outcomes, err := s.outcomes(ctx, f)
	if err != nil {
		return nil, err
	}
	since, until := microsOf(f)
	var tallies []Tally
	for _, o := range outcomes {
		tally := Tally{Rules: o.rules, Kind: o.kind, Result: o.result}
		if err := s.reports.QueryRowContext(ctx, selectCount, o.rules, o.kind, o.result, since, until).Scan(&tally.Count); err != nil {
			return nil, unavailable(err)
		}
		if tally.Count > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies, nil
}

// outcomes returns those that f chooses, in the index's order.
func (s *Store) outcomes(ctx context.Context, f Filter) ([]outcome, error) {
	if !stored.ValidKeys(f.Rules) {
		return nil, nil
	}
	o := outcome{rules: f.Rules}
	sameRules := func(rules string) bool { return f.Rules == "" || rules == f.Rules }
	if f.Rules != "" && !strings.Contains(f.Rules, "@") {
		o.rules += "@"
		sameRules = func(rules string) bool { return strings.HasPrefix(rules, f.Rules+"@") }
	}
	var chosen []outcome
	for {
		err := s.reports.QueryRowContext(ctx, selectNextOutcome, o.rules, o.kind, o.result).Scan(&o.rules, &o.kind, &o.result)
		if _, found, err := optional(o, err); !found || !sameRules(o.rules) {
			return chosen, err
		}
		if (f.Kind == "" || o.kind == f.Kind) && (f.Result == "" || o.result == f.Result) {
			chosen = append(chosen, o)
		}
		// The least text after this one. Asked for ">", SQLite would step through all the equal keys.
		o.result += "\x01"
	}
}

// microsOf returns the filter's times as stored. Rounding up keeps both comparisons exact.
func microsOf(f Filter) (since, until int64) {
	since, until = math.MinInt64, math.MaxInt64
	if !f.Since.IsZero() {
		since = f.Since.Add(time.Microsecond - 1).UnixMicro()
	}
	if !f.Until.IsZero() {
		until = f.Until.Add(time.Microsecond - 1).UnixMicro()
	}
	return since, until
}
