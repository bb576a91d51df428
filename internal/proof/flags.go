package proof

import (
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/rules"
)

// givers knows which flags a story can have.
type givers struct {
	// given is keyed by folded flag.
	given  map[string]bool
	sorted []string
	// compared is how many of them have been held against missing ones.
	compared int
}

// maxCompared keeps many missing flags among many given ones from costing their product.
const maxCompared = 200_000

func newGivers(told story.Tally, gifts []story.Tally) *givers {
	g := &givers{given: map[string]bool{}}
	for _, tally := range append(gifts, told) {
		for flag, count := range tally {
			if count > 0 {
				g.given[flag] = true
			}
		}
	}
	g.sorted = names.Sorted(g.given)
	return g
}

func (g *givers) lacks(flag string) bool { return !g.given[names.Fold(flag)] }

// describeLack ends a sentence about a flag that nothing gives.
func (g *givers) describeLack(flag string) string {
	if len(g.sorted) == 0 || g.compared > maxCompared {
		return names.Quote(flag) + "."
	}
	g.compared += len(g.sorted)
	nearest, _ := names.Nearest(flag, g.sorted)
	return names.Quote(flag) + "; the nearest that is given is " + names.Quote(nearest) + "."
}

// warnings has one for each of some flags that nothing gives.
func (g *givers) warnings(fight, asker string, flags []string) (list []Warning) {
	for _, flag := range names.Distinct(flags) {
		if g.lacks(flag) {
			list = append(list, Warning{"flag_never_given", asker + " asks about a flag that no fight gives, " + g.describeLack(flag), fight})
		}
	}
	return list
}

// FlagsNeverGiven is for bosses that are in no campaign. It warns of each flag that an asker reads, and that is
// neither told nor given by any of the givers. A warning's Fight is the asker's name. Only pacifist sets count.
func FlagsNeverGiven(askers, givers []*rules.Set, told story.Tally) (list []Warning) {
	var gifts []story.Tally
	for _, set := range givers {
		if set.System() == rules.Pacifist {
			gifts = append(gifts, check.GiftsOf(set.Pacifist()).Most)
		}
	}
	g := newGivers(told, gifts)
	for _, set := range askers {
		if set.System() == rules.Pacifist {
			list = append(list, g.warnings(set.Name(), set.Name(), set.Pacifist().AskedStory())...)
		}
	}
	return list
}

func (p *prover) warnOfFlags() {
	var gifts []story.Tally
	for _, f := range p.fights {
		gifts = append(gifts, f.gifts.Most)
	}
	p.givers = newGivers(p.past.Story, gifts)
	for i, when := range p.core.EndingChecks {
		p.warn(p.givers.warnings("", "The ending "+p.core.Endings[i].Name, flagsOf(when))...)
	}
	for _, f := range p.fights {
		if len(p.report.Warnings) < maxWarnings {
			p.warn(p.givers.warnings(f.Name, "The fight "+f.Name, f.flagsAsked())...)
		}
	}
}
