package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
)

// roster is the players, in the order in which they joined. It is never empty.
type roster []Player

func newPlayer(name string) Player { return Player{Name: name, Connected: true, BufferedAt: never} }

// active reports whether the player can act and counts toward agreement.
func (p *Player) active() bool { return p.Connected && !p.Down }

func (p *Player) withdraw() { p.Vote, p.VoteOrder, p.BufferedAt = "", 0, never }

// seatOf is a player's place in the roster, or -1.
func (players roster) seatOf(name string) int {
	for i := range players {
		if players[i].Name == name {
			return i
		}
	}
	return -1
}

// host is the first active player, or nil.
func (players roster) host() *Player {
	for i := range players {
		if players[i].active() {
			return &players[i]
		}
	}
	return nil
}

func (players roster) actorOrHost(actor string) string {
	return cmp.Or(actor, cmp.Or(players.host(), &players[0]).Name)
}

func (players roster) anyConnected() bool {
	return slices.ContainsFunc(players, func(p Player) bool { return p.Connected })
}

func (players roster) partyIsDown() bool { return players.host() == nil && players.anyConnected() }

// connectedPlayer returns nil, and why, for anyone else.
func (f *foe) connectedPlayer(actor string) (*Player, refusal) {
	actor = f.players.actorOrHost(actor)
	switch seat := f.players.seatOf(actor); {
	case seat < 0:
		return nil, refuse(NotEligible, "%s is not a player here; list them in start.players, or send a join", names.Quote(actor))
	case !f.players[seat].Connected:
		return nil, refuse(NotEligible, "%s has left; send a join when they return", names.Quote(actor))
	default:
		return &f.players[seat], refusal{}
	}
}

// activePlayer returns nil, and why, for anyone else.
func (f *foe) activePlayer(actor string) (*Player, refusal) {
	player, refused := f.connectedPlayer(actor)
	if player != nil && player.Down {
		return nil, refuse(NotEligible, "%s is down; send a join when they get up", names.Quote(player.Name))
	}
	return player, refused
}

func (f *foe) leave(actor string) refusal {
	player, refused := f.connectedPlayer(actor)
	if player != nil {
		player.Connected = false
		f.dropOut(player, !player.Down)
	}
	return refused
}

func (f *foe) fall(actor string) refusal {
	wasProtected := f.loseProtected(f.players.actorOrHost(actor))
	player, refused := f.activePlayer(actor)
	if player != nil {
		player.Down = true
		f.dropOut(player, true)
	}
	if wasProtected {
		return refusal{}
	}
	return refused
}

func (f *foe) dropOut(player *Player, wasUp bool) {
	// Closing the gap keeps every vote's order within the size of the roster.
	for i := range f.players {
		if other := &f.players[i]; player.VoteOrder > 0 && other.VoteOrder > player.VoteOrder {
			other.VoteOrder--
		}
	}
	player.withdraw()
	if f.players.partyIsDown() && wasUp {
		f.tryPartyDown(player.Name)
	}
	if f.players.partyIsDown() && f.Result == "" {
		f.fail(causePartyDown, player.Name)
	}
	f.countVotes()
}

// tryPartyDown tries the endings for the loss of the last player who was up.
func (f *foe) tryPartyDown(last string) {
	f.inHand.actor = last
	if end := f.firstOpen(f.partyDownEndings, nil); end != nil {
		f.rollFor(end, last, causePartyDown)
	}
}

// join is a player arriving, returning or getting up.
func (f *foe) join(actor string) refusal {
	actor = cmp.Or(actor, f.players[0].Name)
	switch seat := f.players.seatOf(actor); {
	case seat >= 0:
		f.players[seat].Connected, f.players[seat].Down = true, false
	case len(f.players) == maxPlayers:
		return refuse(LimitReached, "an encounter holds at most %d players", maxPlayers)
	default:
		f.players = append(f.players, newPlayer(actor))
	}
	f.countVotes()
	return refusal{}
}
