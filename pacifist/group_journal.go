package pacifist

import (
	"cmp"
	"slices"
)

// nextWave starts a step in which the foes act side by side. A group's signals
// go by time, then by wave, then by foe. The number left out is for [journal.push].
func (g *group) nextWave() { g.wave += 2 }

// signalled is a signal of a foe, by its place, or of [byGroup].
type signalled struct {
	entry
	foe int
}

func (g *group) readJournal() ([]Transition, []Signal) {
	g.merged, g.spelt = emptied(g.merged), emptied(g.spelt)
	var cutoffs cutoffs
	for i, f := range g.foes {
		g.merge(&f.journal, i, cutoffs)
		if len(g.merged) > keptPerType {
			cutoffs = cutoffsOf(g.merged)
			g.merged = cutoffs.sift(g.merged)
		}
	}
	g.merge(&g.whole.journal, byGroup, nil)
	g.sortMerged()
	if g.addOwnStatuses() {
		g.sortMerged()
	}
	all := latestOfEachType(g.merged)

	transitions, signals := []Transition{}, make([]Signal, len(all))
	for i, s := range all {
		name := ""
		if s.foe != byGroup {
			name = g.foes[s.foe].name
		}
		transitions = s.write(&signals[i], transitions, name)
	}
	return transitions, signals
}

// merge adds one journal's signals.
func (g *group) merge(j *journal, foe int, cutoffs cutoffs) {
	g.spelt = j.spell(g.spelt[:0], &g.effort, cutoffs)
	for _, e := range g.spelt {
		g.merged = append(g.merged, signalled{e, foe})
	}
}

func (g *group) sortMerged() {
	slices.SortStableFunc(g.merged, func(a, b signalled) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.wave, b.wave)) })
}

// addOwnStatuses appends the group's moves between tracking and choice-offered, and reports whether
// there were any. They are worked out afterward because the foes skip their idle rounds apart.
func (g *group) addOwnStatuses() bool {
	all := g.merged
	offered, cause := g.offeredAtFirst, ""
	status := statusWhile(offered)
	for i := range all {
		s := &all[i]
		switch entered := Status(s.signal.Name); {
		case s.signal.Type != SignalStatus:
		case s.foe == byGroup:
			status, offered = entered, 0
		case offered.has(s.foe) != (entered == StatusChoiceOffered):
			offered, cause = offered^1<<s.foe, s.cause
		}
		waveEnds := i == len(all)-1 || all[i+1].at != s.at || all[i+1].wave != s.wave
		if wanted := statusWhile(offered); waveEnds && status != wanted && (status == StatusTracking || status == StatusChoiceOffered) {
			status = wanted
			g.merged = append(g.merged, signalled{entry{at: s.at, wave: s.wave, signal: &g.whole.look(status).signal, cause: cause}, byGroup})
		}
	}
	return len(g.merged) > len(all)
}

// statusWhile is the status of a group that has no result.
func statusWhile(offered foeSet) Status {
	if offered != 0 {
		return StatusChoiceOffered
	}
	return StatusTracking
}

func (g *group) offered() (offered foeSet) {
	for i, f := range g.foes {
		if f.route.status == StatusChoiceOffered {
			offered |= 1 << i
		}
	}
	return offered
}

func latestOfEachType(all []signalled) []signalled {
	if len(all) <= keptPerType {
		return all
	}
	first, counts := len(all), map[SignalType]int{}
	for _, s := range slices.Backward(all) {
		if counts[s.signal.Type]++; counts[s.signal.Type] <= keptPerType {
			first--
			all[first] = s
		}
	}
	return all[first:]
}
