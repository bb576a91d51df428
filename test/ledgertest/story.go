package ledgertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
)

var noon = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)

func storyIsItsEndingsInOrder(t *testing.T, open Opener) {
	s := open()
	late, group, blow := Told("late", "p", "kern", "a", "b", "a"), Told("group", "p", "pack"), Strike("s")
	group.Result, blow.Playthrough = "mixed", "p"
	group.Reply = []byte(`{"state": {"ending": "fled", "payee": "phone", "story_flags": ["b"], "foes": [{"result": "escaped"}, {"result": "spared"}, {"result": "escaped"}]}}`)
	group.RecordedAt, late.RecordedAt = noon.Add(time.Second), noon // The clock is set back between them.
	for _, r := range []ledger.Record{group, late, blow, Told("other", "q", "kern", "c")} {
		MustAppend(t, s, r)
	}
	_, written, err := s.Append(t.Context(), Told("loser", "p", "kern", "c"))
	if written || err != nil {
		t.Fatal(written, err)
	}

	for range 2 {
		got, err := open().Endings(t.Context(), "p")
		same(t, "the endings", []any{got, err}, []any{[]ledger.Summary{
			{Encounter: "pack", Rules: "kern@1", Result: "mixed", Ending: "fled", ResolutionID: "group", Payee: "phone",
				Gain: []story.Count{{Flag: "b", Count: 1}, {Flag: "result:escaped", Count: 2}, {Flag: "result:spared", Count: 1}}},
			{Encounter: "kern", Rules: "kern@1", Result: "spared", ResolutionID: "late",
				Gain: []story.Count{{Flag: "a", Count: 2}, {Flag: "b", Count: 1}, {Flag: "result:spared", Count: 1}}},
		}, nil})
		clear(got[0].Gain) // it is the caller's
	}
	for _, playthrough := range []string{"unknown", "", "p\x00"} {
		same(t, fmt.Sprintf("the story of %q", playthrough), endingIDs(t, s, playthrough), nil)
	}
}

// All have one time, so that a ledger which reads in pages must tell them apart by more.
func longStoryIsWhole(t *testing.T, open Opener) {
	s, want := open(), map[string]int{}
	const length = 1100
	for i := range length {
		want[fmt.Sprint(i)] = 1
	}
	Together(length, func(i int) {
		r := Told(fmt.Sprint(i), "p", fmt.Sprint(i))
		r.RecordedAt = noon
		_, _, err := s.Append(t.Context(), r)
		same(t, "error", err, nil)
	})
	got := map[string]int{}
	for _, id := range endingIDs(t, s, "p") {
		got[id]++
	}
	same(t, "the endings", got, want)
	erased, err := s.ErasePlaythrough(t.Context(), "p")
	same(t, "erasing it", []any{erased, err, endingIDs(t, s, "p")}, []any{int64(length), nil, []string{}})
}

func damagedEndingSpoilsItsStory(t *testing.T, open Opener) {
	s := open()
	MustAppend(t, s, Ending("no JSON", "p", "kern"))
	_, err := s.Endings(t.Context(), "p")
	_, countErr := s.StoryCounts(t.Context(), "p", []string{"a"})
	same(t, "the codes", []fault.Code{fault.From(err).Code, fault.From(countErr).Code}, []fault.Code{fault.StorageUnavailable, fault.StorageUnavailable})
	_, err = s.ErasePlaythrough(t.Context(), "p")
	same(t, "once it is erased", []any{err, countsOf(t, s, "p", "a")}, []any{nil, []int{0}})
}

func countsFollowWritingAndErasing(t *testing.T, open Opener) {
	writers := []Ledger{open(), open()}
	Together(60, func(i int) {
		// Each encounter has two rivals, of which only one may count. Their flags come in both orders, which could deadlock.
		r := Told(fmt.Sprint(i), "p", fmt.Sprint(i/2), [][]string{{"Élan", "b", "élan"}, {"b", " ÉLAN ", "élan"}}[i%2]...)
		r.Owner = []string{"ada", "bo", "bo"}[i/2%3]
		_, _, err := writers[i%2].Append(t.Context(), r)
		same(t, "error", err, nil)
	})
	s := open()
	MustAppend(t, s, Told("other", "q", "kern", "b"))
	for _, step := range []struct {
		erase string
		left  int
	}{{"nobody", 30}, {"ada", 20}, {"bo", 0}} {
		_, err := s.EraseOwner(t.Context(), step.erase)
		same(t, "after erasing "+step.erase, []any{countsOf(t, s, "p", "éLan", "B", "result:spared", "unknown"), err}, []any{[]int{2 * step.left, step.left, step.left, 0}, nil})
	}
	same(t, "other stories", [][]int{countsOf(t, s, "q", "b"), countsOf(t, s, "q\x00", "b")}, [][]int{{1}, {0}})
}

// countsOf is in the order of flags.
func countsOf(t *testing.T, s Ledger, playthrough string, flags ...string) []int {
	t.Helper()
	counts, err := s.StoryCounts(t.Context(), playthrough, flags)
	same(t, "error", err, nil)
	ordered := make([]int, len(flags))
	for _, c := range counts {
		ordered[slices.IndexFunc(flags, func(flag string) bool { return strings.EqualFold(flag, c.Flag) })] = c.Count
	}
	return ordered
}

func endingIDs(t *testing.T, s Ledger, playthrough string) (ids []string) {
	t.Helper()
	endings, err := s.Endings(t.Context(), playthrough)
	same(t, "error", err, nil)
	for _, e := range endings {
		ids = append(ids, e.ResolutionID)
	}
	return ids
}
