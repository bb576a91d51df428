package lab

import (
	"slices"

	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/pacifist"
)

// What audit, the search and the warnings all read from pacifist rules.

// trigger is an action or a source of damage, under the name that the rules give it.
type trigger struct {
	name   string
	effect pacifist.Effect
}

// triggers is keyed by folded name.
type triggers map[string]trigger

func triggersOf(effects map[string]pacifist.Effect) triggers {
	all := triggers{}
	for name, effect := range effects {
		all[names.Fold(name)] = trigger{name, effect}
	}
	return all
}

// actionsOf includes those that only the start or the condition names, which are neutral.
func actionsOf(rules *pacifist.Rules, core *pacifist.Core) triggers {
	all := triggersOf(rules.Actions)
	for _, name := range routeActions(rules, core) {
		if _, listed := names.Find(all, name); !listed {
			all[names.Fold(name)] = trigger{name, pacifist.Neutral}
		}
	}
	return all
}

// with lists, in order, the names that have one of these effects.
func (all triggers) with(effects ...pacifist.Effect) []string {
	list := []string{}
	for _, t := range all {
		if slices.Contains(effects, t.effect) {
			list = append(list, t.name)
		}
	}
	slices.Sort(list)
	return list
}

// routeActions lists, once each, the actions that the start and the condition name.
func routeActions(rules *pacifist.Rules, core *pacifist.Core) []string {
	named := []string{rules.Start.Action}
	for _, leaf := range core.Leaves() {
		named = append(named, leaf.Actions...)
	}
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(named, func(name string) bool {
		repeated := seen[names.Fold(name)]
		seen[names.Fold(name)] = true
		return repeated
	})
}

// locksOf lists what shuts the route at any time, and what does so only once the condition is met.
func locksOf(rules *pacifist.Rules) (always, onceMet []string) {
	actions, sources := triggersOf(rules.Actions), triggersOf(rules.Damage)
	always, onceMet = append(actions.with(pacifist.Close), sources.with(pacifist.Close)...), []string{}
	instant := rules.Choice.Mode == pacifist.ModeAutomatic && rules.Choice.Delay == 0
	if rules.AfterComplete == pacifist.Close && !instant {
		onceMet = append(actions.with(pacifist.Reset), sources.with(pacifist.Reset)...)
	}
	return always, onceMet
}

func rewardsOf(rules *pacifist.Rules) Rewards {
	rewards := Rewards{OnlySpared: []string{}, OnlyDefeated: []string{}, Both: []string{}}
	unmatched := slices.Clone(rules.Outcomes.Defeated.Rewards)
	for _, reward := range rules.Outcomes.Spared.Rewards {
		if i := slices.Index(unmatched, reward); i >= 0 {
			rewards.Both, unmatched = append(rewards.Both, reward), slices.Delete(unmatched, i, i+1)
		} else {
			rewards.OnlySpared = append(rewards.OnlySpared, reward)
		}
	}
	rewards.OnlyDefeated = append(rewards.OnlyDefeated, unmatched...)
	rewards.Differ = len(rewards.OnlySpared)+len(rewards.OnlyDefeated) > 0
	return rewards
}
