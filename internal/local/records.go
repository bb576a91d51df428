package local

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// Records are forgotten a generation at a time, so each lasts until this much, or up to twice this much, has come after it.
const (
	strikeGenerationBytes = 16 << 20
	// Each load of a save leaves a playthrough behind. One that is in use keeps all its endings.
	endingGenerationBytes = 4 << 20
)

// records is a ledger in memory that history can read, and that stays level over a long game.
type records struct {
	ledger.Memory

	mu                       sync.Mutex
	strikeBytes, endingBytes int
	strikesSince             time.Time
	// inUse has each playthrough that has endings, and whether a call has named it in this generation.
	inUse map[string]bool
}

func newRecords() *records { return &records{inUse: map[string]bool{}} }

// Append implements [ledger.Ledger].
func (r *records) Append(ctx context.Context, record ledger.Record) (winner ledger.Record, written bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	winner, written, err = r.Memory.Append(ctx, record)
	addedBytes := 0
	if written {
		addedBytes = len(record.Request) + len(record.Reply)
	}
	if record.Kind != ledger.KindEncounter {
		r.forgetOldStrikes(ctx, addedBytes)
	} else if err == nil {
		r.inUse[record.Playthrough] = true
		r.forgetIdlePlaythroughs(addedBytes)
	}
	return winner, written, err
}

func (r *records) forgetOldStrikes(ctx context.Context, addedBytes int) {
	r.strikeBytes += addedBytes
	if r.strikeBytes >= strikeGenerationBytes {
		_, _ = r.PruneStrikes(ctx, r.strikesSince) // A ledger in memory cannot fail.
		r.strikesSince, r.strikeBytes = time.Now(), 0
	}
}

func (r *records) forgetIdlePlaythroughs(addedBytes int) {
	r.endingBytes += addedBytes
	if r.endingBytes < endingGenerationBytes {
		return
	}
	r.EraseEndings(func(playthrough string) bool { return !r.inUse[playthrough] })
	maps.DeleteFunc(r.inUse, func(_ string, used bool) bool { return !used })
	for playthrough := range r.inUse {
		r.inUse[playthrough] = false
	}
	r.endingBytes = 0
}

// use is called by Encounter and Endings, one of which every call that reads a playthrough makes.
func (r *records) use(playthrough string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, hasEndings := r.inUse[playthrough]; hasEndings {
		r.inUse[playthrough] = true
	}
}

// Encounter implements [ledger.Ledger].
func (r *records) Encounter(ctx context.Context, playthrough, encounter string) (ledger.Record, bool, error) {
	r.use(playthrough)
	return r.Memory.Encounter(ctx, playthrough, encounter)
}

// Endings implements [ledger.StoryReader].
func (r *records) Endings(ctx context.Context, playthrough string) ([]ledger.Summary, error) {
	r.use(playthrough)
	return r.Memory.Endings(ctx, playthrough)
}

// WalkPlaythrough is that of package storage. Its cursor is the id of the last record given.
func (r *records) WalkPlaythrough(ctx context.Context, playthrough, cursor string, visit func(r ledger.Record, next string) bool) error {
	endings, err := r.Endings(ctx, playthrough)
	if err != nil {
		return err
	}
	if cursor != "" {
		last := slices.IndexFunc(endings, func(s ledger.Summary) bool { return s.ResolutionID == cursor })
		if last < 0 {
			return stored.ErrBadCursor
		}
		endings = endings[last+1:]
	}
	for i, ending := range endings {
		next := ending.ResolutionID
		if i == len(endings)-1 {
			next = ""
		}
		if record, _, err := r.Record(ctx, ending.ResolutionID); err != nil || !visit(record, next) {
			return err
		}
	}
	return nil
}
