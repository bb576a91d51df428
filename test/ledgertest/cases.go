package ledgertest

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

func firstRecordWins(t *testing.T, open Opener) {
	s, ctx := open(), t.Context()
	want := Strike("s")
	want.Request, want.Reply = []byte("\x00\xff not text"), nil
	want.Playthrough, want.Owner = "p", "ada"
	before := time.Now().Truncate(time.Microsecond)
	blow := MustAppend(t, s, want)
	if at := blow.RecordedAt; at.Before(before) || at.After(time.Now()) || at.Location() != time.UTC || at.Nanosecond()%1000 != 0 {
		t.Errorf("recorded at %v, want now in UTC and whole microseconds", at)
	}
	want.RecordedAt = blow.RecordedAt
	same(t, "the strike", blow, want)
	spared := MustAppend(t, s, Ending("e", "p", "kern"))
	tick := MustAppend(t, s, Round("r"))
	MustAppend(t, s, Ending("rematch", "p", "kern-2"))
	MustAppend(t, s, Ending("new game", "q", "kern"))

	for _, rival := range []struct{ sent, want ledger.Record }{
		{Strike("s"), blow},
		{Round("r"), tick},
		{Strike("e"), spared},
		{Ending("e", "p", "kern"), spared},
		{Ending("loser", "p", "kern"), spared},
		{Ending("s", "p", "kern"), spared},
	} {
		winner, written, err := s.Append(ctx, rival.sent)
		same(t, "a rival", []any{winner, written, err}, []any{rival.want, false, nil})
	}
	_, _, err := s.Append(ctx, Ending("s", "p", "free"))
	same(t, "an id of another record", fault.From(err).Code, fault.IDConflict)

	other := open()
	got, found, err := other.Record(ctx, "s")
	same(t, "by id", []any{got, found, err}, []any{blow, true, nil})
	got, found, err = other.Encounter(ctx, "p", "kern")
	same(t, "by encounter", []any{got, found, err}, []any{spared, true, nil})
	got, found, err = other.Record(ctx, "loser")
	same(t, "the loser", []any{got, found, err}, []any{ledger.Record{}, false, nil})
	got, found, err = other.Encounter(ctx, "", "")
	same(t, "a strike as an encounter", []any{got, found, err}, []any{ledger.Record{}, false, nil})
}

func keysAreExact(t *testing.T, open Opener) {
	s, ctx := open(), t.Context()
	longest := strings.Repeat("k", stored.MaxKeyBytes)
	for _, key := range []string{"a", "A", "a ", "é", "e\u0301", "1", "1.0", "%", "NULL", `{"a,\}`, "'; DROP TABLE records; --", longest} {
		want := MustAppend(t, s, Ending(key, key, key))
		got, found, err := s.Encounter(ctx, key, key)
		same(t, key, []any{got, found, err}, []any{want, true, nil})
	}
	for _, key := range []string{"_", "a\x00", "a\xff", longest + "k"} {
		_, found, err := s.Record(ctx, key)
		same(t, fmt.Sprintf("Record(%q)", key), []any{found, err}, []any{false, nil})
		_, found, err = s.Encounter(ctx, "a", key)
		same(t, fmt.Sprintf("Encounter(%q)", key), []any{found, err}, []any{false, nil})
	}
}

func malformedRecordsAreRefused(t *testing.T, open Opener) {
	s := open()
	placed, unknown, owned := Strike("placed"), Strike("unknown"), Strike("owned")
	placed.Encounter, unknown.Kind, owned.Owner = "kern", "duel", "a\x00"
	for _, r := range []ledger.Record{Strike(""), Strike("a\x00"), Ending("e", "\xff", "kern"), Ending("e", "p", ""), placed, unknown, owned} {
		_, _, err := s.Append(t.Context(), r)
		same(t, fmt.Sprintf("the code for %+v", r), fault.From(err).Code, fault.InvalidRequest)
		_, found, err := s.Record(t.Context(), r.ResolutionID)
		same(t, "a refused record", []any{found, err}, []any{false, nil})
	}
}

func bodiesAreTheCallers(t *testing.T, open Opener) {
	s := open()
	r := MustAppend(t, s, Strike("s"))
	for range 2 {
		clear(r.Request)
		clear(r.Reply)
		var err error
		r, _, err = s.Record(t.Context(), "s")
		same(t, "the bodies", []any{string(r.Request), string(r.Reply), err}, []any{"request s", "reply s", nil})
	}
}

func rivalEndings(t *testing.T, open Opener) {
	ledgers := []Ledger{open(), open()}
	const rivals, fights = 32, 16
	var (
		wins [fights]atomic.Int64
		told [fights][rivals]ledger.Record
	)
	Together(rivals, func(i int) {
		for step := range fights {
			// Each starts at another fight, so that the two writers' batches overlap in many keys.
			fight := (i/2 + step) % fights
			winner, written, err := ledgers[i%2].Append(t.Context(), Ending(fmt.Sprint(fight, "/", i), "p", fmt.Sprint(fight)))
			same(t, "error", err, nil)
			told[fight][i] = winner
			if written {
				wins[fight].Add(1)
				same(t, "the writer's record", winner.ResolutionID, fmt.Sprint(fight, "/", i))
			}
		}
	})
	for fight := range fights {
		same(t, "winners", wins[fight].Load(), 1)
		kept, _, err := ledgers[0].Encounter(t.Context(), "p", fmt.Sprint(fight))
		same(t, "error", err, nil)
		for i, r := range told[fight] {
			same(t, "what a rival is told", r, kept)
			id := fmt.Sprint(fight, "/", i)
			_, found, err := ledgers[1].Record(t.Context(), id)
			same(t, "whether "+id+" has a record", []any{found, err}, []any{id == kept.ResolutionID, nil})
		}
	}
}
