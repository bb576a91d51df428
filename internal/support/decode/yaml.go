package decode

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
)

// fromYAML rewrites a YAML mapping as JSON, so that one binder reads both.
// Numbers keep their spelling.
func fromYAML(text []byte, lines map[string]int) ([]byte, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var document yaml.Node
	err := decoder.Decode(&document)
	if err != nil || document.Content[0].Kind != yaml.MappingNode {
		return nil, notAMapping(text, err)
	}
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, notAMapping(text, err)
		}
		if next.Content[0].ShortTag() != "!!null" {
			return nil, unreadableAt(next.Line, "a second YAML document starts here; keep one to a file")
		}
	}

	c := converter{lines: lines, budget: MaxBytes}
	c.convert(document.Content[0], "", 1)
	return c.json, c.err
}

var (
	yamlComplaint     = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	strayNoBreakSpace = regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`)
)

func notAMapping(text []byte, err error) error {
	switch at := strayNoBreakSpace.FindIndex(text); {
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		return unreadableAt(1, "the input is inside a Markdown code fence; remove the lines of backticks")
	case at != nil:
		return unreadableAt(lineAt(text, at[0]), noBreakSpace)
	case powerShellText.Match(text):
		return fault.New(fault.Unreadable, flattened)
	case err == nil || errors.Is(err, io.EOF):
		return fault.New(fault.Unreadable, `the input is not an object; send JSON such as {"name": "value"}, or YAML such as name: value`)
	}
	line := 0
	if match := yamlComplaint.FindStringSubmatch(err.Error()); match != nil {
		line, _ = strconv.Atoi(match[1])
	}
	complaint := yamlComplaint.ReplaceAllString(err.Error(), "")
	return unreadableAt(line, "the YAML is malformed: "+complaint+"; indent with spaces, and quote text that holds a colon or starts with a symbol")
}

func unreadableAt(line int, message string) error {
	return fault.In(fault.Unreadable, fault.Field{Message: message, Line: line})
}

type converter struct {
	json  []byte
	lines map[string]int
	// budget is the size left, as if every alias were written out in YAML's shortest form.
	budget int
	err    error
}

func (c *converter) spend(node *yaml.Node, depth int) bool {
	c.budget -= len(node.Value) + 1
	switch {
	case c.err != nil:
	case c.budget < 0:
		c.err = fault.New(fault.TooLarge, "the YAML is over %d bytes (1 MiB) once its aliases are expanded; repeat less", MaxBytes)
	case depth > maxDepth && node.Kind != yaml.ScalarNode:
		c.err = errTooDeep
	}
	return c.err == nil
}

func (c *converter) convert(node *yaml.Node, pointer string, depth int) {
	if node = resolve(node); !c.spend(node, depth) {
		return
	}
	switch node.Kind {
	case yaml.MappingNode:
		c.json = append(c.json, '{')
		c.members(node, pointer, depth, 0, map[string]bool{})
		c.json = append(c.json, '}')
	case yaml.SequenceNode:
		c.json = append(c.json, '[')
		for i, item := range node.Content {
			c.separate()
			c.convert(item, c.note(pointer, strconv.Itoa(i), item.Line), depth+1)
		}
		c.json = append(c.json, ']')
	default:
		c.scalar(node)
	}
}

// members writes a mapping's own keys, and then those under << that are still free.
func (c *converter) members(mapping *yaml.Node, pointer string, depth, merges int, written map[string]bool) {
	var merged []*yaml.Node
	for i := 0; i < len(mapping.Content) && c.spend(mapping.Content[i], 0); i += 2 {
		key, value := resolve(mapping.Content[i]), resolve(mapping.Content[i+1])
		switch {
		case key.Kind != yaml.ScalarNode:
			c.err = unreadableAt(key.Line, "a key is a list or a mapping; use a plain name")
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		case merges == 0 || !written[key.Value]:
			written[key.Value] = true
			c.separate()
			c.json = append(appendQuoted(c.json, key.Value), ':')
			c.convert(value, c.note(pointer, key.Value, key.Line), depth+1)
		}
	}
	for _, other := range merged {
		if other = resolve(other); other.Kind != yaml.MappingNode && c.err == nil {
			c.err = unreadableAt(other.Line, "only a mapping can be merged with <<")
		}
		if c.spend(other, merges+1) {
			c.members(other, pointer, depth, merges+1, written)
		}
	}
}

func (c *converter) separate() {
	if last := c.json[len(c.json)-1]; last != '{' && last != '[' {
		c.json = append(c.json, ',')
	}
}

// note records a field's line and returns its pointer.
func (c *converter) note(parent, name string, line int) string {
	// No known field lies deeper, and long names over long lists would take quadratic memory.
	if c.lines == nil || len(parent) > 2*names.MaxBytes {
		return parent
	}
	pointer := parent + names.Bare(names.Segment(name))
	c.lines[pointer] = line
	return pointer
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

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
