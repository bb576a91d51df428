package pacifist_test

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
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

// about keeps the signals of one foe, or with no name those of the encounter itself.
func about(foe string, signals []pacifist.Signal) []pacifist.Signal {
	return slices.DeleteFunc(slices.Clone(signals), func(s pacifist.Signal) bool { return s.Foe != foe })
}

// routesOf gives each foe of a group, or the boss as if it were one.
func routesOf(t failer, s *pacifist.State) []pacifist.FoeState {
	if len(s.Foes) > 0 {
		return s.Foes
	}
	var boss pacifist.FoeState
	if err := stored.ReadBody(encode.JSON(s), &boss); err != nil {
		t.Fatalf("%v", err)
	}
	return []pacifist.FoeState{boss}
}

func ofType(kind pacifist.SignalType, signals []pacifist.Signal) []pacifist.Signal {
	return slices.DeleteFunc(slices.Clone(signals), func(s pacifist.Signal) bool { return s.Type != kind })
}

// isFull reports whether a reply may have dropped its oldest statuses.
func isFull(reply *pacifist.Reply) bool { return len(reply.Transitions) == 1000 }

// oneResult checks that a result, once given, stands, and ended the fight just once.
func oneResult(t failer, replies []pacifist.Reply) {
	t.Helper()
	first := slices.IndexFunc(replies, func(r pacifist.Reply) bool { return r.State.Result != "" })
	same(t, "endings", min(first+1, 1), len(ofType(pacifist.SignalStopAttacks, about("", signalsOf(replies...)))))
	if first < 0 {
		return
	}
	ending := func(s *pacifist.State) []any {
		return []any{s.Result, s.Ending, s.ResolutionID, s.Claimant, s.BossHealth, s.Rewards, s.Attempt}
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

func mayRace(e pacifist.Event) bool {
	return e.Type == pacifist.EventSpare || e.Type == pacifist.EventAction && (e.Name == "plead" || e.Name == "b")
}

func TestARaceIgnoresTheOrderOfTheList(t *testing.T) {
	races := 0
	forClock(t, pacifist.ClockSeconds, func(w *world) {
		for _, reply := range w.replies(w.drawHistory()) {
			state := reply.State
			offered := slices.IndexFunc(routesOf(w, &state), func(f pacifist.FoeState) bool { return f.Status == pacifist.StatusChoiceOffered })
			if offered < 0 || state.Now == 0 {
				continue
			}
			races++
			var others, spares []pacifist.Event
			target := pick(w, routesOf(w, &state)[offered].Name, "")
			for range w.number(1, 3) {
				if event := w.drawEvent(state.Now); !mayRace(event) {
					others = append(others, event)
				}
				spares = append(spares, pacifist.Event{At: state.Now, Type: pacifist.EventSpare, Actor: pick(w, roster...), Target: target})
			}
			mixed := slices.Clone(others)
			for _, spare := range rapid.Permutation(spares).Draw(w.T, "spares") {
				mixed = slices.Insert(mixed, w.number(0, len(mixed)), spare)
			}
			same(w, "the state",
				w.from(state, pacifist.Request{Events: append(spares, others...)}).State, w.from(state, pacifist.Request{Events: mixed}).State)
		}
	})
	if races < 50 {
		t.Errorf("only %d histories reached an offer", races)
	}
}

// Once play goes on, every status either ends by itself or waits for something that a player can do.
func TestNoStateIsStuck(t *testing.T) {
	forAll(t, func(w *world) {
		replies := w.replies(w.drawHistory())
		reply := w.from(pick(w, replies...).State, parseCall(w, "resume; join ada"))
		for i := range routesOf(w, &reply.State) {
			w.mustMoveOn(&reply, i)
		}
		kill := pacifist.Event{Type: pacifist.EventFinish}
		if len(w.rules.Foes) > 0 {
			kill.Target = "all"
		}
		end := w.from(reply.State, pacifist.Request{Events: []pacifist.Event{kill}, Now: reply.State.Now + 4*w.tick + 1})
		if end.State.Result == "" || end.NextAt >= 0 || end.State.Status == pacifist.StatusResolving {
			w.Fatalf("the fight cannot be ended\n%s", narrate(&end))
		}
	})
}

func (w *world) mustMoveOn(reply *pacifist.Reply, foe int) {
	state, rules := reply.State, w.foes()[foe]
	route := routesOf(w, &state)[foe]
	statusIn := func(r *pacifist.Reply) pacifist.Status { return routesOf(w, &r.State)[foe].Status }
	later := w.from(state, w.wait(&state, 10))
	// A trigger may undo what a player does, or reset the route again before each restart.
	isOpposed := len(rules.Triggers) > 0 || len(w.rules.Endings) > 0

	switch route.Status {
	case pacifist.StatusUnavailable:
		later = w.from(later.State, parseCall(w, "flag a; phase 1; action a actor=ada"))
		later = w.from(later.State, w.wait(&later.State, 2))
		if statusIn(&later) == pacifist.StatusUnavailable && !isOpposed && rules.Requires.When == nil && !reflect.ValueOf(rules.Condition).IsZero() {
			w.Fatalf("the route does not open\n%s", narrate(&later))
		}
	case pacifist.StatusReset, pacifist.StatusConditionComplete:
		if reply.NextAt < 0 && !w.inTurns || len(ofType(pacifist.SignalStatus, about(route.Name, later.Signals))) == 0 && !isFull(&later) {
			w.Fatalf("the wait does not end\n%s", narrate(reply))
		}
	case pacifist.StatusChoiceOffered:
		var votes []pacifist.Event
		for _, player := range route.Eligible {
			votes = append(votes, pacifist.Event{Type: pick(w, pacifist.EventSpare, pacifist.EventFight), Actor: player, Target: route.Name})
		}
		if voted := w.from(state, pacifist.Request{Events: votes}); statusIn(&voted) == pacifist.StatusChoiceOffered {
			w.Fatalf("everyone has voted, and nothing is decided\n%s", narrate(&voted))
		}
	case pacifist.StatusChoiceCommitted, pacifist.StatusResolving:
		same(w, "status", pacifist.StatusSpared, statusIn(&later))
	}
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
			reply, taken := w.jump(throughFloat32(w, state, bits), pacifist.Request{Events: call.Events})
			if !taken {
				break
			}
			state = reply.State
		}
		if state.Result != "" {
			state = w.core.Overrule(&state, pick(w, 0, state.Now), 0).State
		}
		w.from(throughFloat32(w, state, bits), pacifist.Request{})
	}, 1_234_567, year/5)
}

// silentProgress has the changes that give no signal: a node that is met or lapses under a join, and the start of the delay before tracking.
func silentProgress(t failer, reply *pacifist.Reply) (progress string) {
	for _, route := range routesOf(t, &reply.State) {
		progress += route.Timer.String()
		for _, node := range route.Nodes {
			progress += strconv.FormatBool(node.Met)
		}
	}
	return progress
}

// makeTriggersSpeak lets a test see each time that one fires.
func (w *world) makeTriggersSpeak() {
	for _, foe := range w.foes() {
		for i := range foe.Triggers {
			foe.Triggers[i].Say = "fired"
		}
	}
	w.play(w.rules)
}

func TestNextAtIsTheFirstChange(t *testing.T) {
	forClock(t, pacifist.ClockSeconds, func(w *world) {
		w.makeTriggersSpeak()
		for _, reply := range w.replies(w.drawHistory()) {
			changedBy := func(now fixed.Milli) bool {
				later := w.from(reply.State, pacifist.Request{Now: now})
				return len(later.Signals) > 0 || silentProgress(w, &later) != silentProgress(w, &reply)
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
	forClock(t, pacifist.ClockSeconds, func(w *world) {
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
		if signals := signalsOf(steps...); len(ofType(pacifist.SignalStatus, signals)) <= 1000 {
			same(w, "signals", signals, jump.Signals)
		}
	})
}

// A call that did work for each round would pass the budget, and be refused. Only a trigger that keeps drift going may bring that about.
func TestAJumpOfCenturiesIsTaken(t *testing.T) {
	const centuries = 9e9 * fixed.Unit
	forClock(t, pacifist.ClockSeconds, func(w *world) {
		from := pick(w, w.replies(w.drawHistory())...).State
		once, taken := w.jump(from, pacifist.Request{Now: centuries})
		if !taken {
			return
		}
		twice := w.from(w.from(from, pacifist.Request{Now: centuries - w.ticks(50)}).State, pacifist.Request{Now: centuries})
		same(w, "the state", once.State, twice.State)
	})
}

// jump is [world.from] for a call that may be refused for its work, if the rules have a trigger that may cycle.
func (w *world) jump(state pacifist.State, request pacifist.Request) (reply pacifist.Reply, taken bool) {
	request.State = state
	reply, err := w.core.Advance(&request)
	if err != nil && (!strings.Contains(err.Error(), "too much work") || !slices.ContainsFunc(w.foes(), mayCycle)) {
		w.Fatalf("%v\nrequest: %s", err, encode.JSON(request))
	}
	return reply, err == nil
}

// mayCycle reports whether a trigger that drift may fire again and again changes a variable that drifts.
func mayCycle(foe *pacifist.Rules) bool {
	return slices.ContainsFunc(foe.Triggers, func(t pacifist.Trigger) bool {
		return t.By == "" && !t.Once && slices.ContainsFunc(append(t.Pick, pacifist.Pick{Reaction: t.Reaction}), func(does pacifist.Pick) bool {
			return slices.ContainsFunc(slices.Concat(names.Sorted(does.Add), names.Sorted(does.Set)), func(name string) bool { return foe.Variables[name].Drift != 0 })
		})
	})
}

func TestTheLastTransitionIsTheStatus(t *testing.T) {
	forAll(t, func(w *world) {
		statuses := map[string]pacifist.Status{}
		for _, reply := range w.replies(w.drawHistory()) {
			for _, transition := range reply.Transitions {
				statuses[transition.Foe] = transition.Status
			}
			if isFull(&reply) && len(reply.State.Foes) > 0 {
				return
			}
			same(w, "the status", reply.State.Status, statuses[""])
			for _, foe := range reply.State.Foes {
				same(w, "the status of "+foe.Name, foe.Status, statuses[foe.Name])
			}
		}
	})
}

// Until it has its result, a foe that nothing links to the others plays as a boss would.
func TestAFoePlaysAsItWouldAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, rapid.SampledFrom([]pacifist.Clock{pacifist.ClockSeconds, pacifist.ClockTurns}).Draw(t, "clock"))
		w.independent = true
		group := w.drawGroup()
		w.play(group)
		history := w.drawHistory()
		for i := range history {
			// A retry, a bystander, and the place of an event that may race for several foes belong to the whole group.
			// So do an action that takes its actor's other events along, and the turn that ends for one foe.
			instant := slices.Clone(history[i].Events)
			history[i].Events = slices.DeleteFunc(history[i].Events, func(e pacifist.Event) bool {
				takesAlong := e.Type == pacifist.EventAction && slices.ContainsFunc(instant, func(other pacifist.Event) bool {
					return other.Target != e.Target && (other.Actor == e.Actor || other.Actor == "" || e.Actor == "")
				})
				return e.Type == pacifist.EventRetry || e.Name == pacifist.EndTurn && e.Actor+e.Target != "" || e.Target == "pup" || mayRace(e) && (takesAlong || !slices.Contains(foeNames, e.Target))
			})
		}
		together := w.replies(history)

		for i, foe := range group.Foes {
			w.play(*foe.Pacifist)
			for call, alone := range w.replies(asSeenBy(foe.Name, history)) {
				want, got := routesOf(w, &alone.State)[0], together[call].State.Foes[i]
				if want.Result != "" {
					same(w, "the result", []any{want.Result, want.Ending, want.Claimant, want.ResolvedAt}, []any{got.Result, got.Ending, got.Claimant, got.ResolvedAt})
					break
				}
				want.Name, want.Votes = got.Name, got.Votes
				same(w, foe.Name, want, got)
			}
		}
	})
}

func asSeenBy(foe string, history []pacifist.Request) []pacifist.Request {
	const forAll, needTarget = "interrupt resume join leave down", "damage heal finish"
	seen := make([]pacifist.Request, len(history))
	for i, call := range history {
		seen[i].Now = call.Now
		for _, event := range call.Events {
			is := func(types string) bool { return slices.Contains(strings.Fields(types), string(event.Type)) }
			if is(forAll) || event.Target == foe || event.Target == "all" || event.Target == "" && !is(needTarget) {
				event.Target = ""
				seen[i].Events = append(seen[i].Events, event)
			}
		}
	}
	return seen
}
