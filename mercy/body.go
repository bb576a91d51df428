package mercy

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// body is a target while it is being struck.
type body struct {
	*anatomy
	rules                    *Rules
	name                     string // empty for an inline body
	kind                     namedKind
	healthScale              fixed.Milli
	armor, naturalArmor      Armor
	downAtPain, dodgeChance  fixed.Micro
	painFactor, damageFactor fixed.Micro
	deadAtInjuries           fixed.Milli
	layers                   []layer // outermost first
	added                    []addedPart
	// addedOver has the added part at or above each part, if the body has any.
	addedOver    []*addedPart
	fullHP, hp   []fixed.Milli
	leftInGroup  []int
	efficiencies []int64 // of each limb
	staleLimbs   []int
	// lost lists the parts destroyed since the body was built.
	lost []int
	// ignored warns of what its snapshot held and can do nothing.
	ignored []Warning
	condition

	candidates []int // reused by every list of parts
}

const overAnyInjuries = maxParts*validate.MaxAmount + 1

// condition is all that a blow changes besides hit points.
type condition struct {
	pain, bleeding, suppression fixed.Micro
	decayHours                  fixed.Milli
	// injuries is the hit points that its remaining parts have lost.
	injuries  fixed.Milli
	gait      gait
	vitalLost bool
	moving    fixed.Micro
	status    Status
	cause     Cause
}

// build makes b an unhurt body, which [Core.dress] readies to be struck.
func (b *body) build(rules *Rules, s species) {
	n := len(s.anatomy.parts)
	*b = body{
		anatomy: s.anatomy, rules: rules, name: s.name, kind: s.kind, healthScale: s.healthScale,
		naturalArmor: s.armor, downAtPain: valueOr(s.downAtPain, rules.Host.DownAtPain),
		painFactor: fixed.One, damageFactor: fixed.One, deadAtInjuries: overAnyInjuries, layers: b.layers, addedOver: b.addedOver,
		fullHP: resize(b.fullHP, n), hp: resize(b.hp, n), candidates: resize(b.candidates, n)[:0],
		leftInGroup:  append(b.leftInGroup[:0], s.anatomy.vitalGroupSizes...),
		efficiencies: resize(b.efficiencies, len(s.anatomy.limbs)), staleLimbs: resize(b.staleLimbs, len(s.anatomy.limbs))[:0], lost: resize(b.lost, n)[:0],
	}
	if total := rules.Host.DeadAtInjuries; total != nil {
		b.deadAtInjuries = fixed.MulDivUp(*total, b.healthScale, fixed.Unit)
	}
	for l := range b.efficiencies {
		b.efficiencies[l] = trillion
		b.gait.add(trillion, 1)
	}
	for part := range n {
		b.fullHP[part] = b.maxHP(part, b.healthScale)
	}
	copy(b.hp, b.fullHP)
}

func resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// setHP is the only way in which a part loses hit points.
func (b *body) setHP(part int, hp fixed.Milli) {
	b.injuries += injury(hp, b.fullHP[part]) - injury(b.hp[part], b.fullHP[part])
	b.hp[part] = hp
	b.markStale(part)
}

// injury goes with a part that is destroyed.
func injury(hp, full fixed.Milli) fixed.Milli {
	if hp == 0 {
		return 0
	}
	return full - hp
}

// destroy removes a part and all below it.
func (b *body) destroy(part int) {
	if b.hp[part] == 0 {
		return
	}
	b.setHP(part, 0)
	b.lost = append(b.lost, part)
	b.vitalLost = b.vitalLost || b.links[part].holdsVital
	if group := b.links[part].group; group != none {
		b.leftInGroup[group]--
		b.vitalLost = b.vitalLost || b.leftInGroup[group] == 0
	}
	for child := b.links[part].firstChild; child != none; child = b.links[child].nextSibling {
		b.destroy(child)
	}
}

// painOf is the pain of losing so many hit points of flesh.
func (b *body) painOf(taken fixed.Milli) fixed.Micro {
	if !b.kind.Flesh {
		return 0
	}
	return min(fixed.MulDiv(b.rules.Host.PainPerHP*b.painFactor, taken, b.healthScale*fixed.Milli(fixed.One)), fixed.One)
}

// bleed scales a rate per hit point to this body's size, and adds it.
func (b *body) bleed(perHP fixed.Micro, taken fixed.Milli) {
	if b.kind.Flesh {
		b.bleeding += min(fixed.MulDiv(perHP, taken, b.healthScale), maxBleeding-b.bleeding)
	}
}

// savepoint lets one body be struck from the same start again and again.
type savepoint struct {
	hp           []fixed.Milli
	leftInGroup  []int
	efficiencies []int64
	partsLost    int
	condition
}

func (b *body) save() savepoint {
	b.updateGait()
	return savepoint{slices.Clone(b.hp), slices.Clone(b.leftInGroup), slices.Clone(b.efficiencies), len(b.lost), b.condition}
}

func (b *body) restore(s *savepoint) {
	copy(b.hp, s.hp)
	copy(b.leftInGroup, s.leftInGroup)
	copy(b.efficiencies, s.efficiencies)
	b.staleLimbs, b.lost, b.condition = b.staleLimbs[:0], b.lost[:s.partsLost], s.condition
}
