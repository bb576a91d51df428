package pacifist

import (
	"cmp"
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

// AllFoes is the target for each foe that has no result.
const AllFoes = "all"

// foeSet has a bit for each foe, by its place in the group.
type foeSet uint16

// MaxFoes is the size of the largest group.
const MaxFoes = 16

const everyFoe foeSet = 1<<MaxFoes - 1

func (s foeSet) has(foe int) bool { return s>>foe&1 == 1 }

// compileGroup reads, of the group's own rules, only its foes, retry.attempts, clock, endings and words.
func (c *Core) compileGroup(r *validate.Report, rules *Rules) {
	c.own = &foeRules{rules: rules}
	c.own.compileLabels(r)
	c.own.wording = c.own.compileWording()
	r.OptionalName("/boss/name", rules.Boss.Name)
	validate.Range(r, "/retry/attempts", rules.Retry.Attempts, 0, maxCount)
	r.In("/captions", func() { rules.Captions.validate(r) })
	validate.OptionalOneOf(r, "/clock", rules.Clock)
	if !r.Length("/foes", len(rules.Foes), MaxFoes) {
		return
	}
	for i := range rules.Foes {
		r.Item("/foes", i, func() { c.compileMember(r, &rules.Foes[i], rules.Foes[:i]) })
	}
	c.compileOwnEndings(r)

	for i, foe := range rules.Foes {
		if slices.ContainsFunc(c.foes, func(other *foeRules) bool { return other.isProtected(foe.Name) }) {
			r.Item("/foes", i, func() {
				r.Addf("/name", "is also an actor to protect, but harm to a foe reaches no other; rename it, or use lock_when with its story flag")
			})
		}
	}
	var rewards, storyFlags int
	for _, foe := range append(slices.Clip(c.foes), c.own) {
		rewards += foe.longestList(func(o *Outcome) []string { return o.Rewards })
		storyFlags += foe.longestList(func(o *Outcome) []string { return o.StoryFlags })
	}
	if max(rewards, storyFlags) > maxNames {
		r.Addf("/foes", "can give %d rewards and %d story flags together; keep each to at most %d", rewards, storyFlags, maxNames)
	}
}

func (c *Core) compileMember(r *validate.Report, foe *Foe, earlier []Foe) {
	r.Name("/name", foe.Name)
	switch folded := names.Fold(foe.Name); {
	case folded == AllFoes:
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
		clock := c.clockOf(r, foe)
		r.In("/pacifist", func() { c.add(compileFoe(r, foe.Name, foe.Pacifist, clock, c.formulas)) })
	}
}

// clockOf gives the clock that a foe plays by, and reports it if it is not the group's. A foe that is written out in
// the group may leave its clock to the group. A named set may not, since its times would change their meaning.
func (c *Core) clockOf(r *validate.Report, foe *Foe) Clock {
	group := c.own.rules
	shared := cmp.Or(group.Clock, ClockSeconds)
	if first := group.Foes[0].Pacifist; group.Clock == "" && first != nil {
		shared = cmp.Or(first.Clock, ClockSeconds)
	}
	own, pointer := cmp.Or(foe.Pacifist.Clock, group.Clock, ClockSeconds), "/pacifist/clock"
	if foe.Rules != "" {
		own, pointer = cmp.Or(foe.Pacifist.Clock, ClockSeconds), "/rules"
	}
	if own != shared {
		r.Addf(pointer, "counts %s, where the group counts %s; a group has one clock, so give each foe the same", own, shared)
	}
	return own
}

// longestList is the most entries that any of the foe's outcomes has in one of its lists.
func (c *foeRules) longestList(list func(*Outcome) []string) int {
	most := max(len(list(c.outcome(Spared, nil))), len(list(c.outcome(Defeated, nil))))
	for _, end := range c.endings {
		most = max(most, len(list(&end.outcome)))
	}
	return most
}
