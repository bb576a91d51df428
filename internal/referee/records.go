package referee

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/tagcheck"
	"github.com/rulesd/rulesd/storage"
)

// Record is an entry of the ledger.
type Record struct {
	ResolutionID string `json:"resolution_id"`
	Kind         string `json:"kind"`
	Rules        string `json:"rules"`
	// Result is how an encounter ended, or the status of a strike's target.
	Result     string    `json:"result"`
	RecordedAt time.Time `json:"recorded_at"`
	// Ending is nil for a strike.
	*Ending
	Request decode.Raw `json:"request"`
	Reply   decode.Raw `json:"reply"`
}

// Ending is what an encounter's record takes from its state.
type Ending struct {
	Playthrough string      `json:"playthrough"`
	Encounter   string      `json:"encounter"`
	Claimant    string      `json:"claimant"`
	BossHealth  fixed.Milli `json:"boss_health"`
	Rewards     []string    `json:"rewards"`
	StoryFlags  []string    `json:"story_flags"`
}

// Record returns one record.
func (r *Referee) Record(ctx context.Context, resolutionID string) (*Record, error) {
	stored, found, err := r.store.Record(ctx, resolutionID)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, fault.New(fault.UnknownRecord, "there is no record %s; use the resolution_id of a strike sent with an id, or of a state that is persisted", names.Quote(resolutionID))
	}
	records, err := present([]storage.Record{stored})
	if err != nil {
		return nil, err
	}
	return &records[0], nil
}

// Playthrough is how each encounter of a saved game ended, oldest first.
type Playthrough struct {
	Resolutions []Record `json:"resolutions"`
	// StoryFlags has each flag of those endings once.
	StoryFlags []string `json:"story_flags"`
}

// Playthrough returns a saved game's endings, of which there may be none.
func (r *Referee) Playthrough(ctx context.Context, id string) (*Playthrough, error) {
	if flaw := names.Flaw(id); flaw != "" {
		return nil, fault.New(fault.InvalidRequest, "the playthrough's id %s", flaw)
	}
	stored, err := r.store.Playthrough(ctx, id)
	if err != nil {
		return nil, err
	}
	records, err := present(stored)
	if err != nil {
		return nil, err
	}
	playthrough, seen := &Playthrough{Resolutions: records}, map[string]bool{}
	for _, record := range records {
		for _, flag := range record.StoryFlags {
			if !seen[flag] {
				seen[flag] = true
				playthrough.StoryFlags = append(playthrough.StoryFlags, flag)
			}
		}
	}
	return playthrough, nil
}

const defaultPageRecords = 50

// PageRequest asks for a page of records.
type PageRequest struct {
	Filter `validate:"-"`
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
func (r *Referee) Records(ctx context.Context, request *PageRequest) (*Page, error) {
	filter, err := request.read()
	if err = cmp.Or(err, tagcheck.Struct(request)); err != nil {
		return nil, err
	}
	stored, next, err := r.store.Records(ctx, filter, request.Cursor, *cmp.Or(request.Limit, new(defaultPageRecords)))
	if err != nil {
		return nil, err
	}
	records, err := present(stored)
	if err != nil {
		return nil, err
	}
	return &Page{Resolutions: records, NextCursor: next}, nil
}

// Stats is outcomes by rule version.
type Stats struct {
	Versions []VersionStats `json:"versions"`
}

// VersionStats counts one version's records.
type VersionStats struct {
	Rules   string        `json:"rules"`
	Kind    string        `json:"kind"`
	Records int64         `json:"records"`
	Results []ResultCount `json:"results"`
}

// ResultCount counts the records with one result.
type ResultCount struct {
	Result  string `json:"result"`
	Records int64  `json:"records"`
}

// Stats counts the records that a filter chooses.
func (r *Referee) Stats(ctx context.Context, request *Filter) (*Stats, error) {
	filter, err := request.read()
	if err != nil {
		return nil, err
	}
	tallies, err := r.store.Tallies(ctx, filter)
	if err != nil {
		return nil, err
	}
	var versions []VersionStats
	for i, tally := range tallies {
		if i == 0 || tally.Rules != tallies[i-1].Rules {
			versions = append(versions, VersionStats{Rules: tally.Rules, Kind: tally.Kind})
		}
		last := &versions[len(versions)-1]
		last.Records += tally.Count
		last.Results = append(last.Results, ResultCount{tally.Result, tally.Count})
	}
	return &Stats{Versions: versions}, nil
}

func present(stored []storage.Record) ([]Record, error) {
	records := make([]Record, 0, len(stored))
	for _, s := range stored {
		var reply struct {
			State *Ending `json:"state"`
		}
		if err := cmp.Or(readRecorded(s.Reply, &reply), readRecorded(s.Request, new(struct{}))); err != nil {
			return nil, err
		}
		records = append(records, Record{
			ResolutionID: s.ResolutionID, Kind: s.Kind, Rules: s.Rules, Result: s.Result, RecordedAt: s.RecordedAt.UTC(),
			Ending: reply.State, Request: s.Request, Reply: s.Reply,
		})
	}
	return records, nil
}

// readRecorded skips fields that it does not know, which a newer replica may have written.
func readRecorded(body []byte, into any) error {
	if err := json.Unmarshal(body, into); err != nil {
		return &fault.Error{Code: fault.StorageUnavailable, Message: "a record is damaged: restore the database from a backup", Cause: fmt.Errorf("reading a record: %w", err)}
	}
	return nil
}
