package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
)

const mangledQuotes = "the JSON's quotes are missing or mangled, as cmd.exe and Windows PowerShell leave them; " +
	`names and text need plain double quotes, so put the body in a file and send it with --data-binary "@body.json"`

const noBreakSpace = "there is a no-break space here, as in text copied from a web page; use plain spaces"

var (
	splitNumber   = regexp.MustCompile(`\d,\d`)
	pythonLiteral = regexp.MustCompile(`^(True|False|None|nil|undefined)$`)
	bareOrQuoted  = regexp.MustCompile(`^[\pL_'\\‘’“”]`)
)

// diagnose names the likely cause of a syntax error, and its fix.
func diagnose(json []byte, err error) error {
	if _, depth := measure(json); depth > maxDepth {
		return errTooDeep
	}
	syntax, _ := errors.AsType[*jsontext.SyntacticError](err)
	at := min(int(syntax.ByteOffset), len(json))
	word := wordAround(json, at)

	var message string
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		message = "the JSON ends too soon; look for a missing quote, bracket or brace"
	case errors.Is(err, errTrailing):
		message = "more text follows the closing brace; send one object"
	case bytes.HasPrefix(json[at:], []byte("\u00a0")):
		message = noBreakSpace
	case splitNumber.Match(json[max(0, at-2):min(at+2, len(json))]):
		message = decimalComma
	case infiniteNumber.Match(word):
		message = notFinite
	case pythonLiteral.Match(word):
		message = fmt.Sprintf("%s is not JSON; write true, false or null", word)
	case powerShellText.Match(word):
		message = flattened
	case bareOrQuoted.Match(word):
		message = mangledQuotes
	default:
		near := bytes.TrimSpace(json[max(0, at-20):min(at+20, len(json))])
		message = fmt.Sprintf("the JSON is malformed near %s: %v", names.Quote(strings.ToValidUTF8(string(near), "")), syntax.Err)
	}
	return fault.In(fault.Unreadable, fault.Field{Pointer: string(syntax.JSONPointer), Message: message, Line: lineAt(json, at)})
}

func wordAround(json []byte, at int) []byte {
	const delimiters = " \t\r\n,:{}[]\""
	start := bytes.LastIndexAny(json[:at], delimiters) + 1
	length := bytes.IndexAny(json[start:], delimiters)
	if length < 0 {
		return json[start:]
	}
	return json[start : start+length]
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
