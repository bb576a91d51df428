package mercy

import "github.com/rulesd/rulesd/base/fixed"

// harm is what extra damage adds to the tool's, as far as any chance depends on it.
// A new rule that makes death or suppression depend on more must add it here.
type harm struct {
	fleshTaken, injuries fixed.Milli
	vitalLost            bool
	gait                 gait
}

// grouping sorts the values of the extra_part die, for one stage of a blow on one part.
type grouping struct {
	alike []rollGroup
	// dependent has those whose harm depends on the tool's, which must be played one by one.
	dependent []span
}

// rollGroup is values that do the same harm.
type rollGroup struct{ example, count fixed.Micro }

// rollGroups makes groupings, and remembers what they share.
type rollGroups struct {
	*oddsCalculator
	// fallsKill is whether pain and limbs bear on any chance.
	fallsKill bool
	// injuriesKill is whether their total does.
	injuriesKill bool
	// mostDamage is that of all the packets.
	mostDamage fixed.Milli
	// harms numbers each harm, from 1.
	harms map[harm]int
	// harmOfPart has, for each value of the extra die, the number of each part's harm when every packet lands on it, or 0 until that is known.
	harmOfPart map[fixed.Micro][]int
	// known has the groupings for the part that is being struck.
	known  map[groupingKey]grouping
	struck int

	// wounded is the nearest living part at or above the one struck: the only one whose hit points vary within a stage.
	wounded      int
	aboveWounded []bool
	// places has, for each harm's number, its place in the grouping being made, from 1, or 0 if it has none yet.
	places  []int
	targets []int
}

type groupingKey struct {
	extraRoll fixed.Micro
	partsLost int
}

func newRollGroups(s *oddsCalculator) *rollGroups {
	s.lottery = newLottery(s.body)
	g := &rollGroups{
		oddsCalculator: s, fallsKill: s.deathChance > 0, injuriesKill: s.rules.Host.DeadAtInjuries != nil,
		harms: map[harm]int{}, harmOfPart: map[fixed.Micro][]int{},
		known: map[groupingKey]grouping{}, aboveWounded: make([]bool, len(s.body.parts)), places: []int{0},
	}
	for _, packet := range s.tool.Extra {
		g.mostDamage += times(packet.Amount, s.body.damageFactor)
	}
	return g
}

// of gives the grouping for the stage that a damage roll reaches.
func (g *rollGroups) of(part int, variance fixed.Micro, partsLost int) grouping {
	if part != g.struck {
		g.struck = part
		clear(g.known)
	}
	key := groupingKey{g.rolls.valueOf(rollExtra), partsLost}
	if _, ok := g.known[key]; !ok {
		if g.harmOfPart[key.extraRoll] == nil {
			g.harmOfPart[key.extraRoll] = make([]int, len(g.body.parts))
		}
		g.known[key] = g.sortRolls(variance, g.harmOfPart[key.extraRoll])
	}
	return g.known[key]
}

func (g *rollGroups) sortRolls(variance fixed.Micro, harmOfPart []int) (sorted grouping) {
	body := g.body
	g.stageAt(g.struck, variance)
	if body.vitalLost {
		return grouping{alike: []rollGroup{{0, fixed.One}}}
	}
	g.findWounded()
	body.updateGait()
	afterTool := body.gait
	g.targets = append(g.targets[:0], body.reachable(true)...)
	total, weighted := body.totalShare(g.targets, true)
	g.spend(2 * len(body.parts))
	clear(g.places)

	// A try that saves no play is refunded at the end, so that grouping costs no more than playing every pair.
	refund := 0
	var roll, running fixed.Micro
	for _, target := range g.targets {
		running += body.share(target, weighted)
		for end := fixed.MulDivUp(fixed.One, running, total); roll < end && g.budget >= 0; {
			number, next := harmOfPart[target], end
			if number == 0 || !g.isIndependent(target) {
				number, next = g.try(variance, roll, afterTool, harmOfPart)
				cost := g.payForPlay()
				if number == 0 || g.places[number] == 0 {
					refund += cost
				}
			}
			g.file(&sorted, number, span{roll, next})
			roll = next
		}
	}
	if g.budget >= 0 {
		g.budget += refund
	}
	return sorted
}

func (g *rollGroups) findWounded() {
	links := g.body.links
	g.wounded = g.struck
	for g.body.hp[g.wounded] == 0 {
		g.wounded = links[g.wounded].parent
	}
	clear(g.aboveWounded)
	for part := g.wounded; part != none; part = links[part].parent {
		g.aboveWounded[part] = true
	}
}

// isIndependent reports whether the harm of hitting a part is the same whatever the tool did.
func (g *rollGroups) isIndependent(part int) bool {
	if part == none || part == g.wounded {
		return false
	}
	link, mayBeLost := &g.body.links[part], g.start.hp[part] <= g.mostDamage
	switch {
	case mayBeLost && link.holdsGroup: // the tool may have taken the rest of the group
		return false
	case mayBeLost && g.aboveWounded[part] && (g.fallsKill || g.injuriesKill): // it takes with it what the tool has harmed
		return false
	case !g.fallsKill: // so limbs do not count
		return true
	}
	// Harm to two limbs adds up, but within one it multiplies.
	bearsOnLimb := link.limb != none && (mayBeLost || g.body.parts[part].Mobility != "")
	return !bearsOnLimb || link.limb != g.body.links[g.wounded].limb
}

// try plays the extra damage at one roll. It gives the number of its harm, or 0 if
// that is dependent on the tool's, and the next roll that may do otherwise.
func (g *rollGroups) try(variance, roll fixed.Micro, afterTool gait, harmOfPart []int) (number int, next fixed.Micro) {
	g.stageAt(g.struck, variance)
	g.rolls.pin(rollExtraPart, roll)
	g.rolls.edge[rollExtraPart] = fixed.One
	byTool := harm{fleshTaken: g.fleshTaken, injuries: g.body.injuries}
	g.dealExtraDamage()
	hits, next := g.lottery.hits, g.rolls.edge[rollExtraPart]
	for _, part := range hits {
		if !g.isIndependent(part) {
			return 0, next
		}
	}

	h := harm{vitalLost: g.body.vitalLost}
	if g.fallsKill || g.rules.Suppression.PainAfterHit {
		h.fleshTaken = g.fleshTaken - byTool.fleshTaken
	}
	if g.injuriesKill {
		h.injuries = g.body.injuries - byTool.injuries
	}
	if g.fallsKill {
		g.body.updateGait()
		h.gait = gait{g.body.gait.efficiency - afterTool.efficiency, g.body.gait.working - afterTool.working}
	}
	number = g.harms[h]
	if number == 0 {
		number = len(g.places)
		g.harms[h], g.places = number, append(g.places, 0)
	}
	if len(hits) > 0 && hits[0] == hits[len(hits)-1] { // A packet moves on only from a part that is gone.
		harmOfPart[hits[0]] = number
	}
	return number, next
}

func (g *rollGroups) file(sorted *grouping, number int, rolls span) {
	if number == 0 {
		sorted.dependent = append(sorted.dependent, rolls)
		return
	}
	if g.places[number] == 0 {
		sorted.alike = append(sorted.alike, rollGroup{example: rolls.from})
		g.places[number] = len(sorted.alike)
	}
	sorted.alike[g.places[number]-1].count += rolls.to - rolls.from
}
