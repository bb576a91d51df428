package pacifist

import "github.com/rulesd/rulesd/base/fixed"

// A drift in thousandths a second is one in millionths a millisecond. A value moves by whole thousandths, and the
// snapshot carries the millionths that are left over. So how often the game calls cannot change the rounding.

// heading is 1 for a variable that drifts up, and -1 for one that drifts down.
func (v *variable) heading() fixed.Milli {
	if v.drift < 0 {
		return -1
	}
	return 1
}

// end is the bound that it drifts to.
func (v *variable) end() fixed.Milli {
	if v.drift < 0 {
		return v.min
	}
	return v.max
}

// timeToReach is how long a variable takes to drift to a value that lies ahead of it, within its bounds.
func (f *foe) timeToReach(v *variable, value fixed.Milli) fixed.Milli {
	millionths := (value-f.Variables[v.index].Value)*v.heading()*fixed.Unit - fixed.Milli(f.DriftCarry[v.carry])
	return fixed.MulDivUp(max(0, millionths), 1, v.drift*v.heading())
}

// drifted is how a variable will stand after so long.
func (f *foe) drifted(v *variable, after fixed.Milli) (value fixed.Milli, carry int) {
	if after >= f.timeToReach(v, v.end()) {
		return v.end(), 0
	}
	millionths := v.drift*v.heading()*after + fixed.Milli(f.DriftCarry[v.carry])
	return f.Variables[v.index].Value + millionths/fixed.Unit*v.heading(), int(millionths % fixed.Unit)
}

func (f *foe) drift(time fixed.Milli) {
	if time == 0 || f.Result != "" {
		return
	}
	f.fight.spend(visiting, len(f.drifting))
	for _, v := range f.drifting {
		f.Variables[v.index].Value, f.DriftCarry[v.carry] = f.drifted(v, time)
	}
}

// valueOf is a variable's value now or, while [foe.turnsTo] looks ahead, then.
func (f *foe) valueOf(v *variable) fixed.Milli {
	if f.ahead == 0 || v.drift == 0 {
		return f.Variables[v.index].Value
	}
	value, _ := f.drifted(v, f.ahead)
	return value
}

// nextCrossing is when drift next changes the answer of one of these checks, on the route's clock, or never.
func (f *foe) nextCrossing(checks []*valueCheck) fixed.Milli {
	if len(checks) == 0 || f.Result != "" {
		return never
	}
	f.fight.spend(visiting, 2*len(checks))
	next := never
	for _, k := range checks {
		if value, crosses := k.nextThreshold(f.valueOf(k.variable)); crosses {
			next = earliest(next, f.clock+f.timeToReach(k.variable, value))
		}
	}
	if next > maxTimer {
		return never
	}
	return f.onTheClock(next)
}

// maxCrossingsAhead bounds [foe.turnsTo]. Past it, the game is asked to call early, which does no harm.
const maxCrossingsAhead = 8

// turnsTo is when drift next turns a check to this answer, on the route's clock, or never.
func (f *foe) turnsTo(k *check, wanted bool) fixed.Milli {
	if k == nil || len(k.drifting) == 0 {
		return never
	}
	at, was := never, f.holds(k, nil)
	for range maxCrossingsAhead {
		at = f.nextCrossing(k.drifting)
		if at == never {
			break
		}
		f.ahead = at - f.clock
		answer := f.holds(k, nil)
		if answer == wanted && was != wanted {
			break
		}
		was = answer
	}
	f.ahead = 0
	return at
}

// heldOverUntil is the next crossing, if a trigger that has been held over will fire then, or else never.
func (f *foe) heldOverUntil(t *trigger) fixed.Milli {
	at := f.nextCrossing(f.watched)
	if at == never {
		return never
	}
	f.ahead = at - f.clock
	fires := f.holds(t.when, nil)
	f.ahead = 0
	return either(fires, at, never)
}

// nextByDrift is the first crossing that makes something happen, or never. The game need not call for the others.
func (f *foe) nextByDrift() fixed.Milli {
	next := never
	if len(f.watched) == 0 || f.Result != "" {
		return next
	}
	for _, t := range f.watchers {
		if !f.spent.has(t.index) && f.holds(t.when, nil) {
			next = earliest(next, f.heldOverUntil(t))
		}
		if !t.once || !f.spent.has(t.index) {
			next = earliest(next, f.turnsTo(t.when, true))
		}
	}
	if f.Status != StatusFailed {
		next = earliest(next, f.turnsTo(f.lockWhen, true))
	}
	if f.awaitsOnlyItsCheck(nil) {
		next = earliest(next, f.turnsTo(f.opensWhen, true))
	}
	if len(f.Nodes) > 0 {
		f.tracker().visitOpen(f.condition, func(n *node, state *NodeState) { next = earliest(next, f.turnsTo(n.holds, !state.Met)) })
	}
	return next
}
