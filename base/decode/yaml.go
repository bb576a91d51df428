package decode

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/fault"
)

// maxYAMLNodes bounds the parser's tree, at 200 bytes a node, before it is built.
// A mod of 1 MiB counts as about 250,000.
const maxYAMLNodes = 300_000

var (
	// The parser knows only the directive of 1.1, though it reads values as 1.2 does.
	version12 = regexp.MustCompile(`\A((?:[ \t]*(?:#[^\r\n]*)?[\r\n])*%YAML[ \t]+1\.)2\b`)
	// A tag's prefix is copied into every node that uses it.
	tagDirective = regexp.MustCompile(`%TAG[ \t]+!`)
)

// fromYAML rewrites a YAML mapping as JSON, so that one binder reads both.
// It stays on v3 of the library. Version 4 has exact positions in its errors, but refuses
// forms that documents have, such as "it\'s" and a comment straight after a quote.
func fromYAML(text []byte) (*source, error) {
	if mostNodes(text) > maxYAMLNodes {
		return nil, fault.New(fault.TooLarge, "the YAML has too many entries and comments; send at most about %d, or send JSON", maxYAMLNodes/3)
	}
	if at := tagDirective.FindIndex(text); at != nil {
		return nil, unreadableAt(lineAt(text, at[0]), "no field takes a YAML tag; remove the %TAG line")
	}
	text = version12.ReplaceAll(text, []byte("${1}1"))
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var mapping *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && mapping == nil:
			return nil, errEmpty
		case errors.Is(err, io.EOF):
			return convert(mapping)
		case err != nil:
			return nil, explainYAMLError(text, err)
		case document.Content[0].ShortTag() == "!!null":
		case mapping != nil:
			return nil, unreadableAt(document.Line, "a second YAML document starts here; keep one to a file")
		case document.Content[0].Kind != yaml.MappingNode:
			return nil, notAMapping(text)
		default:
			mapping = document.Content[0]
		}
	}
}

// mostNodes returns the most nodes that text could be parsed into, going by its punctuation.
// Each mark may start a key and its value, or a comment that costs as much.
func mostNodes(text []byte) (nodes int) {
	var last byte
	for i, c := range text {
		switch {
		case c == ':' && (last == ',' || last == '{'): // The key and value are counted already, but in a list they also make a mapping.
			nodes, last = nodes+1, c
		case strings.IndexByte(",:[{?#", c) >= 0, c == '-' && i+1 < len(text) && (text[i+1] <= ' ' || text[i+1] > '~'):
			nodes, last = nodes+2, c
		}
	}
	return nodes
}

func unreadableAt(line int, message string) error {
	return fault.In(fault.Unreadable, fault.Field{Message: message, Line: line})
}
