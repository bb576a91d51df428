package storage

import (
	"context"
	"math"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/ledger"
)

// recordRow is a record as it is written. summary is nil unless it is an encounter whose reply can be read.
type recordRow struct {
	Record
	summary []byte
}

// summaryRow is a row of summaries, a table apart so that a story passes over no body.
type summaryRow struct {
	seq     int64
	summary []byte
}

// storedSummary is the JSON in that row.
type storedSummary struct {
	ledger.Summary
	Gain []story.Count `json:"gain"`
}

func rowOf(r Record) recordRow {
	if r.Kind == ledger.KindEncounter {
		if summary, err := r.Summary(); err == nil {
			return recordRow{r, encode.JSON(&storedSummary{summary, summary.Gain})}
		}
	}
	return recordRow{Record: r}
}

func rowsOf(records []Record) []recordRow {
	rows := make([]recordRow, len(records))
	for i, r := range records {
		rows[i] = rowOf(r)
	}
	return rows
}

const selectStory = `SELECT recorded_at, records.seq, summary FROM records LEFT JOIN summaries ON summaries.seq = records.seq` + ofEndings

type storyRow struct {
	position
	summary []byte
}

func scanStoryRow(row scanner) (r storyRow, err error) {
	err = row.Scan(&r.micros, &r.seq, &r.summary)
	return r, err
}

// Endings is that of a [ledger.StoryReader]. It is part of play, so it does not wait behind reports.
func (s *Store) Endings(ctx context.Context, playthrough string) (endings []ledger.Summary, err error) {
	if !stored.ValidKeys(playthrough) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	for after := (position{micros: math.MinInt64}); ; {
		page, err := collect(each(ctx, s.readers, scanStoryRow, selectStory, playthrough, after.micros, after.seq, endingsPage))
		if err != nil {
			return nil, err
		}
		for _, r := range page {
			summary, found, err := s.summaryOf(ctx, r)
			if err != nil {
				return nil, err
			}
			if after = r.position; found {
				endings = append(endings, summary)
			}
		}
		if len(page) < endingsPage {
			return endings, nil
		}
	}
}

// summaryOf reads the record if it has no summary: it is damaged, or a replica of format 1 wrote it after the migration.
func (s *Store) summaryOf(ctx context.Context, r storyRow) (summary ledger.Summary, found bool, err error) {
	if r.summary != nil {
		var kept storedSummary
		err = stored.ReadBody(r.summary, &kept)
		kept.Summary.Gain = kept.Gain
		return kept.Summary, true, err
	}
	record, found, err := recordAt(ctx, s.readers, r.position)
	if found {
		summary, err = record.Summary()
	}
	return summary, found, err
}
