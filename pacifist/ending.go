package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Ending is a named way for the fight to end. Its Rewards, StoryFlags and
// Consequence stand in place of those under [Outcomes].
type Ending struct {
	Name string `json:"name" read:"required"`
	// By is an action, "spare" for the ordinary commit, or "kill" for a blow that would empty health.
	By string `json:"by" read:"required"`
	// When opens the ending. With none it is always open.
	When *Check `json:"when,omitzero"`
	// Result may be empty in an ending by spare, where it can only be [Spared].
	Result Result `json:"result,omitzero"`
	// Chance is for an action's ending. With none the action always succeeds.
	Chance *Chance `json:"chance,omitzero"`

	Rewards     []string `json:"rewards"`
	StoryFlags  []string `json:"story_flags"`
	Consequence string   `json:"consequence" read:"text"`
}

// Chance runs in a line between two figures, by the share of health left.
type Chance struct {
	FullHealth fixed.Micro `json:"full_health" read:"required"`
	NoHealth   fixed.Micro `json:"no_health" read:"required"`
	// OnFail is [Neutral] when empty.
	OnFail Effect `json:"on_fail,omitzero"`
}

const (
	byKill    = "kill"
	rollLabel = "ending"
)

// namedEnding is an [Ending], compiled.
type namedEnding struct {
	name    string
	action  *trigger // nil in an ending by spare or kill
	when    *check
	result  Result
	chance  *Chance
	outcome Outcome
	failed  Signal
}

func (c *Core) compileEndings(r *validate.Report) {
	if !r.Length("/endings", len(c.rules.Endings), maxEndings) {
		return
	}
	for i := range c.rules.Endings {
		r.Item("/endings", i, func() { c.endings = append(c.endings, c.compileEnding(r, &c.rules.Endings[i])) })
	}
}

func (c *Core) compileEnding(r *validate.Report, rules *Ending) *namedEnding {
	end := &namedEnding{
		name: rules.Name, when: c.compileCheck(r, "/when", rules.When, inEnding), result: rules.Result, chance: rules.Chance,
		outcome: Outcome{rules.Rewards, rules.StoryFlags, rules.Consequence},
	}
	r.Name("/name", end.name)
	if slices.ContainsFunc(c.endings, func(earlier *namedEnding) bool { return names.Fold(earlier.name) == names.Fold(end.name) }) {
		r.Addf("/name", "%s names an earlier ending too; give each its own name", names.Quote(end.name))
	}
	end.outcome.check(r)

	switch names.Fold(rules.By) {
	case spareAction:
		if end.result = cmp.Or(end.result, Spared); end.result != Spared {
			r.Addf("/result", "is %s, but an ending by spare is always spared; leave it out, or end by an action", names.Quote(string(end.result)))
		}
		c.spareEndings = append(c.spareEndings, end)
	case byKill:
		c.killEndings = append(c.killEndings, end)
	default:
		end.action = c.useAction(r, "/by", rules.By)
		end.action.endings = append(end.action.endings, end)
		end.failed = Signal{Type: SignalEndingFailed, Name: end.name, Key: "ending_failed." + end.name, Caption: "It did not work."}
	}
	switch end.result {
	case Spared, Defeated, Escaped:
	case "":
		r.Addf("/result", "is required; use one of: spared, defeated, escaped")
	default:
		r.Unknown("/result", "value", string(end.result), func() []string { return []string{string(Spared), string(Defeated), string(Escaped)} })
	}
	if end.chance != nil {
		c.hasChance = true
		r.In("/chance", func() { end.chance.check(r, end.action != nil) })
	}
	return end
}

func (c *Chance) check(r *validate.Report, byAction bool) {
	if !byAction {
		r.Addf("", "is only for an ending by an action; leave it out, or give an action under by")
	}
	r.Fraction("/full_health", c.FullHealth)
	r.Fraction("/no_health", c.NoHealth)
	validate.OptionalOneOf(r, "/on_fail", c.OnFail)
}

// HasChance reports whether an ending, or one of a foe's, is rolled for, so that [Start.Seed] matters.
func (c *Core) HasChance() bool { return c.hasChance }

// endingNamed returns nil if there is none.
func (c *Core) endingNamed(name string) *namedEnding {
	if i := slices.IndexFunc(c.endings, func(end *namedEnding) bool { return end.name == name }); i >= 0 {
		return c.endings[i]
	}
	return nil
}

func (e *encounter) isOpen(end *namedEnding, blow *trigger) bool {
	e.work++
	shut := end.action != nil && end.result == Spared && e.route.status == StatusFailed
	return !shut && e.holds(end.when, blow)
}

// firstOpen returns the ending that applies, or nil.
func (e *encounter) firstOpen(endings []*namedEnding, blow *trigger) *namedEnding {
	for _, end := range endings {
		if e.isOpen(end, blow) {
			return end
		}
	}
	return nil
}

// tryEnding takes an action whose ending is open.
func (e *encounter) tryEnding(end *namedEnding, player *member, amount fixed.Milli) refusal {
	if !e.mayEnd(player) {
		return e.refuseGuest()
	}
	if end.chance != nil && amount == 0 {
		return noAmount
	}
	if end.chance != nil && e.roll() >= e.chanceOf(end, amount) {
		e.work += e.signalWork()
		e.journal.add(e.now, &end.failed, "")
		e.applyEffect(end.chance.OnFail, end.action.name, player.name)
		return refusal{}
	}
	e.reserve(end.result, end, player.name, end.name)
	return refusal{}
}

// mayEnd keeps one player from ending by an action what the others have a vote on.
func (e *encounter) mayEnd(player *member) bool {
	return e.rules.Choice.Agreement == AgreementFirst || player == e.host()
}

// chanceOf rounds once.
func (e *encounter) chanceOf(end *namedEnding, amount fixed.Milli) fixed.Micro {
	if end.chance == nil {
		return fixed.One
	}
	left, lost := int64(e.boss.health), int64(e.boss.startHealth-e.boss.health)
	weighted := end.chance.FullHealth*fixed.Micro(left) + end.chance.NoHealth*fixed.Micro(lost)
	return min(fixed.MulDiv(weighted, amount, e.boss.startHealth*fixed.Unit), fixed.One)
}

// luck is the encounter's dice, which the foes of a group share.
type luck struct {
	seed  string
	rolls int
}

func (l *luck) roll() fixed.Micro {
	l.rolls = min(l.rolls+1, maxRolls)
	return fixed.Micro(dice.New(l.seed).Fork(l.rolls).Roll(rollLabel))
}
