// Package history answers questions about what the ledger has recorded.
package history

import (
	"cmp"
	"context"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/ledger"
)

// Store is what history needs of a database. Package storage describes the methods.
type Store interface {
	Record(ctx context.Context, resolutionID string) (r ledger.Record, found bool, err error)
	WalkPlaythrough(ctx context.Context, playthrough, cursor string, visit func(r ledger.Record, next string) bool) error
	Records(ctx context.Context, f stored.Filter, cursor string, limit int) (page []ledger.Record, next string, err error)
	Tallies(ctx context.Context, f stored.Filter) ([]stored.Tally, error)
}

// History is safe for concurrent use.
type History struct{ store Store }

// New returns the history of the records in store.
func New(store Store) *History { return &History{store} }

// Record is an entry of the ledger.
type Record struct {
	ResolutionID string `json:"resolution_id"`
	Kind         string `json:"kind"`
	Rules        string `json:"rules"`
	// Result is how an encounter ended, or the status of a strike's target.
	Result     string    `json:"result"`
	RecordedAt time.Time `json:"recorded_at"`
	// Playthrough is empty for a strike that named none, and Owner for any record that did not.
	Playthrough string `json:"playthrough,omitzero"`
	Owner       string `json:"owner,omitzero"`
	// Ending is nil for a strike.
	*Ending
	Request decode.Raw `json:"request"`
	Reply   decode.Raw `json:"reply"`
}

// Ending is what an encounter's record takes from its state.
type Ending struct {
	Encounter  string      `json:"encounter"`
	Name       string      `json:"ending"`
	Claimant   string      `json:"claimant"`
	BossHealth fixed.Milli `json:"boss_health"`
	Rewards    []string    `json:"rewards"`
	StoryFlags []string    `json:"story_flags"`
}

// Record returns one record.
func (h *History) Record(ctx context.Context, resolutionID string) (*Record, error) {
	entry, found, err := h.store.Record(ctx, resolutionID)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, fault.New(fault.UnknownRecord, "there is no record %s; use the resolution_id of a strike sent with an id, or of a state that is persisted", names.Quote(resolutionID))
	}
	return decodeRecord(entry)
}

const defaultPageRecords = 50

// PageRequest asks for a page of records.
type PageRequest struct {
	lookup.Filter `validate:"-"`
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
func (h *History) Records(ctx context.Context, request *PageRequest) (*Page, error) {
	filter, err := request.Parse()
	if err != nil {
		return nil, err
	}
	entries, next, err := h.store.Records(ctx, filter, request.Cursor, *cmp.Or(request.Limit, new(defaultPageRecords)))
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

func decodeRecord(entry ledger.Record) (*Record, error) {
	var reply struct {
		State *Ending `json:"state"`
	}
	if err := cmp.Or(stored.ReadBody(entry.Reply, &reply), stored.ReadBody(entry.Request, new(struct{}))); err != nil {
		return nil, err
	}
	return &Record{
		ResolutionID: entry.ResolutionID, Kind: entry.Kind, Rules: entry.Rules, Result: entry.Result, RecordedAt: entry.RecordedAt.UTC(),
		Playthrough: entry.Playthrough, Owner: entry.Owner, Ending: reply.State, Request: entry.Request, Reply: entry.Reply,
	}, nil
}
