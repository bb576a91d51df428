package player

import (
	"encoding/binary"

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

// leadsAstray reports whether a move, if it were made now with the luck that a plan hopes for, would leave the plan short of the goal.
func (b *planBook) leadsAstray(p *plan, live *pacifist.Live, move *pacifist.Event) bool {
	r, state := b.rehearsalOn(p.core), live.Snapshot()
	state.Seed, state.Rolls = p.seed, 0
	r.try(&state, 0, move)
	b.key = r.probe.AppendSituation(b.key[:0])
	_, isPlanned := p.find(b.key, 0)
	return !isPlanned && !b.player.hasReached(r.probe)
}
