package pacifist

import (
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

type flagCheck struct {
	flagFact
	word word
}

func (c *foeRules) compileFlag(r *validate.Report, name string) question {
	r.Name("", name)
	return &flagCheck{flagFact{names.Fold(name)}, c.wordFor(name)}
}

func (k *flagCheck) holds(f *foe, _ *input) bool { return f.hasFlag(k.key) }

func (k *flagCheck) hint(_ *foe, h *hint, wanted bool) {
	h.say(either(wanted, sayFlag, sayNotFlag), k.word)
}

func (k *flagCheck) String() string { return "flag " + k.key }

func (k *flagCheck) claim(*Profile) *claim { return flagIsSet(k.word.value) }

// flagFact is 1 if the flag with this folded name is set.
type flagFact struct{ key string }

func flagIsSet(name string) *claim {
	c := equals(flagFact{names.Fold(name)}, 1, 1)
	c.leaf.flagName = name
	return c
}

func (flag flagFact) value(f *foe) (int64, bool) { return bit(f.hasFlag(flag.key)), true }

// moves has one, which sets or clears the flag if some check wants it so.
func (flag flagFact) moves(m *mover, first *bound, _ []int64) []Move {
	return []Move{func(at *Position) (Event, bool) {
		event, isSet := Event{Type: EventFlag, Name: first.flagName, Target: m.target}, at.hasFlag(flag.key)
		if isSet {
			event.Type = EventUnflag
		}
		return event, m.isTurnedByGame(flag.key, isSet) && m.wanted.has(func(b *bound) bool { return b.fact == first.fact && !b.admits(bit(isSet)) })
	}}
}

func (flagFact) setAtStart(start *Start, b *bound, _ int64) {
	start.Flags = append(start.Flags, b.flagName)
}
