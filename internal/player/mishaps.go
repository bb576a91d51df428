package player

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// scheduleSlip sets when the next one comes or, under turns, may.
func (a *attempt) scheduleSlip(after fixed.Milli) {
	switch traits := &a.setup.Player; {
	case *traits.SlipChance > 0:
		a.nextSlip = after
	case *traits.SlipsPerMinute > 0:
		a.nextSlip = after + a.slipRolls.exponential(*traits.SlipsPerMinute)
	}
}

// makeSlip strikes the foe whom the player is dealing with, or else them all.
func (a *attempt) makeSlip() {
	if a.live.Foe(0).Name != "" {
		a.slip.Target = cmp.Or(a.plan.stages[a.place].foe, pacifist.AllFoes)
	}
	a.suffer(&a.slip)
}

// suffer sends a mishap. One that changes anything may have undone moves with no change of situation, as by emptying a meter, so the player starts their plan over.
func (a *attempt) suffer(mishap *pacifist.Event) {
	a.waitToSend()
	changed := changesState(a.live, &a.situation, func() { a.send(mishap) })
	if changed {
		a.place = 0
	}
}

func (a *attempt) takeHits() (wasHit bool) {
	for range a.live.NewAttacks() {
		if a.hits == *a.setup.Player.Hits || a.hitRolls.roll() >= *a.setup.Player.HitChance {
			continue
		}
		a.hits, wasHit = a.hits+1, true
		if a.hurt != nil {
			a.suffer(a.hurt)
		}
	}
	return wasHit
}
