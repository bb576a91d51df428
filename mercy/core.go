// Package mercy resolves mercy strikes: melee attacks meant to down their
// target alive.
//
// The package is pure. It has no clock, I/O, global randomness or floating
// point, so equal requests give equal results on every platform. [Compile]
// turns [Rules] into a [Core]; package rules loads the built-in ones.
//
// The mechanics are those that the RimWorld mod Mineuchi (Mercy Strike) publishes.
package mercy

import (
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

const (
	maxParts       = 1000
	maxTools       = 1000
	maxExtras      = 100
	maxAttackers   = 64
	maxCurvePoints = 100
	maxMelee       = 100 * fixed.Unit
	maxArmor       = 2 * fixed.One
	maxWeight      = 1_000_000_000 * fixed.One
	maxBleeding    = 1_000_000_000 * fixed.One
	maxCooldown    = 3600 * fixed.Unit
	// maxFactor limits the rules' multipliers.
	maxFactor = 100 * fixed.One
)

// Products of two fixed-point numbers are kept exact until a figure is rounded.
const (
	billion  = int64(fixed.One) * int64(fixed.Unit)
	trillion = int64(fixed.One) * int64(fixed.One)
)

// divide rounds as [fixed.MulDiv] does, for an n that is not negative. It is
// inlined, so that dividing by a constant costs only a multiplication.
func divide(n, d fixed.Micro) fixed.Micro { return (n + d/2) / d }

// Core applies one rule set. It is safe for concurrent use.
type Core struct {
	rules Rules
	// These are keyed by folded name.
	kinds   map[string]namedKind
	bodies  map[string]species
	weapons map[string]Weapon
	// kindNames is listed once, since every body of the set may ask for it.
	kindNames string
}

type namedKind struct {
	name string
	Kind
}

// species is a body of the rule set, checked and linked.
type species struct {
	name         string
	kind         namedKind
	healthScale  fixed.Milli
	armor        Armor
	downAtPain   *fixed.Micro
	anatomy      *anatomy
	naturalTools []Tool
}

// Compile checks rules and reports all of their mistakes in one [fault.Error].
// The core shares the rules' maps and lists, so the caller must not change them.
func Compile(rules Rules) (*Core, error) {
	var r validate.Report
	c := &Core{rules: rules, kindNames: names.List(names.Sorted(rules.Kinds))}
	rules.checkParameters(&r)
	c.kinds = validate.Entries(&r, "/kinds", rules.Kinds, func(name string, kind Kind) namedKind {
		if kind.DamageCap != nil {
			r.Amount("/damage_cap", *kind.DamageCap)
		}
		r.Fraction("/death_on_downed", kind.DeathOnDowned)
		return namedKind{name, kind}
	})
	c.bodies = validate.Entries(&r, "/bodies", rules.Bodies, func(name string, body Body) species { return c.newSpecies(&r, name, &body) })
	c.weapons = validate.Entries(&r, "/weapons", rules.Weapons, func(_ string, weapon Weapon) Weapon {
		checkTools(&r, "/tools", weapon.Tools)
		return weapon
	})
	if err := r.Err(fault.InvalidRules); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Core) newSpecies(r *validate.Report, name string, body *Body) species {
	validate.Range(r, "/health_scale", body.HealthScale, 0, validate.MaxAmount)
	body.Armor.check(r)
	if body.DownAtPain != nil {
		validate.Range(r, "/down_at_pain", *body.DownAtPain, 0, maxFactor)
	}
	checkTools(r, "/natural_tools", body.NaturalTools)
	s := species{
		name: name, kind: c.findKind(r, body.Kind), healthScale: orUnit(body.HealthScale), armor: body.Armor, downAtPain: body.DownAtPain,
		anatomy: newAnatomy(r, body.Parts), naturalTools: body.NaturalTools,
	}
	if s.anatomy != nil {
		s.anatomy.checkScale(r, s.healthScale)
	}
	return s
}

// BodiesWithoutSafeMobility names, in order, the bodies with no part that mercy's mobility
// pick can strike. Unless pain or suppression fells one first, mercy runs out of safe parts and may kill it.
func (c *Core) BodiesWithoutSafeMobility() []string {
	var bodies []string
	var unhurt body
	for _, s := range c.bodies {
		unhurt.build(&c.rules, s)
		if len(unhurt.mobilityTargets()) == 0 {
			bodies = append(bodies, s.name)
		}
	}
	slices.Sort(bodies)
	return bodies
}

func (c *Core) findKind(r *validate.Report, name string) namedKind {
	kind, ok := names.Find(c.kinds, name)
	switch {
	case name == "":
		r.Addf("/kind", "is required with parts; use one of: %s", c.kindNames)
	case !ok:
		validate.UnknownKey(r, "/kind", "kind", name, c.rules.Kinds)
	}
	return kind
}

func (c *Core) findSpecies(r *validate.Report, name string) (species, bool) {
	s, ok := names.Find(c.bodies, name)
	if !ok {
		validate.UnknownKey(r, "/body", "body", name, c.rules.Bodies)
	}
	return s, ok
}

func orUnit(scale fixed.Milli) fixed.Milli {
	if scale == 0 {
		return fixed.Unit
	}
	return scale
}
