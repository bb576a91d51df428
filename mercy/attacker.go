package mercy

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Attacker is whoever strikes.
type Attacker struct {
	Melee fixed.Milli `json:"melee" read:"required"`
	// Mercy is the player's toggle. It and Drafted are true when nil.
	Mercy   *bool `json:"mercy,omitzero"`
	Drafted *bool `json:"drafted,omitzero"`
	// Weapon names a weapon of the rule set, and Tools stands in for one.
	// With neither, the attacker is unarmed.
	Weapon    string `json:"weapon,omitzero"`
	Tools     []Tool `json:"tools,omitzero"`
	Ranged    bool   `json:"ranged,omitzero"`
	Explosive bool   `json:"explosive,omitzero"`
	// Body gives the natural tools, and is "human" when empty. NaturalTools replaces them.
	Body         string `json:"body,omitzero"`
	NaturalTools []Tool `json:"natural_tools,omitzero"`
	// HitChance is the engine's own base chance, in place of the rules' curve.
	HitChance *fixed.Micro `json:"hit_chance,omitzero"`
}

// Aim is a called shot.
type Aim struct {
	Part string `json:"part,omitzero"`
	// Accuracy multiplies the chance to hit, and is 1 when zero.
	Accuracy fixed.Micro `json:"accuracy,omitzero" read:"unset0"`
}

// OffReason is why mercy does not apply to an attack. It is empty when mercy does.
type OffReason string

// The reasons, in the order in which they are looked for.
const (
	ToggledOff OffReason = "toggled_off"
	Undrafted  OffReason = "undrafted"
	NotMelee   OffReason = "not_melee"
)

const defaultAttackerBody = "human"

// fighter is an attacker whose names have been looked up.
type fighter struct {
	melee                     fixed.Milli
	baseChance                *fixed.Micro
	weaponTools, naturalTools []Tool
	off                       OffReason
	chosen                    *Tool
	// knownHitChance, unless 0, saves working out a chance that cannot change.
	knownHitChance fixed.Micro
}

func (f *fighter) merciful() bool { return f.off == "" }

func (c *Core) readAttacker(r *validate.Report, a *Attacker) fighter {
	// A rule set need not have the default body; one that is named must be there.
	s, known := c.bodies[defaultAttackerBody], true
	if a.Body != "" {
		s, known = c.findSpecies(r, a.Body)
	}
	return c.readFighter(r, a, s.naturalTools, known)
}

func (c *Core) readFighter(r *validate.Report, a *Attacker, bodyTools []Tool, bodyIsKnown bool) fighter {
	mistakes := r.Count()
	validate.Range(r, "/melee", a.Melee, 0, maxMelee)
	if a.HitChance != nil {
		r.Fraction("/hit_chance", *a.HitChance)
	}
	weapon := c.weaponOf(r, a)
	f := fighter{melee: a.Melee, baseChance: a.HitChance, weaponTools: weapon.Tools, naturalTools: bodyTools}
	if len(a.NaturalTools) > 0 {
		checkTools(r, "/natural_tools", a.NaturalTools)
		f.naturalTools = a.NaturalTools
	}
	if len(f.weaponTools)+len(f.naturalTools) == 0 && r.Count() == mistakes && bodyIsKnown {
		r.Addf("", "has no tool to strike with; give a weapon, tools, natural_tools or a body that has some")
	}

	switch ranged := weapon.Ranged || a.Ranged; {
	case a.Mercy != nil && !*a.Mercy:
		f.off = ToggledOff
	case a.Drafted != nil && !*a.Drafted && c.rules.DraftedOnly:
		f.off = Undrafted
	case ranged && !c.rules.AllowRanged || weapon.Explosive || a.Explosive:
		f.off = NotMelee
	case ranged && len(f.weaponTools) > 0:
		f.naturalTools = nil // a fist does not reach, however blunt
	}
	f.chooseTool(&c.rules)
	return f
}

func (c *Core) weaponOf(r *validate.Report, a *Attacker) Weapon {
	if a.Weapon == "" {
		checkTools(r, "/tools", a.Tools)
		return Weapon{Tools: a.Tools}
	}
	if len(a.Tools) > 0 {
		r.Addf("/tools", "cannot be sent with weapon; name a weapon of the rule set, or give its tools")
	}
	weapon, ok := names.Find(c.weapons, a.Weapon)
	if !ok {
		validate.UnknownKey(r, "/weapon", "weapon", a.Weapon, c.rules.Weapons)
	}
	return weapon
}

// calledShot is an aim whose part has been looked up.
type calledShot struct {
	part     int
	accuracy fixed.Micro
}

var noAim = calledShot{none, fixed.One}

func (b *body) readAim(r *validate.Report, aim Aim) calledShot {
	r.Fraction("/aim/accuracy", aim.Accuracy)
	shot := calledShot{none, cmp.Or(aim.Accuracy, fixed.One)}
	if aim.Part != "" && b.anatomy != nil {
		shot.part, _ = b.find(r, "/aim/part", aim.Part)
	}
	return shot
}
