package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
)

func newPlayer(name string) member { return member{name: name, connected: true, bufferedAt: never} }

// active reports whether the player can act and counts toward agreement.
func (p *member) active() bool { return p.connected && !p.down }

func (p *member) withdraw() { p.vote, p.voteOrder, p.bufferedAt = "", 0, never }

// seatOf is a player's place in the roster, or -1.
func (e *encounter) seatOf(name string) int {
	return slices.IndexFunc(e.players, func(p member) bool { return p.name == name })
}

// host is the first active player, or nil.
func (e *encounter) host() *member {
	for i := range e.players {
		if e.players[i].active() {
			return &e.players[i]
		}
	}
	return nil
}

func (e *encounter) actorOrHost(actor string) string {
	return cmp.Or(actor, cmp.Or(e.host(), &e.players[0]).name)
}

// connectedPlayer returns nil, and why, for anyone else.
func (e *encounter) connectedPlayer(actor string) (*member, refusal) {
	actor = e.actorOrHost(actor)
	switch seat := e.seatOf(actor); {
	case seat < 0:
		return nil, refuse(NotEligible, "%s is not a player here; list them in start.players, or send a join", names.Quote(actor))
	case !e.players[seat].connected:
		return nil, refuse(NotEligible, "%s has left; send a join when they return", names.Quote(actor))
	default:
		return &e.players[seat], refusal{}
	}
}

// activePlayer returns nil, and why, for anyone else.
func (e *encounter) activePlayer(actor string) (*member, refusal) {
	player, refused := e.connectedPlayer(actor)
	if player != nil && player.down {
		return nil, refuse(NotEligible, "%s is down; send a join when they get up", names.Quote(player.name))
	}
	return player, refused
}

func (e *encounter) leave(actor string) refusal {
	player, refused := e.connectedPlayer(actor)
	if player != nil {
		player.connected = false
		e.dropOut(player)
	}
	return refused
}

func (e *encounter) fall(actor string) refusal {
	wasProtected := e.loseProtected(e.actorOrHost(actor))
	player, refused := e.activePlayer(actor)
	if player != nil {
		player.down = true
		e.dropOut(player)
	}
	if wasProtected {
		return refusal{}
	}
	return refused
}

func (e *encounter) dropOut(player *member) {
	// Closing the gap keeps every vote's order within the size of the roster.
	for i := range e.players {
		if other := &e.players[i]; player.voteOrder > 0 && other.voteOrder > player.voteOrder {
			other.voteOrder--
		}
	}
	player.withdraw()
	if e.partyIsDown() {
		e.fail(causePartyDown, player.name)
	}
	e.countVotes()
}

func (e *encounter) partyIsDown() bool {
	return e.host() == nil && slices.ContainsFunc(e.players, func(p member) bool { return p.connected })
}

// join is a player arriving, returning or getting up.
func (e *encounter) join(actor string) refusal {
	actor = cmp.Or(actor, e.players[0].name)
	switch seat := e.seatOf(actor); {
	case seat >= 0:
		e.players[seat].connected, e.players[seat].down = true, false
	case len(e.players) == maxPlayers:
		return refuse(LimitReached, "an encounter holds at most %d players", maxPlayers)
	default:
		e.players = append(e.players, newPlayer(actor))
	}
	e.countVotes()
	return refusal{}
}
