package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// spareAction is the name under which a condition can count spares.
const spareAction = "spare"

func (e *encounter) vote(actor string, vote Vote) refusal {
	if e.interrupted {
		return duringInterruption
	}
	if actor == "" && len(e.players) > 1 {
		return refusal{NotEligible, "with several players, a vote needs an actor"}
	}
	player, refused := e.activePlayer(actor)
	if player == nil {
		return refused
	}
	if action, used := e.actions[spareAction]; used && vote == VoteSpare && e.feed(deed{action, fixed.Unit}, player.name) {
		return refusal{}
	}

	switch {
	case !e.hasSay(player):
		return e.refuseGuest()
	case e.route.status == StatusChoiceOffered && player.vote != "":
		return refuse(Repeated, "%s has already voted", names.Quote(player.name))
	case e.route.status == StatusChoiceOffered:
		e.cast(player, vote)
	case vote == VoteSpare && e.buffer() > 0 && e.route.status != StatusFailed:
		player.bufferedAt = e.clock
	default:
		return refuse(NotOffered, "the choice is not on offer in status %s", e.route.status)
	}
	return refusal{}
}

func (e *encounter) refuseGuest() refusal {
	return refuse(NotEligible, "only the host, %s, decides", names.Quote(e.host().name))
}

func (e *encounter) clearVotes() {
	for i := range e.players {
		e.players[i].vote, e.players[i].voteOrder = "", 0
	}
}

func (e *encounter) buffer() fixed.Milli { return cmp.Or(e.assists.Buffer, e.rules.Choice.Buffer) }

func (e *encounter) hasSay(player *member) bool {
	return player.active() && (e.rules.Choice.Agreement != AgreementHost || player == e.host())
}

func (e *encounter) eligible() []string {
	eligible := []string{}
	if e.route.status == StatusChoiceOffered && !e.interrupted {
		for i := range e.players {
			if player := &e.players[i]; player.vote == "" && e.hasSay(player) {
				eligible = append(eligible, player.name)
			}
		}
	}
	return eligible
}

func (e *encounter) cast(player *member, vote Vote) {
	order := 1
	for _, other := range e.players {
		if other.vote != "" {
			order++
		}
	}
	player.vote, player.voteOrder = vote, order
	e.countVotes()
}

// castBufferedSpares takes them as they were pressed, in roster order on a tie.
func (e *encounter) castBufferedSpares() {
	var early []*member
	for i := range e.players {
		if player := &e.players[i]; player.bufferedAt != never {
			early = append(early, player)
		}
	}
	slices.SortStableFunc(early, func(a, b *member) int { return cmp.Compare(a.bufferedAt, b.bufferedAt) })
	for _, player := range early {
		fresh := e.clock-player.bufferedAt <= e.buffer()
		player.bufferedAt = never
		if fresh && e.route.status == StatusChoiceOffered && e.hasSay(player) {
			e.cast(player, VoteSpare)
		}
	}
}

// ballot is the votes of one side.
type ballot struct {
	count int
	last  *member
}

func (b *ballot) add(player *member) {
	if b.count++; b.last == nil || player.voteOrder > b.last.voteOrder {
		b.last = player
	}
}

// countVotes ends the offer once agreement is reached or impossible.
func (e *encounter) countVotes() {
	host := e.host()
	if e.route.status != StatusChoiceOffered || host == nil {
		return
	}
	if e.rules.Choice.Mode == ModeAutomatic {
		e.commit(host.name, "automatic")
		return
	}

	var voters int
	var spare, fight ballot
	for i := range e.players {
		if player := &e.players[i]; e.hasSay(player) {
			voters++
			switch player.vote {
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
		e.commit(spare.last.name, "agreed")
	case fight.count > tolerated:
		e.fail(causeRefused, fight.last.name)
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
