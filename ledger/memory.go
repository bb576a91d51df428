package ledger

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rulesd/rulesd/internal/support/stored"
)

// Memory is a [Ledger], a [StoryReader] and an [Eraser] that keeps its records until it is
// dropped. The zero value is empty and ready to use. It never waits, so it ignores contexts.
type Memory struct {
	mu      sync.Mutex
	byID    map[string]*entry
	endings map[encounterKey]*entry
	// stories has each playthrough's encounters, in the order of writing.
	stories map[string][]*entry
}

type encounterKey struct{ playthrough, encounter string }

// entry never changes once it is kept.
type entry struct {
	Record
	// An encounter has its summary, or the damage that its reply has.
	summary Summary
	damage  error
}

// Append implements [Ledger].
func (m *Memory) Append(_ context.Context, r Record) (winner Record, written bool, err error) {
	if err := stored.CheckRecord(r.ResolutionID, r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter, r.Owner); err != nil {
		return Record{}, false, err
	}
	kept := &entry{Record: r.clone()}
	if r.Kind == KindEncounter {
		kept.summary, kept.damage = r.Summary()
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	key := encounterKey{r.Playthrough, r.Encounter}
	switch ending, sameID := m.endings[key], m.byID[r.ResolutionID]; {
	case ending != nil:
		return ending.clone(), false, nil
	case sameID != nil && r.Kind != KindEncounter:
		return sameID.clone(), false, nil
	case sameID != nil:
		return Record{}, false, stored.IDTaken(r.ResolutionID)
	}

	if m.byID == nil {
		m.byID, m.endings, m.stories = map[string]*entry{}, map[encounterKey]*entry{}, map[string][]*entry{}
	}
	r.RecordedAt = stored.Timestamp(r.RecordedAt)
	kept.RecordedAt, m.byID[r.ResolutionID] = r.RecordedAt, kept
	if r.Kind == KindEncounter {
		m.endings[key], m.stories[r.Playthrough] = kept, append(m.stories[r.Playthrough], kept)
	}
	return r, true, nil
}

// Record implements [Ledger].
func (m *Memory) Record(_ context.Context, resolutionID string) (r Record, found bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if kept := m.byID[resolutionID]; kept != nil {
		return kept.clone(), true, nil
	}
	return Record{}, false, nil
}

// Encounter implements [Ledger].
func (m *Memory) Encounter(_ context.Context, playthrough, encounter string) (r Record, found bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if kept := m.endings[encounterKey{playthrough, encounter}]; kept != nil {
		return kept.clone(), true, nil
	}
	return Record{}, false, nil
}

// Endings implements [StoryReader].
func (m *Memory) Endings(_ context.Context, playthrough string) ([]Summary, error) {
	m.mu.Lock()
	entries := slices.Clone(m.stories[playthrough])
	m.mu.Unlock()

	slices.SortStableFunc(entries, func(a, b *entry) int { return a.RecordedAt.Compare(b.RecordedAt) })
	summaries := make([]Summary, len(entries))
	for i, e := range entries {
		if e.damage != nil {
			return nil, e.damage
		}
		summaries[i] = e.summary
		summaries[i].Gain = slices.Clone(e.summary.Gain)
	}
	return summaries, nil
}

// ErasePlaythrough implements [Eraser].
func (m *Memory) ErasePlaythrough(_ context.Context, playthrough string) (erased int64, err error) {
	return m.erase(func(e *entry) bool { return playthrough != "" && e.Playthrough == playthrough }), nil
}

// EraseOwner implements [Eraser].
func (m *Memory) EraseOwner(_ context.Context, owner string) (erased int64, err error) {
	return m.erase(func(e *entry) bool { return owner != "" && e.Owner == owner }), nil
}

// PruneStrikes implements [Eraser].
func (m *Memory) PruneStrikes(_ context.Context, before time.Time) (erased int64, err error) {
	return m.erase(func(e *entry) bool { return e.Kind != KindEncounter && e.RecordedAt.Before(before) }), nil
}

func (m *Memory) erase(chosen func(*entry) bool) (erased int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	shortened := map[string]bool{}
	for id, e := range m.byID {
		if chosen(e) {
			delete(m.byID, id)
			delete(m.endings, encounterKey{e.Playthrough, e.Encounter})
			shortened[e.Playthrough] = true
			erased++
		}
	}
	for playthrough := range shortened {
		if m.stories[playthrough] = slices.DeleteFunc(m.stories[playthrough], chosen); len(m.stories[playthrough]) == 0 {
			delete(m.stories, playthrough)
		}
	}
	return erased
}

func (r *Record) clone() Record {
	c := *r
	c.Request, c.Reply = bytes.Clone(r.Request), bytes.Clone(r.Reply)
	return c
}
