package pacifist

import (
	"cmp"
	"slices"
	"sort"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// This file has the moves that bring a formula to a bound by a number of their own: an amount, a value to set, or a time to wait.

// valueMoves has those that need no trigger.
func (m *mover) valueMoves(b *bound) (moves []Move) {
	of := b.value.of
	variables := of.appendVariables(nil)
	for _, v := range variables {
		if m.isSetByGame(v) {
			moves = append(moves, m.setMove(b, v, v.max), m.setMove(b, v, v.min))
		}
	}
	if slices.ContainsFunc(variables, func(v *variable) bool { return v.drift != 0 }) && !m.compiled.inTurns {
		moves = append(moves, func(at *Position) (Event, bool) {
			time, helps := at.enough(b, 1, validate.MaxTime-at.now, (*foe).drift)
			return Event{At: at.now + time}, helps
		})
	}
	if !of.reads(ofHealth) {
		return moves
	}
	for _, source := range m.sources {
		moves = append(moves, m.sized(fixedMove(m.Damage(source.name, 0)), b))
	}
	return append(moves, func(at *Position) (Event, bool) {
		amount, helps := at.enough(b, 1, at.hurt(), func(f *foe, amount fixed.Milli) { f.BossHealth += amount })
		return Event{Type: EventHeal, Amount: &amount, Target: m.target}, helps
	})
}

// setMove sets a variable of the game's, as far toward one of its bounds as it takes.
func (m *mover) setMove(b *bound, v *variable, limit fixed.Milli) Move {
	return func(at *Position) (Event, bool) {
		from := at.valueOf(v)
		heading := fixed.Milli(cmp.Compare(limit, from))
		distance, helps := at.enough(b, 1, (limit-from)*heading, func(f *foe, distance fixed.Milli) { f.assign(v, from+distance*heading) })
		return Event{Type: EventSet, Name: v.name, Amount: new(from + distance*heading), Target: m.target}, helps
	}
}

// hangsOnAmount reports whether the amount of an event can bear on a bound, other than by the health that it takes.
func (m *mover) hangsOnAmount(b *bound) bool {
	return b.value != nil && (b.value.of.reads(ofAmount) || slices.ContainsFunc(m.causesOf(b.fact), func(c cause) bool { return m.causes.scaled.has(c.index) }))
}

// sized gives a move the amount that brings a formula to its bound, if any amount does more than none. A blow never kills.
func (m *mover) sized(move Move, b *bound) Move {
	return func(at *Position) (Event, bool) {
		event, useful := move(at)
		most, in := validate.MaxAmount, new(input)
		switch {
		case !useful:
			return event, false
		case event.Type == EventAction:
			in = cmp.Or(m.actionNamed(event.Name), in)
		case event.Type == EventDamage:
			source, _ := names.Find(at.sources, event.Source)
			in = cmp.Or(source, in)
			most = either(in.nonlethal, most, at.BossHealth-1)
		case event.Type != EventFinish:
			return event, false
		}
		amount, helps := at.enough(b, 0, most, func(f *foe, amount fixed.Milli) {
			f.inHand = eventInHand{actor: f.players.actorOrHost(event.Actor), amount: amount}
			if event.Type == EventDamage {
				f.BossHealth = max(f.BossHealth-amount, min(f.BossHealth, either(in.nonlethal, fixed.Unit, 1)))
			}
			for _, t := range in.triggers {
				if !f.spent.has(t.index) && f.holds(t.when, nil) {
					f.changeVariables(t.changes)
				}
			}
		})
		event.Amount = &amount
		return event, helps
	}
}

// enough finds a number, from least to most, with which a change brings a formula to a bound: the smallest that does.
// If most falls short, but comes nearer than least, it gives most. It takes the formula to move one way as the number grows.
func (at *Position) enough(b *bound, least, most fixed.Milli, change func(*foe, fixed.Milli)) (number fixed.Milli, helps bool) {
	valueWith := func(n fixed.Milli) fixed.Micro { return at.supposing(b.value.of, func(f *foe) { change(f, n) }) }
	if most < least {
		return 0, false
	}
	first, last := valueWith(0), valueWith(most)
	aims := b.aims(first)
	if len(aims) == 0 { // What is wanted is then that the number does not spoil it.
		return 0, least == 0 && len(b.aims(last)) > 0
	}
	toward := slices.IndexFunc(aims, func(a aim) bool { return a.shortfall(last) < a.shortfall(first) })
	if toward < 0 {
		return 0, false
	}
	// A formula that a bound stops is brought just that far.
	a := aims[toward]
	wanted := max(0, a.shortfall(last))
	for least < most {
		if middle := least + (most-least)/2; a.shortfall(valueWith(middle)) <= wanted {
			most = middle
		} else {
			least = middle + 1
		}
	}
	return most, true
}

// winningAmount is nil, which counts as 1, if the next roll for an ending succeeds anyway.
// Otherwise it is the least whole amount that lifts the chance over that roll, if one does.
func (f *foe) winningAmount(end *namedEnding) *fixed.Milli {
	if end.Chance == nil || f.fight.core.isImagined {
		return nil
	}
	defer func() { f.inHand = noEvent }()
	const most = int(validate.MaxAmount / fixed.Unit)
	roll := f.fight.nextRoll(endingLabel)
	wins := func(extra int) bool {
		f.inHand.amount = fixed.Milli(1+extra) * fixed.Unit
		return roll < f.chanceOf(end)
	}
	if wins(0) || !wins(most-1) {
		return nil
	}
	return new(fixed.Milli(1+sort.Search(most, wins)) * fixed.Unit)
}
