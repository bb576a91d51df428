package pacifist

import (
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
)

// target is what an event's target names: foes, or else a bystander, who is a protected actor or a player.
type target struct {
	foes      foeSet
	bystander string
	// unknown is set for a name that is neither.
	unknown refusal
}

// spellings are the ways to match a target, the strictest first.
var spellings = [...]func(string) string{func(name string) string { return name }, names.Fold, names.Bare}

// targetIndex has the targets that the rules know, under each spelling. The first to take a name keeps it.
type targetIndex struct {
	bySpelling [len(spellings)]map[string]target
	known      []string
}

func (c *Core) compileTargets() (index targetIndex) {
	for i := range index.bySpelling {
		index.bySpelling[i] = map[string]target{}
	}
	if c.lone {
		index.add(c.own.rules.Boss.Name, target{foes: everyFoe})
		index.add("boss", target{foes: everyFoe})
	} else {
		for i, foe := range c.foes {
			index.add(foe.name, target{foes: 1 << i})
		}
		index.add(AllFoes, target{foes: everyFoe})
	}
	for _, foe := range c.foes {
		for _, n := range foe.leaves {
			if actor := n.leaf.describe().protects; actor != "" {
				index.add(actor, target{bystander: actor})
			}
		}
	}
	return index
}

func (index *targetIndex) add(name string, t target) {
	if _, taken := index.bySpelling[0][name]; !taken {
		index.known = append(index.known, name)
	}
	for i, spell := range spellings {
		if _, taken := index.bySpelling[i][spell(name)]; !taken {
			index.bySpelling[i][spell(name)] = t
		}
	}
}

// findTarget takes an empty name to mean every foe.
func (g *fight) findTarget(name string) target {
	if strings.TrimSpace(name) == "" {
		return target{foes: everyFoe}
	}
	for i, spell := range spellings {
		spelt := spell(name)
		if t, known := g.core.targets.bySpelling[i][spelt]; known {
			return t
		}
		for seat := range g.players {
			player := g.players[seat].Name
			g.spend(folding, i*i*len(player))
			if spell(player) == spelt {
				return target{bystander: player}
			}
		}
	}
	return target{unknown: refusal{UnknownTarget, g.suggester.Unknown("target", name, func() []string {
		return slices.Concat(g.core.targets.known, convert(g.players, func(p Player) string { return p.Name }))
	})}}
}
