package pacifist

import "github.com/rulesd/rulesd/base/fault"

// task is a kind of work that a large request can multiply.
type task int

const (
	// visiting is one look at a node of the condition, a check, an ending, a flag, a timer or a mark of the pattern.
	visiting task = iota
	// signalling is one signal of the few that an event can cause, and repeating one of the many that the rules can make it cause.
	// Their price stands for memory, which is kept until the call ends.
	signalling
	repeating
	// filing is one flag that is given to another foe, and folding one byte of a name that is compared afresh.
	filing
	folding
	// copying is one player or one byte of a refusal, which are made again for each foe.
	copying
	// rolling is one byte that the dice hash.
	rolling
	// attacking is one stretch of the pattern in the journal, and starting one leaf as tracking starts. Their price stands for memory.
	attacking
	starting
	tasks
)

// visit is the unit of work. It is not 1, so that folding a byte can cost less.
const visit = 4

// tariff is the price of each task, and the most that a call may spend.
type tariff struct {
	prices [tasks]int
	limit  int
}

var (
	// A boss's limit is above the longest list of events under a condition of the most nodes, unless those are deeply
	// nested or pass milestones over and over. What is bounded by the number of events alone is free.
	bossTariff = tariff{[tasks]int{visiting: visit, repeating: 150 * visit, filing: 20 * visit, folding: 1}, 20_000_000 * visit}
	// A group's foes multiply its events, so it pays for everything and may spend less.
	groupTariff = tariff{[tasks]int{visiting: visit, signalling: 150 * visit, repeating: 150 * visit, filing: 20 * visit, folding: 1, copying: visit}, 5_000_000 * visit}
	// Triggers and formulas multiply events too. With drift they act between events, so that nothing is bounded by the number of those.
	triggerTariff = tariff{
		[tasks]int{
			visiting: visit, signalling: 150 * visit, repeating: 150 * visit, filing: 20 * visit, folding: 1, copying: visit,
			rolling: 1, attacking: 150 * visit, starting: 10 * visit,
		},
		5_000_000 * visit,
	}
)

const (
	// firstStop is more work than ordinary play does, and stopInterval is the work between two later calls of stop.
	firstStop    = 20_000 * visit
	stopInterval = 100_000 * visit
	// writingWork is for one signal of the reply. It brings the next call of stop nearer, but does not count toward the limit.
	writingWork = 50 * visit
)

// effort ends a call that is too much work, or that nobody waits for.
type effort struct {
	tariff         *tariff
	work, nextStop int
	stop           func() error
	// stopped is the error of stop. givenUp is that, or else says that the work is too much.
	stopped, givenUp error
}

func newEffort(c *Core, stop func() error) effort {
	e := effort{tariff: &groupTariff, stop: stop, nextStop: firstStop}
	switch {
	case c.hasFormulaOrTrigger():
		e.tariff = &triggerTariff
	case c.lone:
		e.tariff = &bossTariff
	}
	return e
}

// startNextCall is for a [Live] fight, each of whose steps may do the work of a call. It brings stop no further off.
func (e *effort) startNextCall() { e.work, e.nextStop = 0, e.nextStop-e.work }

// spend is the one place where work is counted.
func (e *effort) spend(t task, times int) { e.work += e.tariff.prices[t] * times }

func (e *effort) mayGoOn() bool {
	switch {
	case e.givenUp != nil:
	case e.work > e.tariff.limit:
		e.givenUp = fault.At(fault.InvalidRequest, "/events", "are too much work for one call under these rules; send them in several calls, and run the clock in shorter steps")
	case e.isStopped():
		e.givenUp = e.stopped
	}
	return e.givenUp == nil
}

func (e *effort) isStopped() bool {
	if e.work > e.nextStop && e.stopped == nil {
		e.nextStop, e.stopped = e.work+stopInterval, e.stop()
	}
	return e.stopped != nil
}

// visits counts those of a pass over the leaves under n, each of which is looked at once for every join above it.
func (n *node) visits(joins int) (count int) {
	if n.leaf != nil {
		return max(1, joins)
	}
	for _, child := range n.children {
		count += child.visits(joins + 1)
	}
	return count
}
