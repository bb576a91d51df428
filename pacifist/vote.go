package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/names"
)

// spareAction is the name under which a condition can count spares.
const spareAction = "spare"

func (e *encounter) vote(actor string, vote Vote) refusal {
	if e.Interrupted {
		return refusal{Interrupted, "the encounter is interrupted; send a resume first"}
	}
	if actor == "" && len(e.Players) > 1 {
		return refusal{NotEligible, "with several players, a vote needs an actor"}
	}
	player, refused := e.activePlayer(actor)
	if player == nil {
		return refused
	}
	if action, used := e.actions[spareAction]; used && vote == VoteSpare && e.feed(action, player.Name) {
		return refusal{}
	}

	switch {
	case !e.hasSay(player):
		return refuse(NotEligible, "only the host, %s, decides", names.Quote(e.host().Name))
	case e.Status == StatusChoiceOffered && player.Vote != "":
		return refuse(Repeated, "%s has already voted", names.Quote(player.Name))
	case e.Status == StatusChoiceOffered:
		e.cast(player, vote)
	case vote == VoteSpare && e.buffer() > 0 && e.Status != StatusFailed:
		player.BufferedAt = e.Clock
	default:
		return refuse(NotOffered, "the choice is not on offer in status %s", e.Status)
	}
	return refusal{}
}

func (e *encounter) buffer() fixed.Milli { return cmp.Or(e.Assists.Buffer, e.rules.Choice.Buffer) }

func (e *encounter) hasSay(player *Player) bool {
	return player.active() && (e.rules.Choice.Agreement != AgreementHost || player == e.host())
}

func (e *encounter) eligible() []string {
	eligible := []string{}
	if e.Status == StatusChoiceOffered && !e.Interrupted {
		for i := range e.Players {
			if player := &e.Players[i]; player.Vote == "" && e.hasSay(player) {
				eligible = append(eligible, player.Name)
			}
		}
	}
	return eligible
}

func (e *encounter) cast(player *Player, vote Vote) {
	order := 1
	for _, other := range e.Players {
		if other.Vote != "" {
			order++
		}
	}
	player.Vote, player.VoteOrder = vote, order
	e.countVotes()
}

// castBufferedSpares takes them as they were pressed, in roster order on a tie.
func (e *encounter) castBufferedSpares() {
	var early []*Player
	for i := range e.Players {
		if player := &e.Players[i]; player.BufferedAt != never {
			early = append(early, player)
		}
	}
	slices.SortStableFunc(early, func(a, b *Player) int { return cmp.Compare(a.BufferedAt, b.BufferedAt) })
	for _, player := range early {
		fresh := e.Clock-player.BufferedAt <= e.buffer()
		player.BufferedAt = never
		if fresh && e.Status == StatusChoiceOffered && e.hasSay(player) {
			e.cast(player, VoteSpare)
		}
	}
}

// ballot is the votes of one side.
type ballot struct {
	count int
	last  *Player
}

func (b *ballot) add(player *Player) {
	if b.count++; b.last == nil || player.VoteOrder > b.last.VoteOrder {
		b.last = player
	}
}

// countVotes ends the offer once agreement is reached or impossible.
func (e *encounter) countVotes() {
	host := e.host()
	if e.Status != StatusChoiceOffered || host == nil {
		return
	}
	if e.rules.Choice.Mode == ModeAutomatic {
		e.commit(host.Name, "automatic")
		return
	}

	var voters int
	var spare, fight ballot
	for i := range e.Players {
		if player := &e.Players[i]; e.hasSay(player) {
			voters++
			switch player.Vote {
			case VoteSpare:
				spare.add(player)
			case VoteFight:
				fight.add(player)
			}
		}
	}
	needed, tolerated := e.rules.Choice.Agreement.thresholds(voters)
	switch {
	case spare.count >= needed:
		e.commit(spare.last.Name, "agreed")
	case fight.count > tolerated:
		e.fail(causeRefused, fight.last.Name)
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
