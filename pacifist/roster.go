package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/internal/support/names"
)

func newPlayer(name string) Player { return Player{Name: name, Connected: true, BufferedAt: never} }

// active reports whether the player can act and counts toward agreement.
func (p *Player) active() bool { return p.Connected && !p.Down }

func (p *Player) withdraw() { p.Vote, p.VoteOrder, p.BufferedAt = "", 0, never }

// seatOf is a player's place in the roster, or -1.
func (s *State) seatOf(name string) int {
	return slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == name })
}

// host is the first active player, or nil.
func (e *encounter) host() *Player {
	for i := range e.Players {
		if e.Players[i].active() {
			return &e.Players[i]
		}
	}
	return nil
}

func (e *encounter) actorOrHost(actor string) string {
	return cmp.Or(actor, cmp.Or(e.host(), &e.Players[0]).Name)
}

// connectedPlayer returns nil, and why, for anyone else.
func (e *encounter) connectedPlayer(actor string) (*Player, refusal) {
	actor = e.actorOrHost(actor)
	switch seat := e.seatOf(actor); {
	case seat < 0:
		return nil, refuse(NotEligible, "%s is not a player here; list them in start.players, or send a join", names.Quote(actor))
	case !e.Players[seat].Connected:
		return nil, refuse(NotEligible, "%s has left; send a join when they return", names.Quote(actor))
	default:
		return &e.Players[seat], refusal{}
	}
}

// activePlayer returns nil, and why, for anyone else.
func (e *encounter) activePlayer(actor string) (*Player, refusal) {
	player, refused := e.connectedPlayer(actor)
	if player != nil && player.Down {
		return nil, refuse(NotEligible, "%s is down; send a join when they get up", names.Quote(player.Name))
	}
	return player, refused
}

func (e *encounter) leave(actor string) refusal {
	player, refused := e.connectedPlayer(actor)
	if player != nil {
		player.Connected = false
		e.dropOut(player)
	}
	return refused
}

func (e *encounter) fall(actor string) refusal {
	wasWard := e.loseWard(e.actorOrHost(actor))
	player, refused := e.activePlayer(actor)
	if player != nil {
		player.Down = true
		e.dropOut(player)
	}
	if wasWard {
		return refusal{}
	}
	return refused
}

func (e *encounter) dropOut(player *Player) {
	// Closing the gap keeps every vote's order within the size of the roster.
	for i := range e.Players {
		if other := &e.Players[i]; player.VoteOrder > 0 && other.VoteOrder > player.VoteOrder {
			other.VoteOrder--
		}
	}
	player.withdraw()
	if e.host() == nil && slices.ContainsFunc(e.Players, func(p Player) bool { return p.Connected }) {
		e.fail(causePartyDown, player.Name)
	}
	e.countVotes()
}

// join is a player arriving, returning or getting up.
func (e *encounter) join(actor string) refusal {
	actor = cmp.Or(actor, e.Players[0].Name)
	switch seat := e.seatOf(actor); {
	case seat >= 0:
		e.Players[seat].Connected, e.Players[seat].Down = true, false
	case len(e.Players) == maxPlayers:
		return refuse(LimitReached, "an encounter holds at most %d players", maxPlayers)
	default:
		e.Players = append(e.Players, newPlayer(actor))
	}
	e.countVotes()
	return refusal{}
}
