package pacifist

import "github.com/rulesd/rulesd/base/fixed"

const (
	maxLookahead = 10 * fixed.Unit
	maxUpcoming  = 100
)

// lookAhead plays a fight on with no events, once its reply is made. It goes from
// one timer to the next, so that it can stop at the limit, or before the instant of a result.
// If the call's work runs out, the list is only shorter.
func (e *encounter) lookAhead(f fight, seconds, next fixed.Milli) []Signal {
	upcoming := []Signal{}
	until, results := e.now+seconds, f.results()
	for ; next != never && next <= until && len(upcoming) < maxUpcoming; next = f.nextAt() {
		f.clearJournal()
		if f.runUntil(next); f.results() != results || e.givenUp != nil {
			break
		}
		_, signals := f.readJournal()
		upcoming = append(upcoming, signals...)
	}
	return upcoming[:min(len(upcoming), maxUpcoming)]
}

func (e *encounter) results() int {
	if e.ending.result == "" {
		return 0
	}
	return 1
}

func (g *group) results() (count int) {
	for _, f := range g.foes {
		count += f.results()
	}
	return count
}

func (e *encounter) clearJournal() { e.journal.entries = e.journal.entries[:0] }

func (g *group) clearJournal() {
	g.whole.clearJournal()
	for _, f := range g.foes {
		f.clearJournal()
	}
	g.offeredAtFirst = g.offered()
}
