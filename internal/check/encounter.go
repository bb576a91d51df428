package check

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// encounter is a pacifist set as the tools study it. A lone boss is its one foe, and has no name.
type encounter struct {
	core *pacifist.Core
	foes []*pacifist.Profile
	// assists go with each start, and the snapshots then carry them.
	assists pacifist.Assists
}

func encounterOf(core *pacifist.Core) *encounter {
	return &encounter{core: core, foes: core.Profiles()}
}

func (e *encounter) isGroup() bool { return e.foes[0].Name != "" }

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
