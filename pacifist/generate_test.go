package pacifist_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/testkit"
)

// TestMain makes the properties repeatable. -rapid.seed=0 -rapid.checks=100000 searches further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": testkit.Size("100", "600"), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// world draws random rules and histories. Its times are a few ticks long, so
// that events often fall on a timer or on each other.
type world struct {
	*rapid.T
	tick, unit fixed.Milli // of time, and of health and meters
	rules      pacifist.Rules
	core       *pacifist.Core
	opening    pacifist.Request // a start and assists
	// independent foes have no story flags, chance, pick or check of being alone, and their group has no endings.
	independent bool
	// Under turns the tick is one turn.
	inTurns bool
	// variables are those of the foe that is being drawn.
	variables map[string]pacifist.Variable
}

var (
	roster   = []string{"ada", "bo", "cy"}
	foeNames = []string{"left", "middle", "right"}
	moves    = []string{"a", "b", "spare"}
	effects  = []pacifist.Effect{pacifist.Neutral, pacifist.Reset, pacifist.Close}
)

func pick[T any](w *world, options ...T) T { return rapid.SampledFrom(options).Draw(w.T, "pick") }

func pickEnum[E interface {
	~string
	Values() []string
}](w *world, of E) E {
	return E(pick(w, of.Values()...))
}

func (w *world) number(low, high int) int { return rapid.IntRange(low, high).Draw(w.T, "number") }

func (w *world) ticks(most int) fixed.Milli { return fixed.Milli(w.number(0, most)) * w.tick }

func (w *world) units(low, high int) fixed.Milli { return fixed.Milli(w.number(low, high)) * w.unit }

// oneIn is true one time in so many, and shrinks to false.
func (w *world) oneIn(times int) bool { return rapid.Uint64().Draw(w.T, "odds")%uint64(times) == 1 }

// forAll checks a property under each clock. Under seconds, the tick may be one of those given.
func forAll(t *testing.T, property func(*world), ticks ...fixed.Milli) {
	t.Run("seconds", func(t *testing.T) { forClock(t, pacifist.ClockSeconds, property, ticks...) })
	t.Run("turns", func(t *testing.T) { forClock(t, pacifist.ClockTurns, property) })
}

func forClock(t *testing.T, clock pacifist.Clock, property func(*world), ticks ...fixed.Milli) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, clock, ticks...)
		w.play(w.drawRules())
		w.drawStart()
		property(w)
	})
}

func newWorld(t *rapid.T, clock pacifist.Clock, ticks ...fixed.Milli) *world {
	w := &world{T: t, inTurns: clock == pacifist.ClockTurns, tick: fixed.Unit}
	if !w.inTurns {
		w.tick = pick(w, append(ticks, 1, 250)...)
	}
	w.unit = pick[fixed.Milli](w, fixed.Unit, 333, 99_999_999_999)
	w.opening = pacifist.Request{
		Start:   pacifist.Start{Playthrough: "p", Players: roster[:w.number(1, 3)], At: w.ticks(2), Story: story.Gain([]string{"a"}, nil)},
		Assists: pacifist.Assists{DurationScale: pick[fixed.Micro](w, 0, 333_333, 2*fixed.One), ChoiceScale: pick[fixed.Micro](w, 0, 1, 1000*fixed.One)},
	}
	return w
}

func (w *world) play(rules pacifist.Rules) {
	w.Logf("rules: %s", encode.JSON(rules))
	var err error
	if w.core, err = pacifist.Compile(rules, pacifist.Origin{Rules: "random@1"}); err != nil {
		w.Fatal(err)
	}
	w.rules = rules
}

// foes gives the rules of each foe of a group, or those of the boss.
func (w *world) foes() (foes []*pacifist.Rules) {
	for _, foe := range w.rules.Foes {
		foes = append(foes, foe.Pacifist)
	}
	if foes == nil {
		return []*pacifist.Rules{&w.rules}
	}
	return foes
}

// drawRules gives a group one time in three.
func (w *world) drawRules() pacifist.Rules {
	if w.oneIn(3) {
		return w.drawGroup()
	}
	return w.drawBoss()
}

func (w *world) drawGroup() (group pacifist.Rules) {
	for _, name := range foeNames[:w.number(1, 3)] {
		group.Foes = append(group.Foes, pacifist.Foe{Name: name, Pacifist: new(w.drawBoss())})
	}
	if w.independent {
		return group
	}
	if w.oneIn(2) {
		group.Clock, group.Foes[0].Pacifist.Clock = group.Foes[0].Pacifist.Clock, ""
	}
	w.variables = nil
	for i := range pick(w, 0, 1, 2) {
		group.Endings = append(group.Endings, w.drawEnding(fmt.Sprint("all", i), pick(w, "plead", "b"), w.maybeCheck(1, onEvent)))
	}
	return group
}

func (w *world) drawBoss() pacifist.Rules {
	w.variables = w.drawVariables()
	rules := pacifist.Rules{
		Variables: w.variables, DefaultDamage: pick(w, "", "", pacifist.Neutral, pacifist.Close),
		Boss:      pacifist.Boss{Name: "Ogre", Health: 10 * w.unit},
		Requires:  pick(w, pacifist.Requires{}, pacifist.Requires{}, pacifist.Requires{Flags: []string{"a"}}, pacifist.Requires{Phase: 1}),
		Start:     pacifist.Opening{Action: pick(w, "", "", "a"), Delay: w.ticks(2)},
		Condition: w.drawCondition(2),
		Actions:   map[string]pacifist.Effect{"b": pacifist.Neutral, "swing": pick(w, effects...)},
		Damage:    map[string]pacifist.Effect{"attack": pacifist.Reset, "thorns": pick(w, effects...), "dart": pacifist.Neutral},
		InFlight:  pickEnum(w, pacifist.InFlightNeutral), RestartAfter: w.ticks(2), AfterComplete: pick(w, effects...),
		Choice: pacifist.Choice{
			Mode:  pick(w, pacifist.ModePrompt, pacifist.ModePrompt, pacifist.ModePrompt, pacifist.ModeAutomatic),
			Delay: w.ticks(2), Window: w.ticks(6), OnExpiry: pick(w, pacifist.Reset, pacifist.Close), Buffer: w.ticks(3),
			Agreement: pickEnum(w, pacifist.AgreementFirst), Tie: pickEnum(w, pacifist.TieSpare),
		},
		Resolve: pacifist.Resolve{CommitSeconds: w.ticks(2), SettleSeconds: w.ticks(2)},
		Retry:   pacifist.Retry{Attempts: w.number(0, 3), KeepLock: pick(w, false, true), ClearFlags: pick(w, nil, []string{"a"})},
		Pattern: pacifist.Pattern{Every: w.ticks(5), From: pickEnum(w, pacifist.FromAttempt)},
		Outcomes: pacifist.Outcomes{
			Spared:   &pacifist.Outcome{Rewards: []string{"peace"}, StoryFlags: w.drawStoryFlags()},
			Defeated: &pacifist.Outcome{StoryFlags: w.drawStoryFlags()},
		},
		Nonlethal: pick(w, nil, []string{"dart"}),
	}
	for i := range w.number(0, 2) {
		at := w.ticks(6)
		rules.Pattern.Attacks = append(rules.Pattern.Attacks, pacifist.Attack{Name: fmt.Sprint("jab", i), At: at, Until: at + w.ticks(3)})
		rules.Milestones = append(rules.Milestones, pacifist.Milestone{Name: fmt.Sprint("mark", i), Progress: fixed.Micro(w.number(0, 7)) * fixed.One / 7})
	}
	if w.inTurns {
		rules.Clock = pacifist.ClockTurns
	}
	rules.Requires.When, rules.LockWhen = w.maybeCheck(5, watched), w.maybeCheck(7, watched)
	for i := range pick(w, 0, 0, 1, 3) {
		when := pick(w, w.maybeCheck(1, onEvent), nil, &pacifist.Check{Source: "dart"}, &pacifist.Check{Status: pickEnum(w, pacifist.StatusReset)})
		rules.Endings = append(rules.Endings, w.drawEnding(fmt.Sprint("end", i), pick(w, "trigger", "plead", "kill", "spare", "b", "party_down"), when))
	}
	rules.Triggers = w.drawTriggers(rules.Endings)
	if len(rules.Endings) > 0 && w.number(0, 5) == 5 {
		rules.Condition = pacifist.Condition{}
	}
	return rules
}

func (w *world) drawStoryFlags() []string {
	if w.independent {
		return nil
	}
	return pick(w, nil, []string{"a"}, []string{"b"})
}

func (w *world) drawEnding(name, by string, when *pacifist.Check) pacifist.Ending {
	end := pacifist.Ending{
		Name: name, By: by, When: when, Result: pick(w, pacifist.Spared, pacifist.Lost), Hidden: w.oneIn(3),
		Rewards: []string{name}, StoryFlags: w.drawStoryFlags(),
	}
	if end.By != "spare" {
		end.Result = pick(w, pacifist.Spared, pacifist.Escaped, pacifist.Defeated, pacifist.Lost)
	}
	if end.By != "spare" && end.By != "kill" && !w.independent {
		onFail := pick(w, effects...)
		end.Chance = pick(w, &pacifist.Chance{FullHealth: new(fixed.One / 10), NoHealth: new(fixed.One / 2), OnFail: onFail}, nil,
			&pacifist.Chance{Formula: w.drawFormula(onEvent, 1) + " / max_health / 4", OnFail: onFail})
	}
	return end
}

// maybeCheck gives a check one time in odds + 1.
func (w *world) maybeCheck(odds int, at place) *pacifist.Check {
	if w.number(0, odds) < odds {
		return nil
	}
	return new(w.drawCheck(1, at))
}

func (w *world) drawCheck(depth int, at place) pacifist.Check {
	kinds := []string{"flag", "flag", "at_most", "at_least", "phase", "story", "value"}
	if len(w.variables) > 0 {
		kinds = append([]string{"variable", "variable"}, kinds...)
	}
	if at == onEvent {
		kinds = append([]string{"actor"}, kinds...)
	}
	if !w.independent {
		kinds = append(kinds, "alone")
	}
	if depth > 0 {
		kinds = append(kinds, "not", "not", "all", "any")
	}
	switch share := new(fixed.Micro(w.number(0, 10)) * fixed.One / 10); pick(w, kinds...) {
	case "at_most":
		return pacifist.Check{Health: &pacifist.HealthBounds{AtMost: share}}
	case "at_least":
		return pacifist.Check{Health: &pacifist.HealthBounds{AtLeast: share}}
	case "phase":
		return pacifist.Check{Phase: new(w.number(1, 2))}
	case "story":
		return pacifist.Check{Story: &pacifist.StoryBounds{Flag: pick(w, "a", "b"), AtMost: pick(w, nil, new(0))}}
	case "variable":
		return w.drawBounds(formula.Text(w.drawVariableName()))
	case "value":
		return w.drawBounds(w.drawFormula(at, 1))
	case "actor":
		return pacifist.Check{Actor: pick(w, roster...)}
	case "alone":
		return pacifist.Check{Alone: new(pick(w, true, false))}
	case "not":
		return pacifist.Check{Not: new(w.drawCheck(depth-1, at))}
	case "all":
		return pacifist.Check{All: []pacifist.Check{w.drawCheck(depth-1, at), w.drawCheck(depth-1, at)}}
	case "any":
		return pacifist.Check{Any: []pacifist.Check{w.drawCheck(depth-1, at), w.drawCheck(depth-1, at)}}
	}
	return pacifist.Check{Flag: pick(w, "a", "b")}
}

func (w *world) drawCondition(depth int) pacifist.Condition {
	children := func() []pacifist.Condition {
		list := make([]pacifist.Condition, w.number(1, 3))
		for i := range list {
			list[i] = w.drawCondition(depth - 1)
		}
		return list
	}
	kinds := []string{"restraint", "count", "sequence", "meter", "protect", "holds", "holds"}
	if depth > 0 {
		kinds = append(kinds, "all", "any", "then")
	}
	switch pick(w, kinds...) {
	case "count":
		return pacifist.Condition{Count: &pacifist.Count{Action: pick(w, moves...), Times: w.number(1, 3), OncePer: pick(w, "", "turn"), When: w.maybeCheck(3, onEvent)}}
	case "holds":
		return pacifist.Condition{Holds: new(w.drawCheck(1, watched))}
	case "sequence":
		steps := []string{pick(w, moves...), pick(w, moves...)}
		return pacifist.Condition{Sequence: &pacifist.Sequence{Steps: steps, WrongStep: pickEnum(w, pacifist.WrongStepIgnore)}}
	case "meter":
		changes := map[string]fixed.Milli{"a": w.units(1, 5), "b": w.units(-5, 5), "dart": w.units(-1, 1)}
		return pacifist.Condition{Meter: &pacifist.Meter{
			From: w.units(-3, 0), To: w.units(1, 3), Changes: changes, DriftPerSecond: w.units(-3, 7), ByAmount: pick(w, false, true),
		}}
	case "protect":
		wait := w.drawWait()
		return pacifist.Condition{Protect: &pacifist.Protect{Actor: pick(w, "pup", "cy"), Seconds: wait.Seconds, Turns: wait.Turns}}
	case "all":
		return pacifist.Condition{All: children()}
	case "any":
		return pacifist.Condition{Any: children()}
	case "then":
		return pacifist.Condition{Then: children()}
	}
	return pacifist.Condition{Restraint: w.drawWait()}
}

func (w *world) drawWait() *pacifist.Restraint {
	if w.inTurns {
		return &pacifist.Restraint{Turns: new(w.number(0, 4))}
	}
	return &pacifist.Restraint{Seconds: w.ticks(4)}
}

// drawEvent leans toward the events that keep an encounter going.
func (w *world) drawEvent(at fixed.Milli) pacifist.Event {
	event := pacifist.Event{
		At: at, Actor: pick(w, "ada", "bo", "", "cy", "pup"),
		Type: pick(w, pacifist.EventAction, pacifist.EventSpare, pacifist.EventAction, pacifist.EventJoin, pacifist.EventResume,
			pacifist.EventFlag, pacifist.EventUnflag, pacifist.EventDamage, "", "", "", ""),
	}
	if event.Type == "" {
		event.Type = pickEnum(w, event.Type)
	}
	if foes := len(w.rules.Foes); foes > 0 {
		event.Target = pick(w, foeNames[w.number(0, foes-1)], "", "all")
	}
	switch event.Type {
	case pacifist.EventAction:
		event.Name, event.Amount = pick(w, "a", "b", "turn", "swing", "plead", pacifist.EndTurn), pick(w, nil, nil, new(fixed.Milli(1500)), new(fixed.Milli(0)))
	case pacifist.EventFlag, pacifist.EventUnflag:
		event.Name = pick(w, "a", "b")
	case pacifist.EventDamage, pacifist.EventHeal:
		event.Amount, event.Flight = new(w.units(0, 10)), w.ticks(3)
		event.Source, event.Target = pick(w, "", "dart", "thorns", "typo"), pick(w, event.Target, event.Target, "pup")
	case pacifist.EventSet:
		event.Name, event.Amount = pick(w, "x", "y", "type"), new(w.units(-3, 7))
	case pacifist.EventPhase:
		event.Phase = w.number(1, 2)
	}
	return event
}

// drawHistory gives calls in order of time, each with the events of one instant. Under turns, those follow the ends of some turns.
func (w *world) drawHistory() []pacifist.Request {
	calls, at := make([]pacifist.Request, 30-w.number(0, 29)), w.opening.Start.At
	for i := range calls {
		at += w.tick + w.ticks(3) + pick(w, 0, 0, 0, 1, 40*w.tick)
		calls[i].Now = at
		if w.inTurns {
			calls[i].Events = endsOfTurns(w.number(0, 3))
		}
		for range w.number(0, 3) {
			calls[i].Events = append(calls[i].Events, w.drawEvent(at))
		}
		if i == 2*len(calls)/3 && w.oneIn(3) { // Single falls seldom add up to the whole party's.
			for _, player := range roster {
				calls[i].Events = append(calls[i].Events, pacifist.Event{At: at, Type: pacifist.EventDown, Actor: player})
			}
		}
	}
	return calls
}

func endsOfTurns(turns int) []pacifist.Event {
	return slices.Repeat([]pacifist.Event{{Type: pacifist.EventAction, Name: pacifist.EndTurn}}, turns)
}

// wait is a call that lets some ticks pass.
func (w *world) wait(state *pacifist.State, ticks int) pacifist.Request {
	if w.inTurns {
		return pacifist.Request{Events: endsOfTurns(ticks)}
	}
	return pacifist.Request{Now: state.Now + fixed.Milli(ticks)*w.tick}
}

func (w *world) from(state pacifist.State, request pacifist.Request) pacifist.Reply {
	w.Helper()
	request.State = state
	return advance(w, w.core, request)
}

// replies plays a history call by call. The first reply is the opening's.
func (w *world) replies(history []pacifist.Request) []pacifist.Reply {
	replies := []pacifist.Reply{advance(w, w.core, w.opening)}
	for i, call := range history {
		replies = append(replies, w.from(replies[i].State, call))
	}
	return replies
}
