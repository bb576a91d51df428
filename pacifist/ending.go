package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Ending is a named way for the fight to end. Its Rewards, StoryFlags and
// Consequence stand in place of those under [Outcomes].
type Ending struct {
	Name string `json:"name" read:"required"`
	// By is an action, "spare" for the ordinary commit, "kill" for a blow that would empty health,
	// "party_down" for the fall of the last player, or "trigger" for a trigger that names it.
	By string `json:"by" read:"required"`
	// When opens the ending. With none it is always open.
	When *Check `json:"when,omitzero"`
	// Result may be empty in an ending by spare, where it is [Spared] or else [Lost].
	Result Result `json:"result,omitzero"`
	// Chance is not for an ending by spare or kill. With none the ending is certain.
	Chance *Chance `json:"chance,omitzero"`

	Rewards     []string `json:"rewards"`
	StoryFlags  []string `json:"story_flags"`
	Consequence string   `json:"consequence" read:"text"`
	// Hidden keeps it out of cues, hints and stakes.
	Hidden bool `json:"hidden,omitzero"`
}

// These are the values of an ending's By that are no action, beside spare.
const (
	byKill      = "kill"
	byTrigger   = "trigger"
	byPartyDown = causePartyDown
)

// namedEnding is an [Ending], compiled.
type namedEnding struct {
	// Ending has its By spelt as the rest of the rules spell it, and its Result filled in.
	Ending
	action  *input // It is nil if By is no action.
	when    *check
	chance  *boundFormula // It is nil unless the chance is a formula.
	outcome Outcome
	failed  Signal
}

func (c *foeRules) compileEndings(r *validate.Report) {
	if !r.Length("/endings", len(c.rules.Endings), maxEndings) {
		return
	}
	c.endingByKey = make(map[string]*namedEnding, len(c.rules.Endings))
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
	key := names.Fold(end.Name)
	if c.endingByKey[key] != nil {
		r.Addf("/name", "%s names an earlier ending too; give each its own name", names.Quote(end.Name))
	}
	c.endingByKey[key] = end
	end.outcome.validate(r)

	end.By = names.Fold(rules.By)
	switch end.By {
	case spareAction:
		end.Result = cmp.Or(end.Result, Spared)
		if end.Result != Spared && end.Result != Lost {
			r.Addf("/result", "is %s, but an ending by spare is spared or lost; leave it out, or end by an action", names.Quote(string(end.Result)))
		}
		c.spareEndings = append(c.spareEndings, end)
	case byKill:
		c.killEndings = append(c.killEndings, end)
	case byPartyDown:
		c.partyDownEndings = append(c.partyDownEndings, end)
	case byTrigger:
	default:
		end.action = c.useAction(r, "/by", rules.By)
		end.By, end.action.endings = end.action.name, append(end.action.endings, end)
	}
	switch {
	case end.Result == "":
		r.Addf("/result", "is required; use one of: spared, defeated, escaped, lost")
	case !slices.Contains(foeResults, end.Result):
		r.Unknown("/result", "value", string(end.Result), func() []string { return convert(foeResults, func(r Result) string { return string(r) }) })
	}
	if end.Chance != nil {
		r.In("/chance", func() { c.compileChance(r, end) })
	}
	return end
}

// endingNamed returns nil if there is none.
func (c *foeRules) endingNamed(name string) *namedEnding {
	if i := slices.IndexFunc(c.endings, func(end *namedEnding) bool { return end.Name == name }); i >= 0 {
		return c.endings[i]
	}
	return nil
}

// needsRoute reports whether a failed route shuts the ending.
func (end *namedEnding) needsRoute() bool {
	return end.Result == Spared && (end.action != nil || end.By == byTrigger)
}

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

// firstShown is [foe.firstOpen] as the players are told it, as if there were no hidden endings.
func (f *foe) firstShown(endings []*namedEnding, blow *input) *namedEnding {
	for _, end := range endings {
		if !end.Hidden && f.isOpen(end, blow) {
			return end
		}
	}
	return nil
}

// tryEnding takes an action whose ending is open.
func (f *foe) tryEnding(end *namedEnding, player *Player) refusal {
	switch {
	case !f.mayEnd(player):
		return f.refuseGuest()
	case f.lacksAmount(end):
		return noAmount
	}
	f.rollFor(end, player.Name, end.By)
	return refusal{}
}

// rollFor takes an open ending, if its chance allows. cause is the disqualifier of a lost roll's effect.
func (f *foe) rollFor(end *namedEnding, claimant, cause string) {
	won := f.winsRoll(end)
	if won {
		f.reserve(end.Result, end, claimant, end.Name)
		return
	}
	f.signal(&end.failed, "")
	f.applyEffect(end.Chance.OnFail, cause, f.inHand.actor)
}

// mayEnd keeps one player from ending by an action what the others have a vote on.
func (f *foe) mayEnd(player *Player) bool {
	hasVote := func(f *foe) bool { return f.rules.Choice.Agreement != AgreementFirst }
	switch {
	case player == f.players.host():
		return true
	case f.isGroup:
		return !f.fight.anyStanding(hasVote)
	}
	return !hasVote(f)
}
