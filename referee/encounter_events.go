package referee

import (
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
)

// encounterEvents tells an encounter of a strike. The damage has no amount,
// since it is the target's body, and not the encounter's health, that decides its fate.
func encounterEvents(core *mercy.Core, request *StrikeRequest, result *mercy.StrikeResult) ([]pacifist.Event, error) {
	events := []pacifist.Event{}
	if result.Outcome != mercy.Hit {
		return events, nil
	}
	source := "attack"
	if result.MercyApplied {
		source = "mercy_strike"
	}
	events = append(events, pacifist.Event{Type: pacifist.EventDamage, Source: source, Target: request.Foe})

	switch result.Target.Status {
	case mercy.Dead:
		events = append(events, pacifist.Event{Type: pacifist.EventFinish, Target: request.Foe})
	case mercy.Downed:
		// A snapshot's own status is not trusted, and the hours that passed may have changed it.
		before, err := core.Recover(&mercy.RecoverRequest{Target: request.Target, ElapsedHours: request.ElapsedHours})
		if err != nil {
			return nil, err
		}
		if before.Status == mercy.Standing {
			events = append(events, pacifist.Event{Type: pacifist.EventAction, Name: "subdued", Target: request.Foe})
		}
	}
	return events, nil
}
