// Package ledgertest is the conformance suite that each of the project's ledgers must pass.
package ledgertest

import (
	"reflect"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/ledger"
)

// Ledger has every ability.
type Ledger interface {
	ledger.Ledger
	ledger.StoryReader
	ledger.StoryCounter
	ledger.Eraser
}

// Opener gives a ledger on the same records each time, as another process would have.
type Opener func() Ledger

// Run runs the suite. It calls empty once for each case, for a place that has no records.
func Run(t *testing.T, empty func(*testing.T) Opener) {
	for name, test := range map[string]func(*testing.T, Opener){
		"the first record wins":             firstRecordWins,
		"keys are exact":                    keysAreExact,
		"malformed records are refused":     malformedRecordsAreRefused,
		"bodies are the caller's":           bodiesAreTheCallers,
		"rival endings":                     rivalEndings,
		"rival payees":                      rivalPayees,
		"a story is its endings, in order":  storyIsItsEndingsInOrder,
		"a long story is whole":             longStoryIsWhole,
		"a damaged ending spoils its story": damagedEndingSpoilsItsStory,
		"counts follow writing and erasing": countsFollowWritingAndErasing,
		"erasing takes only what it names":  erasingTakesOnlyWhatItNames,
		"an erased key is as new":           erasedKeyIsAsNew,
		"the ledger is linearizable":        isLinearizable,
	} {
		t.Run(name, func(t *testing.T) { test(t, empty(t)) })
	}
}

// Strike returns a strike's record, whose bodies name its id.
func Strike(id string) ledger.Record {
	return ledger.Record{ResolutionID: id, Kind: ledger.KindStrike, Rules: "mineuchi@1.1.0", Result: "downed",
		Request: []byte("request " + id), Reply: []byte("reply " + id)}
}

// Round returns a round's record, whose bodies name its id.
func Round(id string) ledger.Record {
	r := Strike(id)
	r.Kind = ledger.KindRound
	return r
}

// Ending returns an encounter's record, whose bodies name its id.
func Ending(id, playthrough, encounter string) ledger.Record {
	r := Strike(id)
	r.Kind, r.Rules, r.Result, r.Playthrough, r.Encounter = ledger.KindEncounter, "kern@1", "spared", playthrough, encounter
	return r
}

// Told returns an encounter's record whose reply is one that a story can be read from.
func Told(id, playthrough, encounter string, flags ...string) ledger.Record {
	r := Ending(id, playthrough, encounter)
	r.Reply = encode.JSON(map[string]any{"state": map[string]any{"story_flags": flags}})
	return r
}

// MustAppend appends a record whose key must be free.
func MustAppend(t testing.TB, l ledger.Ledger, r ledger.Record) ledger.Record {
	t.Helper()
	winner, written, err := l.Append(t.Context(), r)
	if err != nil || !written {
		t.Fatalf("Append(%s): written %t, error %v", r.ResolutionID, written, err)
	}
	return winner
}

// Together runs n calls of do at once.
func Together(n int, do func(i int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { do(i) })
	}
	all.Wait()
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return // cmp takes seconds over large values.
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
