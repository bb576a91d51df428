package pacifist

import "slices"

// A player may leave a fight open, end others, and come back. The checks that are
// asked after each event then see the new story by themselves. The rest are asked again here.

// followStory takes back what the snapshot's story allowed or forbade, and the request's does not.
func (e *encounter) followStory() {
	if e.earlierStory == nil || e.ending.result != "" {
		return
	}
	e.considerLocking()
	switch route := &e.route; {
	case route.status == StatusFailed:
		if route.lockedByCheck() && !route.shutAgain && e.turnedFalse(e.lockWhen) {
			e.returnToUnavailable()
		}
	case route.status == StatusUnavailable && route.timer == never:
	case e.turnedFalse(e.opensWhen):
		e.returnToUnavailable()
	case len(route.leaves) > 0:
		e.tracker().undo(e.condition, e.lostItsCheck)
	case route.progress > 0 && slices.ContainsFunc(e.leaves, e.lostItsCheck):
		// The condition stands met, and the snapshot no longer says by which of its nodes.
		e.clearVotes()
		e.startTracking(causeLapsed)
	}
}

func (e *encounter) returnToUnavailable() {
	e.route.progress, e.route.startedAt, e.route.locked, e.route.disqualifier = 0, never, false, notDisqualified
	e.clearVotes()
	e.enter(StatusUnavailable, causeStory)
}

func (e *encounter) lostItsCheck(n *node) bool { return e.turnedFalse(n.leaf.describe().asks) }

// turnedFalse reports whether a check fails, and the story may be why. One that the story has left as it was may
// fail for a reason that came too late to count, such as a later phase.
func (e *encounter) turnedFalse(k *check) bool { return e.storyTurned(k) && !e.holds(k, nil) }

func (e *encounter) storyTurned(k *check) bool {
	if k == nil {
		return false
	}
	return k.kind == checkStory && k.admits(e.earlierStory) != k.admits(e.story) || slices.ContainsFunc(k.children, e.storyTurned)
}

// undo wipes the progress of the leaves under n that are lost, and of the steps that a then began because of them.
func (t tracker) undo(n *node, lost func(*node) bool) {
	if n.leaf != nil && lost(n) {
		state := &t.states[n.slot]
		*state = leafState{started: state.started, since: state.since}
	}
	reached := true
	for _, child := range n.children {
		if !reached {
			t.wipe(child)
			continue
		}
		t.undo(child, lost)
		reached = n.join != joinThen || t.met(child)
	}
}

func (t tracker) wipe(n *node) {
	if n.leaf != nil {
		t.states[n.slot] = leafState{}
	}
	for _, child := range n.children {
		t.wipe(child)
	}
}
