package referee

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
)

// Story is what the ledger has of a playthrough, without the records' bodies.
type Story struct {
	// Counts is the sum of the endings' gains.
	Counts []story.Count `json:"story"`
	// Endings are oldest first.
	Endings []ledger.Summary `json:"endings"`
}

// Story returns a playthrough's story, which is empty for an unknown one. The ledger must be a [ledger.StoryReader].
func (r *Referee) Story(ctx context.Context, playthrough string) (*Story, error) {
	if err := lookup.CheckID("playthrough", playthrough); err != nil {
		return nil, err
	}
	reader, ok := r.ledger.(ledger.StoryReader)
	if !ok {
		return nil, fault.New(fault.InvalidRequest, "this ledger cannot tell a story; make it a ledger.StoryReader, or send start.story, with a count of 0 if it is empty")
	}
	endings, err := reader.Endings(ctx, playthrough)
	if err != nil {
		return nil, err
	}
	var sum story.Sum
	for i := range endings {
		sum.Add(endings[i].Gain...)
	}
	return &Story{Counts: sum.Counts(), Endings: endings}, nil
}

// withStory gives the ledger's story to a call that begins on these rules and brings none.
func (r *Referee) withStory(ctx context.Context, core *pacifist.Core, call *pacifist.Request) (*pacifist.Request, error) {
	playthrough := call.Start.Playthrough
	switch {
	case core.Upgrades(call):
		playthrough = call.State.Playthrough
	case call.State.Status != "":
		return call, nil
	}
	asked := core.AskedStory()
	if len(asked) == 0 || len(call.Start.Story) > 0 || playthrough == "" || names.Flaw(playthrough) != "" {
		return call, nil // the core reports a bad id, with its field
	}
	recorded, err := r.Story(ctx, playthrough)
	if err != nil {
		return nil, err
	}
	// A snapshot may have come from another playthrough, and know more than this one's records.
	inLedger, inSnapshot := byFoldedFlag(recorded.Counts), byFoldedFlag(call.State.Story)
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
