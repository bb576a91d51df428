package rimworld

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
)

// attackFields are the tags of an attack's figures, which a tool and an older mod's verb spell differently.
type attackFields struct{ power, cooldown, penetration string }

var (
	toolFields = attackFields{"power", "cooldownTime", "armorPenetration"}
	verbFields = attackFields{"meleeDamageBaseAmount", "defaultCooldownTime", "meleeArmorPenetrationBase"}
)

// unmodelled are fields of an attack that change a fight in the game, and not here.
var unmodelled = []string{"chanceFactor", "commonality", "surpriseAttack", "hediff", "armorPenetrationBlunt", "armorPenetrationSharp"}

// tools reads a thing's tools, and then its melee verbs.
func (r *reading) tools(thing node) (tools []mercy.Tool) {
	for _, item := range r.list(thing, "tools") {
		var damages []string
		for _, capacity := range r.list(item, "capacities") {
			damages = append(damages, r.damageOf(capacity.text()))
		}
		tools = r.appendAttack(tools, item, toolFields, damages)
	}
	for _, verb := range r.list(thing, "verbs") {
		if r.isMelee(verb) {
			tools = r.appendAttack(tools, verb, verbFields, []string{r.text(verb, "meleeDamageDef")})
		} else {
			r.notef(verb.place(), "skipped an attack that is not in melee")
		}
	}
	r.items += len(tools)
	giveIDs(len(tools), "tool", func(i int) *string { return &tools[i].ID })
	return tools
}

func (r *reading) isMelee(verb node) bool { return r.text(verb, "meleeDamageDef") != "" }

// damageOf names a capacity's DamageDef. The game's own capacities share their names with theirs.
func (r *reading) damageOf(capacity string) string {
	if maneuver := r.maneuvers[capacity]; maneuver != nil {
		return cmp.Or(r.text(r.use(maneuver), "verb", "meleeDamageDef"), capacity)
	}
	return capacity
}

func (r *reading) appendAttack(tools []mercy.Tool, attack node, fields attackFields, damages []string) []mercy.Tool {
	label := cmp.Or(r.text(attack, "label"), r.text(attack, "linkedBodyPartsGroup"), cmp.Or(damages...))
	damageType, left := r.typeOf(attack, label, damages)
	if damageType == "" {
		return tools
	}
	if r.text(attack, fields.power) == "" {
		r.notef(attack.place(), "skipped the tool %s: it has no %s", names.Quote(label), fields.power)
		return tools
	}
	tool := mercy.Tool{ID: label, Type: damageType, Power: milli(r.number(attack, fields.power, 0)), Extra: r.extraDamage(attack)}
	if r.text(attack, fields.cooldown) != "" {
		tool.Cooldown = new(milli(r.within(attack, fields.cooldown, 0, 0.001, 3600)))
	}
	if r.number(attack, fields.penetration, -1) >= 0 { // To the game, a negative one is none.
		tool.Penetration = new(micro(r.within(attack, fields.penetration, 0, 0, 100)))
	}
	for _, tag := range unmodelled {
		if r.has(attack, tag) {
			left = append(left, tag)
		}
	}
	if len(left) > 0 {
		r.notef(attack.place(), "the tool %s is imported as %s, without its %s", names.Quote(label), damageType, strings.Join(left, ", "))
	}
	return append(tools, tool)
}

var damageTypes = map[string]mercy.DamageType{"Blunt": mercy.Blunt, "Sharp": mercy.Sharp}

// typeOf gives the type of the first damage that is blunt or sharp, and what that leaves out. With none, it notes why.
func (r *reading) typeOf(attack node, label string, damages []string) (first mercy.DamageType, left []string) {
	why := "it has no capacities"
	for _, name := range damages {
		var damage node
		if d := r.defs[defKey{damageDef, name}]; d == nil {
			why = "its damage " + names.Quote(name) + " is unknown; " + r.whereToFind()
		} else {
			damage, why = r.use(d), "its damage "+names.Quote(name)+" is neither blunt nor sharp"
		}
		own := damageTypes[r.text(damage, "armorCategory")]
		first = cmp.Or(first, own)
		switch {
		case own == "" || own != first:
			left = append(left, "damage "+names.Quote(name))
		case r.has(damage, "additionalHediffs"):
			left = append(left, "additionalHediffs")
		}
	}
	if first == "" {
		r.notef(attack.place(), "skipped the tool %s: %s", names.Quote(label), why)
	}
	return first, slices.Compact(left)
}

// extraDamage leaves out what takes no hit points, such as a stun.
func (r *reading) extraDamage(tool node) (packets []mercy.ExtraDamage) {
	for _, item := range r.list(tool, "extraMeleeDamages") {
		name := r.text(item, "def")
		switch d := r.defs[defKey{damageDef, name}]; {
		case d == nil:
			r.notef(item.place(), "unknown extra damage %s, which is taken to wound; %s", names.Quote(name), r.whereToFind())
		case !r.isTrue(r.use(d), "harmsHealth"):
			r.notef(item.place(), "skipped the extra damage %s: it takes no hit points", names.Quote(name))
			continue
		}
		if r.text(item, "amount") == "" {
			r.notef(item.place(), "skipped the extra damage %s: it has no amount", names.Quote(name))
			continue
		}
		r.items++
		packet := mercy.ExtraDamage{Type: idOf(name, "extra"), Amount: milli(r.number(item, "amount", 0))}
		if chance := r.within(item, "chance", 1, 0, 1); chance < 1 {
			packet.Chance = new(micro(chance))
		}
		packets = append(packets, packet)
	}
	return packets
}
