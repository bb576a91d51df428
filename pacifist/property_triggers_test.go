package pacifist_test

import (
	"cmp"
	"math/big"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// These are the properties of variables, triggers, turns and hidden endings.

func within(v pacifist.Variable, value fixed.Milli) fixed.Milli {
	const limit = 1e12 * fixed.Unit
	return min(max(value, *cmp.Or(v.Min, new(-limit))), *cmp.Or(v.Max, new(limit)))
}

func TestVariablesStayWithinTheirBounds(t *testing.T) {
	forAll(t, func(w *world) {
		for _, reply := range w.replies(w.drawHistory()) {
			for i, route := range routesOf(w, &reply.State) {
				rules, want := w.foes()[i].Variables, []pacifist.VariableValue{}
				for j, name := range names.Sorted(rules) {
					want = append(want, pacifist.VariableValue{Name: name, Value: within(rules[name], route.Variables[j].Value)})
				}
				same(w, "the variables", want, route.Variables)
			}
		}
	})
}

// With nothing to set it, a value follows from the route's clock alone, whatever the calls, resets, pauses and retries.
func TestDriftIsExact(t *testing.T) {
	forAll(t, func(w *world) {
		for _, foe := range w.foes() {
			foe.Triggers = nil
		}
		w.play(w.rules)
		history := w.drawHistory()
		for i := range history {
			history[i].Events = slices.DeleteFunc(history[i].Events, func(e pacifist.Event) bool { return e.Type == pacifist.EventSet })
		}
		for _, reply := range w.replies(history) {
			clock := int64(reply.State.Clock)
			if w.inTurns {
				clock = int64(reply.State.ClockTurns) * 1000
			}
			for i, route := range routesOf(w, &reply.State) {
				for _, held := range route.Variables {
					v := w.foes()[i].Variables[held.Name]
					moved := new(big.Int).Mul(big.NewInt(int64(v.Drift)), big.NewInt(clock))
					if want := within(v, w.firstValue(held.Name, v)+fixed.Milli(moved.Quo(moved, big.NewInt(1000)).Int64())); route.Result == "" {
						same(w, held.Name, want, held.Value)
					}
				}
			}
		}
	})
}

func (w *world) firstValue(name string, v pacifist.Variable) fixed.Milli {
	for _, given := range w.opening.Start.Variables {
		if given.Name == name {
			return within(v, given.Value)
		}
	}
	return *cmp.Or(v.Start, new(fixed.Milli))
}

func TestNothingFiresOrDriftsAfterAResult(t *testing.T) {
	forAll(t, func(w *world) {
		w.makeTriggersSpeak()
		history := w.drawHistory()
		for i := range history { // A retry would bring a foe of a group back.
			history[i].Events = slices.DeleteFunc(history[i].Events, func(e pacifist.Event) bool { return e.Type == pacifist.EventRetry })
		}
		replies := w.replies(history)
		for i, last := range routesOf(w, &replies[len(history)].State) {
			signals := about(last.Name, signalsOf(replies...))
			if end := slices.IndexFunc(signals, func(s pacifist.Signal) bool { return s.Type == pacifist.SignalStopAttacks }); end >= 0 {
				same(w, "what is said afterward", 0, len(ofType(pacifist.SignalSay, signals[end:])))
			}
			for _, reply := range replies {
				if route := routesOf(w, &reply.State)[i]; route.Result != "" {
					same(w, "variables and flags", []any{route.Variables, route.Flags}, []any{last.Variables, last.Flags})
				}
			}
		}
	})
}

func TestACallWithNothingInItChangesNothing(t *testing.T) {
	forAll(t, func(w *world) {
		for _, reply := range w.replies(w.drawHistory()) {
			again := w.from(reply.State, pacifist.Request{})
			same(w, "the present", []any{reply.State, reply.Cue, reply.NextAt, 0}, []any{again.State, again.Cue, again.NextAt, len(again.Signals)})
		}
	})
}

func TestTurnsIgnoreTimes(t *testing.T) {
	forClock(t, pacifist.ClockTurns, func(w *world) {
		history := w.drawHistory()
		timed := w.replies(history)
		anyTime := func() fixed.Milli { return pick[fixed.Milli](w, 0, 1, 2500, -7, 1e15) }
		w.opening.Start.At = anyTime()
		for i := range history {
			history[i].Now = anyTime()
			for j := range history[i].Events {
				history[i].Events[j].At, history[i].Events[j].Flight = anyTime(), anyTime()
			}
		}
		same(w, "the replies", timed, w.replies(history))
	})
}

func TestTimeIsTheNumberOfTurnsThatHaveEnded(t *testing.T) {
	forClock(t, pacifist.ClockTurns, func(w *world) {
		history, turns := w.drawHistory(), fixed.Milli(0)
		for i, reply := range w.replies(history)[1:] {
			for j, event := range history[i].Events {
				if event.Name == pacifist.EndTurn && !slices.ContainsFunc(reply.Rejected, func(r pacifist.Rejection) bool { return r.Index == j }) {
					turns += fixed.Unit
				}
			}
			same(w, "now, next_at and progress_per_second", []any{turns, -1, 0}, []any{reply.State.Now, reply.NextAt, reply.Cue.ProgressPerSecond})

			var times []fixed.Milli
			for _, signal := range reply.Signals {
				times = append(times, signal.At)
			}
			for _, route := range routesOf(w, &reply.State) {
				times = append(times, route.StartedAt, route.DisqualifiedAt, route.Deadline, route.ResolvedAt, route.Timer, route.PatternStart)
				if route.Result == pacifist.Spared && route.Timer >= 0 {
					w.Fatalf("an ending is still playing\n%s", narrate(&reply))
				}
			}
			if slices.ContainsFunc(times, func(at fixed.Milli) bool { return at%fixed.Unit != 0 }) {
				w.Fatalf("one of %v is no whole turn\n%s", times, narrate(&reply))
			}
		}
	})
}

// The cue is the one that the same snapshot has under rules in which the hidden endings are shown, but never open.
func TestAHiddenEndingNeverShows(t *testing.T) {
	forAll(t, func(w *world) {
		replies := w.replies(w.drawHistory())
		for _, rules := range append(w.foes(), &w.rules) {
			for i := range rules.Endings {
				if end := &rules.Endings[i]; end.Hidden {
					end.Hidden, end.When = false, &pacifist.Check{All: []pacifist.Check{{Phase: new(99)}, *cmp.Or(end.When, &pacifist.Check{Flag: "a"})}}
				}
			}
		}
		w.play(w.rules)
		for _, reply := range replies {
			same(w, "the cue", w.from(reply.State, pacifist.Request{}).Cue, reply.Cue)
		}
	})
}
