package check

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// DescribeRequest asks what a route wants of the players. It needs Rules or Document.
type DescribeRequest struct {
	lab.Subject
	// State is a snapshot under those rules, for which their checks are answered.
	State pacifist.State `json:"state,omitzero" read:"state"`
}

// Description answers a [DescribeRequest]. For a group, each list has the foes' in order.
type Description struct {
	Rules string `json:"rules"`
	// Actions are those that the start, the condition and the triggers name, once each and in that order, and under turns end_turn.
	Actions []string `json:"actions"`
	// ProtectedActors must not be harmed while their part of the condition is open.
	ProtectedActors []string `json:"protected_actors"`
	// Sources are those that move a meter, that an ending asks about, or that fire a trigger.
	Sources []string `json:"sources"`
	// Flags are those that requires or a check asks about, and that no trigger or other foe's result gives.
	// Those of the story are not among them, since no event sets one.
	Flags   []string     `json:"flags"`
	Endings []EndingName `json:"endings"`
	// Clock is the unit of the rules' times.
	Clock pacifist.Clock `json:"clock"`
	// Variables are those that a set event or a start may name. Actors are those whom a check asks about, and Says what triggers can say.
	Variables []string `json:"variables"`
	Actors    []string `json:"actors"`
	Says      []string `json:"says"`
	// Foes is empty but for a group.
	Foes []string `json:"foes"`
	// Checks is nil unless the request has a State.
	Checks []pacifist.CheckValue `json:"checks,omitzero"`
}

// Describe lists the names that the rules give a part to, so that a tool need not know the kinds of node and check.
func Describe(ctx context.Context, l *lab.Lab, request *DescribeRequest) (*Description, error) {
	state := &request.State
	set, err := describedRules(ctx, l, request.Subject, state)
	if err != nil {
		return nil, err
	}
	e := encounterOf(set.Pacifist())
	d := &Description{Rules: set.String(), Endings: []EndingName{}, Clock: e.core.Clock()}
	for _, f := range e.profiles() {
		d.add(f)
	}
	if set.Pacifist().InTurns() {
		d.Actions = append(d.Actions, pacifist.EndTurn)
	}
	for _, list := range []*[]string{&d.Actions, &d.ProtectedActors, &d.Sources, &d.Flags, &d.Foes, &d.Variables, &d.Actors, &d.Says} {
		*list = names.Distinct(*list)
	}
	switch {
	case reflect.ValueOf(*state).IsZero():
	case state.RulesHash != "" && !set.Pacifist().Plays(state):
		err = fault.At(fault.RulesDiffer, "/state", "was made under other parameters than those of %s; describe the rules that it began on", set)
	default:
		d.Checks, err = set.Pacifist().Checks(state)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// describedRules finds a snapshot's rules as its next call would, unless the request gives others.
func describedRules(ctx context.Context, l *lab.Lab, subject lab.Subject, state *pacifist.State) (*rules.Set, error) {
	name, _, _ := strings.Cut(state.Rules, "@")
	if name == "" || subject.Document != "" || subject.Rules != "" && names.Fold(subject.Rules) != name {
		return l.Find(ctx, rules.Pacifist, subject)
	}
	set, err := lookup.ByContent(ctx, l.Rules, state.Rules, state)
	if err != nil {
		return nil, lookup.At("/rules", err)
	}
	return lookup.Prepare(ctx, set, rules.Pacifist, subject.Overrides, lookup.Pointers{Rules: "/rules", Overrides: "/overrides"})
}

func (d *Description) add(f *pacifist.Profile) {
	d.Foes, d.Actions, d.ProtectedActors = append(d.Foes, f.Name), append(d.Actions, f.RouteActions()...), slices.Concat(d.ProtectedActors, f.Protected())
	for _, leaf := range f.Leaves {
		d.Sources = append(d.Sources, leaf.Sources...)
	}
	actions, sources := f.TriggerInputs()
	d.Actions, d.Sources = append(d.Actions, actions...), slices.Concat(d.Sources, f.AskedSources(), sources)
	d.Variables, d.Actors, d.Says = append(d.Variables, f.Variables()...), append(d.Actors, f.AskedActors()...), append(d.Says, f.Says()...)
	d.Flags = append(d.Flags, slices.DeleteFunc(f.AskedFlags(), func(flag string) bool { return f.SharedFlags[names.Fold(flag)] || f.SetsFlag(flag) })...)
	for _, end := range f.Endings {
		d.Endings = append(d.Endings, nameOf(f, &end))
	}
}
