package replay

import (
	"fmt"

	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/referee/lookup"
)

// strikeFields are what happened. Chances and wording may differ without changing any of it.
var strikeFields = []string{
	"target.status", "target.cause", "mercy_applied", "outcome", "tool", "damage_type", "part", "damage", "preserved", "destroyed",
	"suppression_added", "extra", "target.wounds", "target.pain", "target.bleeding", "target.suppression", "target.decay_hours",
	"target.consciousness", "target.moving",
}

// mercyReplayer strikes again with the recorded seed, which the server may have chosen.
func mercyReplayer(core *mercy.Core) replayer {
	return func(record *ledger.Record) (string, []Change, error) {
		if record.Kind == ledger.KindRound {
			return replayRound(core, record)
		}
		return replayStrike(core, record)
	}
}

func replayStrike(core *mercy.Core, record *ledger.Record) (string, []Change, error) {
	var request mercy.StrikeRequest
	var before mercy.StrikeResult
	if err := readBodies(record, &request, &before); err != nil {
		return "", nil, err
	}
	request.Seed, request.Explain, before.Trace = before.Seed, false, nil
	after, err := core.Strike(&request)
	if err != nil {
		return "", nil, err
	}
	return string(after.Target.Status), changesIn(strikeFields, &before, &after), nil
}

// replayRound lists the first changes, those of the targets before those of the strikes.
func replayRound(core *mercy.Core, record *ledger.Record) (result string, changes []Change, err error) {
	var request mercy.RoundRequest
	var before struct {
		Seed string `json:"seed"`
		mercy.RoundResult
	}
	if err := readBodies(record, &request, &before); err != nil {
		return "", nil, err
	}
	request.Seed = before.Seed
	after, err := core.Round(&request)
	if err != nil {
		return "", nil, err
	}
	if len(before.Targets) != len(after.Targets) || len(before.Strikes) != len(after.Strikes) {
		return "", nil, errDamagedRecord
	}

	compare := func(list string, i int, from, to any) {
		if len(changes) >= maxListed {
			return
		}
		for _, change := range changesIn(strikeFields, from, to) {
			change.Path = fmt.Sprintf("%s.%d.%s", list, i, change.Path)
			changes = append(changes, change)
		}
	}
	for i := range after.Targets {
		compare("targets", i, &before.Targets[i], &after.Targets[i])
	}
	for i := range after.Strikes {
		compare("strikes", i, &before.Strikes[i], &after.Strikes[i])
	}
	return lookup.ResultOfRound(after.Targets), changes[:min(len(changes), maxListed)], nil
}
