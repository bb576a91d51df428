package pacifist

import (
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
)

// This file restates the check value for a search.

// variableFact is how far a variable is from its start, in thousandths.
type variableFact struct{ *variable }

func (v variableFact) value(f *foe) (int64, bool) {
	return int64(f.valueOf(v.variable) - v.start), true
}

// formulaFact is 1 if a check holds whose formula is more than one variable. No reasoning looks inside it.
type formulaFact struct{ *valueCheck }

// value is not known if it hangs on the amount, which is for the next move to choose.
func (k formulaFact) value(f *foe) (int64, bool) { return bit(k.holds(f, nil)), !k.of.reads(ofAmount) }

// isFixedInASearch reports whether no move changes a fact, since it hangs only on the story and the attempt.
func isFixedInASearch(about fact) bool {
	k, isFormula := about.(formulaFact)
	return is[storyFact](about) || isFormula && !k.of.reads(ofVariable, ofHealth, ofAmount)
}

func (k *valueCheck) claim(p *Profile) *claim {
	if settled := p.settledClaim(k); settled != nil {
		return settled
	}
	v := k.variable
	if v == nil {
		p.causes.indexFormula(k.of)
		c := equals(formulaFact{k}, 1, 1)
		c.leaf.value = k
		return c
	}
	r := p.reaches[v.index]
	return &claim{leaf: &bound{
		fact: variableFact{v}, low: int64(k.lowest - v.start), high: int64(k.highest - v.start),
		least: int64(r.least - v.start), most: int64(r.most - v.start), value: k,
	}}
}

// above is the check that a formula is above a value.
func above(b *boundFormula, value fixed.Micro) *valueCheck {
	return &valueCheck{of: b, low: value + 1, high: formula.Limit, variable: b.soleVariable(), lowest: roundDown(value) + 1, highest: maxValue}
}

// reach is as far as a variable can get from its start.
type reach struct{ least, most fixed.Milli }

func (r reach) String() string {
	switch {
	case r.least == r.most:
		return fmt.Sprint("at ", r.least)
	case r.least == -maxValue:
		return fmt.Sprint("at ", r.most, " or below")
	case r.most == maxValue:
		return fmt.Sprint("at ", r.least, " or above")
	}
	return fmt.Sprint("between ", r.least, " and ", r.most)
}

func (p *Profile) reachOf(v *variable) reach {
	r := reach{v.start, v.start}
	include := func(value fixed.Milli) { r.least, r.most = min(r.least, value), max(r.most, value) }
	if v.drift != 0 {
		include(v.end())
	}
	for _, c := range p.causes.ofVariable[v] {
		change := c.does.changes[slices.IndexFunc(c.does.changes, func(c change) bool { return c.variable == v })]
		if len(change.formula.operands) > 0 {
			return reach{v.min, v.max}
		}
		switch value := change.formula.Eval(nil); {
		case !change.adds:
			include(v.bounded(asMilli(value)))
		case value != 0:
			include(either(value < 0, v.min, v.max))
		}
	}
	if p.isSetByGame(v) {
		return reach{v.min, v.max}
	}
	return r
}

// aim is a value that a formula must get to, by rising if heading is 1 or by falling if it is -1.
type aim struct {
	value   fixed.Micro
	heading fixed.Micro
}

// shortfall is 0 or less once a value has got there.
func (a aim) shortfall(value fixed.Micro) fixed.Micro { return (a.value - value) * a.heading }

// aims gives the ways in which a bound on a formula comes to hold, from a value. There are none if it does.
func (b *bound) aims(from fixed.Micro) (aims []aim) {
	k := b.value
	switch inside := k.low <= from && from <= k.high; {
	case inside != b.outside:
	case !inside && from < k.low:
		aims = append(aims, aim{k.low, 1})
	case !inside:
		aims = append(aims, aim{k.high, -1})
	default:
		aims = slices.DeleteFunc([]aim{{k.low - 1, -1}, {k.high + 1, 1}}, func(a aim) bool { return a.value < -formula.Limit || a.value > formula.Limit })
	}
	return aims
}
