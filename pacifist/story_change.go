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
		if route.lockedByCheck() && !route.shutAgain && e.storyTurned(e.lockWhen, false) {
			e.returnToUnavailable()
		}
	case route.status == StatusUnavailable && route.timer == never:
	case e.storyTurned(e.opensWhen, false):
		e.returnToUnavailable()
	case len(route.leaves) > 0:
		e.tracker().undo(e.condition, e.lostItsCheck)
	case route.progress > 0 && slices.ContainsFunc(e.leaves, e.lostItsCheck):
		// A snapshot of format 2 does not say which counts met the condition.
		e.clearVotes()
		e.startTracking(causeLapsed)
	}
}

func (e *encounter) returnToUnavailable() {
	e.route.progress, e.route.startedAt, e.route.locked, e.route.disqualifier = 0, never, false, notDisqualified
	e.clearVotes()
	e.enter(StatusUnavailable, causeStory)
}

func (e *encounter) lostItsCheck(n *node) bool { return e.storyTurned(n.leaf.describe().asks, false) }

// storyTurned reports whether a check now has this answer, and the change of story is among the reasons.
// A check may also fail for what came too late to count, such as a later phase, and then nothing is taken back.
func (e *encounter) storyTurned(k *check, answer bool) bool {
	switch {
	case k == nil || e.holds(k, nil) != answer:
		return false
	case k.kind == checkStory:
		return k.admits(e.earlierStory) != answer
	case k.kind == checkNot:
		answer = !answer
	}
	return slices.ContainsFunc(k.children, func(child *check) bool { return e.storyTurned(child, answer) })
}

func (k *check) asksStory() bool {
	return k != nil && (k.kind == checkStory || slices.ContainsFunc(k.children, (*check).asksStory))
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
