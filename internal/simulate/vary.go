package simulate

import (
	"slices"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/mercy"
)

// fightFields are the parts of an experiment that can be varied.
type fightFields struct {
	Attackers     []mercy.Attacker `json:"attackers"`
	Defender      *mercy.Attacker  `json:"defender"`
	Target        Target           `json:"target"`
	Aim           mercy.Aim        `json:"aim"`
	HoursBetween  fixed.Milli      `json:"hours_between"`
	DeathOnDowned fixed.Micro      `json:"death_on_downed"`
}

func (f fight) Vary(path []string) (experiment.Parameter[anyFight], error) {
	ofFight, isOfFight := experiment.FieldsOf[fightFields](path[0])
	switch {
	case len(path) == 1 && path[0] == "melee":
		return f.varyAttackers(path)
	case path[0] == "attacker":
		return f.varyAttackers(path[1:])
	case path[0] == "defender" && f.Defender == nil:
		return experiment.Parameter[anyFight]{}, experiment.Refuse(`is a field of the defender, but there is none; add one, such as {"melee": 6}`)
	case isOfFight:
		p, err := experiment.InValue(f.fields(), path)
		return experiment.Within(p, f.with), err
	}
	p, err := experiment.InRules(f.set, path, slices.Concat([]string{"melee"}, ofFight, []string{"attacker"}))
	return experiment.Within(p, f.under), err
}

// varyAttackers sets one field of every attacker. Its present value is the first one's.
func (f fight) varyAttackers(path []string) (all experiment.Parameter[anyFight], err error) {
	each := make([]experiment.Parameter[mercy.Attacker], len(f.attackers()))
	for i, attacker := range f.attackers() {
		if each[i], err = experiment.InValue(attacker, path); err != nil {
			return all, err
		}
	}
	all.Place = each[0].Place
	all.With = func(value decode.Raw) (_ anyFight, err error) {
		fields := f.fields()
		for i, p := range each {
			if fields.Attackers[i], err = p.With(value); err != nil {
				return nil, err
			}
		}
		return f.with(fields), nil
	}
	return all, nil
}

func (f fight) fields() fightFields {
	return fightFields{slices.Clone(f.attackers()), f.Defender, f.Target, f.Aim, f.HoursBetween, f.DeathOnDowned}
}

func (f fight) with(v fightFields) anyFight {
	varied := &Experiment{
		Attackers: v.Attackers, Defender: v.Defender, Target: v.Target, Aim: v.Aim, HoursBetween: v.HoursBetween, DeathOnDowned: v.DeathOnDowned, MaxStrikes: f.MaxStrikes,
	}
	if f.Attacker != nil && len(v.Attackers) == 1 {
		varied.Attacker = &v.Attackers[0]
	}
	return varied.under(f.set)
}
