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
}

// Signal is something for the engine to do or show.
type Signal struct {
	At   fixed.Milli `json:"at"`
	Type SignalType  `json:"type"`
	// Name is the status, milestone or attack.
	Name string `json:"name"`
	// Key is stable, for looking up a translation of Caption.
	Key     string `json:"key"`
	Caption string `json:"caption"`
	Sound   string `json:"sound"`
}

// SignalType is what sort of thing a signal asks for.
type SignalType string

// The signal types.
const (
	SignalStatus            SignalType = "status"
	SignalMilestone         SignalType = "milestone"
	SignalBossAttack        SignalType = "boss_attack"
	SignalBossAttackEnd     SignalType = "boss_attack_end"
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
	entries []entry
}

// entry is one signal, a stretch of the pattern, or a repeat of earlier entries.
type entry struct {
	at     fixed.Milli
	signal *Signal
	cause  string

	attacks *attackSpan
	repeat  *repeatSpan
}

// attackSpan is on the route's clock, and ends at its entry's time.
type attackSpan struct{ from, until fixed.Milli }

type repeatSpan struct {
	firstEntry, lastEntry int
	period, rounds        fixed.Milli
}

func (j *journal) size() int { return len(j.entries) }

func (j *journal) add(at fixed.Milli, signal *Signal, cause string) {
	j.entries = append(j.entries, entry{at: at, signal: signal, cause: cause})
}

func (j *journal) addAttacks(at, from, until fixed.Milli) {
	if next := j.pattern.after(from); next != never && next <= until {
		j.entries = append(j.entries, entry{at: at, attacks: &attackSpan{from, until}})
	}
}

func (j *journal) addRepeat(firstEntry, lastEntry int, period, rounds fixed.Milli) {
	j.entries = append(j.entries, entry{repeat: &repeatSpan{firstEntry, lastEntry, period, rounds}})
}

func (j *journal) read() ([]Transition, []Signal) {
	kept := j.latest()
	slices.Reverse(kept)
	// Skipped rounds and the attacks during them are separate entries; this interleaves them.
	slices.SortStableFunc(kept, func(a, b entry) int { return cmp.Compare(a.at, b.at) })

	transitions, signals := []Transition{}, make([]Signal, len(kept))
	for i, e := range kept {
		signals[i] = *e.signal
		signals[i].At = e.at
		if e.signal.Type == SignalStatus {
			transitions = append(transitions, Transition{e.at, Status(e.signal.Name), e.cause})
		}
	}
	return transitions, signals
}

// latest spells out the signals that a reply keeps, the last first.
func (j *journal) latest() []entry {
	kept := make([]entry, 0, min(2*len(j.entries), keptPerType)) // an entry of attacks makes several
	counts := map[SignalType]int{}
	keep := func(at fixed.Milli, signal *Signal, cause string) bool {
		if signal == nil || counts[signal.Type] == keptPerType {
			return false
		}
		counts[signal.Type]++
		kept = append(kept, entry{at: at, signal: signal, cause: cause})
		return true
	}

	for _, e := range slices.Backward(j.entries) {
		switch {
		case e.attacks != nil && counts[SignalBossAttack]+counts[SignalBossAttackEnd] == 2*keptPerType:
		case e.attacks != nil:
			j.pattern.backward(e.attacks.from, e.attacks.until, func(clock fixed.Milli, signal *Signal) bool {
				return keep(e.at-e.attacks.until+clock, signal, "")
			})
		case e.repeat != nil:
			for round, wanted := e.repeat.rounds, true; round > 0 && wanted; round-- {
				wanted = false
				for _, original := range slices.Backward(j.entries[e.repeat.firstEntry:e.repeat.lastEntry]) {
					wanted = keep(original.at+round*e.repeat.period, original.signal, original.cause) || wanted
				}
			}
		default:
			keep(e.at, e.signal, e.cause)
		}
	}
	return kept
}
