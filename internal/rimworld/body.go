package rimworld

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
)

// anatomyKey has the flesh too, since a machine needs fewer of its parts.
type anatomyKey struct {
	body    *def
	organic bool
}

// anatomy is kept for all the races that share a body.
type anatomy struct {
	parts []mercy.Part
	err   error
}

// part is a node of a BodyDef, whose ID is still its label.
type part struct {
	mercy.Part
	at     Place
	parent *part
	tags   map[string]bool
	// coverage is its share of all blows, with the parts below it.
	coverage    float64
	destroyable bool
	dropped     bool
}

func (r *reading) parts(race node, organic bool) []mercy.Part {
	name := r.field(race, "body")
	key := anatomyKey{r.defs[defKey{bodyDef, name.text()}], organic}
	switch {
	case name.text() == "":
		r.fail(flawf(race.place(), "its race names no body"))
		return nil
	case key.body == nil:
		r.fail(flawf(name.place(), "its body %s is unknown; %s", names.Quote(name.text()), r.whereToFind()))
		return nil
	}
	a, known := r.anatomies[key]
	if !known {
		own := reading{importer: r.importer}
		a.parts = own.body(key)
		a.err = own.err
		r.anatomies[key] = a
	}
	r.fail(a.err)
	return a.parts
}

func (r *reading) body(key anatomyKey) []mercy.Part {
	root := r.field(r.use(key.body), "corePart")
	if !root.exists() {
		r.fail(flawf(key.body.Place, "its body has no corePart"))
	}
	all := r.appendParts(nil, root, nil)
	if r.err != nil {
		return nil
	}
	r.markVitals(all, key.organic)
	kept := r.dropUnreachable(all)
	giveIDs(len(kept), "part", func(i int) *string { return &kept[i].ID })
	r.noteSimplified(key.body, kept)

	parts := make([]mercy.Part, len(kept))
	for i, p := range kept {
		if p.parent != nil {
			p.Parent = p.parent.ID
		}
		p.Mobility = r.mobilityOf(p)
		parts[i] = p.Part
	}
	return parts
}

// appendParts adds a part, and then all below it.
func (r *reading) appendParts(all []*part, n node, parent *part) []*part {
	name := r.text(n, "def")
	d := r.defs[defKey{partDef, name}]
	switch {
	case d == nil:
		r.fail(flawf(n.place(), "its body part %s is unknown; %s", names.Quote(name), r.whereToFind()))
	case len(all) == maxItems:
		r.fail(flawf(n.place(), "its body has over %d parts", maxItems))
	}
	if r.err != nil {
		return all
	}

	figures := r.use(d)
	p := &part{at: n.place(), parent: parent, tags: map[string]bool{}, coverage: 1, destroyable: r.isTrue(figures, "destroyableByDamage")}
	p.ID, p.MaxHP = cmp.Or(r.text(n, "customLabel"), r.text(figures, "label"), name), milli(r.within(figures, "hitPoints", 10, 1, 1e9))
	for _, tag := range r.list(figures, "tags") {
		p.tags[tag.text()] = true
	}
	if parent != nil {
		p.coverage, p.Inside = parent.coverage*r.coverageOf(n), parent.Inside
	}
	if depth := r.choice(n, "depth", "Undefined", "Inside", "Outside"); depth != "Undefined" {
		p.Inside = depth == "Inside"
	}

	all = append(all, p)
	uncovered := 1.0
	for _, child := range r.list(n, "parts") {
		uncovered -= r.coverageOf(child)
		all = r.appendParts(all, child, p)
	}
	p.Weight = new(micro(p.coverage * max(uncovered, 0)))
	return all
}

func (r *reading) coverageOf(n node) float64 { return r.within(n, "coverage", 1, 0, 1) }

// dropUnreachable leaves out the outside parts that no blow of the game's can find. Mercy
// pays no heed to weights, and would strike them. It never strikes one that life depends on.
func (r *reading) dropUnreachable(all []*part) []*part {
	for _, p := range all[1:] {
		if p.parent.dropped {
			p.parent = p.parent.parent
		}
		p.dropped = p.coverage == 0 && !p.Inside && !p.Vital && p.VitalGroup == ""
		if p.dropped {
			r.notef(p.at, "skipped the part %s: it is outside and has no coverage, so it cannot be hit", names.Quote(p.ID))
		}
	}
	return slices.DeleteFunc(all, func(p *part) bool { return p.dropped })
}

func (r *reading) mobilityOf(p *part) mercy.Mobility {
	var role mercy.Mobility
	switch {
	case p.tags["MovingLimbCore"]:
		return mercy.Limb
	case p.tags["MovingLimbSegment"]:
		role = mercy.Segment
	case p.tags["MovingLimbDigit"]:
		role = mercy.Digit
	default:
		return ""
	}
	for above := p.parent; above != nil; above = above.parent {
		if above.Mobility == mercy.Limb {
			return role
		}
	}
	r.notef(p.at, "the %s %s has no limb above it, so it does not count for moving", role, names.Quote(p.ID))
	return ""
}

func (r *reading) noteSimplified(body *def, parts []*part) {
	var lasting, backbone []string
	for _, p := range parts {
		if !p.destroyable {
			lasting = append(lasting, p.ID)
		}
		if p.tags["Spine"] || p.tags["Pelvis"] {
			backbone = append(backbone, p.ID)
		}
	}
	if len(lasting) > 0 {
		r.notef(body.Place, "these parts can be destroyed here, though not in the game: %s", strings.Join(lasting, ", "))
	}
	if len(backbone) > 0 {
		r.notef(body.Place, "these parts do not count for moving here, though they do in the game: %s", strings.Join(backbone, ", "))
	}
}
