package player

import (
	"bytes"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// planBook remembers plans, since most fights have the same few setbacks. A plan is kept
// under all that it depends on, so what the book holds changes only how long a fight takes.
type planBook struct {
	player     *Player
	guide      *check.Guide
	plans      map[planKey]*plan
	bytes      int
	key        []byte
	rehearsals map[*pacifist.Core]*rehearsal
}

// planKey has no style at the start of an attempt.
type planKey struct {
	state string
	style style
}

const (
	// maxBookBytes is where the book is emptied. Under drift, no two setbacks need be the same.
	maxBookBytes = 4 << 20
	// entryBytes is about what a plan, or a stage and its move, takes beside its key.
	entryBytes = 200
)

func newPlanBook(player *Player, guide *check.Guide) *planBook {
	return &planBook{player: player, guide: guide, plans: map[planKey]*plan{}, rehearsals: map[*pacifist.Core]*rehearsal{}}
}

// from gives the plan for a fight as it stands, which is never nil. last is the attempt's plan so far, or nil.
func (b *planBook) from(live *pacifist.Live, last *plan) (*plan, error) {
	var like style
	if last != nil {
		like = last.style
	}
	b.key = live.AppendState(b.key[:0])
	if known := b.plans[planKey{string(b.key), like}]; known != nil {
		return known, nil
	}

	key, state := planKey{string(b.key), like}, live.Snapshot()
	var p *plan
	var gaveUp bool
	if last == nil {
		p, gaveUp = b.choose(&state)
	} else {
		p, gaveUp = b.again(&state, like)
	}
	if err := b.player.stop(); err != nil { // The search may have been cut short.
		return &plan{reason: NoWayFound}, err
	}
	if p == nil {
		p = &plan{reason: either(gaveUp, NoWayFound, OutOfReach)}
	}
	if b.bytes > maxBookBytes {
		b.plans, b.bytes = map[planKey]*plan{}, 0
	}
	b.plans[key] = p
	b.bytes += (len(key.state) + entryBytes) * (1 + len(p.stages))
	return p, nil
}

func (b *planBook) again(state *pacifist.State, like style) (p *plan, gaveUp bool) {
	way, gaveUp := b.guide.Again(state, like.Style)
	if way == nil {
		return nil, gaveUp
	}
	if like.actsOnAll {
		p = b.planOnAll(way)
	}
	if p == nil {
		p = b.planOf(way)
	}
	return p, true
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
		b.key = r.probe.AppendState(b.key[:0])
		before := len(b.key)
		r.probe.Take(p.stages[place].move)
		b.key = r.probe.AppendState(b.key)
		isIdle := bytes.Equal(b.key[:before], b.key[before:])

		b.key = r.probe.AppendSituation(b.key[:0])
		_, isPlanned := p.find(b.key, place)
		if b.player.hasReached(r.probe) || isPlanned && (!isIdle || !isRepeat) {
			return least + delay, true
		}
	}
	return 0, false
}
