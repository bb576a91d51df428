package pacifist

import (
	"cmp"
	"slices"
)

// nextWave starts a step in which the foes act side by side. A group's signals
// go by time, then by wave, then by foe. The number left out is for [inWaves].
func (g *group) nextWave() { g.wave += 2 }

// signalled is a signal of a foe, by its place, or of [byGroup].
type signalled struct {
	entry
	foe int
}

func (g *group) readJournals() ([]Transition, []Signal) {
	var all []signalled
	for i, f := range g.foes {
		all = inWaves(all, f.journal.spell(), i)
	}
	all = inWaves(all, g.whole.journal.spell(), byGroup)
	slices.SortStableFunc(all, func(a, b signalled) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.wave, b.wave)) })
	all = latestOfEachType(g.withOwnStatuses(all))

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

// inWaves appends one journal's entries. An offer outlasts the other timers of its
// deadline, so its expiry, and what follows from it, is given a later wave than theirs.
func inWaves(all []signalled, entries []entry, foe int) []signalled {
	all = slices.Grow(all, len(entries))
	for i, e := range entries {
		if e.cause == causeExpired {
			e.wave++
		}
		if i > 0 && entries[i-1].at == e.at {
			e.wave = max(e.wave, all[len(all)-1].wave)
		}
		all = append(all, signalled{e, foe})
	}
	return all
}

// withOwnStatuses adds the group's moves between tracking and choice-offered.
// They are worked out afterward because the foes skip their idle rounds apart.
func (g *group) withOwnStatuses(all []signalled) []signalled {
	with := make([]signalled, 0, len(all)+2)
	offered, cause := g.offeredAtFirst, ""
	status := statusWhile(offered)
	for i, s := range all {
		with = append(with, s)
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
			with = append(with, signalled{entry{at: s.at, signal: &g.whole.wording.looks[status].signal, cause: cause}, byGroup})
		}
	}
	return with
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
