package pacifist

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
)

// No reasoning says which seed, story or attempt suits a pick or a formula, so a search tries a spread of them.

// Beginning is how a search sets out: a start, and so many retries at once.
type Beginning struct {
	Start   Start
	Retries int
}

const (
	// plainSeeds are tried whatever they roll. Up to maxSeedsScanned more are looked through for a rare outcome among the firstRolls.
	plainSeeds      = 200
	maxSeedsScanned = 30_000
	firstRolls      = 3
	// maxPastsScanned bounds the stories and attempts that are looked through, of which maxStories are tried.
	maxPastsScanned = 2_000
	maxHosts        = 4
)

// Beginnings gives each of some starts as it is, and then with other flags, variables, stories, attempts, hosts and seeds.
func Beginnings(foes []*Profile, starts []Start, b Budget) iter.Seq[Beginning] {
	return func(yield func(Beginning) bool) {
		var beginnings []Beginning
		entered := slices.Concat(convert(starts, func(start Start) []Start { return entries(foes, start, b) })...)
		for _, players := range rosters(foes) {
			for _, start := range entered {
				start.Players = players
				beginnings = append(beginnings, pasts(foes, start, b)...)
			}
		}
		for seed := range Seeds(foes) {
			for _, beginning := range beginnings {
				beginning.Start.Seed = seed
				if !yield(beginning) {
					return
				}
			}
		}
	}
}

// rosters have each actor whom a check names, and one more. Where only the host may end the fight, or is the actor of a start, several take that seat.
func rosters(foes []*Profile) [][]string {
	var players []string
	hostMatters := false
	for _, p := range foes {
		players = append(players, p.compiled.askedActors.names...)
		hostMatters = hostMatters || p.Rules.Choice.Agreement != AgreementFirst || len(p.compiled.startTriggers) > 0
	}
	if len(players) == 0 {
		return [][]string{nil}
	}
	players = names.Distinct(append(players, defaultPlayer))
	players = players[:min(len(players), maxPlayers-1)] // A race adds a player.
	all := [][]string{players}
	for host := 1; hostMatters && host < min(len(players), maxHosts); host++ {
		all = append(all, slices.Concat(players[host:], players[:host]))
	}
	return all
}

// Seeds gives a spread under which the first rolls fall differently, or one if no roll matters.
func Seeds(foes []*Profile) iter.Seq[string] {
	return func(yield func(string) bool) {
		goOn := yield(either(foes[0].core.hasChance, luckySeed, ""))
		if !goOn || !slices.ContainsFunc(foes, func(p *Profile) bool { return p.rollsMatter }) {
			return
		}
		edges, seen := pickEdges(foes), map[[2]int]bool{}
		for i := 1; i <= maxSeedsScanned; i++ {
			seed, isNew := "seed/"+strconv.Itoa(i), i <= plainSeeds
			for n := 1; n <= firstRolls; n++ {
				die := dice.New(seed).Fork(n)
				stretch, _ := slices.BinarySearch(edges, fixed.Micro(die.Roll(pickLabel))+1)
				// The number of digits says how low a roll for an ending is.
				for _, outcome := range [...][2]int{{n, stretch}, {-n, len(strconv.FormatInt(die.Roll(endingLabel), 10))}} {
					isNew, seen[outcome] = isNew || !seen[outcome], true
				}
			}
			if isNew && !yield(seed) {
				return
			}
		}
	}
}

// pickEdges are the rolls, in order, from which some trigger chooses another entry.
func pickEdges(foes []*Profile) (edges []fixed.Micro) {
	for _, p := range foes {
		for _, t := range p.compiled.triggers {
			for _, entry := range t.picks {
				edges = append(edges, fixed.MulDivUp(entry.total, fixed.One, t.picks[len(t.picks)-1].total))
			}
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

// pasts varies the counts of the story that formulas read, and the attempt. It keeps those that the rules can tell apart.
func pasts(foes []*Profile, start Start, b Budget) (kept []Beginning) {
	flags, ladder := storyInFormulas(foes)
	size := len(flags)
	if slices.ContainsFunc(foes, func(p *Profile) bool { return p.anyFormulaReads(ofAttempt) }) {
		size++
	}
	core, seen, scanned := foes[0].core, map[string]bool{}, 0
	for rungs := range combinations(size, len(ladder)) {
		past := Beginning{Start: start}
		for i, rung := range rungs {
			switch {
			case rung == 0:
			case i == len(flags):
				past.Retries = min(ladder[rung], core.attempts-1, maxStories)
			default:
				past.Start.Story = slices.DeleteFunc(slices.Clone(past.Start.Story), func(c story.Count) bool { return c.Count == 0 || c.Flag == flags[i] })
				past.Start.Story = append(past.Start.Story, story.Count{Flag: flags[i], Count: ladder[rung]})
			}
		}
		key, visits := pastKey(foes, &past)
		if !seen[key] {
			seen[key], kept = true, append(kept, past)
		}
		scanned++
		affordable := b(visits)
		if len(kept) == maxStories || scanned == maxPastsScanned || !affordable {
			break
		}
	}
	return kept
}

// storyInFormulas gives the flags that formulas read, and the counts that are worth trying for them, from 0 up.
func storyInFormulas(foes []*Profile) (flags []string, ladder []int) {
	asked, read := &foes[0].core.askedStory, map[string]bool{}
	ladder = []int{0, 1, 2, 3, 5, 10, 20, 100, 10_000}
	for _, p := range foes {
		for _, b := range p.formulas {
			for _, o := range b.operands {
				read[o.storyKey] = true
			}
		}
		for b := range p.claims().bounds() {
			if k := b.value; k != nil && k.of.reads(ofStory, ofAttempt) && k.low > 0 {
				count := int(min(fixed.MulDivUp(k.low, 1, fixed.One), story.MaxCount))
				ladder = append(ladder, count, count-1)
			}
		}
	}
	for i, key := range asked.keys {
		if read[key] && foes[0].core.knownStory == nil {
			flags = append(flags, asked.names[i])
		}
	}
	slices.Sort(ladder)
	return flags, slices.Compact(ladder)
}

// combinations gives every list of so many numbers below a limit, those with the smallest sum first. It reuses the list.
func combinations(size, limit int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		list := make([]int, size)
		var fill func(from, sum int) bool
		fill = func(from, sum int) bool {
			if from == size {
				return yield(list)
			}
			for n := min(sum, limit-1); n >= max(0, sum-(size-from-1)*(limit-1)); n-- {
				list[from] = n
				if !fill(from+1, sum-n) {
					return false
				}
			}
			return true
		}
		for sum, goOn := 0, true; sum <= size*(limit-1) && goOn; sum++ {
			goOn = fill(0, sum)
		}
	}
}

// pastKey is the same for two pasts that give the same answers to the checks that they settle, and the same values to other formulas.
func pastKey(foes []*Profile, past *Beginning) (key string, visits int) {
	var text []byte
	for _, p := range foes {
		f, settled := p.compiled.atStart(), map[*boundFormula]bool{}
		f.fight.story, f.fight.Attempt = p.core.askedCounts(past.Start.Story), 1+past.Retries
		for b := range p.claims().bounds() {
			visits++
			if !isFixedInASearch(b.fact) {
				continue
			}
			value, _ := f.value(b.fact)
			text = append(text, byte(bit(b.admits(value))))
			if b.value != nil {
				settled[b.value.of] = true
			}
		}
		for _, b := range p.formulas {
			if !settled[b] && b.reads(ofStory, ofAttempt) {
				// What it adds may be hidden at the start, as by a variable that is 0.
				text = fmt.Append(text, convert(b.operands, func(o operand) fixed.Micro { return f.operand(&o) }))
			}
		}
		visits += len(p.formulas) + p.StoryAsked + f.fight.work/visit
	}
	return string(text), visits
}
