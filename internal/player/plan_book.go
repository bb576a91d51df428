package player

import (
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
