package storage

import (
	"context"

	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// shortStory is how many endings cost about as much to read as a few calls of play.
const shortStory = 64

const selectStory = `SELECT recorded_at, records.seq, summary FROM records LEFT JOIN summaries ON summaries.seq = records.seq` + ofEndings

type storyRow struct {
	position
	summary []byte
}

func scanStoryRow(row scanner) (r storyRow, err error) {
	err = row.Scan(&r.micros, &r.seq, &r.summary)
	return r, err
}

// Endings is that of a [ledger.StoryReader].
func (s *Store) Endings(ctx context.Context, playthrough string) (endings []ledger.Summary, err error) {
	err = s.WalkEndings(ctx, playthrough, func(summary ledger.Summary) error {
		endings = append(endings, summary)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return endings, nil
}

// WalkEndings gives visit what [Store.Endings] would return, until it fails, and holds no connection during a visit.
// A short story is read as play is, and the rest as a report.
func (s *Store) WalkEndings(ctx context.Context, playthrough string, visit func(ledger.Summary) error) error {
	if err := s.checkFormat(); err != nil || !stored.ValidKeys(playthrough) {
		return err
	}
	var after int64
	for pool, limit := s.readers, shortStory; ; pool, limit = s.reports, endingsPage {
		reading, cancel := context.WithTimeout(ctx, scanTimeout)
		page, err := collect(each(reading, pool, scanStoryRow, selectStory, playthrough, after, limit))
		cancel()
		if err == nil && len(page) == limit {
			err = quick.Check(ctx)
		}
		if err != nil {
			return err
		}
		for _, r := range page {
			summary, found, err := s.summaryOf(ctx, r)
			if err == nil && found {
				err = visit(summary)
			}
			if err != nil {
				return err
			}
			after = r.seq
		}
		if len(page) < limit {
			return nil
		}
	}
}

// summaryOf reads the record if it has no summary: it is damaged, or a replica of format 1 wrote it after the migration.
func (s *Store) summaryOf(ctx context.Context, r storyRow) (summary ledger.Summary, found bool, err error) {
	if r.summary != nil {
		err = stored.ReadBody(r.summary, &summary)
		return summary, true, err
	}
	record, found, err := recordAt(ctx, s.readers, r.position)
	if found {
		summary, err = record.Summary()
	}
	return summary, found, err
}
