package rimworld

import (
	"errors"
	"fmt"
	"strings"

	"github.com/antchfx/xpath"
)

// maxSearchSteps bounds one XPath. A step is about one move from an element to the next.
const maxSearchSteps = 30_000_000

var errCostlySearch = fmt.Errorf("its xpath takes over %d steps; start it with Defs/ThingDef[defName=\"...\"]", maxSearchSteps)

// target is a node as XPath sees it: an element, or a part of one.
type target struct {
	*element
	// part is wholeElement, textPart, or else the place of an attribute, from 1.
	part int
}

const (
	wholeElement = 0
	textPart     = -1
)

// meter counts the steps of one search.
type meter struct {
	steps int
	// perCopy stands for the work that the library does on each node without moving, which grows with the expression.
	perCopy int
}

// spend panics past the limit, as the library has no other way to be stopped. [navigator.each] recovers.
func (m *meter) spend(steps int) {
	m.steps += steps
	if m.steps > maxSearchSteps {
		panic(errCostlySearch)
	}
}

// navigator shows the elements to the XPath library. An element's text comes before its children.
type navigator struct {
	target
	*meter
	// document is the parent of Defs.
	document *element
	// alone hides the definitions before this one. The library would count them all to sort its matches.
	alone bool
}

// each gives every match of a path, until visit returns false.
func (n navigator) each(path *xpath.Expr, visit func(target) bool) (err error) {
	defer func() { // The library also panics on an argument of the wrong type.
		if cause := recover(); cause != nil {
			err, _ = cause.(error)
			if !errors.Is(err, errCostlySearch) {
				err = fmt.Errorf("its xpath is not valid: %v", cause)
			}
		}
	}()
	for matches := path.Select(&n); matches.MoveNext(); {
		if at, ok := matches.Current().(*navigator); ok && !visit(at.target) {
			break
		}
	}
	return nil
}

func (n *navigator) NodeType() xpath.NodeType {
	switch {
	case n.part == textPart:
		return xpath.TextNode
	case n.part != wholeElement:
		return xpath.AttributeNode
	case n.element == n.document:
		return xpath.RootNode
	}
	return xpath.ElementNode
}

func (n *navigator) LocalName() string {
	switch n.part {
	case wholeElement:
		return n.tag
	case textPart:
		return ""
	}
	return n.attributes[n.part-1].name
}

func (*navigator) Prefix() string { return "" }

func (n *navigator) Identity() uint64 { return uint64(n.id)<<32 + uint64(n.part-textPart) }

func (n *navigator) Value() string {
	value := n.text
	switch {
	case n.part > 0:
		value = n.attributes[n.part-1].value
	case n.part == wholeElement && n.first != nil:
		var all strings.Builder
		n.walk(func(e *element) {
			n.spend(1 + len(e.text)/4)
			all.WriteString(e.text)
		})
		return all.String()
	}
	n.spend(1 + len(value)/4)
	return value
}

func (n *navigator) Copy() xpath.NodeNavigator {
	n.spend(n.perCopy)
	return new(*n)
}

func (n *navigator) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(*navigator)
	if ok {
		*n = *to
	}
	return ok
}

// move stays, and returns false, if e is nil.
func (n *navigator) move(e *element, part int) bool {
	n.spend(1)
	if e != nil {
		n.target = target{e, part}
	}
	return e != nil
}

func (n *navigator) MoveToRoot() {
	n.alone = false
	n.move(n.document, wholeElement)
}

func (n *navigator) MoveToParent() bool {
	if n.part != wholeElement {
		return n.move(n.element, wholeElement)
	}
	return n.move(n.parent, wholeElement)
}

func (n *navigator) MoveToNextAttribute() bool {
	return n.part != textPart && n.part < len(n.attributes) && n.move(n.element, n.part+1)
}

func (n *navigator) MoveToChild() bool {
	if n.part == wholeElement && n.text != "" {
		return n.move(n.element, textPart)
	}
	return n.part == wholeElement && n.move(n.first, wholeElement)
}

func (n *navigator) MoveToFirst() bool {
	return n.part <= 0 && n.MoveToParent() && n.MoveToChild()
}

func (n *navigator) MoveToNext() bool {
	if n.part == textPart {
		return n.move(n.first, wholeElement)
	}
	return n.part == wholeElement && n.move(n.next, wholeElement)
}

func (n *navigator) MoveToPrevious() bool {
	switch {
	case n.part != wholeElement || n.parent == nil || n.alone && n.parent == n.document.first:
		return false
	case n.previous == nil && n.parent.text != "":
		return n.move(n.parent, textPart)
	}
	return n.move(n.previous, wholeElement)
}
