package check

import (
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// encounter is a pacifist set as the tools study it. A lone boss is its one foe, and has no name.
type encounter struct {
	core *pacifist.Core
	foes []*pacifist.Profile
	// own is the group as one foe, if it has endings of its own.
	own *pacifist.Profile
	// assists go with each start, and the snapshots then carry them.
	assists pacifist.Assists
}

func encounterOf(core *pacifist.Core) *encounter {
	foes := core.Profiles()
	return &encounter{core: core, foes: foes, own: pacifist.OwnProfile(foes)}
}

func (e *encounter) isGroup() bool { return e.foes[0].Name != "" }

func (e *encounter) isIntricate() bool { return e.foes[0].IsIntricate }

// profiles has those of the foes, and then any of the group's own.
func (e *encounter) profiles() []*pacifist.Profile {
	if e.own == nil {
		return e.foes
	}
	return append(slices.Clip(e.foes), e.own)
}

// offsets are how far from a critical moment its races fall. Under turns, only the order of the list can differ.
func (e *encounter) offsets() []fixed.Milli {
	if e.core.InTurns() {
		return []fixed.Milli{0}
	}
	return []fixed.Milli{-1, 0, 1}
}

// when puts a time into words.
func (e *encounter) when(at fixed.Milli) string {
	return fmt.Sprintf(either(e.core.InTurns(), "turn %v", "%v s"), at)
}

// shown gives a witness's events as a game would send them. Under turns, their times were only for the races.
func (e *encounter) shown(w *witness) []pacifist.Event {
	events := w.events()
	for i := 0; i < len(events) && e.core.InTurns(); i++ {
		events[i].At = 0
	}
	return events
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// endingTime is the longest that an ending takes to play.
func (e *encounter) endingTime() (longest fixed.Milli) {
	for _, f := range e.foes {
		longest = max(longest, f.Rules.Resolve.CommitSeconds+f.Rules.Resolve.SettleSeconds)
	}
	return longest
}

// naming puts the name of a group's foe before a message about it.
func naming(f *pacifist.Profile, message string) string {
	if f.Name == "" {
		return message
	}
	return f.Name + ": " + message
}

func nameOf(f *pacifist.Profile, end *pacifist.Ending) EndingName {
	return EndingName{Name: end.Name, Foe: f.Name, By: end.By, Result: end.Result}
}
