package encode

import (
	"cmp"
	"io"

	"go.yaml.in/yaml/v3"
)

// maxInlineBytes is about how much text a list or map may hold and still stand on one line.
const maxInlineBytes = 100

// YAML writes what [JSON] would, in the same order, for people to read and edit.
func YAML(w io.Writer, value any) error {
	var document yaml.Node
	if err := yaml.Unmarshal(JSON(value), &document); err != nil {
		return err
	}
	restyle(&document, 0)
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return cmp.Or(encoder.Encode(&document), encoder.Close())
}

// restyle drops JSON's quotes and braces. The encoder puts back the quotes that YAML needs.
func restyle(node *yaml.Node, depth int) {
	node.Style = 0
	size, flat := 0, true
	for _, child := range node.Content {
		restyle(child, depth+1)
		size, flat = size+len(child.Value)+2, flat && len(child.Content) == 0
	}
	if flat && depth > 2 && size > 0 && size <= maxInlineBytes {
		node.Style = yaml.FlowStyle
	}
}
