package proof

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulesd/rulesd/internal/proof/states"
)

// forfeits has those found so far, by the fight's index and its choice.
type forfeits map[forfeitKey]*Forfeit

type forfeitKey struct {
	fight int
	Choice
}

func (m *move) forfeitKey() forfeitKey { return forfeitKey{m.fight.index, m.fight.choiceOf(m.outcome)} }

// findForfeits adds the choices that lose an ending, given the sure chart's approach to it.
func (j *judge) findForfeits(ending int, surely approach, found forfeits) {
	maybe := surely
	if j.hopeful != j.sure {
		maybe = j.hopeful.approachToEnd(j.hopeful.where(j.endings[ending]))
	}
	proved, lost := j.sure.leaving(surely, maybe), map[forfeitKey]bool{}
	if j.isStopped() {
		return
	}
	for _, m := range proved {
		key := m.forfeitKey()
		if found[key] == nil {
			found[key] = &Forfeit{Choice: key.Choice, Warned: true}
		}
		found[key].Warned = found[key].Warned && m.outcome.IsWarned
		if !lost[key] {
			lost[key], found[key].Loses = true, append(found[key].Loses, j.core.Endings[ending].Name)
		}
	}
	if j.hopeful != j.sure && !j.hasDoubts {
		j.hasDoubts = slices.ContainsFunc(j.hopeful.leaving(maybe, surely), func(m *move) bool { return !lost[m.forfeitKey()] })
	}
}

func (found forfeits) inOrder() []Forfeit {
	list := []Forfeit{}
	for _, key := range slices.SortedFunc(maps.Keys(found), func(a, b forfeitKey) int {
		return cmp.Or(cmp.Compare(a.fight, b.fight), cmp.Compare(a.Result, b.Result), cmp.Compare(a.Ending, b.Ending))
	}) {
		list = append(list, *found[key])
	}
	return list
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
