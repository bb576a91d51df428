package decode

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json/jsontext"
)

// The binder finds duplicates itself, since melee and Melee are the same key.
var allowDuplicates = jsontext.AllowDuplicateNames(true)

var errTrailing = errors.New("more text follows the closing brace")

// checkSyntax gives a [jsontext.SyntacticError] unless json is one valid value.
func checkSyntax(json []byte) error {
	if Raw(json).IsValid(allowDuplicates) {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(json), allowDuplicates)
	if _, err := decoder.ReadValue(); isSyntax(err) {
		return err
	}
	return &jsontext.SyntacticError{ByteOffset: decoder.InputOffset(), Err: errTrailing}
}

// cursor walks JSON that has passed [checkSyntax], and so checks nothing again.
// The two together are faster than taking checked tokens one by one.
type cursor struct {
	json      []byte
	at, depth int
}

// peek moves to the next value or closing bracket, and gives its kind.
func (c *cursor) peek() jsontext.Kind {
	for ; ; c.at++ {
		switch first := c.json[c.at]; {
		case first <= ' ' || first == ',' || first == ':':
		case first == '-' || '0' <= first && first <= '9':
			return '0'
		default:
			return jsontext.Kind(first)
		}
	}
}

// take gives the next value whole.
func (c *cursor) take() Raw {
	kind := c.peek()
	start := c.at
	switch kind {
	case '"':
		c.at = endOfString(c.json, start) + 1
	case '{', '[':
		length, _ := measure(c.json[start:])
		c.at += length
	default:
		for c.at < len(c.json) && c.json[c.at] > ' ' && c.json[c.at] != ',' && c.json[c.at] != ']' && c.json[c.at] != '}' {
			c.at++
		}
	}
	return c.json[start:c.at]
}

// measure gives the length and the depth of the object or list that json starts with.
func measure(json []byte) (length, deepest int) {
	for depth := 0; length < len(json); length++ {
		switch json[length] {
		case '"':
			length = endOfString(json, length)
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
			if depth == 0 {
				return length + 1, deepest
			}
		}
	}
	return len(json), deepest
}

// endOfString finds the quote that closes the one at start.
func endOfString(json []byte, start int) int {
	i := start + 1
	for ; i < len(json) && json[i] != '"'; i++ {
		if json[i] == '\\' {
			i++
		}
	}
	return i
}

// unquote gives the text of a JSON string. It may share memory with raw.
func unquote(raw Raw) []byte {
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // Its syntax has been checked.
	return text
}
