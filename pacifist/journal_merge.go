package pacifist

import (
	"cmp"
	"slices"
)

// nextBatch starts a step in which the foes act side by side. A group's signals go by
// time, then by batch, then by foe. The number that it skips is for [journal.push].
func (g *fight) nextBatch() { g.batch += 2 }

// mergeJournals puts in g.signals those of the group and its foes that a reply keeps.
func (g *fight) mergeJournals() {
	var cutoffs cutoffs
	for i, f := range g.foes {
		g.signals = f.journal.spell(g.signals, i, &g.effort, cutoffs)
		if len(g.signals) > keptPerType {
			cutoffs = cutoffsOf(g.signals)
			g.signals = cutoffs.sift(g.signals)
		}
	}
	g.signals = g.journal.spell(g.signals, byGroup, &g.effort, nil)
	g.sortSignals()
	sorted := len(g.signals)
	g.addOwnStatuses()
	if len(g.signals) > sorted {
		g.sortSignals()
	}
	g.signals = latestOfEachType(g.signals)
}

func (g *fight) sortSignals() {
	slices.SortStableFunc(g.signals, func(a, b entry) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.batch, b.batch)) })
}

// addOwnStatuses appends the group's moves between tracking and choice-offered.
// They are worked out afterward because the foes skip their idle rounds apart.
func (g *fight) addOwnStatuses() {
	all := g.signals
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
		batchEnds := i == len(all)-1 || all[i+1].at != s.at || all[i+1].batch != s.batch
		if wanted := statusWhile(offered); batchEnds && status != wanted && (status == StatusTracking || status == StatusChoiceOffered) {
			status = wanted
			g.signals = append(g.signals, entry{at: s.at, batch: s.batch, foe: byGroup, signal: &g.core.own.wording.look(status, "").signal, cause: cause})
		}
	}
}

// statusWhile is the status of a group that has no result.
func statusWhile(offered foeSet) Status {
	if offered != 0 {
		return StatusChoiceOffered
	}
	return StatusTracking
}

func (g *fight) offered() (offered foeSet) {
	for i, f := range g.foes {
		if f.Status == StatusChoiceOffered {
			offered |= 1 << i
		}
	}
	return offered
}

func latestOfEachType(all []entry) []entry {
	if len(all) <= keptPerType {
		return all
	}
	first, counts := len(all), map[SignalType]int{}
	for _, s := range slices.Backward(all) {
		counts[s.signal.Type]++
		if counts[s.signal.Type] <= keptPerType {
			first--
			all[first] = s
		}
	}
	return all[first:]
}
