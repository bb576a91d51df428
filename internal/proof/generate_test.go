package proof_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
)

// clip is above every count that a drawn check can tell from the next.
const clip = 3

// drawer makes a campaign of up to six fights, with bosses whose every outcome one of [scripts] gives.
type drawer struct {
	*rand.Rand
	// repeats is set if fights may come back. No check then subtracts, so that counts can be clipped.
	repeats bool
	asked   map[string]bool
}

func (d *drawer) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

// maybe gives text once in so many times.
func (d *drawer) maybe(times int, text func() string) string {
	if d.IntN(times) > 0 {
		return ""
	}
	return text()
}

func (d *drawer) flag() string {
	flag := d.oneOf("a", "a", "b", "B", "c", "c", "result:defeated", "result:spared", "result:escaped", "nobody_gives_this")
	if len(d.asked) == 4 && !d.asked[strings.ToLower(flag)] { // Brute force takes too long with more.
		return d.flag()
	}
	d.asked[strings.ToLower(flag)] = true
	return flag
}

func (d *drawer) check(depth int) string {
	switch kind := d.IntN(9 - 3*min(depth, 1)); {
	case kind < 2:
		return fmt.Sprintf("{story: {flag: %q}}", d.flag())
	case kind < 4:
		return fmt.Sprintf("{story: {flag: %q, at_most: %d}}", d.flag(), d.IntN(2))
	case kind == 4:
		return fmt.Sprintf("{story: {flag: %q, at_least: %d, at_most: 2}}", d.flag(), 1+d.IntN(2))
	case kind == 5 && d.repeats:
		return fmt.Sprintf(`{value: {of: 'story(%q) + story(%q)', %s: 2}}`, d.flag(), d.flag(), d.oneOf("at_least", "at_most"))
	case kind == 5:
		return fmt.Sprintf(`{value: {of: 'story(%q) %s story(%q)', %s: 1}}`, d.flag(), d.oneOf("-", "/", "*"), d.flag(), d.oneOf("at_least", "at_most"))
	case kind == 6:
		return "{not: " + d.check(depth+1) + "}"
	}
	return fmt.Sprintf("{%s: [%s, %s]}", d.oneOf("all", "any"), d.check(depth+1), d.check(depth+1))
}

func (d *drawer) when(times int) string {
	return d.maybe(times, func() string { return "when: " + d.check(0) + ", " })
}

func (d *drawer) gifts() string {
	return fmt.Sprintf("story_flags: [%s], rewards: [%s]", d.oneOf("", "a", "b", "c", "A, b", "c, other"), d.oneOf("", "", "gold"))
}

// foe has only a route and a kill, if it is plain.
func (d *drawer) foe(isPlain bool) string {
	text := fmt.Sprintf("boss: {name: Foe, health: 9}, condition: {count: {action: talk, times: 1, %s}}, outcomes: {spared: {%s}, defeated: {%s}}, ", d.when(6), d.gifts(), d.gifts())
	text += d.maybe(3, func() string { return fmt.Sprintf(d.oneOf("lock_when: %s, ", "requires: {when: %s}, "), d.check(0)) })
	if isPlain {
		return text
	}
	var endings, triggers string
	for _, way := range []string{"by: run, result: escaped", "by: bribe, result: spared", "by: spare", "by: kill, result: " + d.oneOf("escaped", "defeated"), "by: yield, result: lost"} {
		endings += d.maybe(4, func() string { return fmt.Sprintf("{name: e%d, %s, %s%s}, ", len(endings), way, d.when(2), d.gifts()) })
	}
	switch d.IntN(12) {
	case 0:
		endings += fmt.Sprintf("{name: gone, by: trigger, result: escaped, %s}, ", d.gifts())
		triggers = fmt.Sprintf("triggers: [{by: start, when: %s, ending: gone}], ", d.check(0))
	case 1:
		endings += fmt.Sprintf("{name: awed, by: shout, result: spared, when: {all: [%s, {alone: true}, %s]}, %s}, ", d.check(1), d.check(1), d.gifts())
	case 2, 3, 4:
		if !d.repeats { // These count a flag, which then cannot be clipped.
			flag := d.flag()
			endings += fmt.Sprintf("{name: scared, by: shout, result: spared, %s, %s}, ", d.oneOf("when: {value: {of: fear, at_least: 2}}",
				fmt.Sprintf("when: {value: {of: 'story(%q) + max_health', at_least: 10}}", flag), fmt.Sprintf("chance: {formula: 'story(%q)'}", flag)), d.gifts())
			if strings.Contains(endings, "fear") {
				triggers = fmt.Sprintf(`variables: {fear: {}}, triggers: [{by: start, set: {fear: 'story(%q) + 1'}}], `, flag)
			}
		}
	}
	return text + triggers + "endings: [" + endings + "]"
}

func (d *drawer) boss() string {
	if d.IntN(6) > 0 {
		return "{" + d.foe(false) + "}"
	}
	first, second := d.foe(true), d.foe(true)
	if strings.Contains(first, "story_flags: [a]") && !strings.Contains(second, "requires") {
		second += "requires: {flags: [a]}"
	}
	own := d.maybe(2, func() string {
		return fmt.Sprintf("endings: [{name: fled, by: run, result: escaped, %s%s}]", d.when(2), d.gifts())
	})
	return fmt.Sprintf("{foes: [{name: x, pacifist: {%s}}, {name: z, pacifist: {%s}}], %s}", first, second, own)
}

func drawWorld(t *testing.T, seed uint64) (*world, *drawer) {
	d := &drawer{Rand: rand.New(rand.NewPCG(seed, 0)), repeats: seed%3 > 0, asked: map[string]bool{}}
	bosses := map[string]string{}
	var fights, required, endings []string
	for i := range 1 + d.IntN(6) {
		name, rules := fmt.Sprint("f", i), fmt.Sprint("boss", d.IntN(5))
		if bosses[rules] == "" {
			bosses[rules] = d.boss()
		}
		text := fmt.Sprintf("name: %s, rules: %s, %s", name, rules, d.when(3))
		if d.IntN(3) == 0 {
			var after []string
			for _, other := range required {
				after = append(after, strings.Fields(d.oneOf("", other))...)
			}
			text += "after: [" + strings.Join(after, ", ") + "], "
		}
		kind := d.oneOf("", "", "", "optional: true", "repeat: until_resolved", "repeat: always", "repeat: until_resolved, optional: true")
		if !d.repeats && strings.Contains(kind, "repeat") {
			kind = ""
		}
		if kind == "" || kind == "repeat: until_resolved" {
			required = append(required, name)
		}
		fights = append(fights, "{"+text+kind+"}")
	}
	for i := range 1 + d.IntN(3) {
		endings = append(endings, fmt.Sprintf("{name: end%d, %s}", i, d.when(1)))
	}
	endings = append(endings, d.oneOf("{name: other}", "{name: other}", ""))
	return newWorld(t, fmt.Sprintf("{fights: [%s], endings: [%s]}", strings.Join(fights, ", "), strings.Join(endings, ", ")), bosses), d
}

// scripts are all the ways worth playing a drawn boss, or a group.
func scripts(isGroup bool) (all [][]pacifist.Event) {
	do := func(name, target string) pacifist.Event {
		return pacifist.Event{Type: pacifist.EventAction, Name: name, Target: target}
	}
	ways := func(target string) [][]pacifist.Event {
		return [][]pacifist.Event{{{Type: pacifist.EventFinish, Target: target}}, {do("talk", target), {Type: pacifist.EventSpare, Target: target}}}
	}
	if !isGroup {
		return append(ways(""), []pacifist.Event{do("run", "")}, []pacifist.Event{do("bribe", "")}, []pacifist.Event{do("yield", "")}, []pacifist.Event{do("shout", "")})
	}
	run := []pacifist.Event{do("run", "all")}
	for _, order := range [][2]string{{"x", "z"}, {"z", "x"}} {
		for _, first := range ways(order[0]) {
			for _, second := range append(ways(order[1]), run) {
				all = append(all, slices.Concat(first, second))
			}
		}
	}
	return append(append(all, ways("all")...), run)
}
