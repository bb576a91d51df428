package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Foe is one member of a group.
type Foe struct {
	// Name is what an event's target calls it.
	Name string `json:"name" read:"required"`
	// Rules names the set that Pacifist came from, if any. Package rules looks it up; the core does not.
	Rules    string `json:"rules,omitzero"`
	Pacifist *Rules `json:"pacifist,omitzero"`
}

// allFoes is the target for each foe that has no result.
const allFoes = "all"

// foeSet has a bit for each foe, by its place in the group.
type foeSet uint16

// MaxFoes is the size of the largest group.
const MaxFoes = 16

const everyFoe foeSet = 1<<MaxFoes - 1

func (s foeSet) has(foe int) bool { return s>>foe&1 == 1 }

func (c *Core) isGroup() bool { return len(c.rules.Foes) > 0 }

// compileGroup reads, of the group's own rules, only its foes, retry.attempts and its words.
func (c *Core) compileGroup(r *validate.Report) {
	r.OptionalName("/boss/name", c.rules.Boss.Name)
	validate.Range(r, "/retry/attempts", c.rules.Retry.Attempts, 0, maxCount)
	r.In("/captions", func() { c.rules.Captions.check(r) })
	if !r.Length("/foes", len(c.rules.Foes), MaxFoes) {
		return
	}
	for i := range c.rules.Foes {
		r.Item("/foes", i, func() { c.compileFoe(r, &c.rules.Foes[i], c.rules.Foes[:i]) })
	}

	for i, foe := range c.rules.Foes {
		if slices.ContainsFunc(c.foes, func(other *Core) bool { return other.isProtected(foe.Name) }) {
			r.Item("/foes", i, func() {
				r.Addf("/name", "is also an actor to protect, but harm to a foe reaches no other; rename it, or use lock_when with its story flag")
			})
		}
	}
	var rewards, storyFlags int
	for _, foe := range c.foes {
		c.hasChance, c.attempts = c.hasChance || foe.hasChance, min(c.attempts, foe.attempts)
		for _, flag := range foe.askedStory.names {
			c.askStory(flag)
		}
		rewards += foe.longestList(func(o *Outcome) []string { return o.Rewards })
		storyFlags += foe.longestList(func(o *Outcome) []string { return o.StoryFlags })
	}
	if asked := len(c.askedStory.names); asked > maxChecks {
		r.Addf("/foes", "ask about %d flags of the story together; keep to at most %d", asked, maxChecks)
	}
	if max(rewards, storyFlags) > maxNames {
		r.Addf("/foes", "can give %d rewards and %d story flags together; keep each to at most %d", rewards, storyFlags, maxNames)
	}
}

func (c *Core) compileFoe(r *validate.Report, foe *Foe, earlier []Foe) {
	r.Name("/name", foe.Name)
	switch folded := names.Fold(foe.Name); {
	case folded == allFoes:
		r.Addf("/name", "is the target that stands for every foe; choose another name")
	case slices.ContainsFunc(earlier, func(other Foe) bool { return names.Fold(other.Name) == folded }):
		r.Addf("/name", "%s names an earlier foe too; give each its own name", names.Quote(foe.Name))
	}
	switch {
	case foe.Pacifist == nil:
		r.Addf("/rules", "is required; name a pacifist set, or write the foe's own rules under pacifist")
	case len(foe.Pacifist.Foes) > 0 && foe.Rules != "":
		r.Addf("/rules", "%s is itself a group; list its foes here instead", names.Quote(foe.Rules))
	case len(foe.Pacifist.Foes) > 0:
		r.Addf("/pacifist/foes", "makes this foe a group; list them beside it instead")
	default:
		r.In("/pacifist", func() { c.foes = append(c.foes, compile(r, foe.Pacifist, c.origin)) })
	}
}

// longestList is the most entries that any of the set's outcomes has in one of its lists.
func (c *Core) longestList(list func(*Outcome) []string) int {
	most := max(len(list(c.outcome(Spared, nil))), len(list(c.outcome(Defeated, nil))))
	for _, end := range c.endings {
		most = max(most, len(list(&end.outcome)))
	}
	return most
}

// group is one call in progress on several foes. Each foe is an encounter, with
// its own copy of the roster to keep its votes in.
type group struct {
	*call
	// whole has what the foes share, and the group's own status and result. It has no route.
	whole *encounter
	foes  []*foe
	// standing counts the foes whose results the others do not know of.
	standing int
	// offeredAtFirst is the foes whose offer was open as the call began.
	offeredAtFirst foeSet
}

type foe struct {
	encounter
	name string
	// announced is set once the others know of its result, which waits until endedBy, if any, has reached them all.
	announced bool
	endedBy   *parcel
}

// prepare keeps nothing of an earlier call but the room for its foes.
func (g *group) prepare(whole *encounter) {
	size := len(whole.foes)
	*g = group{call: whole.call, whole: whole, standing: size, foes: slices.Grow(g.foes[:0], size)[:size]}
	for i, core := range whole.foes {
		if g.foes[i] == nil {
			g.foes[i] = new(foe)
		}
		f := g.foes[i]
		f.prepare(core, g.call)
		f.group, f.name, f.announced, f.endedBy = g, whole.rules.Foes[i].Name, false, nil
	}
}

func (g *group) begin(start *Start) {
	g.whole.begin(start)
	g.whole.flags = flagList{}
	g.nextWave()
	for _, f := range g.foes {
		f.begin(start)
	}
}

func (g *group) assist(assists Assists) {
	g.whole.assists = assists
	for _, f := range g.foes {
		f.assist(assists)
	}
	g.stepTo(g.whole.now)
}

// retry starts every foe afresh, even one that had its result.
func (g *group) retry() refusal {
	if refused := g.whole.retry(); refused.code != "" || g.whole.ending.result != "" {
		return refused
	}
	g.nextWave()
	g.standing = len(g.foes)
	for _, f := range g.foes {
		if f.route.locked && f.ending.result != "" && f.ending.result != Spared {
			f.route.disqualifier.cause = causeLocked // its result has hidden what locked it
		}
		f.ending, f.announced, f.endedBy = notEnded, false, nil
		f.sharedFlags, f.flagsMet = flagList{}, 0
		f.players = append(f.players[:0], g.whole.players...)
		f.retry()
		f.runUntil(f.now)
	}
	return refusal{}
}

// settle tells the foes of each other's results, which may bring more, and ends the group when all have one.
func (g *group) settle() {
	for g.whole.ending.result == "" {
		if g.result() != "" {
			g.conclude()
			break
		}
		if !g.announce() {
			return
		}
		g.nextWave()
		for _, f := range g.foes {
			f.considerOpening(nil)
			f.review()
			f.runUntil(f.now)
		}
	}
	if g.whole.route.status == StatusResolving && !slices.ContainsFunc(g.foes, (*foe).endingPlays) {
		g.whole.finishEnding("settled")
	}
}

func (f *foe) endingPlays() bool { return f.route.timer != never }

// announce reports whether there was news.
func (g *group) announce() (news bool) {
	for _, ended := range g.foes {
		if ended.ending.result == "" || ended.announced || ended.endedBy != nil && ended.endedBy.waiting != 0 {
			continue
		}
		ended.announced, news = true, true
		g.standing--
		for _, other := range g.foes {
			if other.ending.result == "" {
				other.shareFlags(ended.ending.storyFlags)
			}
		}
	}
	return news
}

// result is empty until every foe has one.
func (g *group) result() Result {
	result := g.foes[0].ending.result
	for _, f := range g.foes {
		switch f.ending.result {
		case "":
			return ""
		case result:
		default:
			result = Mixed
		}
	}
	return result
}

func (g *group) conclude() {
	g.describeResult()
	g.whole.interrupted = false
	g.whole.enter(StatusResolving, "foes_resolved")
	g.whole.endFight()
}

// describeResult derives the group's ending from its foes'. The last of them to end gives the claimant and the time.
func (g *group) describeResult() {
	end := &g.whole.ending
	*end = notEnded
	if end.result = g.result(); end.result == "" {
		return
	}
	var fates []string
	for _, f := range g.foes {
		if f.ending.at >= end.at {
			end.claimant, end.at = f.ending.claimant, f.ending.at
		}
		end.rewards, end.storyFlags = append(end.rewards, f.ending.rewards...), append(end.storyFlags, f.ending.storyFlags...)
		fates = append(fates, string(f.ending.result), f.ending.name)
	}
	end.id = g.whole.resolutionID(fates...)
}
