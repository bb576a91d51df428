package player

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// Setup says who plays a fight, and for what.
type Setup struct {
	// Start has, if it names no players, those whom the rules' checks name.
	Start   pacifist.Start   `json:"start,omitzero"`
	Assists pacifist.Assists `json:"assists,omitzero"`
	// Attempts is 1 when nil. The rules may allow fewer.
	Attempts *int `json:"attempts,omitzero"`
	// Goal is an ending's name. By default it is [Sparing].
	Goal   string `json:"goal,omitzero"`
	Player Traits `json:"player,omitzero"`
}

// Sparing is the goal of sparing every foe, in any way, unless an ending has that name.
const Sparing = string(pacifist.Spared)

const maxAttempts = 100

// Check reports the mistakes that need no rules to be seen. The core judges the start and the assists.
func (s *Setup) Check(r *validate.Report) {
	validate.Range(r, "/attempts", *cmp.Or(s.Attempts, new(1)), 1, maxAttempts)
	r.OptionalName("/goal", s.Goal)
	r.In("/player", func() { s.Player.check(r) })
}

// slipOf is the event that a slip is, with no target.
func slipOf(r *validate.Report, name string, foes []*pacifist.Profile) pacifist.Event {
	var known []string
	for _, f := range foes {
		sources, actions := f.Sources(), f.Actions()
		if source, found := names.Find(sources, name); found {
			return pacifist.Event{Type: pacifist.EventDamage, Source: source.Name}
		}
		delete(actions, string(pacifist.EventSpare)) // That is sent as an event of its own.
		if action, found := names.Find(actions, name); found {
			return pacifist.Event{Type: pacifist.EventAction, Name: action.Name}
		}
		known = slices.Concat(known, names.Sorted(sources), names.Sorted(actions))
	}
	r.Unknown("/slip", "action or source", name, func() []string { return names.Distinct(known) })
	return pacifist.Event{}
}

// endingOf spells a goal as the rules do. It is empty for [Sparing].
func endingOf(r *validate.Report, goal string, foes []*pacifist.Profile) string {
	if own := pacifist.OwnProfile(foes); own != nil {
		foes = append(slices.Clip(foes), own)
	}
	var known []string
	for _, f := range foes {
		for _, end := range f.Endings {
			known = append(known, end.Name)
		}
	}
	if ending, found := names.Among(goal, known); found && goal != "" {
		return ending
	}
	if goal != "" && names.Fold(goal) != Sparing {
		r.Unknown("/goal", "ending", goal, func() []string { return names.Distinct(append(known, Sparing)) })
	}
	return ""
}
