// Package history answers questions about what the ledger has recorded.
package history

import (
	"cmp"
	"context"
	"time"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// Store is what a game's own questions need of a database. Package storage describes the methods.
type Store interface {
	Record(ctx context.Context, resolutionID string) (r ledger.Record, found bool, err error)
	WalkPlaythrough(ctx context.Context, playthrough, cursor string, visit func(r ledger.Record, next string) bool) error
}

// History reads records by their keys. It is safe for concurrent use.
type History struct{ store Store }

// New returns the history of the records in store.
func New(store Store) *History { return &History{store} }

// Record is an entry of the ledger.
type Record struct {
	ResolutionID string `json:"resolution_id"`
	Kind         string `json:"kind"`
	Rules        string `json:"rules"`
	// Result is that of a [ledger.Record].
	Result     string    `json:"result"`
	RecordedAt time.Time `json:"recorded_at"`
	// Playthrough is empty for a strike or a round that named none, and Owner for any record that did not.
	Playthrough string `json:"playthrough,omitzero"`
	Owner       string `json:"owner,omitzero"`
	// Ending is nil for a strike or a round.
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
		return nil, ErrNoRecord(resolutionID)
	}
	return decodeRecord(entry)
}

// ErrNoRecord is the error for an id that no record has.
func ErrNoRecord(resolutionID string) error {
	return fault.New(fault.UnknownRecord, "there is no record %s; use the resolution_id of a strike or a round sent with an id, or of a state that is persisted", names.Quote(resolutionID))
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
