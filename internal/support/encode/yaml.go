package encode

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

// maxInlineBytes is about how much text a list or map may hold and still stand on one line.
const maxInlineBytes = 100

// YAML writes what [JSON] would, in the same order, for people to read and edit.
func YAML(w io.Writer, value any) error {
	document, err := nextNode(jsontext.NewDecoder(bytes.NewBuffer(JSON(value)), options))
	if err != nil {
		return err
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return cmp.Or(encoder.Encode(document), encoder.Close())
}

// nextNode leaves it to the encoder to quote the text that needs it.
func nextNode(tokens *jsontext.Decoder) (*yaml.Node, error) {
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
		return textNode(token.String()), nil
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token.String()}, nil
	}

	size, flat := 0, true
	for tokens.PeekKind() != '}' && tokens.PeekKind() != ']' {
		child, err := nextNode(tokens)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
		size, flat = size+len(child.Value)+2, flat && len(child.Content) == 0
	}
	if flat && tokens.StackDepth() > 2 && size <= maxInlineBytes {
		node.Style = yaml.FlowStyle
	}
	_, err = tokens.ReadToken()
	return node, err
}

func textNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// Left bare, << would be read as a merge, and lines would depend on their indentation.
	if text == "<<" || strings.Contains(text, "\n") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
