package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// Under variables and triggers, one check may take many moves, and those may need others first. This file guesses how many.

const (
	// stepEstimate is for one move. What must be done first to allow it counts for preparation times less,
	// so that using up a preparation still comes out nearer.
	stepEstimate = 1 << 24
	preparation  = 16
	// farEstimate is for what no move is seen to bring nearer.
	farSteps    = 10_000
	farEstimate = farSteps * stepEstimate
	// maxEstimateWork keeps one guess cheap. Past it, no more triggers are tried out.
	maxEstimateWork = 50_000 * visit
)

// estimator works back from what is wanted, through the triggers that would bring it about, for one position.
type estimator struct {
	*Profile
	at *Position
	// workBefore is what the position had spent when the guess began.
	workBefore int
	// toFire has, for each trigger, 1 more than its estimate, or 0 if it has none yet.
	toFire [maxTriggers]int64
}

func (e *estimator) estimate(c *claim) (total int64) {
	e.at.fight.spend(visiting, 1)
	if c.leaf != nil {
		return e.toTurn(c.leaf)
	}
	if c.either {
		total = farEstimate
	}
	for _, part := range c.parts {
		if c.either {
			total = min(total, e.estimate(part))
		} else {
			total += e.estimate(part)
		}
	}
	return total
}

func (e *estimator) toTurn(b *bound) int64 {
	value, known := e.at.value(b.fact)
	flag, isFlag := b.fact.(flagFact)
	switch {
	case !known || b.admits(value):
		return 0
	case b.value != nil:
		return e.toMove(b)
	case isFlag && value == 0 && len(e.causes.ofFlag[flag.key]) > 0:
		return e.byAny(e.causes.ofFlag[flag.key])
	case isFlag && value == 1 && len(e.causesOf(flag)) > 0:
		return e.byAny(e.causes.ofClearing[flag.key])
	}
	return stepEstimate
}

func (e *estimator) byAny(causes []cause) int64 {
	best := int64(farEstimate)
	for _, c := range causes {
		best = min(best, e.after(c.trigger, 1))
	}
	return best
}

// after is for firing a trigger so many times.
func (e *estimator) after(t *trigger, times int64) int64 {
	e.at.fight.spend(visiting, 1)
	if t.once && e.at.spent.has(t.index) || slices.Contains(e.compiled.startTriggers, t) {
		return farEstimate
	}
	if e.toFire[t.index] == 0 {
		e.toFire[t.index] = 1 + farEstimate // This is what a trigger that waits for itself finds.
		e.toFire[t.index] = 1 + e.estimate(e.causes.firing[t.index])
	}
	if e.toFire[t.index] > farEstimate {
		return farEstimate
	}
	return min(times*stepEstimate+(e.toFire[t.index]-1)/preparation, farEstimate)
}

// toMove counts how often the best trigger, or a unit of drift, would have to do to a formula what it does now.
func (e *estimator) toMove(b *bound) int64 {
	at, of, best := e.at, b.value.of, int64(farEstimate)
	now := at.evaluate(of)
	aims := b.aims(now)
	stepsBy := func(later fixed.Micro) int64 {
		steps := int64(farSteps)
		for _, a := range aims {
			if gain := (later - now) * a.heading; gain > 0 {
				steps = min(steps, fixed.MulDivUp(int64(a.shortfall(now)), 1, gain))
			}
		}
		return steps
	}
	for _, c := range e.causesOf(b.fact) {
		if at.fight.work-e.workBefore > maxEstimateWork {
			break
		}
		if steps := stepsBy(at.supposing(of, func(f *foe) { f.changeVariables(c.does.changes) })); steps < farSteps {
			best = min(best, e.after(c.trigger, steps))
		}
	}
	if len(at.drifting) > 0 {
		best = min(best, stepEstimate*stepsBy(at.supposing(of, func(f *foe) { f.drift(fixed.Unit) })))
	}
	if best == farEstimate && (of.reads(ofHealth) || slices.ContainsFunc(of.appendVariables(nil), e.isSetByGame)) {
		return stepEstimate
	}
	return best
}

// supposing evaluates a formula as it would be after a change to the foe's variables, its health or the event in hand.
func (at *Position) supposing(of *boundFormula, change func(*foe)) fixed.Micro {
	at.fight.spend(visiting, 16+len(at.Variables)/4)
	f := at.foe
	f.Variables, f.DriftCarry = slices.Clone(f.Variables), slices.Clone(f.DriftCarry)
	change(&f)
	return f.evaluate(of)
}

// turnsToWait is for the timers that are running, each of whose turns is a move.
func (at *Position) turnsToWait() (total int64) {
	until := func(clock fixed.Milli) {
		if clock != never {
			total += min(int64((at.onTheClock(clock)-at.clock)/fixed.Unit), farSteps-1) * stepEstimate
		}
	}
	switch at.Status {
	case StatusTracking:
		t := at.tracker()
		t.visitOpen(at.condition, func(n *node, state *NodeState) { until(n.leaf.dueAt(state, t.at)) })
	case StatusChoiceOffered:
	default:
		until(at.Timer)
	}
	return total
}
