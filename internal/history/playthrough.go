package history

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee/lookup"
)

const (
	defaultPageRecords = 50
	maxPageRecords     = 1000
	// maxPageBytes ends a page of a playthrough once its records' bodies reach it.
	maxPageBytes = 1 << 20
)

// PlaythroughRequest asks for a saved game's endings: a page of them if it has a Cursor or a Limit, and otherwise all.
type PlaythroughRequest struct {
	ID string `json:"-" path:"id"`
	// Cursor is the last page's NextCursor.
	Cursor string `json:"cursor"`
	Limit  *int   `json:"limit"`
}

// IsPaged reports whether the request is for one page.
func (r *PlaythroughRequest) IsPaged() bool { return r.Cursor != "" || r.Limit != nil }

// Playthrough is how encounters of a saved game ended, oldest first.
type Playthrough struct {
	Resolutions []Record `json:"resolutions"`
	// StoryFlags has each flag of those endings once.
	StoryFlags []string `json:"story_flags"`
	// NextCursor is empty if no ending follows these.
	NextCursor string `json:"next_cursor"`
}

// Playthrough returns a saved game's endings, of which there may be none. A server,
// which cannot hold them all, uses [History.Walk] for a request that is not paged.
func (h *History) Playthrough(ctx context.Context, request *PlaythroughRequest) (*Playthrough, error) {
	page, size, limit := new(Playthrough), 0, *cmp.Or(request.Limit, new(defaultPageRecords))
	var r validate.Report
	validate.Range(&r, "/limit", limit, 1, maxPageRecords)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}
	flags, err := h.Walk(ctx, request, func(record *Record, next string) bool {
		page.Resolutions, page.NextCursor = append(page.Resolutions, *record), next
		size += len(record.Request) + len(record.Reply)
		return !request.IsPaged() || len(page.Resolutions) < limit && size < maxPageBytes
	})
	if err != nil {
		return nil, err
	}
	page.StoryFlags = flags
	return page, nil
}

// Walk gives visit each ending from the request's cursor on, with the cursor that
// follows it, until visit returns false. It returns the story flags of those that it gave.
func (h *History) Walk(ctx context.Context, request *PlaythroughRequest, visit func(record *Record, next string) bool) (flags []string, err error) {
	if err := lookup.CheckID("playthrough", request.ID); err != nil {
		return nil, err
	}
	var damage error
	seen := map[string]bool{}
	err = h.store.WalkPlaythrough(ctx, request.ID, request.Cursor, func(entry ledger.Record, next string) bool {
		var record *Record
		record, damage = decodeRecord(entry)
		if damage != nil {
			return false
		}
		// A Go program can append an encounter whose reply has no state.
		for _, flag := range cmp.Or(record.Ending, new(Ending)).StoryFlags {
			if !seen[flag] {
				seen[flag], flags = true, append(flags, flag)
			}
		}
		return visit(record, next)
	})
	return flags, cmp.Or(err, damage)
}
