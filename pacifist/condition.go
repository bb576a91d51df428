package pacifist

import (
	"reflect"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Condition is what earns the offer. Exactly one of its fields is set.
type Condition struct {
	// A pointer here registers a kind of leaf, whose type implements leafRules.
	// omitzero keeps the hashes of rule sets that do not use it.

	Restraint *Restraint `json:"restraint,omitzero"`
	Count     *Count     `json:"count,omitzero"`
	Sequence  *Sequence  `json:"sequence,omitzero"`
	Meter     *Meter     `json:"meter,omitzero"`
	Protect   *Protect   `json:"protect,omitzero"`
	// Holds is met only while its check is true, until a Then has moved past it.
	Holds *Check `json:"holds,omitzero"`

	All []Condition `json:"all,omitempty"`
	Any []Condition `json:"any,omitempty"`
	// Then is met by each of its nodes in turn.
	Then []Condition `json:"then,omitempty"`
}

type join int

const (
	joinAll join = iota
	joinAny
	joinThen
)

// node is a leaf, or a join of other nodes.
type node struct {
	leaf     leaf
	kind     string // This is the leaf's key in a document.
	slot     int    // This is the leaf's index among the route's, or that of the first one below.
	holds    *check // If set, this alone decides whether the leaf is met.
	lapses   bool   // It, or a node below it, can stop being met.
	drifts   bool   // Time changes the leaf's value between actions.
	protects string // This is the folded name of any actor whom the leaf protects.
	join     join
	children []*node
}

func (c *Condition) isEmpty() bool {
	fields := reflect.ValueOf(c).Elem()
	return c.size() == 1 && every(leafKinds, func(kind leafKind) bool { return fields.Field(kind.field).IsNil() })
}

func (c *Condition) size() int {
	size := 1
	for _, children := range [][]Condition{c.All, c.Any, c.Then} {
		for i := range children {
			size += children[i].size()
		}
	}
	return size
}

// leafKind is one of the pointers in [Condition].
type leafKind struct {
	name  string
	field int
}

var leafKinds = func() (kinds []leafKind) {
	for field := range reflect.TypeFor[Condition]().Fields() {
		if field.Type.Kind() == reflect.Pointer {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			kinds = append(kinds, leafKind{name, field.Index[0]})
		}
	}
	return kinds
}()

func (c *foeRules) compileNode(r *validate.Report, condition *Condition) *node {
	n := &node{slot: len(c.leaves)}
	kinds := 0
	for _, kind := range leafKinds {
		if rules := reflect.ValueOf(condition).Elem().Field(kind.field); !rules.IsNil() {
			kinds++
			r.In("/"+kind.name, func() { n.leaf = rules.Interface().(leafRules).compile(r, c) })
			described := n.leaf.describe()
			n.kind, n.protects, n.lapses, n.drifts = kind.name, names.Fold(described.protects), described.lapses, described.drifts
			if n.lapses {
				n.holds = described.asks
			}
			c.leaves = append(c.leaves, n)
		}
	}
	asJoin := func(pointer string, join join, children []Condition) {
		if len(children) > 0 {
			kinds++
			n.join = join
		}
		for i := range children {
			r.Item(pointer, i, func() { n.children = append(n.children, c.compileNode(r, &children[i])) })
			n.lapses = n.lapses || n.children[len(n.children)-1].lapses
		}
	}
	asJoin("/all", joinAll, condition.All)
	asJoin("/any", joinAny, condition.Any)
	asJoin("/then", joinThen, condition.Then)

	switch {
	case kinds == 0:
		known, last := convert(leafKinds, func(kind leafKind) string { return kind.name }), len(leafKinds)-1
		r.Addf("", "can never be met; give one of %s or %s, or a list of them under all, any or then", strings.Join(known[:last], ", "), known[last])
	case kinds > 1:
		r.Addf("", "holds %d nodes; to combine them, list them under all, any or then", kinds)
	}
	return n
}
