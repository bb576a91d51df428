package ledgertest

import (
	"fmt"
	"testing"
	"time"

	"github.com/rulesd/rulesd/ledger"
)

func erasingTakesOnlyWhatItNames(t *testing.T, open Opener) {
	s, ctx := open(), t.Context()
	kept := map[string]ledger.Record{}
	for _, playthrough := range []string{"", "p", "P", "p%", "q"} {
		for _, owner := range []string{"", "ada", "ada ", "p"} {
			for age := range 3 {
				for _, r := range []ledger.Record{Strike(""), Round(""), Told("", "", fmt.Sprint(len(kept)))} {
					r.ResolutionID, r.Playthrough, r.Owner = fmt.Sprint(len(kept)), playthrough, owner
					r.RecordedAt = noon.Add(-time.Duration(age) * time.Microsecond)
					if r.Kind != ledger.KindEncounter || playthrough != "" {
						kept[r.ResolutionID] = MustAppend(t, s, r)
					}
				}
			}
		}
	}

	gone := map[string]bool{}
	wantErased := func(what string, chosen func(ledger.Record) bool) func(int64, error) {
		return func(erased int64, err error) {
			before := len(gone)
			for id, want := range kept {
				if gone[id] || chosen(want) {
					gone[id], want = true, ledger.Record{}
				}
				got, _, err := s.Record(ctx, id)
				same(t, "after erasing "+what, []any{got, err}, []any{want, nil})
			}
			same(t, "the count for "+what, []any{erased, err}, []any{int64(len(gone) - before), nil})
		}
	}
	for _, id := range []string{"", "p\x00", "_"} {
		none := wantErased(fmt.Sprintf("%q", id), func(ledger.Record) bool { return false })
		none(s.ErasePlaythrough(ctx, id))
		none(s.EraseOwner(ctx, id))
	}
	wantErased("before the year 1", func(ledger.Record) bool { return false })(s.PruneStrikes(ctx, time.Time{}))
	wantErased("a playthrough", func(r ledger.Record) bool { return r.Playthrough == "p" })(open().ErasePlaythrough(ctx, "p"))
	wantErased("an owner", func(r ledger.Record) bool { return r.Owner == "ada" })(s.EraseOwner(ctx, "ada"))
	for _, before := range []time.Time{noon.Add(-time.Microsecond), noon.Add(-time.Microsecond + 1), noon.Add(time.Hour)} {
		wantErased("old strikes and rounds", func(r ledger.Record) bool { return r.Kind != ledger.KindEncounter && r.RecordedAt.Before(before) })(s.PruneStrikes(ctx, before))
	}
	same(t, "the endings of three owners that are left in q", len(endingIDs(t, s, "q")), 3*3)
}

func erasedKeyIsAsNew(t *testing.T, open Opener) {
	s, ctx := open(), t.Context()
	for _, id := range []string{"first", "first", "second"} {
		want := MustAppend(t, s, Told(id, "p", "kern"))
		got, _, err := s.Encounter(ctx, "p", "kern")
		same(t, "the ending", []any{got, err, endingIDs(t, s, "p")}, []any{want, nil, []string{id}})

		erased, err := s.ErasePlaythrough(ctx, "p")
		same(t, "erasing", []any{erased, err}, []any{int64(1), nil})
		_, found, err := s.Encounter(ctx, "p", "kern")
		same(t, "what is left", []any{found, err, endingIDs(t, s, "p")}, []any{false, nil, []string{}})
	}
}
