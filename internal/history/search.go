package history

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee/lookup"
)

// SearchStore is what an author's questions need of a database. Package storage describes the methods.
type SearchStore interface {
	Records(ctx context.Context, f stored.Filter, cursor string, limit int) (page []ledger.Record, next string, err error)
	Tallies(ctx context.Context, f stored.Filter) ([]stored.Tally, error)
	Steps(ctx context.Context, name string) ([]stored.StepCount, error)
}

// Search lists and counts everyone's records. It is safe for concurrent use.
type Search struct{ store SearchStore }

// NewSearch returns a search over the records in store.
func NewSearch(store SearchStore) *Search { return &Search{store} }

// PageRequest asks for a page of records.
type PageRequest struct {
	lookup.Filter
	// Cursor is the last page's NextCursor.
	Cursor string `json:"cursor"`
	Limit  *int   `json:"limit" validate:"omitnil,min=1,max=1000"`
}

// Page is some records, newest first.
type Page struct {
	Resolutions []Record `json:"resolutions"`
	// NextCursor is empty on the last page.
	NextCursor string `json:"next_cursor"`
}

// Records returns a page of the records that a filter chooses.
func (s *Search) Records(ctx context.Context, request *PageRequest) (*Page, error) {
	filter, err := request.Parse()
	if err != nil {
		return nil, err
	}
	entries, next, err := s.store.Records(ctx, filter, request.Cursor, *cmp.Or(request.Limit, new(defaultPageRecords)))
	if err != nil {
		return nil, err
	}
	page := &Page{NextCursor: next}
	for _, entry := range entries {
		record, err := decodeRecord(entry)
		if err != nil {
			return nil, err
		}
		page.Resolutions = append(page.Resolutions, *record)
	}
	return page, nil
}
