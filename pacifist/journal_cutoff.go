package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// cutoffs has, for each type of which a group already has all that a reply keeps, the time of the
// earliest of those. No foe need spell out an earlier one, so a long jump costs a group little more than a boss.
type cutoffs map[SignalType]fixed.Milli

func cutoffsOf(signals []entry) cutoffs {
	times := map[SignalType][]fixed.Milli{}
	for i := range signals {
		s := &signals[i]
		times[s.signal.Type] = append(times[s.signal.Type], s.at)
	}
	found := cutoffs{}
	for signalType, all := range times {
		if len(all) >= keptPerType {
			slices.Sort(all)
			found[signalType] = all[len(all)-keptPerType]
		}
	}
	return found
}

// sift drops what is too early from signals that are in order of foe, and then of time.
func (c cutoffs) sift(signals []entry) []entry {
	first, foe, s := len(signals), byGroup, sieve{}
	for _, signal := range slices.Backward(signals) {
		if signal.foe != foe {
			foe, s = signal.foe, sieve{cutoffs: c}
		}
		if s.passes(&signal) {
			first--
			signals[first] = signal
		}
	}
	return signals[:copy(signals, signals[first:])]
}

// sieve applies cutoffs to one foe's signals, which it must be given latest first.
type sieve struct {
	cutoffs        cutoffs
	hasEarlyStatus bool
}

// passes lets one status through from before the cutoff, since the group's own statuses follow from the one that each foe was in.
func (s *sieve) passes(e *entry) bool {
	if s.cutoffs == nil || e.at >= s.cutoffs[e.signal.Type] {
		return true
	}
	isLastStatus := e.signal.Type == SignalStatus && !s.hasEarlyStatus
	s.hasEarlyStatus = s.hasEarlyStatus || isLastStatus
	return isLastStatus
}
