package pacifist_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

func TestUpcoming(t *testing.T) {
	const plums = "group foes: [{name: slow, rules: baby-plum}, {name: quick, pacifist: {boss: {name: Imp, health: 1}, " +
		"condition: {restraint: {seconds: 3}}, choice: {mode: automatic}, outcomes: {spared: {}, defeated: {}}}}]"
	for _, c := range []struct {
		name, rules, call string
		lookahead         fixed.Milli
		want              string
	}{
		{"not asked for", "kern", "0.42 action sheathe; now 2.3", 0, ""},
		{"after now, up to the last instant", "kern", "0.42 action sheathe; now 2.25", 570, "2.5 lane_3, 2.6 condition-complete, 2.82 choice-offered"},
		{"the offer is open at its deadline", "kern", "0.42 action sheathe; now 3", 880, ""},
		{"its expiry comes after", "kern", "0.42 action sheathe; now 3.88", 1, "3.88 failed"},
		{"nothing of an automatic spare's instant", "baby-plum", "now 28", 10_000, "28.5 spin"},
		{"nor of a buffered one's", "kern", "assists buffer=1; 0.42 action sheathe; 2.55 spare", 10_000, "2.6 condition-complete"},
		{"nor of a foe's", plums, "now 1", 10_000, "1.5 spin"},
		{"an ending plays on", "kern", "0.42 action sheathe; 3 spare", 10_000, "3.12 resolving, 3.42 spared, 3.42 "},
		{"an interruption has none", "kern", "0.42 action sheathe; 1 interrupt", 10_000, ""},
	} {
		core, err := compile(c.rules)
		if err != nil {
			t.Fatal(err)
		}
		request := parseCall(t, c.call)
		request.Lookahead = c.lookahead
		var got []string
		for _, signal := range advance(t, core, request).Upcoming {
			got = append(got, fmt.Sprint(signal.At, " ", signal.Name))
		}
		same(t, c.name, c.want, strings.Join(got, ", "))
	}
}

func TestUpcomingIsTheFirstHundred(t *testing.T) {
	core, err := compile("plain pattern: {every: 0.002, attacks: [{name: a, at: 0.001, until: 0.002}]}")
	if err != nil {
		t.Fatal(err)
	}
	upcoming := advance(t, core, pacifist.Request{Lookahead: 10 * fixed.Unit}).Upcoming
	same(t, "count, first and last", []any{100, fixed.Milli(1), fixed.Milli(100)}, []any{len(upcoming), upcoming[0].At, upcoming[len(upcoming)-1].At})

	for _, lookahead := range []fixed.Milli{-1, 10*fixed.Unit + 1} {
		_, err := core.Advance(&pacifist.Request{Lookahead: lookahead})
		same(t, "the field at fault", "/lookahead", fault.From(err).Fields[0].Pointer)
	}
}

func TestUpcomingIsWhatComesAndChangesNothingElse(t *testing.T) {
	forAll(t, func(w *world) {
		history := w.drawHistory()
		replies := w.replies(history)
		for i, call := range history {
			call.Lookahead = min(w.ticks(40), 10*fixed.Unit)
			looked, plain := w.from(replies[i].State, call), replies[i+1]
			upcoming := looked.Upcoming
			looked.Upcoming = nil
			same(w, "the rest of the reply", plain, looked)

			later := w.from(plain.State, pacifist.Request{Now: plain.State.Now + call.Lookahead})
			want := later.Signals
			// Every result has a stop_attacks.
			if end := slices.IndexFunc(want, func(s pacifist.Signal) bool { return s.Type == pacifist.SignalStopAttacks }); end >= 0 {
				resultAt := want[end].At
				want = slices.DeleteFunc(want, func(s pacifist.Signal) bool { return s.At >= resultAt })
				// An expiry is stamped 1 ms before the call that brings it, which may bring the result too.
				if len(upcoming) < len(want) && want[len(upcoming)].At == resultAt-1 {
					want = want[:len(upcoming)]
				}
			}
			if len(later.Signals) < 1000 {
				same(w, "upcoming", want[:min(len(want), 100)], upcoming)
			}
		}
	})
}

func TestALookAheadThatIsStoppedGivesNoReply(t *testing.T) {
	var milestones []string
	for percent := 1; percent < 100; percent++ {
		milestones = append(milestones, fmt.Sprintf("{progress: 0.%02d, name: m%[1]d}", percent))
	}
	core, err := compile("group foes: [{name: imp, pacifist: {boss: {name: Imp, health: 1}, outcomes: {spared: {}, defeated: {}}, " +
		"condition: {all: [" + strings.Repeat("{restraint: {seconds: 9}},", 99) + "]}, milestones: [" + strings.Join(milestones, ",") + "]}}]")
	if err != nil {
		t.Fatal(err)
	}
	// The first call of stop comes after more work than the call itself needs.
	for lookahead, want := range map[fixed.Milli]error{0: nil, 10 * fixed.Unit: context.Canceled} {
		_, err := core.AdvanceUntil(func() error { return context.Canceled }, &pacifist.Request{Lookahead: lookahead})
		if !errors.Is(err, want) {
			t.Errorf("with a lookahead of %v the error is %v, want %v", lookahead, err, want)
		}
	}
}
