package pacifist

import (
	"encoding/binary"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// A situation is how a fight stands, but for what time changes bit by bit. It has which timers run and
// on which side of each check a drifting variable is, and not how long is left or the variable's value.
// So two players who make the same moves at other speeds pass through the same situations.

// AppendSituation appends a key for the present situation. Under turns, where nobody is quicker than another, it leaves nothing out.
func (l *Live) AppendSituation(key []byte) []byte {
	for i, f := range l.fight.foes {
		switch {
		case f.Result != "":
			key = append(append(append(append(key, f.Result...), 0), f.Ending...), 0)
		case f.inTurns:
			key = f.appendTiming(f.appendStanding(key))
		default:
			key = append(f.appendStanding(key), byte(bit(f.takesEarlySpare())))
			for _, k := range l.gauges[i] {
				value := f.evaluate(k.of)
				key = append(key, byte(bit(value >= k.low)+bit(value > k.high)))
			}
		}
	}
	return key
}

// AppendState appends a key that is the same for two fights with the same start and the same future in this attempt, luck and attacks aside.
func (l *Live) AppendState(key []byte) []byte {
	for _, f := range l.fight.foes {
		key = f.appendTiming(f.appendStanding(append(append(key, f.Result...), f.Ending...)))
		key = appendNumbers(key, f.DriftCarry...)
		for i := range f.players {
			key = appendNumbers(key, either(f.players[i].BufferedAt == never, never, f.clock-f.players[i].BufferedAt))
		}
	}
	return appendNumbers(key, either(l.readsAttempt, l.fight.Attempt, 0))
}

// NextChange is the first time at which the situation may change, or an attack start, with no event. It is -1 for never, and under turns.
// It does not foresee a check whose formula is more than a variable.
func (l *Live) NextChange() fixed.Milli {
	g := &l.fight
	next := g.nextAt()
	if g.core.inTurns || !g.running() {
		return next
	}
	for i, f := range g.foes {
		if crossing := f.nextCrossing(l.timed[i]); crossing != never {
			next = earliest(next, f.onGameClock(crossing))
		}
		if f.Status == StatusConditionComplete && !f.takesEarlySpare() {
			next = earliest(next, f.onGameClock(f.Timer-f.buffer()))
		}
	}
	return next
}

// takesEarlySpare reports whether the offer is on its way, and near enough for a spare to be buffered until then.
func (f *foe) takesEarlySpare() bool {
	return f.Status == StatusConditionComplete && f.Timer-f.clock <= f.buffer()
}

func (p *Profile) gauges() (gauges []*valueCheck) {
	for b := range p.claims().bounds() {
		if k := b.value; k != nil && slices.ContainsFunc(k.of.operands, operand.drifts) && !slices.Contains(gauges, k) {
			gauges = append(gauges, k)
		}
	}
	return gauges
}

// appendStanding appends the part of a foe's state that belongs to a situation.
func (f *foe) appendStanding(key []byte) []byte {
	key = append(key, f.Status...)
	key = appendNumbers(key, bit(f.Timer != never), int64(f.hurt()), int64(f.Phase), bit(f.isAlone()), int64(f.spent[0]), int64(f.spent[1]))
	key = appendNumbers(key, len(f.flags.names)+len(f.sharedFlags.names), len(f.Nodes))
	if len(f.flags.names)+len(f.sharedFlags.names) > 0 {
		flags := convert(slices.Concat(f.flags.names, f.sharedFlags.names), names.Fold)
		slices.Sort(flags)
		for _, flag := range flags {
			key = append(append(key, flag...), 0)
		}
	}
	for i := range f.players {
		key = append(key, byte(bit(f.players[i].Down)))
	}
	for _, v := range f.variables {
		if v.drift == 0 {
			key = appendNumbers(key, f.Variables[v.index].Value)
		}
	}
	for i := range f.Nodes {
		switch node := &f.Nodes[i]; {
		case node.Met:
			key = append(key, 'm')
		case !node.Started:
			key = append(key, '-')
		default:
			key = appendNumbers(append(key, 'o', byte(bit(node.Waiting))), either(f.leaves[i].drifts, 0, node.Value))
		}
	}
	return key
}

// appendTiming appends the rest: what time changes bit by bit, and the votes, which show only who was quicker.
func (f *foe) appendTiming(key []byte) []byte {
	key = appendNumbers(key, max(-1, f.Timer-f.clock))
	for i := range f.players {
		key = append(key, byte(bit(f.players[i].Vote == VoteSpare)+2*bit(f.players[i].Vote == VoteFight)))
	}
	for _, v := range f.drifting {
		key = appendNumbers(key, f.Variables[v.index].Value)
	}
	for i, node := range f.Nodes {
		if f.isMet() { // Its since is an age.
			node.Since = f.clock - node.Since
		}
		if node.Started && !node.Met {
			done, _ := f.leaves[i].leaf.measure(&node, f.moment())
			key = appendNumbers(key, done)
		}
	}
	return key
}

func appendNumbers[N ~int | ~int64](key []byte, numbers ...N) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}
