package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// spareAction is the name under which a condition can count spares.
const spareAction = "spare"

// isSpare is true for the one action that is sent as an event of its own, to which no effect applies.
func isSpare(action string) bool { return names.Fold(action) == spareAction }

func (f *foe) vote(actor string, vote Vote) refusal {
	if f.fight.Interrupted {
		return duringInterruption
	}
	if actor == "" && len(f.players) > 1 {
		return refusal{NotEligible, "with several players, a vote needs an actor"}
	}
	player, refused := f.activePlayer(actor)
	if player == nil {
		return refused
	}
	if action, used := f.actions[spareAction]; used && vote == VoteSpare && !f.isMet() {
		f.inHand.actor = player.Name
		counted := f.fireAndFeed(action)
		if counted {
			return refusal{}
		}
	}

	switch {
	case !f.hasSay(player):
		return f.refuseGuest()
	case f.Status == StatusChoiceOffered && player.Vote != "":
		return refuse(Repeated, "%s has already voted", names.Quote(player.Name))
	case f.Status == StatusChoiceOffered:
		f.cast(player, vote)
	case vote == VoteSpare && f.buffer() > 0 && f.Status != StatusFailed:
		player.BufferedAt = f.clock
	default:
		return refuse(NotOffered, "the choice is not on offer in status %s", f.Status)
	}
	return refusal{}
}

func (f *foe) refuseGuest() refusal {
	return refuse(NotEligible, "only the host, %s, decides", names.Quote(f.players.host().Name))
}

func (f *foe) clearVotes() {
	for i := range f.players {
		f.players[i].Vote, f.players[i].VoteOrder = "", 0
	}
}

func (f *foe) buffer() fixed.Milli {
	return f.onTheClock(cmp.Or(f.fight.Assists.Buffer, f.rules.Choice.Buffer))
}

func (f *foe) hasSay(player *Player) bool {
	return player.active() && (f.rules.Choice.Agreement != AgreementHost || player == f.players.host())
}

func (f *foe) eligible() []string {
	eligible := []string{}
	if f.Status == StatusChoiceOffered && !f.fight.Interrupted {
		for i := range f.players {
			if player := &f.players[i]; player.Vote == "" && f.hasSay(player) {
				eligible = append(eligible, player.Name)
			}
		}
	}
	return eligible
}

func (f *foe) cast(player *Player, vote Vote) {
	order := 1
	for _, other := range f.players {
		if other.Vote != "" {
			order++
		}
	}
	player.Vote, player.VoteOrder = vote, order
	f.countVotes()
}

// castBufferedSpares takes them as they were pressed, in roster order on a tie.
func (f *foe) castBufferedSpares() {
	var early []*Player
	for i := range f.players {
		if player := &f.players[i]; player.BufferedAt != never {
			early = append(early, player)
		}
	}
	slices.SortStableFunc(early, func(a, b *Player) int { return cmp.Compare(a.BufferedAt, b.BufferedAt) })
	for _, player := range early {
		fresh := f.clock-player.BufferedAt <= f.buffer()
		player.BufferedAt = never
		if fresh && f.Status == StatusChoiceOffered && f.hasSay(player) {
			f.cast(player, VoteSpare)
		}
	}
}

// ballot is the votes of one side.
type ballot struct {
	count int
	last  *Player
}

func (b *ballot) add(player *Player) {
	b.count++
	if b.last == nil || player.VoteOrder > b.last.VoteOrder {
		b.last = player
	}
}

// countVotes ends the offer once agreement is reached or impossible.
func (f *foe) countVotes() {
	host := f.players.host()
	if f.Status != StatusChoiceOffered || host == nil {
		return
	}
	if f.rules.Choice.Mode == ModeAutomatic {
		f.commit(host.Name, "automatic")
		return
	}

	var voters int
	var spare, fight ballot
	for i := range f.players {
		if player := &f.players[i]; f.hasSay(player) {
			voters++
			switch player.Vote {
			case VoteSpare:
				spare.add(player)
			case VoteFight:
				fight.add(player)
			}
		}
	}
	needed, tolerated := f.rules.Choice.Agreement.thresholds(voters)
	switch {
	case spare.count >= needed:
		f.commit(spare.last.Name, "agreed")
	case fight.count > tolerated:
		f.fail(causeRefused, fight.last.Name)
	}
}

// thresholds gives the votes needed to spare, and how many against leave that possible.
func (a Agreement) thresholds(voters int) (needed, tolerated int) {
	switch a {
	case AgreementUnanimous:
		return voters, 0
	case AgreementMajority:
		needed = voters/2 + 1
		return needed, voters - needed
	}
	return 1, 0
}
