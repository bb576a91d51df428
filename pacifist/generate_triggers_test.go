package pacifist_test

import (
	"fmt"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// This file draws variables, formulas and triggers.

// place is where a check or a formula stands, which decides what it may ask.
type place int

const (
	watched place = iota
	// inWatcher is for the formulas of a trigger that has no by.
	inWatcher
	onEvent
)

// drawVariables gives none one time in four.
func (w *world) drawVariables() map[string]pacifist.Variable {
	variables := map[string]pacifist.Variable{}
	if w.oneIn(4) {
		return variables
	}
	for _, name := range []string{"x", "y", "type"}[:w.number(1, 3)] {
		// Most drifts take a few ticks for a unit, and few of them a whole number of milliseconds.
		drift := pick[fixed.Milli](w, 1, -1, 0, 0) * min(1+fixed.MulDiv(w.unit, fixed.Unit, w.tick*fixed.Milli(w.number(1, 7))), 1e9*fixed.Unit)
		variables[name] = pacifist.Variable{
			Start: pick(w, new(w.units(0, 3)), nil), Min: pick(w, new(w.units(-3, 0)), nil), Max: pick(w, new(w.units(3, 7)), nil),
			Drift: pick(w, drift, drift, drift, 7),
		}
	}
	return variables
}

func (w *world) drawVariableName() string { return pick(w, names.Sorted(w.variables)...) }

// drawStart adds to the opening what must suit the rules.
func (w *world) drawStart() {
	start := &w.opening.Start
	start.HealthLeft = pick(w, 0, w.units(1, 10))
	for _, name := range names.Sorted(pick(w, w.foes()...).Variables) {
		if w.oneIn(3) {
			start.Variables = append(start.Variables, pacifist.VariableValue{Name: name, Value: w.units(-5, 9)})
		}
	}
}

func (w *world) drawFormula(at place, depth int) formula.Text {
	if depth > 0 && w.oneIn(2) {
		shape := pick(w, "(%s + %s)", "(%s - %s)", "%s * %s", "%s / %s", "min(%s, %s)", "max(-%s, floor(%s))")
		return formula.Text(fmt.Sprintf(shape, w.drawFormula(at, depth-1), w.drawFormula(at, depth-1)))
	}
	operands := []string{w.units(0, 3).String(), "(" + w.units(-2, 0).String() + ")", "health", "max_health", "attempt", `story("a")`}
	if at == onEvent {
		operands = append(operands, "amount")
	}
	for _, name := range names.Sorted(w.variables) {
		if at != watched || w.variables[name].Drift == 0 {
			operands = append(operands, name)
		}
	}
	return formula.Text(pick(w, operands...))
}

// drawBounds puts some bounds between two values that a variable can have.
func (w *world) drawBounds(of formula.Text) pacifist.Check {
	low := fixed.Micro(w.units(-2, 5))*1000 + pick[fixed.Micro](w, 0, 0, 400)
	high := low + fixed.Micro(w.units(0, 2))*1000
	bounds := pick(w, pacifist.ValueBounds{AtLeast: &low}, pacifist.ValueBounds{AtMost: &high}, pacifist.ValueBounds{AtLeast: &low, AtMost: &high})
	bounds.Of = of
	return pacifist.Check{Value: &bounds}
}

func (w *world) drawTriggers(endings []pacifist.Ending) (triggers []pacifist.Trigger) {
	for range pick(w, 3, 0, 1, 6) {
		t := pacifist.Trigger{Name: pick(w, "", "rule"), By: pick(w, "", "", "a", "start", "dart", "attack", "spare", "b", pacifist.EndTurn), Once: w.oneIn(4)}
		at := onEvent
		if t.By == "" {
			t.When, at = new(w.drawCheck(1, watched)), inWatcher
		} else {
			t.When = w.maybeCheck(2, onEvent)
		}
		t.Reaction = w.drawReaction(at, endings)
		if !w.independent && w.oneIn(4) {
			for _, weight := range []*fixed.Micro{nil, new(fixed.Micro(w.number(0, 3)) * fixed.One / 2)} {
				t.Pick = append(t.Pick, pacifist.Pick{Weight: weight, Reaction: w.drawReaction(at, endings)})
			}
		}
		triggers = append(triggers, t)
	}
	if len(w.variables) > 0 && w.oneIn(4) {
		triggers = append(triggers, w.drawMetronome(endings))
	}
	if w.oneIn(8) { // These set each other off, so that one is always held over.
		triggers = append(triggers,
			pacifist.Trigger{When: &pacifist.Check{Flag: "a"}, Reaction: pacifist.Reaction{Unflag: "a", Flag: "ring", Say: "ping"}},
			pacifist.Trigger{When: &pacifist.Check{Flag: "ring"}, Reaction: pacifist.Reaction{Unflag: "ring", Flag: "a"}})
	}
	return triggers
}

// drawMetronome gives a trigger that sets a variable back, and so fires for ever if that drifts up.
func (w *world) drawMetronome(endings []pacifist.Ending) pacifist.Trigger {
	name, does := w.drawVariableName(), w.drawReaction(inWatcher, endings)
	does.Add, does.Set = nil, map[string]formula.Text{name: "0"}
	return pacifist.Trigger{When: &pacifist.Check{Value: &pacifist.ValueBounds{Of: formula.Text(name), AtLeast: new(fixed.Micro(w.units(1, 3)) * 1000)}}, Reaction: does}
}

func (w *world) drawReaction(at place, endings []pacifist.Ending) (does pacifist.Reaction) {
	does.Add, does.Set = map[string]formula.Text{}, map[string]formula.Text{}
	for _, name := range names.Sorted(w.variables) {
		if w.oneIn(2) {
			pick(w, does.Add, does.Set)[name] = w.drawFormula(at, 2)
		}
	}
	does.Flag, does.Unflag, does.Effect = pick(w, "", "a", "b"), pick(w, "", "a", "b"), pick(w, "", "", "", pacifist.Reset, pacifist.Reset, pacifist.Close)
	for _, end := range endings {
		if end.By == "trigger" && w.oneIn(3) {
			does.Ending = end.Name
		}
	}
	if w.oneIn(2) || len(does.Add)+len(does.Set) == 0 {
		does.Say = pick(w, "hello", "farewell")
	}
	return does
}
