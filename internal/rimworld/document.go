package rimworld

import (
	"bytes"
	"cmp"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
)

// write gives each part and tool one line, with no default on it, and lists the parts of
// races that share a body once. That keeps a large mod within the size of a document.
func (im *importer) write(all things) ([]byte, error) {
	bodies, weapons, written := mapping(), mapping(), map[string]*yaml.Node{}
	for _, name := range names.Sorted(all.bodies) {
		body := all.bodies[name]
		key := string(encode.JSON(body.Parts))
		parts := written[key]
		if parts == nil {
			parts = listOf(body.Parts, partNode)
			written[key] = parts
		} else {
			parts.Anchor = cmp.Or(parts.Anchor, fmt.Sprint("body", len(bodies.Content)/2))
			parts = &yaml.Node{Kind: yaml.AliasNode, Value: parts.Anchor}
		}
		// Its scale, armor and tools are always there, or a body of the base set with this name would show through.
		put(bodies, name, mapping(
			"kind", body.Kind, "health_scale", body.HealthScale, "armor", inline(mapping("blunt", body.Armor.Blunt, "sharp", body.Armor.Sharp)),
			"down_at_pain", optional(body.DownAtPain), "natural_tools", listOf(body.NaturalTools, toolNode), "parts", parts,
		))
	}
	for _, name := range names.Sorted(all.weapons) {
		put(weapons, name, mapping("tools", listOf(all.weapons[name].Tools, toolNode)))
	}

	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := encoder.Encode(mapping(
		"name", im.Name, "description", fmt.Sprintf("Races and melee weapons imported for RimWorld %v.", im.Version),
		"extends", baseRules, "mercy", mapping("bodies", bodies, "weapons", weapons),
	))
	err = cmp.Or(err, encoder.Close())
	return text.Bytes(), err
}

func partNode(p mercy.Part) *yaml.Node {
	return mapping(
		"id", p.ID, "parent", p.Parent, "max_hp", p.MaxHP, "weight", *p.Weight,
		"vital", p.Vital, "vital_group", p.VitalGroup, "inside", p.Inside, "mobility", string(p.Mobility),
	)
}

func toolNode(t mercy.Tool) *yaml.Node {
	tool := mapping("id", t.ID, "type", string(t.Type), "power", t.Power, "cooldown", optional(t.Cooldown), "penetration", optional(t.Penetration))
	if len(t.Extra) > 0 {
		put(tool, "extra", listOf(t.Extra, func(e mercy.ExtraDamage) *yaml.Node {
			return mapping("type", e.Type, "amount", e.Amount, "chance", optional(e.Chance))
		}))
	}
	return tool
}

func optional[N fmt.Stringer](number *N) any {
	if number == nil {
		return nil
	}
	return *number
}

func inline(n *yaml.Node) *yaml.Node {
	n.Style = yaml.FlowStyle
	return n
}

func listOf[T any](items []T, node func(T) *yaml.Node) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, inline(node(item)))
	}
	return list
}

// mapping takes each key and then its value.
func mapping(entries ...any) *yaml.Node {
	m := &yaml.Node{Kind: yaml.MappingNode}
	for i := 0; i < len(entries); i += 2 {
		put(m, fmt.Sprint(entries[i]), entries[i+1])
	}
	return m
}

// put leaves out nil, false and empty text.
func put(m *yaml.Node, key string, value any) {
	if value == nil || value == false || value == "" {
		return
	}
	n := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case *yaml.Node:
		n = value
	case string:
		n = encode.TextNode(value)
	default:
		n.Value = fmt.Sprint(value)
	}
	m.Content = append(m.Content, encode.TextNode(key), n)
}
