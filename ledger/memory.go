package ledger

import (
	"bytes"
	"context"
	"sync"

	"github.com/rulesd/rulesd/internal/support/stored"
)

// Memory is a [Ledger] that keeps its records until it is dropped. The zero
// value is empty and ready to use. It never waits, so it ignores contexts.
type Memory struct {
	mu      sync.Mutex
	byID    map[string]*Record
	endings map[encounterKey]*Record
}

type encounterKey struct{ playthrough, encounter string }

// Append implements [Ledger].
func (m *Memory) Append(_ context.Context, r Record) (winner Record, written bool, err error) {
	if err := stored.CheckRecord(r.ResolutionID, r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter); err != nil {
		return Record{}, false, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	key := encounterKey{r.Playthrough, r.Encounter}
	switch ending, sameID := m.endings[key], m.byID[r.ResolutionID]; {
	case ending != nil:
		return clone(ending), false, nil
	case sameID != nil && r.Kind == KindStrike:
		return clone(sameID), false, nil
	case sameID != nil:
		return Record{}, false, stored.IDTaken(r.ResolutionID)
	}

	if m.byID == nil {
		m.byID, m.endings = map[string]*Record{}, map[encounterKey]*Record{}
	}
	r.RecordedAt = stored.Timestamp(r.RecordedAt)
	kept := new(clone(&r))
	m.byID[r.ResolutionID] = kept
	if r.Kind == KindEncounter {
		m.endings[key] = kept
	}
	return r, true, nil
}

// Record implements [Ledger].
func (m *Memory) Record(_ context.Context, resolutionID string) (r Record, found bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept, found := m.byID[resolutionID]
	return clone(kept), found, nil
}

// Encounter implements [Ledger].
func (m *Memory) Encounter(_ context.Context, playthrough, encounter string) (r Record, found bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept, found := m.endings[encounterKey{playthrough, encounter}]
	return clone(kept), found, nil
}

// clone gives the zero record for nil.
func clone(r *Record) Record {
	if r == nil {
		return Record{}
	}
	c := *r
	c.Request, c.Reply = bytes.Clone(r.Request), bytes.Clone(r.Reply)
	return c
}
