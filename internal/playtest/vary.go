package playtest

import (
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

func (f fight) Vary(path []string) (experiment.Parameter[anyFight], error) {
	ofSetup, isOfSetup := experiment.FieldsOf[player.Setup](path[0])
	if path[0] == "start" && len(path) > 1 { // The rules have a start too, with other fields.
		ofOpening, isOfRules := experiment.FieldsOf[pacifist.Opening](path[1])
		ofStart, isOfStart := experiment.FieldsOf[pacifist.Start](path[1])
		if !isOfRules && !isOfStart {
			return experiment.Parameter[anyFight]{}, experiment.UnknownParameter(path[1], append(ofOpening, ofStart...))
		}
		isOfSetup = isOfStart
	}
	if !isOfSetup {
		p, err := experiment.InRules(f.set, path, ofSetup)
		return experiment.Within(p, func(set *rules.Set) anyFight { return fight{f.setup, set} }), err
	}

	// The change is made to the setup as sent, so that what was left out still follows from the rest.
	p, err := experiment.InValue(f.setup, path)
	if filled, err := player.New(f.set.Pacifist(), &f.setup, func() error { return nil }); err == nil {
		present, _ := experiment.InValue(filled.Setup(), path) // Its mistakes are those of p.
		p.Place = present.Place
	}
	return experiment.Within(p, func(setup player.Setup) anyFight { return fight{setup, f.set} }), err
}
