package check

import (
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// stage plays one foe apart from the rest of its group, so that a move costs the same
// among 16 foes as alone, and a wait stops only for the foe's own timers.
type stage struct {
	foe  *foe
	core *pacifist.Core
	// An extra, who does nothing, stands in for the other foes. These are its two states.
	standing, fallen pacifist.FoeState
}

// withExtra is a group of a foe and an extra.
func withExtra(name string, rules *pacifist.Rules) *pacifist.Rules {
	extra := pacifist.Foe{Name: "another", Pacifist: &pacifist.Rules{
		Boss: pacifist.Boss{Name: "Another", Health: 1}, InFlight: rules.InFlight, AfterComplete: rules.AfterComplete, Choice: rules.Choice,
		Endings:  []pacifist.Ending{{Name: "gone", By: byKill, Result: pacifist.Defeated}},
		Outcomes: pacifist.Outcomes{Spared: new(pacifist.Outcome), Defeated: new(pacifist.Outcome)},
	}}
	if names.Fold(name) == extra.Name {
		extra.Name = "other"
	}
	return &pacifist.Rules{Foes: []pacifist.Foe{{Name: name, Pacifist: rules}, extra}}
}

func newStage(f *foe) (*stage, error) {
	rules := plain(*f.rules)
	if f.name != "" {
		rules = withExtra(f.name, rules)
	}
	core, err := pacifist.Compile(*rules, pacifist.Origin{})
	s := &stage{foe: f, core: core}
	if err != nil || f.name == "" {
		return s, err
	}
	before, err := core.Advance(&pacifist.Request{})
	if err != nil {
		return nil, err
	}
	after, err := core.Advance(&pacifist.Request{Events: []pacifist.Event{{Type: pacifist.EventFinish, Target: rules.Foes[1].Name}}})
	if err != nil {
		return nil, err
	}
	s.standing, s.fallen = before.State.Foes[1], after.State.Foes[1]
	return s, nil
}

// enter takes the foe, which has no result, from a snapshot of the whole encounter.
func (s *stage) enter(state pacifist.State) (pacifist.Reply, error) {
	if len(state.Foes) > 0 {
		v := s.foe.in(&state)
		state.Status, state.Foes = pacifist.StatusTracking, []pacifist.FoeState{v.FoeState, s.standing}
		if v.alone {
			state.Foes[1] = s.fallen
		}
		if v.Status == pacifist.StatusChoiceOffered {
			state.Status = v.Status
		}
	}
	return s.core.Advance(&pacifist.Request{State: state})
}
