package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Transition is a status that was entered.
type Transition struct {
	At     fixed.Milli `json:"at"`
	Status Status      `json:"status"`
	Cause  string      `json:"cause"`
	// Foe is empty but for one foe of a group.
	Foe string `json:"foe"`
}

// Signal is something for the engine to do or show.
type Signal struct {
	At   fixed.Milli `json:"at"`
	Type SignalType  `json:"type"`
	// Name is the status, milestone, attack or ending, or what a trigger says.
	Name string `json:"name"`
	// Key is stable, for looking up a translation of Caption.
	Key     string `json:"key"`
	Caption string `json:"caption"`
	Sound   string `json:"sound"`
	// Foe is empty but for one foe of a group.
	Foe string `json:"foe"`
}

// Picked is a choice that a trigger made.
type Picked struct {
	At fixed.Milli `json:"at"`
	// Foe is empty but for one foe of a group.
	Foe string `json:"foe"`
	// Trigger and Entry are places in the foe's triggers and in that one's pick, from 0.
	Trigger int `json:"trigger"`
	Entry   int `json:"entry"`
}

// SignalType is what sort of thing a signal asks for.
type SignalType string

// The signal types.
const (
	SignalStatus            SignalType = "status"
	SignalMilestone         SignalType = "milestone"
	SignalBossAttack        SignalType = "boss_attack"
	SignalBossAttackEnd     SignalType = "boss_attack_end"
	SignalEndingFailed      SignalType = "ending_failed"
	SignalSay               SignalType = "say"
	SignalStopAttacks       SignalType = "stop_attacks"
	SignalSettleProjectiles SignalType = "settle_projectiles"
	SignalCancelCallbacks   SignalType = "cancel_callbacks"
	SignalOpenExit          SignalType = "open_exit"
)

// keptPerType is how many signals of each type a reply holds: the latest.
const keptPerType = 1000

// journal is what happened in one call. Attacks and idle rounds can number
// billions, so it notes their ranges and spells out only what a reply keeps.
type journal struct {
	pattern *pattern
	batch   *int // This is the fight's own counter.
	entries []entry
}

// entry is one signal, a stretch of the pattern, or a repeat of earlier entries.
type entry struct {
	at     fixed.Milli
	signal *Signal
	cause  string
	// batch is that of the fight, and foe is an index or [byGroup]. They order the signals of a group.
	batch, foe int

	attacks *attackSpan
	repeat  *repeatSpan
}

// attackSpan is on the pattern's clock, and ends at its entry's time.
type attackSpan struct{ from, until fixed.Milli }

type repeatSpan struct {
	firstEntry, lastEntry int
	period, rounds        fixed.Milli
}

func (j *journal) size() int { return len(j.entries) }

// push gives an entry its batch. An offer outlasts the other timers of its deadline,
// so its expiry, and what follows from it, is given a later batch than theirs.
func (j *journal) push(e entry) {
	e.batch = *j.batch
	if e.cause == causeExpired {
		e.batch++
	}
	if last := len(j.entries) - 1; last >= 0 && j.entries[last].at == e.at {
		e.batch = max(e.batch, j.entries[last].batch)
	}
	j.entries = append(j.entries, e)
}

func (j *journal) add(at fixed.Milli, signal *Signal, cause string) {
	j.push(entry{at: at, signal: signal, cause: cause})
}

func (j *journal) addAttacks(at, from, until fixed.Milli) {
	if next := j.pattern.after(from); next != never && next <= until {
		j.push(entry{at: at, attacks: &attackSpan{from, until}})
	}
}

// addRepeat is for rounds of which the last ends at this time, with an expiry.
func (j *journal) addRepeat(at fixed.Milli, firstEntry, lastEntry int, period, rounds fixed.Milli) {
	j.push(entry{at: at, cause: causeExpired, repeat: &repeatSpan{firstEntry, lastEntry, period, rounds}})
}

func (g *fight) readJournal() ([]Transition, []Signal) {
	g.signals = emptied(g.signals)
	if g.core.lone {
		g.signals = g.foes[0].journal.spell(g.signals, 0, &g.effort, nil)
	} else {
		g.mergeJournals()
	}
	transitions, signals := []Transition{}, make([]Signal, len(g.signals))
	for i := range g.signals {
		e, signal := &g.signals[i], &signals[i]
		*signal = *e.signal
		signal.At = e.at
		if e.foe != byGroup {
			signal.Foe = g.foes[e.foe].name
		}
		if signal.Type == SignalStatus {
			transitions = append(transitions, Transition{e.at, Status(signal.Name), e.cause, signal.Foe})
		}
	}
	return transitions, signals
}

// spell appends, in order, the signals of one foe that a reply keeps. It leaves out those that other foes' have outdated.
func (j *journal) spell(signals []entry, foe int, effort *effort, cutoffs cutoffs) []entry {
	s := speller{journal: j, foe: foe, kept: signals[len(signals):], effort: effort, sieve: sieve{cutoffs: cutoffs}}
	for i := range slices.Backward(j.entries) {
		if e := &j.entries[i]; e.repeat != nil {
			s.keepRounds(e.repeat)
		} else {
			s.keepEntry(e, 0)
		}
	}
	slices.Reverse(s.kept)
	// Skipped rounds and the attacks during them can be separate entries; this interleaves them.
	slices.SortStableFunc(s.kept, func(a, b entry) int { return cmp.Compare(a.at, b.at) })
	if len(signals) == 0 {
		return s.kept
	}
	return append(signals, s.kept...)
}

// speller reads a journal from its end. Its methods report whether they kept any signal.
type speller struct {
	*journal
	foe    int
	kept   []entry
	effort *effort
	sieve  sieve
	// counts is by type, and made only when one could be full.
	counts map[SignalType]int
}

func (s *speller) keepRounds(repeat *repeatSpan) {
	for round, wanted := repeat.rounds, true; round > 0 && wanted; round-- {
		wanted = false
		for i := repeat.lastEntry - 1; i >= repeat.firstEntry; i-- {
			if e := &s.entries[i]; e.attacks == nil || s.pattern.fromTracking {
				wanted = s.keepEntry(e, round*repeat.period) || wanted
			}
		}
	}
}

func (s *speller) keepEntry(e *entry, later fixed.Milli) bool {
	if e.attacks == nil {
		return s.keep(entry{at: e.at + later, signal: e.signal, cause: e.cause, batch: e.batch})
	}
	before := len(s.kept)
	if s.counts[SignalBossAttack]+s.counts[SignalBossAttackEnd] < 2*keptPerType {
		s.pattern.backward(e.attacks.from, e.attacks.until, func(clock fixed.Milli, signal *Signal) bool {
			return s.keep(entry{at: e.at + later - e.attacks.until + clock, signal: signal, batch: e.batch})
		})
	}
	return len(s.kept) > before
}

func (s *speller) keep(e entry) bool {
	if s.effort.isStopped() || !s.sieve.passes(&e) {
		return false
	}
	if s.counts == nil && len(s.kept) == keptPerType {
		s.counts = map[SignalType]int{}
		for i := range s.kept {
			s.counts[s.kept[i].signal.Type]++
		}
	}
	if s.counts != nil {
		if s.counts[e.signal.Type] == keptPerType {
			return false
		}
		s.counts[e.signal.Type]++
	}
	e.foe = s.foe
	s.kept = append(s.kept, e)
	s.effort.nextStop -= writingWork
	return true
}
