package pacifist

import "github.com/rulesd/rulesd/base/fixed"

const (
	maxLookahead = 10 * fixed.Unit
	maxUpcoming  = 100
)

// lookAhead plays a fight on with no events, once its reply is made. It goes from
// one timer to the next, so that it can stop at the limit, or before the instant of a result.
// If the call's work runs out, the list is only shorter.
func (g *fight) lookAhead(seconds, next fixed.Milli) []Signal {
	upcoming := []Signal{}
	until, ended := g.Now+seconds, g.ended()
	for next != never && next <= until && len(upcoming) < maxUpcoming {
		g.clearJournals()
		g.runUntil(next)
		if g.ended() != ended || g.givenUp != nil {
			break
		}
		_, signals := g.readJournal()
		upcoming, next = append(upcoming, signals...), g.nextAt()
	}
	return upcoming[:min(len(upcoming), maxUpcoming)]
}

// ended counts the foes that have a result.
func (g *fight) ended() (count int) {
	for _, f := range g.foes {
		if f.Result != "" {
			count++
		}
	}
	return count
}

func (g *fight) clearJournals() {
	g.journal.entries = g.journal.entries[:0]
	for _, f := range g.foes {
		f.journal.entries = f.journal.entries[:0]
	}
	g.offeredAtFirst = g.offered()
}
