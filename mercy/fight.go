package mercy

import (
	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// FightRequest is attackers who take turns on one target until it falls.
type FightRequest struct {
	Attackers     []Attacker
	Target        Target
	Aim           Aim
	HoursBetween  fixed.Milli
	DeathOnDowned fixed.Micro
}

// Fight is a checked [FightRequest], which can be played any number of times
// without allocating. It is not safe for concurrent use.
type Fight struct {
	blow         blow
	fighters     []fighter
	start        savepoint
	hoursBetween fixed.Milli
}

// FightResult is how a fight ended.
type FightResult struct {
	Strikes int
	// Status is Standing if the strikes ran out first.
	Status Status
	Cause  Cause
	// Maimed is whether the target lost a part in this fight.
	Maimed bool
}

// NewFight checks a request once, for a simulation to play many times.
// A bad request gives a [fault.Error].
func (c *Core) NewFight(request *FightRequest) (*Fight, error) {
	var r validate.Report
	f := &Fight{hoursBetween: request.HoursBetween}
	f.blow = blow{rules: &c.rules, body: new(body), deathOnDowned: request.DeathOnDowned}
	if len(request.Attackers) == 0 {
		r.Addf("/attackers", "is empty; give at least one attacker")
	}
	if r.Length("/attackers", len(request.Attackers), maxAttackers) {
		for i := range request.Attackers {
			r.Item("/attackers", i, func() { f.fighters = append(f.fighters, c.readAttacker(&r, &request.Attackers[i])) })
		}
	}
	r.In("/target", func() { c.readTarget(&r, &request.Target, f.blow.body) })
	f.blow.aim = f.blow.body.readAim(&r, request.Aim)
	r.Time("/hours_between", request.HoursBetween)
	r.Fraction("/death_on_downed", request.DeathOnDowned)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}
	f.start = f.blow.body.save()
	return f, nil
}

// Play fights from the start. With the dice of seed s, strike n is the one that
// [Core.Strike] gives for seed "s/n", counting from 1. HoursBetween pass before
// each strike but the first.
func (f *Fight) Play(luck dice.Dice, maxStrikes int) FightResult {
	b := &f.blow
	b.body.restore(&f.start)
	b.elapsedHours = 0
	strikes := 0
	for ; strikes < maxStrikes && b.body.status == Standing; strikes++ {
		b.forget()
		b.fighter = f.fighters[strikes%len(f.fighters)]
		b.rolls.dice, b.rolls.used = luck.Fork(strikes+1), [dieCount]bool{}
		b.strike()
		b.elapsedHours = f.hoursBetween
	}
	return FightResult{strikes, b.body.status, b.body.cause, b.body.partsLost > f.start.partsLost}
}
