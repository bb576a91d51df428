package check

import "github.com/rulesd/rulesd/pacifist"

// A state costs memory and a move costs time, each by its weight. These keep
// one search to tens of megabytes and a few seconds.
const (
	maxStateWeight = 1_000_000
	maxMoveWeight  = 10_000_000

	// baseWeight is that of a foe with nothing to it. A leaf or an ending adds 1.
	baseWeight      = 24
	checksPerWeight = 8
	namesPerWeight  = 2
)

// budget is the work that is left for a search.
type budget struct {
	left int
	// stop gives an error once nobody waits for the answer.
	stop func() error
}

// spend reports whether to go on.
func (b *budget) spend(weight int) bool {
	b.left -= weight
	return b.left >= 0 && b.stop() == nil
}

// lend gives work all but what the others, which come after it, need for a fair try.
func (b *budget) lend(others int, work func(*budget)) {
	b.allow(b.left-b.left/2*others/(others+1), work)
}

// allow gives work so much of the budget, and takes back what it leaves.
func (b *budget) allow(most int, work func(*budget)) {
	lent := max(0, min(most, b.left))
	part := &budget{lent, b.stop}
	work(part)
	b.left -= lent - part.left
}

// forChecks is the budget as the core takes it.
func (b *budget) forChecks(checks int) bool { return b.spend(1 + checks/checksPerWeight) }

// weightOf is that of one call under a foe's rules.
func weightOf(f *pacifist.Profile) int {
	return baseWeight + len(f.Leaves) + len(f.Endings) + f.Checks/checksPerWeight + f.StoryAsked/namesPerWeight
}

// weightOfCall is that of one call on the whole encounter, in which every foe shows its rewards.
func (e *encounter) weightOfCall(events []pacifist.Event) (weight int) {
	for _, f := range e.foes {
		listed := len(f.Rules.Requires.Flags) + len(f.SharedFlags)
		for _, end := range f.Endings {
			listed += len(end.Rewards)
		}
		weight += weightOf(f) + listed/namesPerWeight + len(events)*(1+len(f.Leaves))/len(e.foes)/checksPerWeight
	}
	return weight + len(events)
}
