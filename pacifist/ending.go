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
	// Ending has its By spelt as the rest of the rules spell it, and its Result filled in.
	Ending
	action  *input // It is nil in an ending by spare or kill.
	when    *check
	outcome Outcome
	failed  Signal
}

func (c *foeRules) compileEndings(r *validate.Report) {
	if !r.Length("/endings", len(c.rules.Endings), maxEndings) {
		return
	}
	for i := range c.rules.Endings {
		r.Item("/endings", i, func() { c.endings = append(c.endings, c.compileEnding(r, &c.rules.Endings[i])) })
	}
}

func (c *foeRules) compileEnding(r *validate.Report, rules *Ending) *namedEnding {
	end := &namedEnding{
		Ending: *rules, when: c.compileCheck(r, "/when", rules.When, inEnding),
		outcome: Outcome{rules.Rewards, rules.StoryFlags, rules.Consequence},
	}
	r.Name("/name", end.Name)
	if slices.ContainsFunc(c.endings, func(earlier *namedEnding) bool { return names.Fold(earlier.Name) == names.Fold(end.Name) }) {
		r.Addf("/name", "%s names an earlier ending too; give each its own name", names.Quote(end.Name))
	}
	end.outcome.validate(r)

	end.By = names.Fold(rules.By)
	switch end.By {
	case spareAction:
		end.Result = cmp.Or(end.Result, Spared)
		if end.Result != Spared {
			r.Addf("/result", "is %s, but an ending by spare is always spared; leave it out, or end by an action", names.Quote(string(end.Result)))
		}
		c.spareEndings = append(c.spareEndings, end)
	case byKill:
		c.killEndings = append(c.killEndings, end)
	default:
		end.action = c.useAction(r, "/by", rules.By)
		end.By, end.action.endings = end.action.name, append(end.action.endings, end)
		end.failed = Signal{Type: SignalEndingFailed, Name: end.Name, Key: "ending_failed." + end.Name, Caption: "It did not work."}
	}
	switch end.Result {
	case Spared, Defeated, Escaped:
	case "":
		r.Addf("/result", "is required; use one of: spared, defeated, escaped")
	default:
		r.Unknown("/result", "value", string(end.Result), func() []string { return []string{string(Spared), string(Defeated), string(Escaped)} })
	}
	if end.Chance != nil {
		c.hasChance = true
		r.In("/chance", func() { end.Chance.validate(r, end.action != nil) })
	}
	return end
}

func (c *Chance) validate(r *validate.Report, byAction bool) {
	if !byAction {
		r.Addf("", "is only for an ending by an action; leave it out, or give an action under by")
	}
	r.Fraction("/full_health", c.FullHealth)
	r.Fraction("/no_health", c.NoHealth)
	validate.OptionalOneOf(r, "/on_fail", c.OnFail)
}

// endingNamed returns nil if there is none.
func (c *foeRules) endingNamed(name string) *namedEnding {
	if i := slices.IndexFunc(c.endings, func(end *namedEnding) bool { return end.Name == name }); i >= 0 {
		return c.endings[i]
	}
	return nil
}

// needsRoute reports whether a failed route shuts the ending.
func (end *namedEnding) needsRoute() bool { return end.action != nil && end.Result == Spared }

func (f *foe) isOpen(end *namedEnding, blow *input) bool {
	f.fight.spend(visiting, 1)
	shut := end.needsRoute() && f.Status == StatusFailed
	return !shut && f.holds(end.when, blow)
}

// firstOpen returns the ending that applies, or nil.
func (f *foe) firstOpen(endings []*namedEnding, blow *input) *namedEnding {
	for _, end := range endings {
		if f.isOpen(end, blow) {
			return end
		}
	}
	return nil
}

// tryEnding takes an action whose ending is open.
func (f *foe) tryEnding(end *namedEnding, player *Player, amount fixed.Milli) refusal {
	if !f.mayEnd(player) {
		return f.refuseGuest()
	}
	if end.Chance != nil {
		if amount == 0 {
			return noAmount
		}
		rolled := f.fight.roll()
		if rolled >= f.chanceOf(end, amount) {
			f.signal(&end.failed, "")
			f.applyEffect(end.Chance.OnFail, end.action.name, player.Name)
			return refusal{}
		}
	}
	f.reserve(end.Result, end, player.Name, end.Name)
	return refusal{}
}

// mayEnd keeps one player from ending by an action what the others have a vote on.
func (f *foe) mayEnd(player *Player) bool {
	return f.rules.Choice.Agreement == AgreementFirst || player == f.players.host()
}

// chanceOf rounds once.
func (f *foe) chanceOf(end *namedEnding, amount fixed.Milli) fixed.Micro {
	if end.Chance == nil {
		return fixed.One
	}
	return min(fixed.MulDiv(f.chanceTimesHealth(end.Chance), amount, f.StartHealth*fixed.Unit), fixed.One)
}

// chanceTimesHealth is the chance for an amount of 1, times the starting health, so that it needs no rounding.
func (f *foe) chanceTimesHealth(chance *Chance) fixed.Micro {
	return chance.FullHealth*fixed.Micro(f.BossHealth) + chance.NoHealth*fixed.Micro(f.hurt())
}

// winningAmount is nil, which counts as 1, if the next roll for an ending succeeds anyway.
// Otherwise it is the least whole amount that lifts the chance over that roll.
func (f *foe) winningAmount(end *namedEnding) *fixed.Milli {
	if end.Chance == nil {
		return nil
	}
	if times := fixed.MulDivUp(f.StartHealth, f.fight.nextRoll()+1, f.chanceTimesHealth(end.Chance)); times > 1 {
		return new(min(times, validate.MaxAmount/fixed.Unit) * fixed.Unit)
	}
	return nil
}

// roll throws the dice that the foes share.
func (g *fight) roll() fixed.Micro {
	rolled := g.nextRoll()
	g.Rolls = min(g.Rolls+1, maxRolls)
	return rolled
}

func (g *fight) nextRoll() fixed.Micro {
	return fixed.Micro(dice.New(g.Seed).Fork(min(g.Rolls+1, maxRolls)).Roll(rollLabel))
}
