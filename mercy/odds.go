package mercy

import (
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
)

// Odds is an attack's chances, worked out over every roll of the dice.
type Odds struct {
	MercyApplied    bool      `json:"mercy_applied"`
	MercyOffBecause OffReason `json:"mercy_off_because"`
	// HitChance leaves the dodge out, as a strike's does. LandChance counts it.
	HitChance  fixed.Micro `json:"hit_chance"`
	LandChance fixed.Micro `json:"land_chance"`
	// Tool is the likeliest. Tools has the chance of each, where a die picks one.
	Tool  string       `json:"tool"`
	Tools []ToolChance `json:"tools,omitempty"`
	// Parts is where the blow goes, given that it lands, in body order.
	Parts []PartChance `json:"parts"`
	// PreserveChance is given a hit that would destroy its part, and
	// SuppressionChance a hit that leaves the target alive.
	PreserveChance    fixed.Micro `json:"preserve_chance"`
	SuppressionChance fixed.Micro `json:"suppression_chance"`
	// These are chances of the whole attack, misses included.
	DestroyChance fixed.Micro `json:"destroy_chance"`
	KillChance    fixed.Micro `json:"kill_chance"`
	Warnings      []Warning   `json:"warnings"`
	// HitPoints is every part before the blow, in body order, for health bars.
	HitPoints []PartHealth `json:"hit_points"`
}

// PartHealth is what a part has left, and its maximum at the target's health scale.
type PartHealth struct {
	Part  string      `json:"part"`
	HP    fixed.Milli `json:"hp"`
	MaxHP fixed.Milli `json:"max_hp"`
}

// PartChance is the chance that a blow which lands goes to one part.
type PartChance struct {
	Part   string      `json:"part"`
	Chance fixed.Micro `json:"chance"`
}

// ToolChance is the chance that a blow is struck with a tool of one id.
type ToolChance struct {
	Tool   string      `json:"tool"`
	Chance fixed.Micro `json:"chance"`
}

// Odds returns the exact chances of an attack. It ignores the request's seed and
// pinned rolls. A bad request gives a [fault.Error].
//
// It restates no rule. It runs the strike's own steps once for each range of
// rolls over which their decisions stay the same, and weighs each by its width.
func (c *Core) Odds(request *StrikeRequest) (Odds, error) {
	return c.OddsUntil(func() error { return nil }, request)
}

// OddsUntil is [Core.Odds], which can take a second, for a caller who may leave.
// It calls stop once it has done more than ordinary odds do, and then every few milliseconds, and gives up with its first error.
// A context's Err method will do.
func (c *Core) OddsUntil(stop func() error, request *StrikeRequest) (Odds, error) {
	return c.odds(stop, request, true)
}

// odds plays extra damage on every part in turn unless it may group them. That is slow, and tests hold the groups to it.
func (c *Core) odds(stop func() error, request *StrikeRequest, mayGroup bool) (Odds, error) {
	b := newBlow()
	if err := c.prepare(b, request); err != nil {
		return Odds{}, err
	}
	odds := Odds{MercyApplied: b.merciful(), MercyOffBecause: b.off, Parts: []PartChance{}, Warnings: append([]Warning{}, b.body.ignored...), HitPoints: b.body.health()}
	b.body.rest(b.elapsedHours)
	if b.withheld() {
		return odds, nil
	}

	s := oddsCalculator{blow: b, start: b.body.save(), budget: startingBudget, untilStop: firstStop, stop: stop, slopes: map[slope]int64{}}
	s.playCost, s.hitCost = b.body.costs()
	landing := s.landingChance()
	odds.HitChance, odds.LandChance = b.hitChance, rounded(landing)
	odds.Tool, odds.Tools = b.usualTool.ID, b.toolChances()
	if b.merciful() {
		odds.PreserveChance = b.chanceToPreserve()
	}

	var total tally
	tools, struck := b.toolShares(), make([]int64, len(b.body.parts))
	for _, tool := range tools {
		s.take(tool.tool, mayGroup)
		shares := s.partShares()
		for part, share := range shares {
			struck[part] += fixed.MulDivUp(share, tool.share, trillion)
		}
		for _, warning := range b.warnings(true) {
			if !slices.Contains(odds.Warnings, warning) {
				odds.Warnings = append(odds.Warnings, warning)
			}
		}
		effects, err := s.effectsOnAll(shares, sharedBudget/len(tools))
		if err != nil {
			return Odds{}, err
		}
		total.add(effects, tool.share)
	}

	for part, share := range struck {
		if share > 0 {
			odds.Parts = append(odds.Parts, PartChance{b.body.parts[part].ID, rounded(share)})
		}
	}
	odds.DestroyChance = rounded(fixed.MulDiv(total.destroyed, landing, trillion))
	odds.KillChance = rounded(fixed.MulDiv(total.killed, landing, trillion))
	if total.suppressible > 0 {
		odds.SuppressionChance = fixed.MulDiv(fixed.One, total.suppressed, total.suppressible)
	}
	return odds, nil
}

func (b *body) health() []PartHealth {
	health := make([]PartHealth, len(b.parts))
	for part := range health {
		health[part] = PartHealth{b.parts[part].ID, b.hp[part], b.fullHP[part]}
	}
	return health
}

// tally holds chances, in trillionths.
type tally struct {
	landed, destroyed, killed, suppressible, suppressed int64
}

func (t *tally) add(other tally, share int64) {
	t.landed += fixed.MulDiv(other.landed, share, trillion)
	t.destroyed += fixed.MulDiv(other.destroyed, share, trillion)
	t.killed += fixed.MulDiv(other.killed, share, trillion)
	t.suppressible += fixed.MulDiv(other.suppressible, share, trillion)
	t.suppressed += fixed.MulDiv(other.suppressed, share, trillion)
}

func certainIf(happens bool) int64 {
	if happens {
		return trillion
	}
	return 0
}

// oddsCalculator strikes one blow again and again with chosen rolls.
type oddsCalculator struct {
	*blow
	start savepoint
	// withTool and withHalvings are the case that is being played, which rewinding keeps.
	withTool          *Tool
	withHalvings      int
	budget            int
	playCost, hitCost int
	stop              func() error
	stopped           error
	untilStop         int
	// slopes remembers sums of suppression chances, which many pairs of parts share.
	slopes map[slope]int64
	// groups is nil unless the tool has extra damage.
	groups *rollGroups
}

// take starts afresh with another tool.
func (s *oddsCalculator) take(tool *Tool, mayGroup bool) {
	s.withTool, s.groups, s.lottery = tool, nil, nil
	clear(s.slopes)
	s.rewind(none, 0)
	s.spend(len(s.body.parts))
	if mayGroup && len(tool.Extra) > 0 {
		s.groups = newRollGroups(s)
	}
}

// sweep calls try once for each range of the die's values that decides alike,
// then weigh with that range's share of all values.
func (s *oddsCalculator) sweep(d die, try func(), weigh func(share int64)) {
	s.sweepWithin(d, allRolls, try, weigh)
}

// span is the values of a die from one up to, but not including, another.
type span struct{ from, to fixed.Micro }

var allRolls = span{0, fixed.One}

func (s *oddsCalculator) sweepWithin(d die, values span, try func(), weigh func(share int64)) {
	for value := values.from; value < values.to && s.budget >= 0; {
		s.rolls.pin(d, value)
		s.rolls.edge[d] = values.to
		try()
		weigh(int64((s.rolls.edge[d] - value) * fixed.One))
		value = s.rolls.edge[d]
	}
}

// mean is the expected tally over every value of these dice.
func (s *oddsCalculator) mean(over []die, play func() tally) (total tally) {
	if len(over) == 0 {
		return play()
	}
	var inner tally
	s.sweep(over[0], func() { inner = s.mean(over[1:], play) }, func(share int64) { total.add(inner, share) })
	return total
}

func (s *oddsCalculator) landingChance() int64 {
	return s.mean([]die{rollHit, rollDodge}, func() tally { return tally{landed: certainIf(s.lands())} }).landed
}

// partShares gives each candidate its ideal share, not its count of the die's
// million sides, so that equal parts show equal chances.
func (s *oddsCalculator) partShares() []int64 {
	shares := make([]int64, len(s.body.parts))
	inner := make([]int64, len(s.body.parts))
	var candidates []int
	s.sweep(rollMobility, func() {
		clear(inner)
		s.sweep(rollHealthiest, func() { candidates, s.pool = s.findCandidates() }, func(share int64) {
			total, weighted := s.body.totalShare(candidates, s.pool == poolWeighted)
			for _, part := range candidates {
				inner[part] += fixed.MulDiv(share, s.body.share(part, weighted), total)
			}
		})
	}, func(share int64) {
		for part := range shares {
			shares[part] += fixed.MulDiv(inner[part], share, trillion)
		}
	})
	return shares
}

func (s *oddsCalculator) effectsOnAll(shares []int64, budget int) (total tally, err error) {
	candidates := 0
	for _, share := range shares {
		candidates += int(min(share, 1))
	}
	for part, share := range shares {
		if share == 0 {
			continue
		}
		s.budget += budget / candidates
		total.add(s.effectsOn(part), share)
		if s.stopped != nil {
			return tally{}, s.stopped
		}
		if s.budget < 0 {
			return tally{}, fault.New(fault.InvalidRequest, "this attack has too many distinct outcomes to count exactly; use fewer parts, tools or extra packets, or estimate it with simulate")
		}
	}
	return total, nil
}
