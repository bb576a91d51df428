package pacifist

import "slices"

// A player may leave a fight open, end others, and come back. The checks that are
// asked after each event then see the new story by themselves. The rest are asked again here.

// followStory takes back what the snapshot's story allowed or forbade, and the request's does not.
func (f *foe) followStory() {
	if f.fight.earlierStory == nil || f.Result != "" {
		return
	}
	f.considerLocking()
	switch {
	case f.Status == StatusFailed:
		if f.lockedByCheck() && !f.ShutAgain && f.storyTurned(f.lockWhen, false) {
			f.returnToUnavailable()
		}
	case f.Status == StatusUnavailable && f.Timer == never:
	case f.storyTurned(f.opensWhen, false):
		f.returnToUnavailable()
	case len(f.Nodes) > 0:
		f.tracker().undo(f.condition, f.lostItsCheck)
	case f.Progress > 0 && slices.ContainsFunc(f.leaves, f.lostItsCheck):
		// A snapshot of format 2 does not say which counts met the condition.
		f.clearVotes()
		f.startTracking(causeLapsed)
	}
}

func (f *foe) returnToUnavailable() {
	f.Progress, f.StartedAt, f.Locked = 0, never, false
	f.clearDisqualifier()
	f.clearVotes()
	f.enter(StatusUnavailable, causeStory)
}

func (f *foe) lostItsCheck(n *node) bool { return f.storyTurned(n.leaf.describe().asks, false) }

// storyTurned reports whether a check now has this answer, and the change of story is among the reasons.
// A check may also fail for what came too late to count, such as a later phase, and then nothing is taken back.
func (f *foe) storyTurned(k *check, answer bool) bool {
	if k == nil || f.holds(k, nil) != answer {
		return false
	}
	if k.question != nil {
		present := f.fight.story
		f.fight.story = f.fight.earlierStory
		earlier := k.question.holds(f, nil)
		f.fight.story = present
		return earlier != answer
	}
	if k.join == checkNot {
		answer = !answer
	}
	return slices.ContainsFunc(k.children, func(child *check) bool { return f.storyTurned(child, answer) })
}

// undo wipes the progress of the leaves under n that are lost, and of the steps that a then began because of them.
func (t tracker) undo(n *node, lost func(*node) bool) {
	if n.leaf != nil && lost(n) {
		state := &t.states[n.slot]
		*state = NodeState{Started: state.Started, Since: state.Since}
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
		t.states[n.slot] = NodeState{}
	}
	for _, child := range n.children {
		t.wipe(child)
	}
}
