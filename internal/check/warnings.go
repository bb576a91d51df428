package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// shortestWindow allows for noticing a prompt, choosing and pressing.
const shortestWindow = fixed.Unit / 2

// maxFlagsCompared bounds the search for misspelt flags, which is each asked flag times each given one.
const maxFlagsCompared = 20_000

// An action is defensive if one of these is a word of its name, as in shield_block.
var defensiveWords = []string{"block", "dash", "defend", "dodge", "evade", "guard", "heal", "jump", "move", "parry", "roll"}

// linter finds what makes a route unfair or dull, though it can be finished.
type linter struct {
	*inputs
	warnings []Warning
	compared int
}

func warningsOf(e *encounter) []Warning {
	l := linter{warnings: []Warning{}}
	var storyFlags []string
	for _, f := range e.foes {
		storyFlags = append(storyFlags, f.StoryFlags()...)
	}
	for _, f := range e.foes {
		l.inputs = inputsOf(f)
		l.misspeltFlags(slices.Concat(either(e.isGroup(), storyFlags, nil), f.TriggerFlags()))
		l.misreadTriggers()
		// With no route, all that is left to break is the endings that spare by an action.
		if l.CanBeShutOut() {
			l.emptyWaits()
			l.harmlessInputs()
			l.silentLocks()
		}
		if l.HasRoute() {
			l.meterThatStaysMet()
			l.startThatIsNotRepeated()
			l.shortWindow()
			l.unexplainedRewards()
		}
	}
	return l.warnings
}

func (l *linter) warn(code, format string, args ...any) {
	l.warnings = append(l.warnings, Warning{code, naming(l.Profile, fmt.Sprintf(format, args...)), l.Name})
}

// misspeltFlags finds a flag that no foe or trigger gives, though one gives nearly that. The search would set it as if the game did.
func (l *linter) misspeltFlags(givenFlags []string) {
	for _, asked := range l.AskedFlags() {
		if l.compared > maxFlagsCompared || len(givenFlags) == 0 {
			return
		}
		key := names.Fold(asked)
		l.compared += len(givenFlags)
		given := slices.ContainsFunc(givenFlags, func(flag string) bool { return names.Fold(flag) == key })
		nearest, _ := names.Nearest(asked, givenFlags)
		if !given && (l.SharedFlags[names.Fold(nearest)] || l.SetsFlag(nearest)) && isSlipOf(key, nearest) {
			l.warn("misspelt_flag", "No %s gives the flag %s, so the game must set it; did you mean %s?", either(l.SetsFlag(nearest), "trigger", "foe's result"), asked, nearest)
			return
		}
	}
}

func isSlipOf(name, meant string) bool {
	return levenshtein.ComputeDistance(names.Fold(name), names.Fold(meant)) <= 2
}

// misreadTriggers finds a by that has become an action, where a kind of event or a source of damage was likely meant.
func (l *linter) misreadTriggers() {
	const shortestCompared = 5 // Shorter words are a slip away from too many others.
	actions, _ := l.TriggerInputs()
	listed, sources := slices.Concat(slices.Collect(maps.Keys(l.Rules.Actions)), l.RouteActions()), names.Sorted(l.sources)
	for _, action := range names.Distinct(actions) {
		key := names.Fold(action)
		_, isEvent := names.Among(key, pacifist.EventAction.Values())
		nearest, _ := names.Nearest(action, sources)
		switch {
		case key == string(pacifist.EventSpare) || l.sources[key] != nil || slices.ContainsFunc(listed, func(name string) bool { return names.Fold(name) == key }):
		case isEvent:
			l.warn("misread_trigger", "A trigger's by: %s waits for an action of that name, and no other event fires it; name a source of damage, or list it under actions if that is meant.", action)
		case len(key) >= shortestCompared && isSlipOf(key, nearest):
			l.warn("misread_trigger", "A trigger's by: %s waits for an action of that name; did you mean the source %s? If not, list it under actions.", action, nearest)
		}
	}
}

func (l *linter) emptyWaits() {
	if l.InTurns() { // The game gives the boss its turns.
		return
	}
	pattern, begins := &l.Rules.Pattern, l.Rules.Start.Delay
	if pattern.From == pacifist.FromTracking {
		begins = 0
	}
	attacked := false
	for _, leaf := range l.Leaves {
		switch start, end := begins+leaf.WaitFrom, begins+leaf.WaitUntil; {
		case end == start:
		case pattern.AttacksBetween(start, end):
			attacked = true
		default:
			l.warn("empty_wait", "The boss makes no attack in the wait from %v s to %v s, so the player has nothing to do; add one to pattern.", start, end)
		}
	}
	if delay := l.delayedBy(); attacked && pattern.Every == 0 && pattern.From != pacifist.FromTracking && delay != "" {
		l.warn("empty_wait", "The pattern plays once, so a player who starts late, through %s, waits with no attack to face; set pattern.from to tracking.", delay)
	}
}

// delayedBy names a way in which a player can put off the start of tracking, if there is one.
func (l *linter) delayedBy() string {
	switch {
	case l.Rules.Start.Action != "":
		return "start.action"
	case l.OpensLate():
		return "requires"
	case len(l.resetBy()) > 0:
		return "a reset"
	}
	return ""
}

// resetBy names all that can reset the route.
func (l *linter) resetBy() []string {
	causes := l.thoseThat(pacifist.Reset)
	if slices.ContainsFunc(l.Leaves, func(leaf pacifist.Leaf) bool { return leaf.Resets }) {
		causes = append(causes, "the condition itself")
	}
	if l.HasDeadline() && l.Rules.Choice.OnExpiry == pacifist.Reset {
		causes = append(causes, "the offer running out")
	}
	return causes
}

func (l *linter) meterThatStaysMet() {
	if slices.ContainsFunc(l.Leaves, func(leaf pacifist.Leaf) bool { return leaf.Drains && leaf.Outlasts }) {
		l.warn("meter_stays_met", "A meter that drains stays met once it is full, however long the rest of the condition takes; if it should go on draining, make it a variable with a drift.")
	}
}

func (l *linter) startThatIsNotRepeated() {
	if action, causes := l.Rules.Start.Action, l.resetBy(); action != "" && len(causes) > 0 {
		l.warn("start_not_repeated", "After a reset by %s, tracking starts again with no new %s; if the player should repeat it, count it as the first step of a then.", names.Few(causes), action)
	}
}

func (l *linter) breaksRoute(in *pacifist.Input) bool {
	return l.isHarmful(in.Effect) || in.ByTrigger && l.isHarmful(in.Worst)
}

func (l *linter) harmlessInputs() {
	defensive := namesWhere(l.actions, func(action *pacifist.Input) bool {
		words := strings.FieldsFunc(names.Fold(action.Name), func(r rune) bool { return !unicode.IsLetter(r) })
		return l.breaksRoute(action) && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(defensiveWords, word) })
	})
	if len(defensive) > 0 {
		l.warn("defence_breaks_route", "The route is broken by %s, which a player does to stay alive; make that neutral under actions.", names.Few(defensive))
	}
	passive := namesWhere(l.sources, func(source *pacifist.Input) bool { return source.Passive && l.breaksRoute(source) })
	if len(passive) > 0 {
		l.warn("passive_breaks_route", "The route is broken by %s, which a player may be unable to stop; make that neutral under damage, or audit each loadout before entry.", names.Few(passive))
	}
}

func (l *linter) silentLocks() {
	locks := slices.Concat(l.locks())
	for _, leaf := range l.Leaves {
		if leaf.Protects != "" {
			locks = append(locks, "the fall of "+leaf.Protects)
		}
	}
	if len(locks) > 0 && l.Rules.Retry.KeepLock {
		l.warn("silent_lock", "A route shut by %s stays shut after a retry, and no cue says so beforehand; warn the player before entry, or turn retry.keep_lock off.", names.Few(locks))
	}
	if l.Rules.LockWhen != nil {
		locks = append(locks, lockWhen)
	}
	if l.HasRoute() && l.HasDeadline() && l.Rules.Choice.OnExpiry == pacifist.Close {
		locks = append(locks, "the offer running out")
	}
	if len(locks) > 0 && l.Rules.Captions.Failed == "" {
		l.warn("silent_lock", "The route is shut by %s, and only the stock caption marks it; write captions.failed.", names.Few(locks))
	}
}

func (l *linter) shortWindow() {
	if window := l.Rules.Choice.Window; l.HasDeadline() && window < shortestWindow {
		l.warn("short_window", "The offer lasts %v s, too short to react in; make choice.window at least %v, or 0 for no deadline.", window, shortestWindow)
	}
}

func (l *linter) unexplainedRewards() {
	var unwritten []string
	if strings.TrimSpace(l.Rules.Outcomes.Spared.Consequence) == "" {
		unwritten = append(unwritten, "outcomes.spared.consequence")
	}
	if strings.TrimSpace(l.Rules.Outcomes.Defeated.Consequence) == "" {
		unwritten = append(unwritten, "outcomes.defeated.consequence")
	}
	if len(unwritten) > 0 && rewardsOf(l.Profile).Differ {
		l.warn("unexplained_rewards", "The two results' rewards differ, and the player is not told why; write %s.", strings.Join(unwritten, " and "))
	}
}
