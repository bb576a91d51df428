package lab

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// shortestWindow allows for noticing a prompt, choosing and pressing.
const shortestWindow = fixed.Unit / 2

var (
	// An action is defensive if one of these is a word of its name, as in shield_block.
	defensiveWords = []string{"block", "dash", "defend", "dodge", "evade", "guard", "heal", "jump", "move", "parry", "roll"}
	passiveSources = []string{"aura", "auto_attack", "companion", "hazard", "reflect", "thorns"}
)

// critic finds what makes a route unfair or dull, though it can be finished.
type critic struct {
	rules *pacifist.Rules
	notes []Note
}

func warningsOf(rules *pacifist.Rules) []Note {
	c := critic{rules, []Note{}}
	c.emptyWaits(&rules.Condition, rules.Start.Delay)
	c.harmlessConduct()
	c.silentLocks()
	c.shortWindow()
	c.unexplainedRewards()
	return c.notes
}

func (c *critic) warn(code, format string, args ...any) {
	c.notes = append(c.notes, Note{code, fmt.Sprintf(format, args...)})
}

// emptyWaits times a node as the fastest player meets it, and returns when it ends.
func (c *critic) emptyWaits(node *pacifist.Condition, start fixed.Milli) (end fixed.Milli) {
	children := childrenOf(node)
	if len(children) == 0 {
		end = start + waitOf(node)
		if end > start && !attacksBetween(&c.rules.Pattern, start, end) {
			c.warn("empty_wait", "The boss makes no attack in the wait from %v s to %v s, so the player has nothing to do; add one to pattern.", start, end)
		}
		return end
	}
	var ends []fixed.Milli
	for i := range children {
		ends = append(ends, c.emptyWaits(&children[i], start))
		if len(node.Then) > 0 {
			start = ends[i]
		}
	}
	if len(node.Any) > 0 {
		return slices.Min(ends)
	}
	return slices.Max(ends)
}

// waitOf is how long a leaf takes whatever the player does.
func waitOf(leaf *pacifist.Condition) fixed.Milli {
	switch {
	case leaf.Restraint != nil:
		return leaf.Restraint.Seconds
	case leaf.Protect != nil:
		return leaf.Protect.Seconds
	case leaf.Meter != nil:
		if c := courseOf(leaf.Meter, func(string) bool { return true }); c.stride == 0 {
			return min(fixed.MulDivUp(c.span, fixed.Unit, c.drift), validate.MaxTime)
		}
	}
	return 0
}

func attacksBetween(pattern *pacifist.Pattern, start, end fixed.Milli) bool {
	return slices.ContainsFunc(pattern.Attacks, func(attack pacifist.Attack) bool {
		var shift fixed.Milli // to the first repeat that is not over by start
		if pattern.Every > 0 && attack.Until < start {
			shift = fixed.MulDivUp(start-attack.Until, 1, pattern.Every) * pattern.Every
		}
		return attack.At+shift < end && attack.Until+shift >= start
	})
}

func (c *critic) harmlessConduct() {
	defensive := slices.DeleteFunc(triggersOf(c.rules.Actions).with(pacifist.Reset, pacifist.Close), func(action string) bool {
		words := strings.FieldsFunc(names.Fold(action), func(r rune) bool { return !unicode.IsLetter(r) })
		return !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(defensiveWords, word) })
	})
	if len(defensive) > 0 {
		c.warn("defence_breaks_route", "The route is broken by %s, which a player does to stay alive; make that neutral under actions.", listed(defensive))
	}
	passive := slices.DeleteFunc(triggersOf(c.rules.Damage).with(pacifist.Reset, pacifist.Close), func(source string) bool {
		return !slices.Contains(passiveSources, names.Fold(source))
	})
	if len(passive) > 0 {
		c.warn("passive_breaks_route", "The route is broken by %s, which a player may be unable to stop; make that neutral under damage, or audit each loadout before entry.", listed(passive))
	}
}

func (c *critic) silentLocks() {
	locks := slices.Concat(locksOf(c.rules))
	for _, leaf := range leavesOf(&c.rules.Condition) {
		if leaf.Protect != nil {
			locks = append(locks, "the fall of "+leaf.Protect.Actor)
		}
	}
	if len(locks) > 0 && c.rules.Retry.KeepLock {
		c.warn("silent_lock", "A route shut by %s stays shut after a retry, and no cue says so beforehand; warn the player before entry, or turn retry.keep_lock off.", listed(locks))
	}
	if hasDeadline(&c.rules.Choice) && c.rules.Choice.OnExpiry == pacifist.Close {
		locks = append(locks, "the offer running out")
	}
	if len(locks) > 0 && c.rules.Captions.Failed == "" {
		c.warn("silent_lock", "The route is shut by %s, and only the stock caption marks it; write captions.failed.", listed(locks))
	}
}

func hasDeadline(choice *pacifist.Choice) bool {
	return choice.Mode == pacifist.ModePrompt && choice.Window > 0
}

func (c *critic) shortWindow() {
	if window := c.rules.Choice.Window; hasDeadline(&c.rules.Choice) && window < shortestWindow {
		c.warn("short_window", "The offer lasts %v s, too short to react in; make choice.window at least %v, or 0 for no deadline.", window, shortestWindow)
	}
}

func (c *critic) unexplainedRewards() {
	var unwritten []string
	if strings.TrimSpace(c.rules.Outcomes.Spared.Consequence) == "" {
		unwritten = append(unwritten, "outcomes.spared.consequence")
	}
	if strings.TrimSpace(c.rules.Outcomes.Defeated.Consequence) == "" {
		unwritten = append(unwritten, "outcomes.defeated.consequence")
	}
	if len(unwritten) > 0 && rewardsOf(c.rules).Differ {
		c.warn("unexplained_rewards", "The two results' rewards differ, and the player is not told why; write %s.", strings.Join(unwritten, " and "))
	}
}

// listed keeps a message short however many names there are.
func listed(list []string) string {
	const most = 8
	if len(list) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
	}
	return strings.Join(list, ", ")
}
