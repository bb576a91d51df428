package pacifist_test

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/pacifist"
)

func same(t failer, what string, want, got any) {
	t.Helper()
	if !bytes.Equal(encode.JSON(want), encode.JSON(got)) {
		t.Fatalf("%s (-want +got):\n%s", what, cmp.Diff(want, got))
	}
}

func signalsOf(replies ...pacifist.Reply) []pacifist.Signal {
	signals := []pacifist.Signal{}
	for _, reply := range replies {
		signals = append(signals, reply.Signals...)
	}
	return signals
}

func ofType(kind pacifist.SignalType, signals []pacifist.Signal) []pacifist.Signal {
	return slices.DeleteFunc(slices.Clone(signals), func(s pacifist.Signal) bool { return s.Type != kind })
}

// oneResult checks that a result, once given, stands, and ended the fight just once.
func oneResult(t failer, replies []pacifist.Reply) {
	t.Helper()
	first := slices.IndexFunc(replies, func(r pacifist.Reply) bool { return r.State.Result != "" })
	same(t, "endings", min(first+1, 1), len(ofType(pacifist.SignalStopAttacks, signalsOf(replies...))))
	if first < 0 {
		return
	}
	ending := func(s *pacifist.State) []any {
		return []any{s.Result, s.ResolutionID, s.Claimant, s.BossHealth, s.Rewards, s.Attempt}
	}
	for _, reply := range replies[first:] {
		same(t, "the ending", ending(&replies[first].State), ending(&reply.State))
	}
}

func TestAtMostOneResult(t *testing.T) {
	forAll(t, func(w *world) { oneResult(w, w.replies(w.drawHistory())) })
}

func TestCuttingAHistoryChangesNothing(t *testing.T) {
	forAll(t, func(w *world) {
		history, whole := w.drawHistory(), w.opening
		for _, call := range history {
			whole.Events, whole.Now = append(whole.Events, call.Events...), call.Now
		}
		once, cut := advance(w, w.core, whole), w.replies(history)
		last := cut[len(history)]
		same(w, "the present", []any{once.State, once.Cue, once.NextAt}, []any{last.State, last.Cue, last.NextAt})
		if signals := signalsOf(cut...); len(signals) <= 1000 { // a reply drops the oldest beyond that
			same(w, "signals", once.Signals, signals)
		}
	})
}

func TestARaceIgnoresTheOrderOfTheList(t *testing.T) {
	races := 0
	forAll(t, func(w *world) {
		for _, reply := range w.replies(w.drawHistory()) {
			state := reply.State
			if state.Status != pacifist.StatusChoiceOffered || state.Now == 0 {
				continue
			}
			races++
			var others, spares []pacifist.Event
			for range w.number(1, 3) {
				if event := w.drawEvent(state.Now); event.Type != pacifist.EventSpare {
					others = append(others, event)
				}
				spares = append(spares, pacifist.Event{At: state.Now, Type: pacifist.EventSpare, Actor: pick(w, roster...)})
			}
			mixed := slices.Clone(others)
			for _, spare := range rapid.Permutation(spares).Draw(w.T, "spares") {
				mixed = slices.Insert(mixed, w.number(0, len(mixed)), spare)
			}
			same(w, "the state",
				w.from(state, pacifist.Request{Events: append(spares, others...)}).State, w.from(state, pacifist.Request{Events: mixed}).State)
		}
	})
	if races < 100 {
		t.Errorf("only %d histories reached an offer", races)
	}
}

// Once play goes on, every status either ends by itself or waits for something that a player can do.
func TestNoStateIsStuck(t *testing.T) {
	forAll(t, func(w *world) {
		replies := w.replies(w.drawHistory())
		reply := w.from(pick(w, replies...).State, parseCall(w, "resume; join ada"))
		state := reply.State
		later := w.from(state, pacifist.Request{Now: state.Now + 10*w.tick})

		switch state.Status {
		case pacifist.StatusUnavailable:
			later = w.from(later.State, parseCall(w, "flag a; phase 1; action a actor=ada; now "+(later.State.Now+2*w.tick).String()))
			if later.State.Status == pacifist.StatusUnavailable {
				w.Fatalf("the route does not open\n%s", narrate(&later))
			}
		case pacifist.StatusReset, pacifist.StatusConditionComplete:
			if reply.NextAt < 0 || len(later.Transitions) == 0 {
				w.Fatalf("the wait does not end\n%s", narrate(&reply))
			}
		case pacifist.StatusChoiceOffered:
			var votes []pacifist.Event
			for _, player := range state.Eligible {
				votes = append(votes, pacifist.Event{Type: pick(w, pacifist.EventSpare, pacifist.EventFight), Actor: player})
			}
			if voted := w.from(state, pacifist.Request{Events: votes}); voted.State.Status == pacifist.StatusChoiceOffered {
				w.Fatalf("everyone has voted, and nothing is decided\n%s", narrate(&voted))
			}
		case pacifist.StatusChoiceCommitted, pacifist.StatusResolving:
			same(w, "status", pacifist.StatusSpared, later.State.Status)
		}
		if end := w.from(state, parseCall(w, "finish")); end.State.Result == "" {
			w.Fatalf("the boss cannot be killed\n%s", narrate(&end))
		}
	})
}

var jsonNumber = regexp.MustCompile(`:-?[0-9.]+`)

// throughFloat32 is a snapshot as an engine gives it back, with its numbers in the fewest digits or in all.
func throughFloat32(t failer, state pacifist.State, bits int) pacifist.State {
	t.Helper()
	text := encode.JSON(state)
	if bytes.Contains(text, []byte("null")) {
		t.Fatalf("a snapshot holds null: %s", text)
	}
	return read[pacifist.State](t, jsonNumber.ReplaceAllFunc(text, func(number []byte) []byte {
		rounded, _ := strconv.ParseFloat(string(number[1:]), 32)
		return strconv.AppendFloat([]byte(":"), rounded, 'g', -1, bits)
	}))
}

func TestEverySnapshotIsAcceptedBack(t *testing.T) {
	// The longest histories then near the limit on time, where a float32 is minutes out.
	const year = 31_557_600 * fixed.Unit
	forAll(t, func(w *world) {
		w.opening.Start.At += pick(w, 0, 3*year)
		state, bits := advance(w, w.core, w.opening).State, pick(w, 32, 64)
		for _, call := range w.drawHistory() {
			state = w.from(throughFloat32(w, state, bits), pacifist.Request{Events: call.Events}).State
		}
		if state.Result != "" {
			state = w.core.Overrule(&state, pick(w, 0, state.Now), 0).State
		}
		w.from(throughFloat32(w, state, bits), pacifist.Request{})
	}, 1_234_567, year/5)
}

// A node that is met under all or then is the one change that has no signal.
func nodesMet(reply *pacifist.Reply) (met int) {
	for _, node := range reply.State.Nodes {
		if node.Met {
			met++
		}
	}
	return met
}

func TestNextAtIsTheFirstChange(t *testing.T) {
	forAll(t, func(w *world) {
		for _, reply := range w.replies(w.drawHistory()) {
			changedBy := func(now fixed.Milli) bool {
				later := w.from(reply.State, pacifist.Request{Now: now})
				return len(later.Signals) > 0 || nodesMet(&later) != nodesMet(&reply)
			}
			switch next := reply.NextAt; {
			case next == -fixed.Unit:
				same(w, "a change with no next_at", false, changedBy(1e9*fixed.Unit))
			case next <= reply.State.Now || changedBy(next-1) || !changedBy(next):
				w.Fatalf("next_at is not the first change\n%s", narrate(&reply))
			}
		}
	})
}

// A call at every next_at never skips a round, so it checks the calls that do.
func TestAJumpEqualsItsSteps(t *testing.T) {
	forAll(t, func(w *world) {
		from := pick(w, w.replies(w.drawHistory())...)
		end := from.State.Now + w.tick + w.ticks(100)
		var steps []pacifist.Reply
		for step := from; step.State.Now < end; steps = append(steps, step) {
			next := end
			if step.NextAt >= 0 {
				next = min(step.NextAt, end)
			}
			step = w.from(step.State, pacifist.Request{Now: next})
		}
		jump := w.from(from.State, pacifist.Request{Now: end})
		same(w, "the state", steps[len(steps)-1].State, jump.State)
		same(w, "signals", signalsOf(steps...), jump.Signals)
	})
}
