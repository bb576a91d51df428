package pacifist

import (
	"iter"
	"slices"
)

// fact is one variable of a fight that a check can ask about. Its value is a number, which is 0 as a first fight starts.
// Facts are compared and used as keys. Each kind is in the file of its check, and may also be [movable] or [startable].
type fact interface {
	value(f *foe) (value int64, known bool)
}

// facts gives the value of a fact, if it is known.
type facts func(fact) (value int64, known bool)

// value is the foe's [facts].
func (f *foe) value(about fact) (int64, bool) { return about.value(f) }

// claim is a check in a form that can be reasoned about: every not is pushed down to
// the leaves, and every leaf says that a fact is inside or outside a range.
type claim struct {
	// parts must all hold, or with either, any of them. A leaf has none.
	parts  []*claim
	either bool
	leaf   *bound
}

type bound struct {
	fact      fact
	low, high int64
	outside   bool
	// least and most are the fact's lowest and highest values.
	least, most int64
	// flagName is a flag's name as the rules spell it, and value the check on a formula that it stands for.
	flagName string
	value    *valueCheck
}

var (
	always     = allOf()
	impossible = anyOf()
)

func allOf(parts ...*claim) *claim { return &claim{parts: parts} }
func anyOf(parts ...*claim) *claim { return &claim{parts: parts, either: true} }

func equals(about fact, value, most int64) *claim {
	return &claim{leaf: &bound{fact: about, low: value, high: value, most: most}}
}

func (b *bound) admits(value int64) bool { return (b.low <= value && value <= b.high) != b.outside }

func (c *claim) not() *claim {
	if c.leaf != nil {
		opposite := *c.leaf
		opposite.outside = !opposite.outside
		return &claim{leaf: &opposite}
	}
	return &claim{parts: convert(c.parts, (*claim).not), either: !c.either}
}

// gap is about how many of the known facts must change for the claim to hold. Above 0, it is
// surely false. At 0 it is true, unless it hangs on the fact of the undecided leaf.
func (c *claim) gap(known facts) (changes int64, undecided *bound) {
	if c.leaf != nil {
		switch value, ok := known(c.leaf.fact); {
		case !ok:
			return 0, c.leaf
		case c.leaf.admits(value):
			return 0, nil
		}
		return 1, nil
	}
	if c.either {
		changes = 1
	}
	for i, part := range c.parts {
		switch gap, leaf := part.gap(known); {
		case !c.either:
			changes += gap
			if undecided == nil {
				undecided = leaf
			}
		case gap == 0 && leaf == nil:
			return 0, nil
		case i == 0 || gap < changes:
			changes, undecided = gap, leaf
		}
	}
	return changes, undecided
}

func (c *claim) distance(known facts) int64 {
	changes, _ := c.gap(known)
	return changes
}

// allows is false only if the known facts rule the claim out.
func (c *claim) allows(known facts) bool { return c.distance(known) == 0 }

func (c *claim) bounds() iter.Seq[*bound] {
	return func(yield func(*bound) bool) { c.visit(yield) }
}

func (c *claim) visit(yield func(*bound) bool) (more bool) {
	if c.leaf != nil {
		return yield(c.leaf)
	}
	return every(c.parts, func(part *claim) bool { return part.visit(yield) })
}

func (c *claim) has(test func(*bound) bool) bool {
	return !c.visit(func(b *bound) bool { return !test(b) })
}

// asks reports whether a claim asks about a kind of fact.
func asks[Kind fact](c *claim) bool {
	return c.has(func(b *bound) bool { return is[Kind](b.fact) })
}

// thresholds has, for each fact, the lowest value of each stretch within which the claim cannot change.
func (c *claim) thresholds() map[fact][]int64 {
	all := map[fact][]int64{}
	for b := range c.bounds() {
		for _, value := range [...]int64{b.low, b.least, b.high + 1} {
			if b.least <= value && value <= b.most && !slices.Contains(all[b.fact], value) {
				all[b.fact] = append(all[b.fact], value)
			}
		}
	}
	return all
}
