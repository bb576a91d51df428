package mercy

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Tool is one way to strike with a weapon or a body: an edge, a hilt, a fist.
type Tool struct {
	ID    string      `json:"id" read:"required"`
	Type  DamageType  `json:"type" read:"required"`
	Power fixed.Milli `json:"power" read:"required"`
	// Cooldown is the seconds until the next blow of a brawl, and 2 when nil.
	Cooldown *fixed.Milli `json:"cooldown,omitzero"`
	// Penetration follows from Power when nil.
	Penetration *fixed.Micro  `json:"penetration,omitzero"`
	Extra       []ExtraDamage `json:"extra,omitempty"`
}

func (t *Tool) cooldown() fixed.Milli {
	if t.Cooldown == nil {
		return 2 * fixed.Unit
	}
	return *t.Cooldown
}

// DamageType is what armor protects against.
type DamageType string

// The damage types.
const (
	Blunt DamageType = "blunt"
	Sharp DamageType = "sharp"
)

// Values lists the damage types.
func (DamageType) Values() []string { return damageTypes }

var damageTypes = []string{string(Blunt), string(Sharp)}

// ExtraDamage is fire, toxin or the like, which mercy cannot hold back.
type ExtraDamage struct {
	Type   string      `json:"type" read:"required"`
	Amount fixed.Milli `json:"amount" read:"required"`
	// Chance is 1 when nil.
	Chance *fixed.Micro `json:"chance,omitzero"`
}

func (e ExtraDamage) canHappen() bool { return e.Chance == nil || *e.Chance > 0 }

// chooseTool picks what the attacker strikes with: the strongest blunt tool, if mercy asks for one.
// It rolls no die, so one choice serves a whole fight.
func (f *fighter) chooseTool(rules *Rules) {
	if f.merciful() && rules.ForceBlunt {
		f.chosen = f.strongest(Blunt)
		if f.chosen != nil {
			return
		}
	}
	f.chosen = f.strongest(anyType)
}

func (b *blow) takeTool() { b.tool = b.chosen }

// noBluntTool reports whether the blow landed with another tool than the blunt one that mercy asks for.
func (b *blow) noBluntTool() bool {
	return b.tool != nil && b.tool.Type != Blunt && b.merciful() && b.rules.ForceBlunt
}

const anyType DamageType = ""

// strongest prefers the weapon to the body, and the first of equals.
func (f *fighter) strongest(wanted DamageType) *Tool {
	var best *Tool
	for _, tools := range [...][]Tool{f.weaponTools, f.naturalTools} {
		for i := range tools {
			if tool := &tools[i]; (wanted == anyType || tool.Type == wanted) && (best == nil || tool.Power > best.Power) {
				best = tool
			}
		}
		if best != nil {
			break
		}
	}
	return best
}

func checkTools(r *validate.Report, pointer string, tools []Tool) {
	if !r.Length(pointer, len(tools), maxTools) {
		return
	}
	for i := range tools {
		r.Item(pointer, i, func() { tools[i].check(r) })
	}
}

func (t *Tool) check(r *validate.Report) {
	r.Name("/id", t.ID)
	validate.OneOf(r, "/type", t.Type)
	r.Amount("/power", t.Power)
	validate.Range(r, "/cooldown", t.cooldown(), 1, maxCooldown)
	if t.Penetration != nil {
		validate.Range(r, "/penetration", *t.Penetration, 0, maxFactor)
	}
	r.Length("/extra", len(t.Extra), maxExtras)
	for i, extra := range t.Extra {
		r.Item("/extra", i, func() {
			r.Name("/type", extra.Type)
			r.Amount("/amount", extra.Amount)
			if extra.Chance != nil {
				r.Fraction("/chance", *extra.Chance)
			}
		})
	}
}
