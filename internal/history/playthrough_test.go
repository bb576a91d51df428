package history_test

import (
	"context"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/ledger"
)

// replies is a store whose every playthrough has an ending with each of these.
type replies []string

func (replies) Record(context.Context, string) (ledger.Record, bool, error) {
	return ledger.Record{}, false, nil
}

func (s replies) WalkPlaythrough(_ context.Context, _, _ string, visit func(ledger.Record, string) bool) error {
	for _, reply := range s {
		if !visit(ledger.Record{Kind: ledger.KindEncounter, Request: []byte(`{}`), Reply: []byte(reply)}, "") {
			break
		}
	}
	return nil
}

// A Go program can append an encounter with any reply.
func TestAnEndingWithNoStateGivesNoFlags(t *testing.T) {
	store := replies{`{}`, `{"state": {"story_flags": ["met"]}}`}
	got, err := history.New(store).Playthrough(t.Context(), &history.PlaythroughRequest{ID: "save"})
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Resolutions) != 2 || !slices.Equal(got.StoryFlags, []string{"met"}) {
		t.Errorf("got %d endings and the flags %q, want 2 and only met", len(got.Resolutions), got.StoryFlags)
	}
}
