package ledger

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/story"
)

// Memory is a [Ledger], a [StoryCounter] and an [Eraser] that keeps its records until it is
// dropped. The zero value is empty and ready to use. It never waits, so it ignores contexts.
type Memory struct {
	mu      sync.Mutex
	byID    map[string]*entry
	endings map[encounterKey]*entry
	stories map[string]*playthroughStory
}

type playthroughStory struct {
	// endings are in the order of writing.
	endings []*entry
	// counts has the sums of their gains, by folded flag.
	counts map[string]int
	// damage is that of the first ending that has any.
	damage error
}

func (m *Memory) addToStory(e *entry) {
	s := m.stories[e.Playthrough]
	if s == nil {
		s = &playthroughStory{counts: map[string]int{}}
		m.stories[e.Playthrough] = s
	}
	s.endings, s.damage = append(s.endings, e), cmp.Or(s.damage, e.damage)
	for _, gain := range e.summary.Gain {
		flag := names.Fold(gain.Flag)
		s.counts[flag] = min(s.counts[flag]+gain.Count, story.MaxCount)
	}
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
		m.byID, m.endings, m.stories = map[string]*entry{}, map[encounterKey]*entry{}, map[string]*playthroughStory{}
	}
	r.RecordedAt = stored.Timestamp(r.RecordedAt)
	kept.RecordedAt, m.byID[r.ResolutionID] = r.RecordedAt, kept
	if r.Kind == KindEncounter {
		m.endings[key] = kept
		m.addToStory(kept)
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
	defer m.mu.Unlock()
	s := cmp.Or(m.stories[playthrough], new(playthroughStory))
	if s.damage != nil {
		return nil, s.damage
	}
	summaries := make([]Summary, len(s.endings))
	for i, e := range s.endings {
		summaries[i] = e.summary
		summaries[i].Gain = slices.Clone(e.summary.Gain)
	}
	return summaries, nil
}

// StoryCounts implements [StoryCounter].
func (m *Memory) StoryCounts(_ context.Context, playthrough string, flags []string) ([]story.Count, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := cmp.Or(m.stories[playthrough], new(playthroughStory))
	if s.damage != nil {
		return nil, s.damage
	}
	counts := make([]story.Count, len(flags))
	for i, flag := range flags {
		counts[i] = story.Count{Flag: flag, Count: s.counts[names.Fold(flag)]}
	}
	return counts, nil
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

// EraseEndings erases the endings of the chosen playthroughs, all in one pass. chosen must not call the ledger.
func (m *Memory) EraseEndings(chosen func(playthrough string) bool) {
	m.erase(func(e *entry) bool { return e.Kind == KindEncounter && chosen(e.Playthrough) })
}

func (m *Memory) erase(chosen func(*entry) bool) (erased int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	shortened := map[string]bool{}
	for id, e := range m.byID {
		if chosen(e) {
			delete(m.byID, id)
			if e.Kind == KindEncounter {
				delete(m.endings, encounterKey{e.Playthrough, e.Encounter})
				shortened[e.Playthrough] = true
			}
			erased++
		}
	}
	for playthrough := range shortened {
		endings := m.stories[playthrough].endings
		delete(m.stories, playthrough)
		for _, e := range slices.DeleteFunc(endings, chosen) {
			m.addToStory(e)
		}
	}
	return erased
}

func (r *Record) clone() Record {
	c := *r
	c.Request, c.Reply = bytes.Clone(r.Request), bytes.Clone(r.Reply)
	return c
}
