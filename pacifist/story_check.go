package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
)

// This file gives checks that ask only about the story a form that needs no fight.

// StoryCheck is a [Check] that asks only about the story, as those of a campaign do.
type StoryCheck struct {
	Story *StoryBounds `json:"story,omitzero"`
	Value *ValueBounds `json:"value,omitzero"`
	All   []StoryCheck `json:"all,omitempty"`
	Any   []StoryCheck `json:"any,omitempty"`
	Not   *StoryCheck  `json:"not,omitzero"`
}

func (s StoryCheck) asCheck() Check {
	k := Check{Story: s.Story, Value: s.Value, All: convert(s.All, StoryCheck.asCheck), Any: convert(s.Any, StoryCheck.asCheck)}
	if s.Not != nil {
		k.Not = new(s.Not.asCheck())
	}
	return k
}

// maxStoryChecks is for all that one [StoryCompiler] is given, and counts checks inside others.
const maxStoryChecks = 10_000

// StoryCompiler compiles the checks of one document, which share its limits. The zero value is ready.
type StoryCompiler struct {
	checks   int
	formulas formulaTally
}

// Compile gives nil, which always holds, for nil or after a mistake.
func (s *StoryCompiler) Compile(r *validate.Report, pointer string, rules *StoryCheck) *story.Check {
	if rules == nil || s.checks > maxStoryChecks {
		return nil
	}
	c := &foeRules{tally: s.formulas}
	k := c.compileCheck(r, pointer, new(rules.asCheck()), betweenFights)
	s.checks, s.formulas = s.checks+c.checks, c.tally
	if s.checks > maxStoryChecks {
		r.Addf(pointer, "is one check too many; a campaign holds at most %d, counting those inside all, any and not", maxStoryChecks)
	}
	if !r.OK() {
		return nil
	}
	return k.onStory()
}

// onStory gives nil if the check asks about anything but the story.
func (k *check) onStory() *story.Check {
	told := &story.Check{Any: k.join == checkAny, Not: k.join == checkNot, Words: k.String}
	switch q := k.question.(type) {
	case nil:
		for _, child := range k.children {
			part := child.onStory()
			if part == nil {
				return nil
			}
			told.Parts = append(told.Parts, part)
		}
	case *storyCheck:
		told.Test = &story.Test{Of: formula.Story(q.key), Flags: []string{q.key}, Low: fixed.Micro(q.least) * fixed.One, High: fixed.Micro(q.most) * fixed.One}
	case *valueCheck:
		if !q.of.readsOnlyStory() {
			return nil
		}
		told.Test = &story.Test{Of: q.of.Formula, Flags: convert(q.of.operands, func(o operand) string { return o.storyKey }), Low: q.low, High: q.high}
	default:
		return nil
	}
	return told
}

func (b *boundFormula) readsOnlyStory() bool {
	return !b.reads(ofVariable, ofHealth, ofMaxHealth, ofAttempt, ofAmount)
}
