package decode

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// convert writes a YAML tree as JSON. Numbers keep their spelling.
func convert(mapping *yaml.Node) (*source, error) {
	c := converter{source: &source{yaml: true, lines: []lineStart{}}, budget: MaxBytes}
	c.convert(mapping)
	return c.source, c.err
}

type converter struct {
	*source
	path []string
	// budget is the size left, as if every alias were written out in YAML's shortest form.
	budget int
	err    error
}

// spend charges a node to the budget, and sets c.err if the document is too large or too deep.
func (c *converter) spend(node *yaml.Node, depth int) {
	c.budget -= len(node.Value) + 1
	switch {
	case c.err != nil:
	case c.budget < 0:
		c.err = fault.New(fault.TooLarge, "the YAML is over %d bytes (1 MiB) once its aliases are expanded; repeat less", MaxBytes)
	case depth > maxDepth && node.Kind != yaml.ScalarNode:
		c.err = errTooDeep
	}
}

func (c *converter) convert(node *yaml.Node) {
	node = resolve(node)
	c.spend(node, len(c.path)+1)
	if c.err != nil {
		return
	}
	switch node.Kind {
	case yaml.MappingNode:
		c.json = append(c.json, '{')
		c.members(node, 0, map[string]bool{})
		c.json = append(c.json, '}')
	case yaml.SequenceNode:
		c.json = append(c.json, '[')
		for i, item := range node.Content {
			c.startEntry(item.Line)
			c.convertUnder(strconv.Itoa(i), item)
		}
		c.json = append(c.json, ']')
	default:
		c.scalar(node)
	}
}

func (c *converter) convertUnder(name string, node *yaml.Node) {
	c.path = append(c.path, name)
	c.convert(node)
	c.path = c.path[:len(c.path)-1]
}

// members writes a mapping's own keys, and then those under << that are still free.
func (c *converter) members(mapping *yaml.Node, merges int, written map[string]bool) {
	var merged []*yaml.Node
	for rest := mapping.Content; len(rest) > 0; {
		key, value := resolve(rest[0]), resolve(rest[1])
		rest = rest[2:]
		c.spend(key, 0)
		if c.err != nil {
			return
		}
		switch {
		case key.Kind != yaml.ScalarNode:
			c.err = unreadableAt(key.Line, "a key is a list or a mapping; use a plain name")
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		case merges > 0 && written[key.Value]:
		case lacksColon(mapping, key, value):
			c.err = unreadableAt(key.Line, fmt.Sprintf("%s has no value; write a colon, a space and one, or if it is part of the text before the comma, quote that text", names.Quote(key.Value)))
		case isBlank(value):
			if len(c.blanks) < maxMistakes {
				c.blanks = append(c.blanks, blank{append(slices.Clone(c.path), key.Value), key.Line})
			}
		default:
			written[key.Value] = true
			c.startEntry(key.Line)
			c.json = append(appendQuoted(c.json, key.Value), ':')
			value, rest = rejoinNumber(mapping, value, rest)
			c.convertUnder(key.Value, value)
		}
	}
	for _, other := range merged {
		other = resolve(other)
		if other.Kind != yaml.MappingNode && c.err == nil {
			c.err = unreadableAt(other.Line, "only a mapping can be merged with <<")
		}
		c.spend(other, merges+1)
		if c.err != nil {
			return
		}
		c.members(other, merges+1, written)
	}
}

// isBlank tells a value that was left out from a written null or ~.
func isBlank(value *yaml.Node) bool {
	return value.Kind == yaml.ScalarNode && value.Value == "" && value.Style == 0
}

// lacksColon spots the b in {a: text, b}, by there being no room for a colon and a space.
func lacksColon(mapping, key, value *yaml.Node) bool {
	return mapping.Style&yaml.FlowStyle != 0 && isBlank(value) &&
		value.Line == key.Line && value.Column < key.Column+utf8.RuneCountInString(key.Value)+len(": ")
}

// rejoinNumber undoes YAML's reading of {pain: 0,4} as two entries, so that the binder can name the comma.
func rejoinNumber(mapping, value *yaml.Node, rest []*yaml.Node) (*yaml.Node, []*yaml.Node) {
	const mostGroups = 6
	for range mostGroups {
		if len(rest) == 0 || !lacksColon(mapping, rest[0], rest[1]) || !commaNumber.MatchString(value.Value+","+rest[0].Value) {
			break
		}
		value, rest = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value.Value + "," + rest[0].Value}, rest[2:]
	}
	return value, rest
}

func (c *converter) startEntry(line int) {
	if last := c.json[len(c.json)-1]; last != '{' && last != '[' {
		c.json = append(c.json, ',')
	}
	if n := len(c.lines); n == 0 || c.lines[n-1].line != int32(line) {
		c.lines = append(c.lines, lineStart{int32(len(c.json)), int32(line)})
	}
}

var jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)

// scalar leaves numbers that JSON would not allow, such as .5, as text for the binder.
func (c *converter) scalar(node *yaml.Node) {
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		c.json = append(c.json, "null"...)
	case tag == "!!bool" && (strings.EqualFold(node.Value, "true") || strings.EqualFold(node.Value, "false")):
		c.json = append(c.json, strings.ToLower(node.Value)...)
	case (tag == "!!int" || tag == "!!float") && jsonNumber.MatchString(node.Value):
		c.json = append(c.json, node.Value...)
	default:
		c.json = appendQuoted(c.json, node.Value)
	}
}

// resolve follows an alias to the node that it names.
func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
