package proof

import (
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// maxWarnings bounds the reply about a game that is wrong throughout.
const maxWarnings = 1000

func (p *prover) warn(warnings ...Warning) {
	room := maxWarnings - len(p.report.Warnings)
	p.report.Warnings = append(p.report.Warnings, warnings[:min(len(warnings), room)]...)
}

func (j *judge) warnOfFights() {
	if j.hopeful == nil {
		return
	}
	surely, maybe := j.sure.endlessRewards(), j.hopeful.endlessRewards()
	seen := map[*boss]bool{}
	for _, f := range j.fights {
		if j.hopeful.opened[f.index] != states.Empty && !seen[f.boss] {
			seen[f.boss] = true
			j.warnOfWays(f)
		}
		if rewards := names.Distinct(maybe[f]); len(rewards) > 0 && !j.isStopped() {
			verb := " can give "
			if len(surely[f]) == 0 {
				verb = " may be able to give "
			}
			j.warn(Warning{Code: "repeated_reward", Fight: f.Name, Message: "The fight " + f.Name + verb + names.Few(rewards) +
				" without end; if that is meant to be had once, give it by one of the boss's named endings, whose when asks that the story lack that ending's own flag."})
		}
	}
}

// warnOfWays is about a boss in all the fights that use it, of which this is the first.
func (j *judge) warnOfWays(f *fight) {
	hasVerdict := func(c *chart, way int, verdicts ...check.EndingVerdict) bool {
		for outcomes := range c.met[f.boss] {
			if slices.Contains(verdicts, outcomes.Ways[way].Verdict) {
				return true
			}
		}
		return false
	}
	var ways []check.Way
	for outcomes := range j.hopeful.met[f.boss] {
		ways = outcomes.Ways // Every story has the same, with other verdicts.
	}
	for i, way := range ways {
		if hasVerdict(j.hopeful, i, check.EndingFound, check.EndingGaveUp) {
			j.hasDoubts = j.hasDoubts || !hasVerdict(j.sure, i, check.EndingFound)
			continue
		}
		what, whose := "the ending "+way.Name, f.Name
		if way.Name == "" {
			what = "the route"
		}
		if way.Foe != "" {
			whose = way.Foe + " in " + f.Name
		}
		j.warn(Warning{Code: "ending_never", Fight: f.Name, Message: "No story that the game can give opens " + what + " of " + whose + "."})
	}
}

// endlessRewards gives, by fight, the rewards of the moves that can leave a state as it was. Counts only rise, so there is no other loop.
func (c *chart) endlessRewards() map[*fight][]string {
	rewards := map[*fight][]string{}
	for _, r := range c.reached {
		for _, m := range r.moves {
			if m.finishes() || len(m.outcome.Rewards) == 0 {
				continue
			}
			unchanged := m.from
			for _, rise := range m.change.Rises {
				unchanged = c.And(unchanged, c.Between(rise.Counter, rise.Top, states.Unbounded))
			}
			if unchanged != states.Empty {
				rewards[m.fight] = append(rewards[m.fight], m.outcome.Rewards...)
			}
		}
	}
	return rewards
}
