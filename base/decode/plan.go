package decode

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
)

type shape int

const (
	shapeStruct shape = iota
	shapeMap
	shapeList
	shapePointer
	shapeRaw
	shapeString
	shapeEnum
	shapeBool
	shapeInt
	shapeMilli
	shapeMicro
)

// plan describes how to fill a type. It is made once for each, since reflection is slow.
type plan struct {
	shape shape
	// elem is the plan of what a map, list or pointer holds.
	elem *plan
	// values are the words that an enum knows.
	values []string
	// isFormula marks text that may be a number, and isClock a number that may be a word.
	isFormula, isClock bool

	fields []field
	// byName finds a field's index by its JSON name, and by the bare form of that.
	byName map[string]int
	// required has a bit set for each field that must be given.
	required uint64
}

type field struct {
	name             string
	index            []int
	plan             *plan
	replace, literal bool
	text, state      bool
	zeroIsAbsent     bool
}

// plans maps each reflect.Type to its *plan.
var plans sync.Map

func planOf(t reflect.Type) *plan {
	p, ok := plans.Load(t)
	if !ok {
		p, _ = plans.LoadOrStore(t, newPlan(t, map[reflect.Type]*plan{}))
	}
	return p.(*plan)
}

var exactShapes = map[reflect.Type]shape{
	reflect.TypeFor[Raw]():         shapeRaw,
	reflect.TypeFor[fixed.Milli](): shapeMilli,
	reflect.TypeFor[fixed.Clock](): shapeMilli,
	reflect.TypeFor[fixed.Micro](): shapeMicro,
}

var kindShapes = map[reflect.Kind]shape{
	reflect.Struct: shapeStruct, reflect.Map: shapeMap, reflect.Slice: shapeList, reflect.Pointer: shapePointer,
	reflect.String: shapeString, reflect.Bool: shapeBool, reflect.Int: shapeInt, reflect.Int64: shapeInt,
}

// newPlan remembers the types in progress, since a condition contains conditions.
func newPlan(t reflect.Type, inProgress map[reflect.Type]*plan) *plan {
	if p, ok := inProgress[t]; ok {
		return p
	}
	shape, ok := exactShapes[t]
	if !ok {
		shape, ok = kindShapes[t.Kind()]
	}
	if !ok {
		panic(fmt.Sprintf("decode: cannot read into a %v", t))
	}
	p := &plan{shape: shape, isFormula: t == reflect.TypeFor[formula.Text](), isClock: t == reflect.TypeFor[fixed.Clock]()}
	inProgress[t] = p

	switch shape {
	case shapeMap, shapeList, shapePointer:
		p.elem = newPlan(t.Elem(), inProgress)
	case shapeString:
		if enum, ok := reflect.TypeAssert[interface{ Values() []string }](reflect.Zero(t)); ok {
			p.shape, p.values = shapeEnum, enum.Values()
		}
	case shapeStruct:
		p.byName = map[string]int{}
		for _, f := range reflect.VisibleFields(t) {
			if name := jsonName(f); name != "" {
				p.addField(name, f, newPlan(f.Type, inProgress))
			}
		}
	}
	return p
}

func jsonName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	if name == "-" {
		return ""
	}
	return name
}

func (p *plan) addField(name string, f reflect.StructField, of *plan) {
	n := len(p.fields)
	if n == 64 {
		panic("decode: a struct may have at most 64 fields")
	}
	has := func(rule string) bool { return slices.Contains(strings.Split(f.Tag.Get("read"), ","), rule) }
	if has("required") {
		p.required |= 1 << n
	}
	p.byName[name], p.byName[names.Bare(name)] = n, n
	p.fields = append(p.fields, field{
		name: name, index: f.Index, plan: of, replace: has("replace"), literal: has("literal"), text: has("text"), state: has("state"), zeroIsAbsent: has("unset0"),
	})
}

func (p *plan) fieldNames() []string {
	list := make([]string, len(p.fields))
	for i, f := range p.fields {
		list[i] = f.name
	}
	return list
}

func (p *plan) isFlag(name string) bool {
	n, ok := p.byName[names.Bare(name)]
	return ok && p.fields[n].plan.shape == shapeBool
}

// wanted describes the plan's values, for messages.
func (p *plan) wanted() string {
	switch p.shape {
	case shapePointer:
		return p.elem.wanted()
	case shapeStruct, shapeMap, shapeRaw:
		var needed []string
		for n, f := range p.fields {
			if p.required&(1<<n) != 0 {
				needed = append(needed, f.name)
			}
		}
		if len(needed) > 0 {
			return "an object with " + strings.Join(needed, " and ")
		}
		return "an object"
	case shapeList:
		return "a list"
	case shapeString:
		if p.isFormula {
			return "a number or a formula"
		}
		return "text"
	case shapeEnum:
		return "one of: " + strings.Join(p.values, ", ")
	case shapeBool:
		return "true or false"
	case shapeInt:
		return "a whole number"
	}
	return "a number"
}
