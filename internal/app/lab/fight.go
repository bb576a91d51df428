package lab

import (
	"context"
	"strconv"

	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// PlayFight plays the fight of an [Example]'s seed as a game would, one strike at a time.
func (l *Lab) PlayFight(ctx context.Context, simulation *SimulateRequest, seed string) (strikes []mercy.StrikeResult, err error) {
	set, err := l.findRules(ctx, rules.Mercy, ownFields, simulation.Subject)
	if err != nil {
		return nil, err
	}
	core, e := set.Mercy(), &simulation.Experiment
	if err := e.Check(l.options.Limits); err != nil {
		return nil, err
	}
	s, err := e.sideUnder(core)
	if err != nil {
		return nil, err
	}
	request := mercy.StrikeRequest{Target: e.Target, Aim: e.Aim, DeathOnDowned: e.DeathOnDowned}
	for n := range e.run().MaxStrikes {
		request.Seed, request.Attacker = seed+"/"+strconv.Itoa(n+1), s.request.Attackers[n%len(s.request.Attackers)]
		result, err := core.Strike(&request)
		if err != nil {
			return nil, err
		}
		if strikes = append(strikes, result); result.Target.Status != mercy.Standing {
			break
		}
		request.Target, request.ElapsedHours = result.Target, e.HoursBetween
	}
	return strikes, nil
}
