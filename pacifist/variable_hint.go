package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
)

// movers are the actions and sources that move a variable one way, and their triggers that do so.
type movers struct {
	words    []word
	triggers []*trigger
}

// hint names them all, since to leave out those that would not work now could give a riddle away. If none would, it says what the first waits for.
func (m *movers) hint(f *foe, h *hint) {
	if len(m.words) == 0 {
		return
	}
	h.say(sayWith, m.words...)
	if f.hasSaidWhatComesFirst {
		return
	}
	var first *trigger
	for _, t := range m.triggers {
		switch {
		case f.spent.has(t.index):
		case !f.fight.mayGoOn() || f.holds(t.when, nil):
			return
		case first == nil:
			first = t
		}
	}
	if first != nil {
		f.hasSaidWhatComesFirst = true
		h.say(sayButFirst)
		f.checkHint(h, first.when, true)
	}
}

// noteWhatMovesVariables tells each variable which inputs raise and lower it. It goes by what their formulas give as a fight starts.
func (c *foeRules) noteWhatMovesVariables() {
	f := c.atStart()
	for _, in := range slices.Concat(sortedInputs(c.actions), sortedInputs(c.sources)) {
		for _, t := range in.triggers {
			for _, does := range t.reactions() {
				for _, change := range does.changes {
					change.note(in.word, t, f.evaluate(change.formula))
				}
			}
		}
	}
}

func (c change) note(input word, t *trigger, value fixed.Micro) {
	if !c.adds {
		value -= asMicro(c.variable.start)
	}
	list := &c.variable.raisedBy
	if value < 0 {
		list = &c.variable.loweredBy
	}
	if value != 0 && !slices.Contains(list.words, input) {
		list.words = append(list.words, input)
	}
	if value != 0 && !slices.Contains(list.triggers, t) {
		list.triggers = append(list.triggers, t)
	}
}

// atStart is a foe that is fit only for evaluating formulas, as they stand before anything has happened.
func (c *foeRules) atStart() *foe {
	f := new(foe)
	f.prepare(&fight{State: State{Attempt: 1}, effort: effort{tariff: &bossTariff}}, c)
	f.BossHealth, f.StartHealth = c.rules.Boss.Health, c.rules.Boss.Health
	f.startVariables()
	return f
}
