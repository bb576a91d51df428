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
	"cmp"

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

func rounded(trillionths int64) fixed.Micro {
	return fixed.Micro(fixed.MulDiv(trillionths, 1, fixed.One))
}

// divide rounds as [fixed.MulDiv] does, for an n that is not negative. It is
// inlined, so that dividing by a constant costs only a multiplication.
func divide(n, d fixed.Micro) fixed.Micro { return (n + d/2) / d }

// Core applies one rule set. It is safe for concurrent use.
type Core struct {
	rules Rules
	// These are keyed by folded name.
	kinds      map[string]namedKind
	anatomies  map[string]*anatomy
	bodies     map[string]species
	weapons    map[string]Weapon
	materials  map[string]scale
	qualities  map[string]scale
	apparel    map[string]layer
	addedParts map[string]addedPartType
	// kindNames is listed once, since every body of the set may ask for it.
	kindNames string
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
	c.anatomies = validate.Entries(&r, "/anatomies", rules.Anatomies, func(_ string, parts []Part) *anatomy { return newAnatomy(&r, parts) })
	c.bodies = validate.Entries(&r, "/bodies", rules.Bodies, func(name string, body Body) species { return c.newSpecies(&r, name, &body) })
	c.weapons = validate.Entries(&r, "/weapons", rules.Weapons, func(_ string, weapon Weapon) Weapon {
		weapon.check(&r)
		return weapon
	})
	c.materials = validate.Entries(&r, "/materials", rules.Materials, func(name string, m Material) scale { return m.compile(&r, name) })
	c.qualities = validate.Entries(&r, "/qualities", rules.Qualities, func(name string, power fixed.Micro) scale {
		return scale{name: name, blunt: readFactor(&r, "", &power), sharp: power, cooldown: fixed.One}
	})
	c.apparel = validate.Entries(&r, "/apparel", rules.Apparel, func(name string, g Garment) layer { return g.compile(&r, name) })
	c.addedParts = validate.Entries(&r, "/added_parts", rules.AddedParts, func(name string, t AddedPartType) addedPartType { return t.compile(&r, name) })
	if err := r.Err(fault.InvalidRules); err != nil {
		return nil, err
	}
	return c, nil
}

func valueOr[N fixed.Milli | fixed.Micro](value *N, absent N) N { return *cmp.Or(value, &absent) }

// readFactor checks a multiplier, which is 1 when nil.
func readFactor(r *validate.Report, pointer string, value *fixed.Micro) fixed.Micro {
	factor := valueOr(value, fixed.One)
	validate.Range(r, pointer, factor, 0, maxFactor)
	return factor
}

// find looks up one of the rule set's entries, given them by folded name and as they were written.
func find[V, Written any](r *validate.Report, pointer, what, name string, byFolded map[string]V, written map[string]Written) (entry V, ok bool) {
	entry, ok = names.Find(byFolded, name)
	switch {
	case ok:
	case len(written) == 0:
		r.Addf(pointer, "unknown %s %s; these rules have none, so add it to them or use rules that have it", what, names.Quote(name))
	default:
		validate.UnknownKey(r, pointer, what, name, written)
	}
	return entry, ok
}
