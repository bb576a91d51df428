package player

import (
	"bytes"
	"encoding/binary"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// planBook remembers plans, since most fights have the same few setbacks. A plan is kept
// under all that it depends on, so what the book holds changes only how long a fight takes.
type planBook struct {
	player     *Player
	guide      *check.Guide
	plans      map[string]*plan
	bytes      int
	key        []byte
	rehearsals map[*pacifist.Core]*rehearsal
}

const (
	// maxBookBytes is where the book is emptied. Under drift, no two setbacks need be the same.
	maxBookBytes = 4 << 20
	// entryBytes is about what a plan, or a stage and its move, takes beside its key.
	entryBytes = 200
)

func newPlanBook(player *Player, guide *check.Guide) *planBook {
	return &planBook{player: player, guide: guide, plans: map[string]*plan{}, rehearsals: map[*pacifist.Core]*rehearsal{}}
}

// from gives the plan for a fight as it stands, which is never nil. style is that of the attempt's last plan.
func (b *planBook) from(live *pacifist.Live, style check.Style) (*plan, error) {
	b.key = live.AppendState(b.key[:0])
	for _, n := range [...]int64{int64(style.Odds), int64(style.Gap), int64(style.Allowance)} {
		b.key = binary.AppendVarint(b.key, n)
	}
	if known := b.plans[string(b.key)]; known != nil {
		return known, nil
	}

	p := &plan{reason: OutOfReach}
	switch way, gaveUp := b.guide.From(new(live.Snapshot()), style); {
	case way != nil:
		p = b.planOf(way)
	case gaveUp:
		p.reason = NoWayFound
	}
	if err := b.player.stop(); err != nil { // The search may have been cut short.
		return &plan{reason: NoWayFound}, err
	}
	if b.bytes > maxBookBytes {
		b.plans, b.bytes = map[string]*plan{}, 0
	}
	b.plans[string(b.key)] = p
	b.bytes += (len(b.key) + entryBytes) * (1 + len(p.stages))
	return p, nil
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

// delayFor is how long to put a stage's move off so that it keeps to its plan, with the luck that the plan hopes for.
// A move that is being repeated must also do something. It reports whether any delay helps.
func (b *planBook) delayFor(p *plan, place int, live *pacifist.Live, isRepeat bool) (delay fixed.Milli, helps bool) {
	r, state := b.rehearsalOn(p.core), live.Snapshot()
	state.Seed, state.Rolls = p.seed, 0
	for ; delay < maxSeconds && r.wait(&state, delay); delay = max(shortestDelay, 2*delay) {
		b.key = r.probe.AppendState(b.key[:0])
		before := len(b.key)
		r.probe.Take(p.stages[place].move)
		b.key = r.probe.AppendState(b.key)
		isIdle := bytes.Equal(b.key[:before], b.key[before:])

		b.key = r.probe.AppendSituation(b.key[:0])
		_, isPlanned := p.find(b.key, place)
		if b.player.hasReached(r.probe) || isPlanned && (!isIdle || !isRepeat) {
			return delay, true
		}
	}
	return 0, false
}
