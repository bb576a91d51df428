package proof

import (
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// chart is every state that a game can reach, and every move between them. Where something is not known, a game has two
// charts. The sure one has only what is proved possible, and the hopeful one has all that is not proved impossible.
type chart struct {
	*prover
	isHopeful bool
	// reached is by stage. The last has the states in which the game is over.
	reached []reached
	// due is, by fight, the states in which only its when could keep it shut, and opened those in which it does not.
	// For an optional fight they are those of the first stage in which it opens.
	due, opened []states.Set
	// met has the outcomes of each boss in the stories that reach it.
	met map[*boss]map[*check.Outcomes]bool
	// isCutShort is set if a group has more outcomes than could be listed.
	isCutShort bool
}

// reached is what a chart has of one stage.
type reached struct {
	// passed has those of the states in which no fight of the stage is left.
	states, passed states.Set
	moves          []*move
}

// move is an outcome of a fight, from the states in which it can be had.
type move struct {
	fight   *fight
	outcome *check.Outcome
	from    states.Set
	change  *states.Change
}

func (m *move) finishes() bool { return m.fight.Repeat.IsFinishedBy(m.outcome.Result) }

// explore gives nil if it meets a bound.
func (p *prover) explore(isHopeful bool) *chart {
	c := &chart{
		prover: p, isHopeful: isHopeful, due: make([]states.Set, len(p.fights)), opened: make([]states.Set, len(p.fights)),
		met: map[*boss]map[*check.Outcomes]bool{},
	}
	entering := states.All
	var optional []*fight
	for k, s := range p.stages {
		optional = append(optional, s.optional...)
		r := c.exploreStage(k, p.And(entering, p.atZero(s)), optional)
		c.reached, entering = append(c.reached, r), p.Forget(r.passed, s.dying)
	}
	if p.isStopped() {
		return nil
	}
	return c
}

// where is the states that the chart takes to give a check's yes.
func (c *chart) where(a answers) states.Set {
	if c.isHopeful {
		return c.Minus(states.All, a.no)
	}
	return a.yes
}

func (c *chart) over() states.Set { return c.reached[len(c.reached)-1].states }

// exploreStage has each open fight in each way until no new state comes of it.
func (c *chart) exploreStage(k int, entering states.Set, optional []*fight) reached {
	required := c.stages[k].required
	awake, allPassed := c.gatesOf(k)
	r, known := reached{states: entering}, map[moveKey]*move{}
	for before := states.Empty; before != r.states && !c.isStopped(); {
		before = r.states
		goesOn := states.Empty
		for _, f := range required {
			goesOn = c.Or(goesOn, c.meet(f, k, c.And(r.states, awake(f)), &r, known))
		}
		for _, f := range optional {
			c.meet(f, k, c.And(goesOn, awake(f)), &r, known)
		}
	}
	r.passed = c.And(r.states, allPassed)
	return r
}

// gatesOf says in which states a fight is not closed and waits for nothing, and in which the whole stage is passed.
func (c *chart) gatesOf(k int) (awake func(*fight) states.Set, allPassed states.Set) {
	passed, awakes := map[int]states.Set{}, map[*fight]states.Set{}
	isClosed := func(f *fight) states.Set {
		if f.closed == nil {
			return states.Empty
		}
		return c.Between(f.closed.index, 1, states.Unbounded)
	}
	awake = func(f *fight) states.Set {
		if _, known := awakes[f]; !known {
			set := c.Minus(states.All, isClosed(f))
			for _, earlier := range f.gate.After {
				if itsStates, isOfStage := passed[earlier]; isOfStage {
					set = c.And(set, itsStates)
				}
			}
			awakes[f] = set
		}
		return awakes[f]
	}
	allPassed = states.All
	for _, f := range c.stages[k].required {
		passed[f.index] = c.Or(isClosed(f), c.And(awake(f), c.where(c.answersTo(f.gate.When).opposite())))
		allPassed = c.And(allPassed, passed[f.index])
	}
	return awake, allPassed
}

type moveKey struct {
	fight   *fight
	outcome string
}

// meet has a fight wherever it is due and its when holds, and returns those states.
func (c *chart) meet(f *fight, k int, due states.Set, r *reached, known map[moveKey]*move) (open states.Set) {
	open = c.And(due, c.where(c.answersTo(f.gate.When)))
	if !f.Optional || c.opened[f.index] == states.Empty {
		c.due[f.index], c.opened[f.index] = c.Or(c.due[f.index], due), open
	}
	fresh := map[*move]states.Set{}
	var moved []*move
	c.tellApart(f.boss, open, 0, func(alike states.Set, outcomes *check.Outcomes) {
		c.noteMet(f.boss, outcomes)
		for _, o := range outcomes.List {
			c.isUnsure = c.isUnsure || !o.IsFound
			if !o.IsFound && !c.isHopeful {
				continue
			}
			m := known[moveKey{f, o.Key}]
			if m == nil {
				m = &move{fight: f, outcome: o, change: c.changeOf(f, o, k)}
				known[moveKey{f, o.Key}], r.moves = m, append(r.moves, m)
			}
			if fresh[m] == states.Empty {
				moved = append(moved, m)
			}
			fresh[m] = c.Or(fresh[m], alike)
		}
	})
	for _, m := range moved {
		if m.from != fresh[m] { // The states only grow, so these are all of them.
			m.from, r.states = fresh[m], c.Or(r.states, c.After(fresh[m], m.change))
		}
	}
	return open
}

func (c *chart) noteMet(b *boss, outcomes *check.Outcomes) {
	if c.met[b] == nil {
		c.met[b] = map[*check.Outcomes]bool{}
	}
	c.met[b][outcomes] = true
	if outcomes.IsCutShort {
		c.isCutShort, c.isUnsure = true, true
	}
}

// tellApart divides a set by the boss's questions from one on, and then by what it counts.
func (c *chart) tellApart(b *boss, set states.Set, from int, visit func(alike states.Set, outcomes *check.Outcomes)) {
	visitUnknown := func(part states.Set) {
		if part != states.Empty {
			visit(part, b.outcomesInAnyStory(c.search))
		}
	}
	switch counted := from - len(b.questions); {
	case set == states.Empty || !c.Spend(1):
	case counted < 0:
		a := c.answersTo(b.questions[from])
		c.tellApart(b, c.And(set, a.yes), from+1, visit)
		c.tellApart(b, c.And(set, a.no), from+1, visit)
		visitUnknown(c.Minus(set, c.Or(a.yes, a.no)))
	case counted == len(b.counted):
		c.Spend(from + len(b.asked))
		visit(set, b.outcomesIn(c.storyIn(set, b.asked), c.search))
	case c.flags[b.counted[counted]] == nil:
		c.tellApart(b, set, from+1, visit)
	default:
		count := c.flags[b.counted[counted]]
		for value := range count.top {
			c.tellApart(b, c.And(set, c.Between(count.index, value, value)), from+1, visit)
		}
		if atTop := c.And(set, c.Between(count.index, count.top, states.Unbounded)); count.top == count.most {
			c.tellApart(b, atTop, from+1, visit)
		} else {
			visitUnknown(atTop)
		}
	}
}

// storyIn gives some flags their counts in one state of a set.
func (p *prover) storyIn(set states.Set, flags []string) story.Tally {
	told := story.Tally{}
	if len(flags) == 0 {
		return told
	}
	values := p.Pick(set)
	for _, flag := range flags {
		flag = names.Fold(flag)
		told[flag] = p.past.Story[flag]
		if c := p.flags[flag]; c != nil {
			told[flag] += values[c.index]
		}
	}
	return told
}

// changeOf is what an outcome does to the counters of a stage.
func (p *prover) changeOf(f *fight, o *check.Outcome, k int) *states.Change {
	by := map[*counter]int{}
	for flag, gain := range o.Gain {
		if c := p.flags[flag]; c != nil && k <= c.dies {
			by[c] = gain
		}
	}
	if f.Repeat.IsFinishedBy(o.Result) {
		by[f.closed] = 1
		for _, c := range f.forgets { // At its top, it no longer tells states apart.
			by[c] = c.top
		}
	}
	for i := 0; i < len(f.shuts) && k == f.stage; i++ {
		by[f.shuts[i].closed] = 1
	}
	var rises []states.Rise
	for c, gain := range by {
		rises = append(rises, c.rise(gain))
	}
	return p.NewChange(rises)
}
