package proof

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulesd/rulesd/internal/proof/states"
)

func (j *judge) findForfeits() {
	byChoice, fightIndex := map[Choice]*Forfeit{}, map[string]int{}
	for i, surely := range j.approaches {
		if surely == nil || j.hopeful == nil {
			continue
		}
		maybe := surely
		if j.hopeful != j.sure {
			maybe = j.hopeful.approachToEnd(j.hopeful.where(j.endings[i]))
		}
		name, proved := j.report.Endings[i].Name, j.sure.leaving(surely, maybe)
		if j.isStopped() {
			break
		}
		lost := map[Choice]bool{}
		for _, m := range proved {
			choice := m.fight.choiceOf(m.outcome)
			if byChoice[choice] == nil {
				byChoice[choice], fightIndex[choice.Fight] = &Forfeit{Choice: choice, Warned: true}, m.fight.index
			}
			forfeit := byChoice[choice]
			forfeit.Warned = forfeit.Warned && m.outcome.IsWarned
			if !lost[choice] {
				lost[choice], forfeit.Loses = true, append(forfeit.Loses, name)
			}
		}
		if j.hopeful != j.sure && !j.hasDoubts {
			j.hasDoubts = slices.ContainsFunc(j.hopeful.leaving(maybe, surely), func(m *move) bool { return !lost[m.fight.choiceOf(m.outcome)] })
		}
	}
	for _, choice := range slices.SortedFunc(maps.Keys(byChoice), func(a, b Choice) int {
		return cmp.Or(cmp.Compare(fightIndex[a.Fight], fightIndex[b.Fight]), cmp.Compare(a.Result, b.Result), cmp.Compare(a.Ending, b.Ending))
	}) {
		j.report.Forfeits = append(j.report.Forfeits, *byChoice[choice])
	}
}

// leaving lists the moves that can lead from a state of one approach to one that is not in another.
func (c *chart) leaving(before, after approach) (moves []*move) {
	for k, r := range c.reached {
		for _, m := range r.moves {
			from := c.And(m.from, before[k].all())
			if from != states.Empty && c.Minus(from, c.Before(after[k].all(), m.change)) != states.Empty {
				moves = append(moves, m)
			}
		}
	}
	return moves
}
