package ledger

import (
	"context"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/story"
)

// StoryReader is a [Ledger] that can tell a playthrough's story. With one that
// cannot, a game must give the story to each encounter whose rules ask about it.
type StoryReader interface {
	// Endings returns the summaries of a playthrough's encounters, in the order of writing. An unknown one has none.
	Endings(ctx context.Context, playthrough string) ([]Summary, error)
}

// StoryCounter is a [StoryReader] that keeps each story's sums, so that an encounter's call costs the same however long its story is.
type StoryCounter interface {
	// StoryCounts returns how often a playthrough's endings have given each of these flags, in any order and any case.
	// Flags are the same if they differ only in case or in the space around them. One that was never given may be left out.
	StoryCounts(ctx context.Context, playthrough string, flags []string) ([]story.Count, error)
}

// Summary is what a story needs of an encounter's record.
type Summary struct {
	Encounter string `json:"encounter"`
	Rules     string `json:"rules"`
	Result    string `json:"result"`
	// Ending is empty unless a named ending gave the result.
	Ending       string `json:"ending"`
	ResolutionID string `json:"resolution_id"`
	// Payee is the saved game that is paid for it, or empty if the record names none.
	Payee string `json:"payee,omitzero"`
	// Gain is what it adds to the story.
	Gain []story.Count `json:"gain"`
}

// Summary reads an encounter's Reply, whichever release wrote it. A
// [StoryReader] keeps the outcome, so that a story costs no body.
func (r *Record) Summary() (Summary, error) {
	var reply struct {
		State struct {
			Ending     string   `json:"ending"`
			Payee      string   `json:"payee"`
			StoryFlags []string `json:"story_flags"`
			Foes       []struct {
				Result string `json:"result"`
			} `json:"foes"`
		} `json:"state"`
	}
	if err := stored.ReadBody(r.Reply, &reply); err != nil {
		return Summary{}, err
	}
	var results []string
	for _, foe := range reply.State.Foes {
		results = append(results, foe.Result)
	}
	if results == nil {
		results = []string{r.Result}
	}
	return Summary{
		Encounter: r.Encounter, Rules: r.Rules, Result: r.Result, ResolutionID: r.ResolutionID,
		Ending: reply.State.Ending, Payee: reply.State.Payee, Gain: story.Gain(reply.State.StoryFlags, results),
	}, nil
}
