package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
)

// maxYAMLNodes bounds the parser's tree, at 200 bytes a node, before it is built.
// A mod of 1 MiB counts as about 250,000.
const maxYAMLNodes = 300_000

var (
	// The parser knows only the directive of 1.1, though it reads values as 1.2 does.
	version12 = regexp.MustCompile(`\A((?:[ \t]*(?:#[^\r\n]*)?[\r\n])*%YAML[ \t]+1\.)2\b`)
	// A tag's prefix is copied into every node that uses it.
	tagDirective      = regexp.MustCompile(`%TAG[ \t]+!`)
	strayNoBreakSpace = regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`)
)

// fromYAML rewrites a YAML mapping as JSON, so that one binder reads both.
func fromYAML(text []byte) (*source, error) {
	if mostNodes(text) > maxYAMLNodes {
		return nil, fault.New(fault.TooLarge, "the YAML has too many entries and comments; send at most about %d, or send JSON", maxYAMLNodes/3)
	}
	if at := tagDirective.FindIndex(text); at != nil {
		return nil, unreadableAt(lineAt(text, at[0]), "no field takes a YAML tag; remove the %TAG line")
	}
	decoder := yaml.NewDecoder(bytes.NewReader(version12.ReplaceAll(text, []byte("${1}1"))))
	var mapping *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && mapping == nil:
			return nil, errEmpty
		case errors.Is(err, io.EOF):
			return convert(mapping)
		case err != nil:
			return nil, notAMapping(text, err)
		case document.Content[0].ShortTag() == "!!null":
		case mapping != nil:
			return nil, unreadableAt(document.Line, "a second YAML document starts here; keep one to a file")
		case document.Content[0].Kind != yaml.MappingNode:
			return nil, notAMapping(text, nil)
		default:
			mapping = document.Content[0]
		}
	}
}

// mostNodes is the most that text could be parsed into, going by its punctuation.
// Each mark may start a key and its value, or a comment that costs as much.
func mostNodes(text []byte) (nodes int) {
	var last byte
	for i, c := range text {
		switch {
		case c == ':' && (last == ',' || last == '{'): // the two are counted, but in a list they make a mapping too
			nodes, last = nodes+1, c
		case strings.IndexByte(",:[{?#", c) >= 0, c == '-' && i+1 < len(text) && (text[i+1] <= ' ' || text[i+1] > '~'):
			nodes, last = nodes+2, c
		}
	}
	return nodes
}

// notAMapping names the likely cause. err is the parser's, or nil if it read something else.
func notAMapping(text []byte, err error) error {
	failure, _ := errors.AsType[*yaml.LoadError](err)
	control := bytes.IndexFunc(text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' || r == 0x7f })
	switch at := strayNoBreakSpace.FindIndex(text); {
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		return unreadableAt(1, "the input is inside a Markdown code fence; remove the lines of backticks")
	case control >= 0:
		return unreadableAt(lineAt(text, control), controlCharacter(rune(text[control])))
	case at != nil:
		return unreadableAt(lineAt(text, at[0]), noBreakSpace)
	case powerShellText.Match(text):
		return fault.New(fault.Unreadable, flattened)
	case failure == nil:
		return fault.New(fault.Unreadable, `the input is not an object; send JSON such as {"name": "value"}, or YAML such as name: value`)
	}
	return malformed(failure)
}

// malformed chooses between the parser's two places: where it gave up, and where what it was reading began.
func malformed(failure *yaml.LoadError) error {
	line, began, complaint := failure.Mark.Line, failure.ContextMark.Line, names.Shorten(failure.Message, names.MaxBytes)
	fix := "indent with spaces, and quote text that holds a colon or starts with a symbol"
	switch reading := failure.ContextMsg; {
	case strings.Contains(reading, "block mapping"), strings.Contains(reading, "block collection"):
		fix = fmt.Sprintf("line this up with the entries of its level, such as that on line %d, and check the quotes and brackets before it", began)
	case strings.Contains(reading, "flow"):
		fix = fmt.Sprintf("close the bracket that line %d opens, and put commas between its entries", began)
	case strings.Contains(reading, "quoted scalar") && strings.Contains(complaint, "end of stream"):
		line, fix = began, "close the quote that this line opens"
	case strings.Contains(reading, "simple key"):
		line, fix = began, "put a colon and a space after the key, and line it up with the others"
	case strings.Contains(complaint, "mapping values are not allowed"):
		fix = "line this up with the line above, or quote text that holds a colon"
	}
	return unreadableAt(line, "the YAML is malformed: "+complaint+"; "+fix)
}

func unreadableAt(line int, message string) error {
	return fault.In(fault.Unreadable, fault.Field{Message: message, Line: line})
}
