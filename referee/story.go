package referee

import (
	"cmp"
	"context"
	"maps"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// Story is what the ledger has of a playthrough, without the records' bodies.
type Story struct {
	// Endings are in the order in which they were recorded.
	Endings []StoryEnding `json:"endings"`
	// Counts is the sum of their gains.
	Counts []story.Count `json:"story"`
}

// StoryEnding is how one encounter ended. Its fields are those of a [ledger.Summary].
type StoryEnding struct {
	Encounter    string        `json:"encounter"`
	Rules        string        `json:"rules"`
	Result       string        `json:"result"`
	Ending       string        `json:"ending"`
	ResolutionID string        `json:"resolution_id"`
	Payee        string        `json:"payee"`
	Gain         []story.Count `json:"story_gain"`
}

// Story returns a playthrough's story, which is empty for an unknown one. The ledger must be a [ledger.StoryReader].
func (r *Referee) Story(ctx context.Context, playthrough string) (*Story, error) {
	endings := []StoryEnding{}
	counts, err := r.WalkStory(ctx, playthrough, func(ending *StoryEnding) error {
		endings = append(endings, *ending)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &Story{Endings: endings, Counts: counts}, nil
}

// WalkStory is [Referee.Story] for a server, which cannot hold a long one. It gives visit each ending until that fails, and returns the counts.
func (r *Referee) WalkStory(ctx context.Context, playthrough string, visit func(*StoryEnding) error) ([]story.Count, error) {
	if err := lookup.CheckID("playthrough", playthrough); err != nil {
		return nil, err
	}
	var sum story.Sum
	err := r.walkEndings(ctx, playthrough, func(s ledger.Summary) error {
		sum.Add(s.Gain...)
		return visit(&StoryEnding{s.Encounter, s.Rules, s.Result, s.Ending, s.ResolutionID, s.Payee, s.Gain})
	})
	return sum.Counts(), err
}

func (r *Referee) walkEndings(ctx context.Context, playthrough string, visit func(ledger.Summary) error) error {
	switch reader := r.ledger.(type) {
	case endingsWalker:
		return reader.WalkEndings(ctx, playthrough, visit)
	case ledger.StoryReader:
		endings, err := reader.Endings(ctx, playthrough)
		for i := 0; i < len(endings) && err == nil; i++ {
			err = visit(endings[i])
		}
		return err
	}
	return fault.New(fault.InvalidRequest, "this ledger cannot tell a story; make it a ledger.StoryReader, or send start.story, with a count of 0 if it is empty")
}

// endingsWalker is a ledger that need not hold a whole story, as those of package storage are.
type endingsWalker interface {
	WalkEndings(ctx context.Context, playthrough string, visit func(ledger.Summary) error) error
}

// needsLedgersStory is true of a call that brings no story to rules that ask about it, if its fight
// starts, upgrades, or took its story from the ledger before. The core reports a bad id, with its field.
func needsLedgersStory(set *rules.Set, call *pacifist.Request) bool {
	state := &call.State
	if len(call.Start.Story) > 0 || state.Result != "" {
		return false
	}
	if state.Status != "" && !state.StoryFromLedger && (!call.Upgrade || lookup.Plays(set, state)) {
		return false
	}
	playthrough := cmp.Or(state.Playthrough, call.Start.Playthrough)
	return playthrough != "" && len(set.Pacifist().AskedStory()) > 0 && names.Flaw(playthrough) == ""
}

func (r *Referee) withLedgersStory(ctx context.Context, set *rules.Set, call *pacifist.Request) (*pacifist.Request, error) {
	playthrough, encounter := cmp.Or(call.State.Playthrough, call.Start.Playthrough), cmp.Or(call.State.Encounter, call.Start.Encounter, set.Name())
	asked := set.Pacifist().AskedStory()
	inLedger, err := r.storyBefore(ctx, playthrough, encounter, asked)
	if err != nil {
		return nil, err
	}

	// A snapshot may have come from another playthrough, and know more than this one's records.
	inSnapshot := story.TallyOf(call.State.Story)
	call = new(*call)
	call.Start.Story = make([]story.Count, len(asked))
	for i, flag := range asked {
		key := names.Fold(flag)
		call.Start.Story[i] = story.Count{Flag: flag, Count: max(inLedger[key], inSnapshot[key])}
	}
	return call, nil
}

// storyBefore returns the counts that an encounter is judged by, by folded flag. If it has ended, those are the
// counts that it ended with, so that a call which is sent again finds neither its own ending nor a later one.
func (r *Referee) storyBefore(ctx context.Context, playthrough, encounter string, flags []string) (map[string]int, error) {
	// The counts are read first, so that an ending which is among them is also found below.
	counts, err := r.storyCounts(ctx, playthrough, flags)
	if err != nil {
		return nil, err
	}
	sums := story.TallyOf(counts)
	own, found, err := r.ledger.Encounter(ctx, playthrough, encounter)
	if !found {
		return sums, err
	}
	ended, err := recordedState(&own)
	if err != nil {
		return nil, err
	}
	// Other rules than it ended under may ask about other flags, of which only its own gain is left out.
	for flag, gain := range story.TallyOf(ended.StoryGain) {
		sums[flag] = max(0, sums[flag]-gain)
	}
	maps.Copy(sums, story.TallyOf(ended.Story))
	return sums, nil
}

func (r *Referee) storyCounts(ctx context.Context, playthrough string, flags []string) ([]story.Count, error) {
	if counter, ok := r.ledger.(ledger.StoryCounter); ok {
		return counter.StoryCounts(ctx, playthrough, flags)
	}
	return r.WalkStory(ctx, playthrough, func(*StoryEnding) error { return nil })
}
