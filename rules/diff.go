package rules

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// Change is a parameter that differs between two sets.
type Change struct {
	// Parameter is its place in the section, such as "kinds.human.damage_cap".
	// An item of a list goes by its id, an ending, a foe or a fight by its name, and any other by its index.
	// That of a trigger or a pick is its new one, or its old one if it was removed.
	Parameter string `json:"parameter"`
	// From and To are JSON, and null where that set has no such parameter.
	From decode.Raw `json:"from"`
	To   decode.Raw `json:"to"`
}

// Diff lists the parameters that differ between two sets of one system.
func Diff(from, to *Set) ([]Change, error) {
	if from.System() != to.System() {
		return nil, fault.New(fault.InvalidRequest, "%s is %s and %s %s; compare two of one system", from, from.System().Noun(), to, to.System().Noun())
	}
	return diff([]Change{}, "", from.document.section(), to.document.section()), nil
}

var null = decode.Raw("null")

// namedLists matches the paths of the lists whose items go by name. Other items have names too, but go by index, as released.
var namedLists = regexp.MustCompile(`^(foes|fights|` + ofAnyFoe + `endings)$`)

var (
	alignedLists = regexp.MustCompile(`^` + ofAnyFoe + `triggers(\.\d+\.pick)?$`)
	// optionalMaps are left out while they are empty, and still go entry by entry.
	optionalMaps = regexp.MustCompile(`^` + ofAnyFoe + `(variables|triggers\.\d+(\.pick\.\d+)?\.(add|set))$`)
)

const ofAnyFoe = `(foes\..+\.pacifist\.)?`

func diff(changes []Change, path string, from, to decode.Raw) []Change {
	if bytes.Equal(from, to) {
		return changes
	}
	if alignedLists.MatchString(path) {
		return diffAligned(changes, path, from, to)
	}
	old, fresh, paired := pairUp(path, from, to)
	if !paired {
		return append(changes, Change{path, from, to})
	}
	if path != "" {
		path += "."
	}
	keys := slices.Concat(old.keys, slices.DeleteFunc(slices.Clone(fresh.keys), old.has))
	for _, key := range keys {
		changes = diff(changes, path+key, old.at(key), fresh.at(key))
	}
	return changes
}

// diffAligned keeps one new item from showing as a change in all that follow it.
func diffAligned(changes []Change, path string, from, to decode.Raw) []Change {
	var old, fresh []decode.Raw
	if json.Unmarshal(from, &old) != nil || json.Unmarshal(to, &fresh) != nil {
		return append(changes, Change{path, from, to})
	}
	for _, pair := range align(old, fresh) {
		was, is, index := null, null, pair.From
		if pair.From >= 0 {
			was = old[pair.From]
		}
		if pair.To >= 0 {
			is, index = fresh[pair.To], pair.To
		}
		changes = diff(changes, path+"."+strconv.Itoa(index), was, is)
	}
	return changes
}

// members is an object or list, taken apart.
type members struct {
	keys   []string
	values map[string]decode.Raw
}

func (m members) has(key string) bool { return m.values[key] != nil }

func (m members) at(key string) decode.Raw {
	if !m.has(key) {
		return null
	}
	return m.values[key]
}

// pairUp takes two values apart, if their members can be set side by side.
func pairUp(path string, from, to decode.Raw) (old, fresh members, paired bool) {
	isObject := func(value decode.Raw) bool {
		return value.Kind() == '{' || value.Kind() == 'n' && optionalMaps.MatchString(path)
	}
	if isObject(from) && isObject(to) {
		return fields(from), fields(to), true
	}
	named := namedLists.MatchString(path)
	// A list of named items is left out while it is empty.
	isList := func(value decode.Raw) bool { return value.Kind() == '[' || named && value.Kind() == 'n' }
	var oldItems, freshItems []decode.Raw
	if !isList(from) || !isList(to) || json.Unmarshal(from, &oldItems) != nil || json.Unmarshal(to, &freshItems) != nil {
		return members{}, members{}, false
	}

	// Order decides ties and picks, so items go by id only where none has moved.
	key := idOf
	if named {
		key = nameOf
	}
	old, fresh = byKey(oldItems, key), byKey(freshItems, key)
	if old.isKeyed() && fresh.isKeyed() && slices.Equal(old.sharedWith(fresh), fresh.sharedWith(old)) {
		return old, fresh, true
	}
	index := func(i int, _ decode.Raw) string { return strconv.Itoa(i) }
	return byKey(oldItems, index), byKey(freshItems, index), len(oldItems) == len(freshItems) && oldItems[0].Kind() == '{'
}

func fields(object decode.Raw) members {
	values := decode.Members(object)
	return members{keys: names.Sorted(values), values: values}
}

func byKey(items []decode.Raw, key func(int, decode.Raw) string) members {
	m := members{values: map[string]decode.Raw{}}
	for i, item := range items {
		m.keys = append(m.keys, key(i, item))
		m.values[m.keys[i]] = item
	}
	return m
}

// identity is empty for an item that has none.
type identity struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func identityOf(item decode.Raw) (known identity) {
	if json.Unmarshal(item, &known) != nil {
		return identity{}
	}
	return known
}

func idOf(_ int, item decode.Raw) string   { return identityOf(item).ID }
func nameOf(_ int, item decode.Raw) string { return identityOf(item).Name }

func (m members) isKeyed() bool { return len(m.values) == len(m.keys) && !m.has("") }

func (m members) sharedWith(other members) []string {
	return slices.DeleteFunc(slices.Clone(m.keys), func(key string) bool { return !other.has(key) })
}
