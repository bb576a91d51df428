package storage

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// recordRange is a condition on records that one index answers, in order of time.
type recordRange struct {
	// where has a ? for each of args.
	where string
	args  []any
}

func (r recordRange) and(condition string, args ...any) recordRange {
	return recordRange{r.where + ` AND ` + condition, slices.Concat(r.args, args)}
}

func (r recordRange) selectNewest(since int64, before position, limit int) (query string, args []any) {
	return r.and(`recorded_at >= ? AND recorded_at <= ?`, since, before.micros).and(`(recorded_at < ? OR seq < ?)`, before.micros, before.seq).
		query(`recorded_at, seq`, `ORDER BY recorded_at DESC, seq DESC LIMIT ?`, limit)
}

func (r recordRange) selectOldest(limit int64) (query string, args []any) {
	return r.query(`recorded_at, seq`, `ORDER BY recorded_at, seq LIMIT ?`, limit)
}

func (r recordRange) selectTallies(since, until int64) (query string, args []any) {
	return r.and(`recorded_at >= ? AND recorded_at < ?`, since, until).query(`rules, kind, result, count(*)`, `GROUP BY rules, kind, result`)
}

// query selects columns from the range. tail may have a ? for each of its own args.
func (r recordRange) query(columns, tail string, args ...any) (string, []any) {
	return numbered(`SELECT ` + columns + ` FROM records WHERE ` + r.where + ` ` + tail), slices.Concat(r.args, args)
}

// numbered turns each ? into $1, $2 and so on, which both databases take.
func numbered(statement string) string {
	parts := strings.Split(statement, "?")
	for i := range len(parts) - 1 {
		parts[i] += "$" + strconv.Itoa(i+1)
	}
	return strings.Join(parts, "")
}

// ranges returns ranges that together hold what f chooses, at any time.
func (s *Store) ranges(ctx context.Context, f stored.Filter) ([]recordRange, error) {
	if err := s.checkFormat(); err != nil {
		return nil, err
	}
	var player recordRange
	// The <> names the rows that the index holds. Text joined to '' keeps a planner off the other indexes.
	switch {
	case !stored.ValidKeys(f.Rules, f.Result, f.Playthrough, f.Owner):
		return nil, nil
	case f.ID != "":
		strike, round := stored.ResolutionID(ledger.KindStrike, f.Playthrough, f.ID), stored.ResolutionID(ledger.KindRound, f.Playthrough, f.ID)
		player = recordRange{`resolution_id IN (?, ?)`, []any{strike, round}}
	case f.Playthrough != "":
		player = recordRange{`playthrough = ? AND playthrough <> ''`, []any{f.Playthrough}}
	case f.Owner != "":
		player = recordRange{`owner = ? AND owner <> ''`, []any{f.Owner}}
	default:
		return s.outcomeRanges(ctx, f)
	}
	if f.Owner != "" && (f.ID != "" || f.Playthrough != "") {
		player = player.and(`owner || '' = ?`, f.Owner)
	}
	if prefix := f.Rules + "@"; f.Rules != "" {
		player = player.and(`substr(rules || '@', 1, length(?)) = ?`, prefix, prefix)
	}
	if f.Result != "" {
		player = player.and(`result || '' = ?`, f.Result)
	}
	var ranges []recordRange
	for _, kind := range []string{ledger.KindEncounter, ledger.KindStrike, ledger.KindRound} {
		if choosesKind(f, kind) {
			ranges = append(ranges, player.and(`kind = ?`, kind))
		}
	}
	return ranges, nil
}

func choosesKind(f stored.Filter, kind string) bool {
	return f.Kind == "" || slices.Contains(strings.Split(f.Kind, ","), kind)
}

const selectNextOutcome = `SELECT rules, kind, result FROM records
	WHERE (rules, kind, result) >= ($1, $2, $3) ORDER BY rules, kind, result LIMIT 1`

// outcomeRanges has a range of records_by_outcome for each rule version, kind and result
// that f chooses. A ledger has few of those, so a search can hop from one to the next,
// and a write pays for one index, not one for each filter.
func (s *Store) outcomeRanges(ctx context.Context, f stored.Filter) ([]recordRange, error) {
	var kind, result string
	rules := f.Rules
	sameRules := func() bool { return f.Rules == "" || rules == f.Rules }
	if f.Rules != "" && !strings.Contains(f.Rules, "@") {
		rules += "@"
		sameRules = func() bool { return strings.HasPrefix(rules, f.Rules+"@") }
	}
	var chosen []recordRange
	for {
		err := s.reports.QueryRowContext(ctx, selectNextOutcome, rules, kind, result).Scan(&rules, &kind, &result)
		if _, found, err := optional(rules, err); !found || !sameRules() {
			return chosen, err
		}
		if choosesKind(f, kind) && (f.Result == "" || result == f.Result) {
			chosen = append(chosen, recordRange{`rules = ? AND kind = ? AND result = ?`, []any{rules, kind, result}})
		}
		// The least text after this one. Asked for ">", SQLite would step through all the equal keys.
		result += "\x01"
	}
}
