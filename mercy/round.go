package mercy

import (
	"strconv"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

const (
	maxRoundStrikes = 1000
	maxRoundTargets = 2000
	// maxRoundSeedBytes leaves room for a strike's number, so that its seed can be sent by itself.
	maxRoundSeedBytes = names.MaxBytes - len("/1000")
)

// Round lets the hours pass, and then resolves each strike as [Core.Strike] would on what
// the last one left. A bad entry gives a [fault.Error], and no result for any other.
func (c *Core) Round(request *RoundRequest) (RoundResult, error) {
	b := spareBlows.Get().(*blow)
	defer spareBlows.Put(b)
	*b = blow{rules: &c.rules, body: b.body}
	play := round{Core: c, request: request, blow: b}

	strikesAt := play.sortStrikes()
	if strikesAt != nil {
		play.result = RoundResult{make([]RoundStrikeResult, len(request.Strikes)), make([]NamedTarget, len(request.Targets))}
		// Targets do not affect each other, so one body serves each in turn.
		for i := 0; i < len(request.Targets) && play.mayGoOn(); i++ {
			name := request.Targets[i].Name
			play.target(i, strikesAt[name])
			delete(strikesAt, name) // if a second target has the name, they are not checked twice
		}
	}
	if play.isOverLimit() {
		play.Addf("/targets", "have so many parts or wounds that the round is too much work for one call; split it into several")
	}
	if !play.OK() {
		return RoundResult{}, play.Err(fault.InvalidRequest)
	}
	return play.result, nil
}

// round is one round in progress.
type round struct {
	*Core
	validate.Report
	roundWork
	request *RoundRequest
	blow    *blow
	result  RoundResult
}

func (r *round) mayGoOn() bool { return !r.Full() && !r.isOverLimit() }

// sortStrikes checks what needs no body, and gives the places of each target's strikes, or nil if the lists are too long.
func (r *round) sortStrikes() map[string][]int {
	request := r.request
	if len(request.Seed) > maxRoundSeedBytes {
		r.Addf("/seed", "is %d bytes long; shorten it to at most %d, which leaves room for each strike's number", len(request.Seed), maxRoundSeedBytes)
	} else {
		r.OptionalName("/seed", request.Seed)
	}
	r.Time("/elapsed_hours", request.ElapsedHours)
	r.Fraction("/death_on_downed", request.DeathOnDowned)
	if !r.Length("/targets", len(request.Targets), maxRoundTargets) || !r.Length("/strikes", len(request.Strikes), maxRoundStrikes) {
		return nil
	}

	strikesAt := make(map[string][]int, len(request.Targets))
	for i := range request.Targets {
		name := request.Targets[i].Name
		r.Item("/targets", i, func() {
			r.Name("/name", name)
			if _, taken := strikesAt[name]; taken {
				r.Addf("/name", "%s names an earlier target too; give each its own name", names.Quote(name))
			}
		})
		strikesAt[name] = nil
	}
	for i := range request.Strikes {
		name := request.Strikes[i].TargetName
		if earlier, known := strikesAt[name]; known {
			strikesAt[name] = append(earlier, i)
			continue
		}
		r.Item("/strikes", i, func() { validate.UnknownKey(&r.Report, "/target_name", "target", name, strikesAt) })
	}
	return strikesAt
}

// target plays one target's part of the round. After a mistake it only checks.
func (r *round) target(place int, strikes []int) {
	named, body := &r.request.Targets[place], r.blow.body
	body.anatomy = nil
	r.Item("/targets", place, func() { r.In("/target", func() { r.readTarget(&r.Report, &named.Target, body) }) })
	r.countTarget(body)
	if r.OK() {
		body.rest(r.request.ElapsedHours)
		r.blow.deathChance = body.deathChance(r.request.DeathOnDowned)
	}
	for _, i := range strikes {
		if r.mayGoOn() {
			r.Item("/strikes", i, func() { r.strike(i) })
		}
	}
	if r.OK() {
		r.result.Targets[place] = NamedTarget{named.Name, body.snapshot()}
		r.countSnapshot(&r.result.Targets[place].Target)
	}
}

func (r *round) strike(place int) {
	b, strike := r.blow, &r.request.Strikes[place]
	seed := r.request.Seed + "/" + strconv.Itoa(place+1)
	b.forget()
	b.rolls = rolls{dice: dice.New(seed)}
	r.readPins(&r.Report, &b.rolls, strike.Rolls)
	r.In("/attacker", func() { b.sent, b.fighter = r.readAttacker(&r.Report, &strike.Attacker), &b.sent })
	b.aim = b.body.readAim(&r.Report, strike.Aim)
	if r.OK() {
		b.strike()
		result := b.result(seed)
		r.result.Strikes[place] = result.inRound(b.body.status)
		r.countBlow(b)
	}
}
