package player

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// plan is a way with its times taken out: the situations that it passes through, and the move for each.
type plan struct {
	stages []stage
	// reason is set, and there are no stages, if there is no way.
	reason Reason
	style  style
	// time is how long the way takes, at the pace at which it was found.
	time fixed.Milli
	// core and seed are those on which it was imagined.
	core *pacifist.Core
	seed string
}

// style is the kind of way that a plan takes, and that the player keeps to after a setback.
type style struct {
	check.Style
	// actsOnAll is set if its actions go to every foe of a group.
	actsOnAll bool
}

type stage struct {
	situation string
	// move is nil for a wait. It is the same in all the stages in which that one move is possible.
	move *pacifist.Event
	// pause is how long after the stage begins the move becomes possible, where no change of situation marks that.
	pause fixed.Milli
	// foe is the target of the next move.
	foe string
}

// find gives the stage with a situation that is nearest to a place, and of two the later. The plan may be nil.
func (p *plan) find(situation []byte, near int) (place int, found bool) {
	for distance := 0; p != nil && distance <= len(p.stages); distance++ {
		for _, place := range [...]int{near + distance, near - distance} {
			if 0 <= place && place < len(p.stages) && p.stages[place].situation == string(situation) {
				return place, true
			}
		}
	}
	return 0, false
}

// playsLike reports whether two plans differ only in the pace at which they were found.
func (p *plan) playsLike(other *plan) bool {
	return slices.EqualFunc(p.stages, other.stages, func(a, b stage) bool {
		return a.situation == b.situation && a.pause == b.pause && (a.move == b.move || a.move != nil && b.move != nil && isSameMove(a.move, b.move) && a.move.Target == b.move.Target)
	})
}
