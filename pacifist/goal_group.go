package pacifist

import (
	"math/bits"
	"slices"
)

// EndAll is the goal of ending a group's fight with the moves of all its foes mixed, for those who cannot be taken one at a time.
// ways has the goals that will do for each of foes, who are those of [Core.Profiles].
func EndAll(foes []*Profile, ways [][]*Goal) *Goal {
	return &Goal{Foe: groupProfile(foes), parts: ways}
}

// inParts reports whether a test holds for every foe, by any of its goals.
func (g *Goal) inParts(at *Position, test func(*Goal, *Position) bool) bool {
	for i, ways := range g.parts {
		if !slices.ContainsFunc(ways, func(way *Goal) bool { return test(way, at.members[i]) }) {
			return false
		}
	}
	return true
}

func (g *Goal) distanceOfParts(at *Position) (total int64) {
	for i, ways := range g.parts {
		if member := at.members[i]; member.Result == "" {
			nearest := slices.Min(convert(ways, func(way *Goal) int64 { return way.Distance(member) }))
			total += min(nearest, 1<<61/MaxFoes) + stepEstimate
			at.fight.spend(visiting, member.Visits())
		}
	}
	return total
}

func (g *Goal) movesOfParts(from *Position, withPassive bool) (moves []Move) {
	for i, ways := range g.parts {
		for _, way := range ways {
			for _, move := range way.Moves(from.members[i], withPassive) {
				moves = append(moves, func(at *Position) (Event, bool) {
					member := at.members[i]
					if member.Result != "" {
						return Event{}, false
					}
					event, useful := move(member)
					at.fight.spend(visiting, member.Visits())
					return event, useful
				})
			}
		}
	}
	return append(moves, spareAll)
}

// spareAll is for foes who would each refuse if the other went first.
func spareAll(at *Position) (Event, bool) {
	return Event{Type: EventSpare, Actor: at.players.actorOrHost("")}, bits.OnesCount64(uint64(at.fight.offered())) > 1
}
