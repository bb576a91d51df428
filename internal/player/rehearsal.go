package player

import (
	"bytes"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// rehearsal plays on an imagined core. Its probe is for trying a move out.
type rehearsal struct {
	live, probe *pacifist.Live
	inTurns     bool
}

// wait puts the probe so long after a state, and reports whether it could.
func (r *rehearsal) wait(state *pacifist.State, pause fixed.Milli) bool {
	if r.probe.Open(&pacifist.Request{State: *state}) != nil {
		return false
	}
	r.probe.RunUntil(state.Now + pause)
	return true
}

// leadsTo reports whether a move that is made early leads to a situation, at once or by the time that it was meant for.
func (r *rehearsal) leadsTo(situation string, state *pacifist.State, pause fixed.Milli, move *pacifist.Event) bool {
	if !r.wait(state, pause) || !r.probe.Take(move) {
		return false
	}
	if string(r.probe.AppendSituation(nil)) == situation {
		return true
	}
	r.probe.RunUntil(move.At)
	return string(r.probe.AppendSituation(nil)) == situation
}

func (b *planBook) rehearsalOn(core *pacifist.Core) *rehearsal {
	if b.rehearsals[core] == nil {
		b.rehearsals[core] = &rehearsal{core.NewLive(b.player.stop), core.NewLive(b.player.stop), core.InTurns()}
	}
	return b.rehearsals[core]
}

// Where variables drift, a fight can be in a plan's situation and yet far from its numbers.

// shortestDelay is the first that a player thinks of. Each next one is twice as long.
const shortestDelay = fixed.Unit / 10

// pauseFor is how long to put a stage's move off so that it keeps to its plan, with the luck that the plan hopes for.
// A move that is being repeated must also do something. It reports whether any pause will do.
func (b *planBook) pauseFor(p *plan, place int, live *pacifist.Live, least fixed.Milli, isRepeat bool) (pause fixed.Milli, found bool) {
	r, state := b.rehearsalOn(p.core), live.Snapshot()
	state.Seed, state.Rolls = p.seed, 0
	for delay := fixed.Milli(0); delay < maxSeconds && r.wait(&state, least+delay); delay = max(shortestDelay, 2*delay) {
		changed := changesState(r.probe, &b.key, func() { r.probe.Take(p.stages[place].move) })
		b.key = r.probe.AppendSituation(b.key[:0])
		_, isPlanned := p.find(b.key, place)
		if b.player.hasReached(r.probe) || isPlanned && (changed || !isRepeat) {
			return least + delay, true
		}
	}
	return 0, false
}

// changesState does something to a fight, and reports whether that changed its state. It writes over scratch.
func changesState(live *pacifist.Live, scratch *[]byte, do func()) bool {
	*scratch = live.AppendState((*scratch)[:0])
	before := len(*scratch)
	do()
	*scratch = live.AppendState(*scratch)
	return !bytes.Equal((*scratch)[:before], (*scratch)[before:])
}
