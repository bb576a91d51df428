package referee

import (
	"cmp"
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// Story is what the ledger has of a playthrough, without the records' bodies.
type Story struct {
	// Counts is the sum of the endings' gains.
	Counts []story.Count `json:"story"`
	// Endings are oldest first.
	Endings []StoryEnding `json:"endings"`
}

// StoryEnding is how one encounter ended. Its fields are those of a [ledger.Summary].
type StoryEnding struct {
	Encounter    string `json:"encounter"`
	Rules        string `json:"rules"`
	Result       string `json:"result"`
	Ending       string `json:"ending"`
	ResolutionID string `json:"resolution_id"`
}

// Story returns a playthrough's story, which is empty for an unknown one. The ledger must be a [ledger.StoryReader].
func (r *Referee) Story(ctx context.Context, playthrough string) (*Story, error) {
	if err := lookup.CheckID("playthrough", playthrough); err != nil {
		return nil, err
	}
	summaries, err := r.endings(ctx, playthrough)
	if err != nil {
		return nil, err
	}
	told := &Story{Counts: sumOf(summaries), Endings: make([]StoryEnding, len(summaries))}
	for i, s := range summaries {
		told.Endings[i] = StoryEnding{s.Encounter, s.Rules, s.Result, s.Ending, s.ResolutionID}
	}
	return told, nil
}

func (r *Referee) endings(ctx context.Context, playthrough string) ([]ledger.Summary, error) {
	reader, ok := r.ledger.(ledger.StoryReader)
	if !ok {
		return nil, fault.New(fault.InvalidRequest, "this ledger cannot tell a story; make it a ledger.StoryReader, or send start.story, with a count of 0 if it is empty")
	}
	return reader.Endings(ctx, playthrough)
}

func sumOf(endings []ledger.Summary) []story.Count {
	var sum story.Sum
	for i := range endings {
		sum.Add(endings[i].Gain...)
	}
	return sum.Counts()
}

// withStory gives the ledger's story to a call that starts on this set, or upgrades to it, and brings none.
func (r *Referee) withStory(ctx context.Context, set *rules.Set, call *pacifist.Request) (*pacifist.Request, error) {
	playthrough, encounter := call.Start.Playthrough, cmp.Or(call.Start.Encounter, set.Name())
	if state := &call.State; state.Status != "" {
		if !call.Upgrade || state.Result != "" || state.RulesHash == set.Hash() {
			return call, nil
		}
		playthrough, encounter = state.Playthrough, state.Encounter
	}
	asked := set.Pacifist().AskedStory()
	if len(asked) == 0 || len(call.Start.Story) > 0 || playthrough == "" || names.Flaw(playthrough) != "" {
		return call, nil // the core reports a bad id, with its field
	}
	endings, err := r.endings(ctx, playthrough)
	if err != nil {
		return nil, err
	}
	// A call that is sent again must not find its own ending in its past.
	if own := slices.IndexFunc(endings, func(s ledger.Summary) bool { return s.Encounter == encounter }); own >= 0 {
		endings = endings[:own]
	}

	// A snapshot may have come from another playthrough, and know more than this one's records.
	inLedger, inSnapshot := byFoldedFlag(sumOf(endings)), byFoldedFlag(call.State.Story)
	call = new(*call)
	call.Start.Story = make([]story.Count, len(asked))
	for i, flag := range asked {
		key := names.Fold(flag)
		call.Start.Story[i] = story.Count{Flag: flag, Count: max(inLedger[key], inSnapshot[key])}
	}
	return call, nil
}

func byFoldedFlag(counts []story.Count) map[string]int {
	sums := make(map[string]int, len(counts))
	for _, c := range counts {
		key := names.Fold(c.Flag)
		sums[key] = min(sums[key]+min(c.Count, story.MaxCount), story.MaxCount)
	}
	return sums
}
