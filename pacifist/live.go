package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Live plays fights in place, one event at a time, for a tool that plays millions. It runs the code of [Core.Advance],
// but makes no snapshot, cue or list of signals between events. It is not safe for concurrent use.
type Live struct {
	fight    fight
	delivery [1]delivery
	// steps has those of each foe, and then the group's own.
	steps   [][]StepCount
	attacks int

	// gauges has, for each foe, the checks that ask about a variable that drifts, wherever they stand.
	// Of those, timed have the variable as their whole formula, so that it is known when they turn.
	gauges, timed [][]*valueCheck
	readsAttempt  bool
	stop          func() error
}

// NewLive returns a fight that must be opened before it is played. It calls stop as [Core.AdvanceUntil] does.
func (c *Core) NewLive(stop func() error) *Live {
	c = c.withFoes(func(rules *foeRules) { rules.milestones = nil }) // Its snapshots then suit the quiet core too.
	l := &Live{fight: fight{core: c}, steps: make([][]StepCount, len(c.foes)+1), stop: stop}
	for _, p := range c.Profiles() {
		gauges := p.gauges()
		l.gauges = append(l.gauges, gauges)
		l.timed = append(l.timed, slices.DeleteFunc(slices.Clone(gauges), func(k *valueCheck) bool { return k.variable == nil }))
		l.readsAttempt = l.readsAttempt || p.anyFormulaReads(ofAttempt)
	}
	if !c.lone {
		l.readsAttempt = l.readsAttempt || c.profileOf(c.own).anyFormulaReads(ofAttempt)
	}
	return l
}

// Open begins a request's fight, or goes on from its snapshot. It does not play the request's events.
func (l *Live) Open(request *Request) error {
	g := l.fight.prepare(l.fight.core, l.stop)
	if err := g.open(request); err != nil {
		return err
	}
	l.attacks = 0
	l.readJournal()
	return g.givenUp
}

// RunUntil runs the clock on. It is not for a clock of turns.
func (l *Live) RunUntil(now fixed.Milli) {
	l.fight.runUntil(now)
	l.readJournal()
}

// Take plays a valid event now, whatever its At, and reports whether it was taken and not rejected.
func (l *Live) Take(event *Event) bool {
	g := &l.fight
	g.takeAlone(event, l.delivery[:], 0)
	g.rejected = g.rejected[:0]
	l.readJournal()
	return l.delivery[0].taken
}

// Err is the error of stop, or says that one event or run of the clock was too much work. The fight then stands still.
func (l *Live) Err() error { return l.fight.givenUp }

// Now is the time on the game's clock.
func (l *Live) Now() fixed.Milli { return l.fight.Now }

// Result is that of the whole fight.
func (l *Live) Result() Result { return l.fight.Result }

// Foes is how many there are. A lone boss is one.
func (l *Live) Foes() int { return len(l.fight.core.foes) }

// Foe is for reading a foe's name, status, disqualifier, result and ending.
func (l *Live) Foe(i int) *FoeState { return &l.fight.foes[i].FoeState }

// Snapshot gives the state that [Core.Advance] would.
func (l *Live) Snapshot() (s State) {
	l.fight.snapshot(&s)
	return s
}

// NewAttacks is how many attacks of the patterns have started since it was last asked.
func (l *Live) NewAttacks() int {
	attacks := l.attacks
	l.attacks = 0
	return attacks
}

// Steps counts the transitions of all the fights that it has played.
// It misses none if the clock is never run past [Live.NextChange].
func (l *Live) Steps() []StepCount { return SumSteps(slices.Concat(l.steps...)) }

// readJournal counts what has happened, and starts the next call's journals and its tally of work.
func (l *Live) readJournal() {
	g := &l.fight
	for i, f := range g.foes {
		for k := range f.journal.entries {
			if e := &f.journal.entries[k]; e.attacks != nil {
				l.attacks += f.pattern.startsBetween(e.attacks.from, e.attacks.until)
			} else {
				l.countStep(i, e)
			}
		}
	}
	if !g.core.lone {
		g.signals = g.signals[:0]
		g.mergeJournals()
		for k := range g.signals {
			if e := &g.signals[k]; e.foe == byGroup {
				l.countStep(len(g.foes), e)
			}
		}
	}
	g.clearJournals()
	g.startNextCall()
}

func (l *Live) countStep(foe int, e *entry) {
	if e.signal == nil || e.signal.Type != SignalStatus {
		return
	}
	steps := l.steps[foe]
	for i := range steps {
		if string(steps[i].Status) == e.signal.Name && steps[i].Cause == e.cause {
			steps[i].Count++
			return
		}
	}
	step := StepCount{Status: Status(e.signal.Name), Cause: e.cause, Count: 1}
	if foe < len(l.fight.foes) {
		step.Foe = l.fight.foes[foe].name
	}
	l.steps[foe] = append(steps, step)
}
