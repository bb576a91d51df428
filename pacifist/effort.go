package pacifist

import "github.com/rulesd/rulesd/base/fault"

// Work is counted in visits to a node of the condition, a check or a mark of the pattern.
const (
	// maxWork is above the longest list of events under a condition of the most
	// nodes, unless those are deeply nested or pass milestones over and over.
	maxWork = 20_000_000
	// maxGroupWork is less, since maxWork counts on a call's events being few, and foes multiply them.
	maxGroupWork = maxWork / 4
	// signalWork stands for the memory of a signal, which is kept until the call ends.
	signalWork = 150
	// flagWork is for filing a flag, and bytesPerWork for spelling a name afresh.
	flagWork     = 20
	bytesPerWork = 4
	// spellingWork is for writing out one signal of the reply. It brings the next call of stop nearer, but has no part in maxWork.
	spellingWork = 50
	// firstStop is more work than ordinary play does, and stopInterval is the work between two later calls of stop.
	firstStop    = 20_000
	stopInterval = 100_000
)

// effort ends a call that is too much work, or that nobody waits for.
type effort struct {
	work, mostWork, nextStop int
	stop                     func() error
	// stopped is the error of stop. givenUp is that, or else says that the work is too much.
	stopped, givenUp error
}

func (e *effort) mayGoOn() bool {
	switch {
	case e.givenUp != nil:
	case e.work > e.mostWork:
		e.givenUp = fault.At(fault.InvalidRequest, "/events", "are too much work for one call under a rule set this large; send them in several calls")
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

// signalWork is for a signal that one event can cause. A boss's are bounded by the number of events, but a group multiplies them.
func (e *encounter) signalWork() int {
	if e.group == nil {
		return 0
	}
	return signalWork
}

// cost is the work of a pass over the leaves under n, each of which is looked at once for every join above it.
func (n *node) cost(joins int) (work int) {
	if n.leaf != nil {
		return max(1, joins)
	}
	for _, child := range n.children {
		work += child.cost(joins + 1)
	}
	return work
}
