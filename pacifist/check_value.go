package pacifist

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// ValueBounds are on a formula, and inclusive. At least one is set.
type ValueBounds struct {
	Of      formula.Text `json:"of" read:"required"`
	AtLeast *fixed.Micro `json:"at_least,omitzero"`
	AtMost  *fixed.Micro `json:"at_most,omitzero"`
}

type valueCheck struct {
	of        *boundFormula
	word      word
	low, high fixed.Micro
	// variable is set if it is the whole formula. The check then holds from lowest to highest.
	variable        *variable
	lowest, highest fixed.Milli
}

func (c *foeRules) compileValue(r *validate.Report, b *ValueBounds, place checkPlace) question {
	k := &valueCheck{low: *cmp.Or(b.AtLeast, new(-formula.Limit)), high: *cmp.Or(b.AtMost, new(formula.Limit))}
	r.In("/of", func() { k.of = c.compileFormula(r, b.Of, place) })
	validate.Range(r, "/at_least", k.low, -formula.Limit, formula.Limit)
	validate.Range(r, "/at_most", k.high, -formula.Limit, formula.Limit)
	switch {
	case b.AtLeast == nil && b.AtMost == nil:
		r.Addf("", "has no bound; give at_least or at_most")
	case b.AtLeast != nil && b.AtMost != nil && k.low > k.high:
		r.Addf("/at_least", "is above at_most, so the check never holds; swap them")
	}

	k.word, k.variable = c.wordFor(k.of.text), k.of.soleVariable()
	if k.variable != nil {
		k.word, k.lowest, k.highest = c.wordFor(k.variable.name), -roundDown(-k.low), roundDown(k.high)
	}
	drifts := slices.IndexFunc(k.of.operands, operand.drifts)
	switch {
	case place != watched || drifts < 0:
	case k.variable == nil:
		r.Addf("/of", "uses %s, which drifts, in a check that is watched over time; make it the whole formula, and move the rest into the bounds or another check",
			names.Quote(k.of.operands[drifts].variable.name))
	default:
		c.watched = append(c.watched, k)
	}
	return k
}

func roundDown(value fixed.Micro) fixed.Milli {
	if value < 0 {
		return fixed.Milli(fixed.MulDivUp(value, 1, microsPerMilli))
	}
	return fixed.Milli(value / microsPerMilli)
}

func (k *valueCheck) holds(f *foe, _ *input) bool {
	if k.variable != nil {
		value := f.valueOf(k.variable)
		return k.lowest <= value && value <= k.highest
	}
	value := f.evaluate(k.of)
	return k.low <= value && value <= k.high
}

// nextThreshold is the first value that its variable drifts to, from this one, at which the answer changes.
func (k *valueCheck) nextThreshold(from fixed.Milli) (value fixed.Milli, crosses bool) {
	heading, enters, leaves := k.variable.heading(), k.lowest, k.highest+1
	if heading < 0 {
		enters, leaves = k.highest, k.lowest-1
	}
	value = enters
	if (enters-from)*heading <= 0 {
		value = leaves
	}
	return value, (value-from)*heading > 0 && value == k.variable.bounded(value)
}

func (k *valueCheck) hint(f *foe, h *hint, wanted bool) {
	if k.readsStory() && k.isSettled() {
		h.say(sayOtherStory)
		return
	}
	p, bound, raises := sayValueAbove, k.high, true
	switch {
	case wanted && f.evaluate(k.of) < k.low:
		p, bound = sayValueAtLeast, k.low
	case wanted:
		p, raises = sayValueAtMost, false
	case k.low > -formula.Limit:
		p, bound, raises = sayValueBelow, k.low, false
	}
	h.say(p, k.word, verbatim(bound.String()))
	if v := k.variable; v != nil {
		either(raises, &v.raisedBy, &v.loweredBy).hint(f, h)
	}
}

func (k *valueCheck) String() string {
	switch {
	case k.high == formula.Limit:
		return fmt.Sprint(k.of.text, " at least ", k.low)
	case k.low == -formula.Limit:
		return fmt.Sprint(k.of.text, " at most ", k.high)
	}
	return fmt.Sprint(k.of.text, " from ", k.low, " to ", k.high)
}

func (k *valueCheck) readsStory() bool { return k.of.reads(ofStory) }

func (k *valueCheck) isSettled() bool { return !k.of.reads(ofVariable, ofHealth, ofAmount, ofAttempt) }
