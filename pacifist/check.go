package pacifist

import (
	"github.com/rulesd/rulesd/base/validate"
)

// Check is true or false at each moment. Exactly one of its fields is set.
type Check struct {
	Health *HealthBounds `json:"health,omitzero"`
	Flag   string        `json:"flag,omitzero"`
	Phase  *int          `json:"phase,omitzero"`
	Story  *StoryBounds  `json:"story,omitzero"`
	Value  *ValueBounds  `json:"value,omitzero"`
	// Actor, who sent the event, is only for where there is one.
	Actor string `json:"actor,omitzero"`
	// Alone is whether every other foe of the group has its result.
	Alone *bool `json:"alone,omitzero"`
	// Status, as it was just before the event, and the Source of the blow are only for an ending.
	Status Status `json:"status,omitzero"`
	Source string `json:"source,omitzero"`

	All []Check `json:"all,omitempty"`
	Any []Check `json:"any,omitempty"`
	Not *Check  `json:"not,omitzero"`
}

// question is a check that has no others inside it. Each kind has a file of its own, and a line in compileKey.
type question interface {
	// holds answers it as things stand. blow is the source of the blow in hand, or nil.
	holds(f *foe, blow *input) bool
	// hint says how to turn it, when its answer is now the opposite of what is wanted.
	hint(f *foe, h *hint, wanted bool)
	// String puts it in words for a designer.
	String() string
	// claim restates it for a search, as a range of one [fact].
	claim(p *Profile) *claim
}

// check is a question, or else joins other checks.
type check struct {
	question question
	join     checkJoin
	children []*check
	// drifting has the questions in it that are watched over time, and that drift can turn.
	drifting []*valueCheck
}

type checkJoin int

const (
	checkAll checkJoin = iota
	checkAny
	checkNot
)

// checkPlace is where a check stands, which decides what it may ask.
type checkPlace int

const (
	// watched is for a check that is asked at every moment, and so with no event in hand.
	watched checkPlace = iota
	onEvent
	inEnding
	// betweenFights is for a [StoryCheck].
	betweenFights
)

func (c *foeRules) requireFoesEnding(r *validate.Report, place checkPlace) {
	switch {
	case place != inEnding:
		r.Addf("", "can be asked only in an ending's when; use a flag here")
	case c.isGroup:
		r.Addf("", "can be asked only in the ending of one foe; move the ending to that foe's rules")
	}
}

// compileCheck gives nil, which always holds, for nil.
func (c *foeRules) compileCheck(r *validate.Report, pointer string, rules *Check, place checkPlace) (compiled *check) {
	if rules != nil {
		before := len(c.watched)
		r.In(pointer, func() { compiled = c.compileKey(r, rules, place) })
		compiled.drifting = c.watched[before:]
	}
	return compiled
}

func (c *foeRules) compileKey(r *validate.Report, rules *Check, place checkPlace) *check {
	c.checks++
	if c.checks == maxChecks+1 {
		r.Addf("", "is one check too many; %s holds at most %d, counting those inside all, any and not", either(place == betweenFights, "one when", "a rule set"), maxChecks)
	}
	k, keys := new(check), 0
	ask := func(pointer string, given bool, compile func() question) {
		if given {
			keys++
			r.In(pointer, func() { k.question = compile() })
		}
	}
	join := func(pointer string, join checkJoin, children []Check) {
		if len(children) > 0 {
			keys++
			k.join = join
		}
		for i := range children {
			r.Item(pointer, i, func() { k.children = append(k.children, c.compileKey(r, &children[i], place)) })
		}
	}

	ask("/health", rules.Health != nil, func() question { return compileHealth(r, rules.Health) })
	ask("/flag", rules.Flag != "", func() question { return c.compileFlag(r, rules.Flag) })
	ask("/phase", rules.Phase != nil, func() question { return compilePhase(r, *rules.Phase) })
	ask("/story", rules.Story != nil, func() question { return c.compileStory(r, rules.Story) })
	ask("/value", rules.Value != nil, func() question { return c.compileValue(r, rules.Value, place) })
	ask("/actor", rules.Actor != "", func() question { return c.compileActor(r, rules.Actor, place) })
	ask("/alone", rules.Alone != nil, func() question { return c.compileAlone(*rules.Alone) })
	ask("/status", rules.Status != "", func() question { return c.compileStatus(r, rules.Status, place) })
	ask("/source", rules.Source != "", func() question { return c.compileSource(r, rules.Source, place) })
	join("/all", checkAll, rules.All)
	join("/any", checkAny, rules.Any)
	if rules.Not != nil {
		keys++
		k.join, k.children = checkNot, []*check{c.compileCheck(r, "/not", rules.Not, place)}
	}

	switch {
	case keys == 0 && place == betweenFights:
		r.Addf("", "asks nothing; give one of story, value or not, or a list of checks under all or any")
	case keys == 0:
		r.Addf("", "asks nothing; give one of health, flag, phase, story, value, actor, alone, status, source or not, or a list of checks under all or any")
	case keys > 1:
		r.Addf("", "has %d keys; to combine checks, list them under all or any", keys)
	}
	return k
}

// holds answers a check as things stand. blow is the source of the blow in hand, or nil.
func (f *foe) holds(k *check, blow *input) bool {
	if k == nil {
		return true
	}
	f.fight.spend(visiting, 1)
	switch {
	case k.question != nil:
		return k.question.holds(f, blow)
	case k.join == checkNot:
		return !f.holds(k.children[0], blow)
	}
	// One child that holds decides an any, and one that does not decides an all.
	deciding := k.join == checkAny
	for _, child := range k.children {
		if f.holds(child, blow) == deciding {
			return deciding
		}
	}
	return !deciding
}

// checkHint says how to turn a check, which is now the opposite, to what is wanted.
func (f *foe) checkHint(h *hint, k *check, wanted bool) {
	switch {
	case k.question != nil:
		k.question.hint(f, h, wanted)
	case k.join == checkNot:
		f.checkHint(h, k.children[0], !wanted)
	default:
		left := h.clauses(either(wanted == (k.join == checkAll), sayAnd, sayOr))
		possible := f.canTurn(k, wanted) // Then a way that the story has shut is not worth telling.
		for _, child := range k.children {
			if f.holds(child, nil) != wanted && (!possible || f.canTurn(child, wanted)) {
				f.checkHint(left.next(), child, wanted)
			}
		}
	}
}

// claimOf gives absent for no check.
func (p *Profile) claimOf(k *check, absent *claim) *claim {
	switch {
	case k == nil:
		return absent
	case k.question != nil:
		return k.question.claim(p)
	case k.join == checkNot:
		return p.claimOf(k.children[0], nil).not()
	}
	return &claim{either: k.join == checkAny, parts: convert(k.children, func(child *check) *claim { return p.claimOf(child, nil) })}
}
