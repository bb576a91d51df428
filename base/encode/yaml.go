package encode

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

const (
	// maxInlineBytes is about how much text a list or map may hold and still stand on one line.
	maxInlineBytes = 100
	// maxPieceBytes is how much JSON the library is given at once. It keeps over a hundred times as much until it is done.
	maxPieceBytes = 32 << 10
)

// YAML writes what [JSON] would, in the same order, for people to read and edit.
func YAML(w io.Writer, value any) error { return writeYAML(w, JSON(value), 0) }

func isLarge(value jsontext.Value) bool {
	return len(value) > maxPieceBytes && (value.Kind() == '{' || value.Kind() == '[')
}

// writeYAML writes a large list or map entry by entry.
func writeYAML(w io.Writer, value jsontext.Value, depth int) error {
	tokens, kind := jsontext.NewDecoder(bytes.NewBuffer(value), options), value.Kind()
	if !isLarge(value) {
		node, err := nextNode(tokens, depth)
		if err != nil {
			return err
		}
		return writePiece(w, node, depth, "")
	}
	_, err := tokens.ReadToken()
	for err == nil && tokens.PeekKind() != '}' && tokens.PeekKind() != ']' {
		entry := &yaml.Node{Kind: yaml.SequenceNode}
		if kind == '{' {
			key, _ := tokens.ReadToken() // If this fails, so does the next read.
			entry = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{TextNode(key.String())}}
		}
		var inner jsontext.Value
		if inner, err = tokens.ReadValue(); err == nil {
			err = writeEntry(w, entry, inner, depth)
		}
	}
	return err
}

// writeEntry adds value to entry, which is an empty list or a map with only a key, and writes that.
func writeEntry(w io.Writer, entry *yaml.Node, value jsontext.Value, depth int) error {
	if isLarge(value) {
		entry.Content = append(entry.Content, &yaml.Node{Kind: yaml.MappingNode})
		return cmp.Or(writePiece(w, entry, depth, " {}"), writeYAML(w, value, depth+1))
	}
	node, err := nextNode(jsontext.NewDecoder(bytes.NewBuffer(value), options), depth+1)
	if err != nil {
		return err
	}
	entry.Content = append(entry.Content, node)
	return writePiece(w, entry, depth, "")
}

// writePiece indents what the library makes of node, and leaves out a placeholder at its end.
func writePiece(w io.Writer, node *yaml.Node, depth int, placeholder string) error {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(node), encoder.Close()); err != nil {
		return err
	}
	indent, lines := strings.Repeat("  ", depth), strings.TrimSuffix(text.String(), placeholder+"\n")
	_, err := io.WriteString(w, indent+strings.ReplaceAll(lines, "\n", "\n"+indent)+"\n")
	return err
}

// nextNode reads one JSON value as a YAML node. It leaves it to the encoder to quote the text that needs it.
func nextNode(tokens *jsontext.Decoder, depth int) (*yaml.Node, error) {
	token, err := tokens.ReadToken()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.MappingNode}
	switch token.Kind() {
	case '{':
	case '[':
		node.Kind = yaml.SequenceNode
	case '"':
		return TextNode(token.String()), nil
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token.String()}, nil
	}

	size, flat := 0, true
	for tokens.PeekKind() != '}' && tokens.PeekKind() != ']' {
		child, err := nextNode(tokens, depth+1)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
		size, flat = size+len(child.Value)+2, flat && len(child.Content) == 0
	}
	if flat && depth >= 2 && size <= maxInlineBytes {
		node.Style = yaml.FlowStyle
	}
	_, err = tokens.ReadToken()
	return node, err
}

// TextNode returns a node that is read back as this text, whatever it looks like.
func TextNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// Left bare, << would be read as a merge, and lines would depend on their indentation.
	if text == "<<" || strings.ContainsAny(text, "\n\u2028\u2029") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
