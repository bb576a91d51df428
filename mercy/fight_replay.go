package mercy

import (
	"strconv"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
)

// FightBlow is one attack of a fight, and how it left whoever was struck.
type FightBlow struct {
	Seed string `json:"seed"`
	// Seconds is 0 outside a brawl.
	Seconds fixed.Milli `json:"seconds"`
	// Striker and Struck count the attackers from 1, and are 0 for the target.
	Striker     int         `json:"striker"`
	Struck      int         `json:"struck"`
	HitChance   fixed.Micro `json:"hit_chance"`
	DodgeChance fixed.Micro `json:"dodge_chance"`
	Outcome     Outcome     `json:"outcome"`
	Tool        string      `json:"tool"`
	Part        string      `json:"part"`
	Damage      fixed.Milli `json:"damage"`
	Preserved   bool        `json:"preserved"`
	Destroyed   bool        `json:"destroyed"`
	Pain        fixed.Micro `json:"pain"`
	Suppression fixed.Micro `json:"suppression"`
	Moving      fixed.Micro `json:"moving"`
	Status      Status      `json:"status"`
	Cause       Cause       `json:"cause"`
}

// Replay gives each blow of the fight that [Fight.Play] has with the dice of a seed.
func (f *Fight) Replay(seed string, maxStrikes int) []FightBlow {
	blows := []FightBlow{}
	attacks, defences := 0, 0
	f.watch = func(striker, struck *combatant) {
		stem, count := seed+"/", &attacks
		if striker == &f.target {
			stem, count = seed+"/0/", &defences
		}
		*count++
		s, t := f.blow.result(stem+strconv.Itoa(*count)), struck.body
		blow := FightBlow{
			Seed: s.Seed, Seconds: striker.nextBlow, Striker: striker.place, Struck: struck.place, HitChance: s.HitChance, DodgeChance: t.dodgeChance,
			Outcome: s.Outcome, Tool: s.Tool, Part: s.Part, Damage: s.Damage, Preserved: s.Preserved, Destroyed: s.Destroyed,
			Pain: t.pain, Suppression: t.suppression, Status: t.status, Cause: t.cause,
		}
		if t.status != Dead {
			blow.Moving = t.moving
		}
		blows = append(blows, blow)
	}
	f.Play(dice.New(seed), maxStrikes)
	f.watch = nil
	return blows
}
