package pacifist

import (
	"math/bits"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// eventInHand is what checks and formulas may ask about the event that a foe is taking.
type eventInHand struct {
	actor  string
	amount fixed.Milli
	// isExcused is set for a shot that left before tracking began, which has no effect on the route.
	isExcused bool
}

// noEvent is what is in hand for a timer or a cue.
var noEvent = eventInHand{amount: fixed.Unit}

// triggerSet has a bit for each trigger, by its index.
type triggerSet [(maxTriggers + 63) / 64]uint64

func (s *triggerSet) has(index int) bool { return s[index/64]>>(index%64)&1 == 1 }
func (s *triggerSet) add(index int)      { s[index/64] |= 1 << (index % 64) }
func (s *triggerSet) remove(index int)   { s[index/64] &^= 1 << (index % 64) }

// triggerSetOf leaves out an index that no trigger could have.
func triggerSetOf(indexes []int) (s triggerSet) {
	for _, index := range indexes {
		if 0 <= index && index < maxTriggers {
			s.add(index)
		}
	}
	return s
}

func (s *triggerSet) indexes() []int {
	size := 0
	for _, word := range s {
		size += bits.OnesCount64(word)
	}
	indexes := make([]int, 0, size)
	for index := 0; len(indexes) < size; index++ {
		if s.has(index) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func (f *foe) validateSpentTriggers(r *validate.Report, indexes []int) {
	if len(indexes) > len(f.triggers) || slices.ContainsFunc(indexes, func(index int) bool { return index < 0 || index >= len(f.triggers) }) {
		r.Addf("/spent_triggers", "lists a trigger that the rules do not have"+sendItBackWithOverrides)
	}
}

// fireBy tries, in order, the triggers of the event in hand. It reports whether any fired.
func (f *foe) fireBy(triggers []*trigger) (fired bool) {
	for _, t := range triggers {
		f.fight.spend(visiting, 1)
		if f.Result != "" || f.spent.has(t.index) || !f.holds(t.when, nil) {
			continue
		}
		if t.once {
			f.spent.add(t.index)
		}
		f.fire(t)
		fired = true
	}
	return fired
}

// fireWatchers tries the triggers that have no by until none fires, and reports whether any did. One is spent for as long as its
// check holds. So that two cannot feed each other for ever, one whose check turns true a second time is held over until the next try.
func (f *foe) fireWatchers() bool {
	var fired triggerSet
	// quiet counts those that have been tried since one last fired.
	for i, quiet := 0, 0; quiet < len(f.watchers) && f.Result == ""; i, quiet = i+1, quiet+1 {
		if i == len(f.watchers) {
			i = 0
		}
		switch t := f.watchers[i]; {
		case t.once && f.spent.has(t.index):
			f.fight.spend(visiting, 1)
		case !f.holds(t.when, nil):
			f.spent.remove(t.index)
		case f.spent.has(t.index) || fired.has(t.index):
		case f.fight.mayGoOn():
			f.spent.add(t.index)
			fired.add(t.index)
			f.fire(t)
			quiet = -1
		}
	}
	return fired != triggerSet{}
}

func (f *foe) fire(t *trigger) {
	f.react(&t.reaction, t.cause)
	if len(t.picks) > 0 && f.Result == "" {
		f.fight.spend(visiting, len(t.picks))
		entry := t.choose(f.fight.roll(pickLabel))
		if g := f.fight; g.explains && len(g.picked) < keptPerType {
			g.picked = append(g.picked, Picked{At: g.Now, Foe: f.name, Trigger: t.index, Entry: entry})
		}
		f.react(&t.picks[entry].reaction, t.cause)
	}
}

// choose gives the index of the first pick whose running total is over the roll's share of the whole.
func (t *trigger) choose(roll fixed.Micro) int {
	share := fixed.MulDivTrunc(t.picks[len(t.picks)-1].total, roll, fixed.One)
	return slices.IndexFunc(t.picks, func(p pick) bool { return p.total > share })
}

func (f *foe) react(does *reaction, cause string) {
	f.fight.spend(visiting, 2)
	f.changeVariables(does.changes)
	if does.flag != "" && !f.flags.has(does.flagKey) && len(f.flags.names) < maxNames {
		f.fight.spend(filing, 1)
		f.flags.add(does.flag, does.flagKey)
	}
	if does.unflagKey != "" {
		f.clearFlag(does.unflagKey)
	}
	if does.effect != Neutral && !f.inHand.isExcused {
		f.applyEffect(does.effect, cause, f.inHand.actor)
	}
	if does.say != nil {
		f.signal(does.say, "")
	}
	if does.ending != nil && f.isOpen(does.ending, nil) {
		f.rollFor(does.ending, f.players.actorOrHost(""), cause)
	}
}

// changeVariables works out every formula before it changes anything, so that the order of a map's names does not matter.
func (f *foe) changeVariables(changes []change) {
	var results [maxVariables]fixed.Micro
	for i := range changes {
		results[i] = f.evaluate(changes[i].formula)
	}
	for i, c := range changes {
		held := &f.Variables[c.variable.index].Value
		if c.adds {
			results[i] += asMicro(*held)
		}
		// An addition keeps the drift's carry, or frequent ones would stall a slow drift.
		if value := asMilli(results[i]); c.adds && value == c.variable.bounded(value) {
			*held = value
		} else {
			f.assign(c.variable, value)
		}
	}
}
