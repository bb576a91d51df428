package mercy

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Target is the snapshot of whoever is struck. The game keeps it between calls.
type Target struct {
	// Body names a body of the rule set. Parts and Kind stand in for one.
	Body  string `json:"body"`
	Kind  string `json:"kind"`
	Parts []Part `json:"parts"`
	// HealthScale is the body's own when zero.
	HealthScale fixed.Milli `json:"health_scale" read:"unset0"`
	Armor       Armor       `json:"armor"`
	DodgeChance fixed.Micro `json:"dodge_chance"`
	// Apparel names garments of the rule set, outermost first. A result has it
	// and the next three only where they do something.
	Apparel    []string    `json:"apparel,omitempty"`
	AddedParts []AddedPart `json:"added_parts,omitempty"`
	// The factors multiply the pain that wounds cause, and the damage that it takes. Each is 1 when nil.
	PainFactor   *fixed.Micro `json:"pain_factor,omitzero"`
	DamageFactor *fixed.Micro `json:"damage_factor,omitzero"`
	Wounds       []Wound      `json:"wounds"`
	// Pain follows from the wounds when nil. It is never nil in a result.
	Pain        *fixed.Micro `json:"pain,omitzero"`
	Bleeding    fixed.Micro  `json:"bleeding"`
	Suppression fixed.Micro  `json:"suppression"`
	DecayHours  fixed.Milli  `json:"decay_hours"`

	// These are computed afresh on input, except that the dead stay dead.
	Consciousness fixed.Micro `json:"consciousness"`
	Moving        fixed.Micro `json:"moving"`
	Status        Status      `json:"status"`
	Cause         Cause       `json:"cause"`
}

// Wound is the hit points left to a part that is under its maximum.
type Wound struct {
	Part string      `json:"part" read:"required"`
	HP   fixed.Milli `json:"hp" read:"required"`
}

// readTarget fills b from a snapshot. b is of no use unless the report stays clean.
func (c *Core) readTarget(r *validate.Report, t *Target, b *body) {
	mistakes := r.Count()
	t.checkRanges(r)
	painFactor, damageFactor := readFactor(r, "/pain_factor", t.PainFactor), readFactor(r, "/damage_factor", t.DamageFactor)
	inRange := r.Count() == mistakes && !r.Full()

	s := c.speciesOf(r, t)
	if s.anatomy == nil || !inRange {
		return
	}
	if t.HealthScale != 0 {
		s.healthScale = t.HealthScale
	}
	s.anatomy.checkScale(r, s.healthScale)
	if r.Count() > mistakes {
		return
	}

	b.build(&c.rules, s)
	c.dress(r, b, t.Apparel, t.Armor)
	b.install(c.readAddedParts(r, b.anatomy, t.AddedParts))
	b.dodgeChance, b.painFactor, b.damageFactor = t.DodgeChance, painFactor, damageFactor
	b.ignored = b.ignoredIn(t)
	if s.kind.Suppressible && t.Suppression > 0 {
		b.suppression, b.decayHours = t.Suppression, t.DecayHours
	}
	b.pain = b.painOf(b.readWounds(r, t.Wounds))
	if s.kind.Flesh {
		b.bleeding, b.pain = t.Bleeding, valueOr(t.Pain, b.pain)
	}
	b.reassess()
	if t.Status == Dead && (t.Cause != "" || b.status != Dead) {
		b.die(t.Cause)
	}
}

func (t *Target) checkRanges(r *validate.Report) {
	validate.Range(r, "/health_scale", t.HealthScale, 0, validate.MaxAmount)
	t.Armor.check(r)
	r.Fraction("/dodge_chance", t.DodgeChance)
	if t.Pain != nil {
		r.Fraction("/pain", *t.Pain)
	}
	validate.Range(r, "/bleeding", t.Bleeding, 0, maxBleeding)
	r.Fraction("/suppression", t.Suppression)
	r.Time("/decay_hours", t.DecayHours)
	validate.OptionalOneOf(r, "/status", t.Status)
	validate.OptionalOneOf(r, "/cause", t.Cause)
	r.Length("/wounds", len(t.Wounds), maxParts)
}

func (c *Core) speciesOf(r *validate.Report, t *Target) species {
	switch {
	case t.Body != "" && len(t.Parts) > 0:
		r.Addf("/parts", "cannot be sent with body; name a body of the rule set, or give parts and a kind")
	case len(t.Parts) > 0:
		s := species{kind: c.findKind(r, t.Kind), healthScale: fixed.Unit, anatomy: c.anatomyOf(r, "", t.Parts)}
		if s.anatomy != nil && (len(t.Parts) > fewParts || s.anatomy.apparelGroups != nil) && s.anatomy.snapshotBytes() > validate.MaxSnapshotBytes {
			r.Addf("/parts", "have names so long that the snapshot, once every part is wounded, could not be sent back within 1 MiB; shorten them")
		}
		return s
	case t.Body == "":
		r.Addf("/body", "is required; give parts and a kind, or use one of: %s", names.List(names.Sorted(c.rules.Bodies)))
	default:
		s, ok := c.findSpecies(r, t.Body)
		if kind, _ := names.Find(c.kinds, t.Kind); ok && t.Kind != "" && kind.name != s.kind.name {
			r.Addf("/kind", "is %s, but body %q is of kind %q; leave kind out", names.Quote(t.Kind), s.name, s.kind.name)
		}
		return s
	}
	return species{}
}

// fewParts always fit in a snapshot, whatever their names, unless they have groups.
const fewParts = 500

// snapshotBytes is the most JSON that an inline body's parts and wounds can take.
func (a *anatomy) snapshotBytes() (size int) {
	const aroundNames = len(`{"id":"parent":"max_hp":999999999.999,"vital":false,"inside":false,"mobility":"segment","weight":999999999.999999},{"part":"hp":999999999.999},`)
	for i := range a.parts {
		size += aroundNames + 2*names.JSONBytes(a.parts[i].ID)
		if parent := a.links[i].parent; parent != none {
			size += names.JSONBytes(a.parts[parent].ID)
		}
		if group := a.parts[i].VitalGroup; group != "" {
			size += len(`"vital_group":`) + names.JSONBytes(group)
		}
		for _, group := range a.parts[i].Groups {
			size += len(`"groups":[],`) + names.JSONBytes(group)
		}
	}
	return size
}

// readWounds returns the hit points of flesh that blows took, which leaves out parts
// that went with their parent.
func (b *body) readWounds(r *validate.Report, wounds []Wound) (taken fixed.Milli) {
	if len(wounds) == 0 {
		return 0
	}
	var listed [maxParts]bool
	for i, wound := range wounds {
		r.Item("/wounds", i, func() {
			part, ok := b.find(r, "/part", wound.Part)
			switch {
			case !ok:
			case listed[part]:
				r.Addf("/part", "part %s has two wounds; send one, with the hit points that it has left", names.Quote(wound.Part))
			case wound.HP < 0 || wound.HP > b.fullHP[part]:
				r.Addf("/hp", "is %v, but part %s has from 0 to %v hit points", wound.HP, names.Quote(wound.Part), b.fullHP[part])
			case wound.HP == 0:
				listed[part] = true
				b.destroy(part)
			default:
				listed[part] = true
				b.setHP(part, min(b.hp[part], wound.HP))
			}
		})
	}
	for part, hp := range b.hp {
		if parent := b.links[part].parent; (parent == none || b.hp[parent] > 0) && !b.isArtificial(part) {
			taken += b.fullHP[part] - hp
		}
	}
	return taken
}

func (b *body) snapshot() Target {
	t := Target{
		Body: b.name, Kind: b.kind.name, Parts: b.inlineParts(), HealthScale: b.healthScale,
		Armor: b.armor, DodgeChance: b.dodgeChance, Wounds: b.wounds(),
		Pain: new(b.pain), Bleeding: b.bleeding, Suppression: b.suppression, DecayHours: b.decayHours,
		Status: b.status, Cause: b.cause, PainFactor: unlessOne(b.painFactor), DamageFactor: unlessOne(b.damageFactor),
	}
	for _, garment := range b.garments() {
		t.Apparel = append(t.Apparel, garment.name)
	}
	for _, added := range b.added {
		t.AddedParts = append(t.AddedParts, AddedPart{b.parts[added.part].ID, added.name})
	}
	if b.status != Dead {
		t.Consciousness, t.Moving = b.consciousness(), b.moving
	}
	return t
}

func unlessOne(factor fixed.Micro) *fixed.Micro {
	if factor == fixed.One {
		return nil
	}
	return new(factor)
}

// inlineParts fills in each weight and spells each parent as its id, so that a
// client can draw the tree without knowing how names are matched.
func (b *body) inlineParts() []Part {
	if b.name != "" {
		return []Part{}
	}
	parts := slices.Clone(b.parts)
	for i := range parts {
		link := &b.links[i] // an inline body's links are this call's own
		parts[i].Weight = &link.weight
		if link.parent != none {
			parts[i].Parent = parts[link.parent].ID
		}
	}
	return parts
}

func (b *body) wounds() []Wound {
	hurt := b.candidates[:0]
	for part, hp := range b.hp {
		if hp < b.fullHP[part] {
			hurt = append(hurt, part)
		}
	}
	wounds := make([]Wound, len(hurt))
	for i, part := range hurt {
		wounds[i] = Wound{b.parts[part].ID, b.hp[part]}
	}
	return wounds
}
