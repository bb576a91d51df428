package pacifist

import "github.com/rulesd/rulesd/base/fixed"

// Overrule answers a call that lost to an earlier result. It gives the recorded
// state, finished, at the call's time, and rejects each of the call's events.
// The core must be that of the recorded state's rules.
func (c *Core) Overrule(recorded *State, now fixed.Milli, events int) Reply {
	foes := recorded.Foes
	if c.lone || len(foes) != len(c.foes) {
		// If the rules are not those after all, the result can still be told as a boss's.
		c = &Core{foes: []*foeRules{c.own}, lone: true, own: c.own, askedStory: c.askedStory, inTurns: recorded.Clock == fixed.InTurns}
		foes = []FoeState{recorded.asFoe()}
	}
	g := new(fight).prepare(c, neverStop)
	g.adopt(recorded)
	g.Now = now
	if c.inTurns { // The call may have been under other rules, which count seconds.
		g.Now -= now % fixed.Unit
	}
	for i, f := range g.foes {
		f.adopt(&foes[i])
		f.enter(lastStatus(f.Result), "overruled")
		f.endFight()
		f.openExit()
	}
	g.enter(lastStatus(g.Result), "overruled")
	g.endFight()
	g.openExit()
	for i := range events {
		g.rejected = append(g.rejected, Rejection{i, alreadyResolved.code, alreadyResolved.message})
	}
	reply := g.reply()
	reply.Upcoming = []Signal{}
	return reply
}
