package check

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// encounter is a pacifist set as the tools study it. A boss is its one foe, and has no name.
type encounter struct {
	rules *pacifist.Rules
	core  *pacifist.Core
	foes  []*foe
	// assists go with each start, and the snapshots then carry them.
	assists pacifist.Assists
}

func encounterOf(rules *pacifist.Rules, core *pacifist.Core) (*encounter, error) {
	e := &encounter{rules: rules, core: core}
	if len(rules.Foes) == 0 {
		e.foes = []*foe{newFoe("", rules, core)}
	}
	for _, member := range rules.Foes {
		own, err := pacifist.Compile(*member.Pacifist, pacifist.Origin{})
		if err != nil {
			return nil, err
		}
		e.foes = append(e.foes, newFoe(member.Name, member.Pacifist, own))
	}
	for _, giver := range e.foes {
		for _, flag := range giver.storyFlags() {
			for _, f := range e.foes {
				if key := names.Fold(flag); f != giver {
					f.shared[key] = true
				}
			}
		}
	}
	return e, nil
}

func (e *encounter) isGroup() bool { return len(e.rules.Foes) > 0 }

// endingTime is the longest that an ending takes to play.
func (e *encounter) endingTime() (longest fixed.Milli) {
	for _, f := range e.foes {
		longest = max(longest, f.rules.Resolve.CommitSeconds+f.rules.Resolve.SettleSeconds)
	}
	return longest
}

// plain drops what cannot change how a fight goes, and with it the signals that would cut each wait short.
func plain(rules pacifist.Rules) *pacifist.Rules {
	rules.Pattern, rules.Milestones = pacifist.Pattern{}, nil
	rules.Endings, rules.Foes = slices.Clone(rules.Endings), slices.Clone(rules.Foes)
	for i := range rules.Endings {
		rules.Endings[i].Rewards = nil
	}
	for i := range rules.Foes {
		rules.Foes[i].Pacifist = plain(*rules.Foes[i].Pacifist)
	}
	return &rules
}

func findEncounter(ctx context.Context, l *lab.Lab, subject lab.Subject) (*rules.Set, *encounter, error) {
	set, err := l.Find(ctx, rules.Pacifist, subject)
	if err != nil {
		return nil, nil, err
	}
	e, err := encounterOf(set.Document().Pacifist, set.Pacifist())
	return set, e, err
}
