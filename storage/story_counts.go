package storage

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
)

const (
	// damagedFlag, which no rules can give or ask about, counts the endings whose gains cannot be read.
	damagedFlag = ""

	// selectGains needs a further condition. Text joined to '' keeps a planner off the indexes of endings, and with no join it cannot scan summaries.
	selectGains = `SELECT playthrough, result, (SELECT summary FROM summaries WHERE seq = records.seq),
		CASE WHEN (SELECT seq FROM summaries WHERE seq = records.seq) IS NULL THEN reply END
		FROM records WHERE kind || '' = 'encounter' AND `
	// A dialect puts its rows between these two.
	insertCounts     = `INSERT INTO story_counts (playthrough, flag, total) `
	orAddToCounts    = ` ON CONFLICT (playthrough, flag) DO UPDATE SET total = story_counts.total + excluded.total`
	deleteZeroCounts = `DELETE FROM story_counts WHERE total <= 0`
)

// StoryCounts is that of a [ledger.StoryCounter].
func (s *Store) StoryCounts(ctx context.Context, playthrough string, flags []string) (counts []story.Count, err error) {
	if s.format < schemaVersion {
		return nil, errEarlierFormat
	}
	if !stored.ValidKeys(playthrough) {
		return nil, nil
	}
	asked := []any{damagedFlag}
	for _, flag := range flags {
		if key := names.Fold(flag); stored.ValidKeys(key) {
			asked = append(asked, key)
		}
	}
	query := numbered(`SELECT flag, total FROM story_counts WHERE playthrough = ? AND flag IN (` + repeated(`?`, `, `, len(asked)) + `)`)
	ctx, cancel := s.brief(ctx)
	defer cancel()
	counts, err = collect(each(ctx, s.readers, scanCount, query, slices.Concat([]any{playthrough}, asked)...))
	if slices.ContainsFunc(counts, func(c story.Count) bool { return c.Flag == damagedFlag }) {
		return nil, stored.ErrDamaged(nil)
	}
	return counts, err
}

func scanCount(row scanner) (c story.Count, err error) {
	var total int64
	err = row.Scan(&c.Flag, &total)
	c.Count = int(min(total, story.MaxCount))
	return c, err
}

// storedGain is what a stored ending has added to its story. counts is nil if that cannot be read.
type storedGain struct {
	playthrough string
	counts      []story.Count
}

func scanGain(row scanner) (g storedGain, err error) {
	var text []byte
	record := ledger.Record{Kind: ledger.KindEncounter}
	if err := row.Scan(&g.playthrough, &record.Result, &text, &record.Reply); err != nil {
		return g, err
	}
	var summary ledger.Summary
	if text == nil {
		_, g.counts = summarize(record) // See [Store.summaryOf].
	} else if stored.ReadBody(text, &summary) == nil {
		g.counts = summary.Gain
	}
	return g, nil
}

// countChanges is what one transaction adds to the table story_counts, whose flags are folded.
type countChanges map[countKey]int64

type countKey struct{ playthrough, flag string }

// add counts an ending in, or with a sign of -1 out.
func (c countChanges) add(playthrough string, gain []story.Count, sign int64) {
	if gain == nil {
		c[countKey{playthrough, damagedFlag}] += sign
	}
	for _, count := range gain {
		if flag := names.Fold(count.Flag); flag != damagedFlag && stored.ValidKeys(flag) {
			c[countKey{playthrough, flag}] += sign * int64(count.Count)
		}
	}
}

// addStored is add for the stored endings that a condition chooses, which has a ? for each of args.
func (c countChanges) addStored(ctx context.Context, tx *sql.Tx, sign int64, condition string, args ...any) error {
	for g, err := range each(ctx, tx, scanGain, numbered(selectGains+condition), args...) {
		if err != nil {
			return err
		}
		c.add(g.playthrough, g.counts, sign)
	}
	return nil
}

// write takes its rows in one order, so that replicas cannot deadlock. A transaction may call it only once, after its changes to records.
func (c countChanges) write(ctx context.Context, tx *sql.Tx, d *dialect) error {
	if len(c) == 0 {
		return nil
	}
	rows := make([]countRow, 0, len(c))
	for key, change := range c {
		rows = append(rows, countRow{key, change})
	}
	slices.SortFunc(rows, func(a, b countRow) int {
		return cmp.Or(strings.Compare(a.playthrough, b.playthrough), strings.Compare(a.flag, b.flag))
	})
	return d.addCounts(ctx, tx, rows)
}

type countRow struct {
	countKey
	change int64
}
