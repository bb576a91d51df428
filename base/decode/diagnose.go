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
	"github.com/rulesd/rulesd/base/names"
)

const mangledQuotes = "the JSON's quotes are missing or mangled, as cmd.exe and Windows PowerShell leave them; " +
	`names and text need plain double quotes, so put the body in a file and send it with --data-binary "@body.json"`

const encodedTwice = "is JSON that was encoded twice, into one string; serialise it once, and send the object itself"

const noBreakSpace = "there is a no-break space here, as in text copied from a web page; use plain spaces"

var (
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
	case at < len(json) && json[at] < ' ' && (json[at] != '\n' && json[at] != '\r' || strings.Contains(syntax.Err.Error(), "in string")):
		message = controlCharacter(rune(json[at]))
	case commaAround(json, at) != nil:
		message = commaInNumber(commaAround(json, at))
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

// isEncodedTwice spots a JSON string that holds a JSON object or list.
func isEncodedTwice(json []byte) bool {
	inner, err := jsontext.AppendUnquote(nil, json)
	kind := Raw(inner).Kind()
	return err == nil && (kind == '{' || kind == '[' || kind == '"') && Raw(inner).IsValid(allowDuplicates)
}

// controlCharacter says why one cannot stand where it does.
func controlCharacter(r rune) string {
	switch r {
	case 0:
		return strayNUL
	case '\n', '\r':
		return `text runs over the end of this line; close its quote, or write the line break, a control character, as \n`
	case '\t':
		return `there is a raw tab, a control character, inside text; write it as \t`
	}
	return fmt.Sprintf(`there is a raw control character, %U, on this line; remove it, or write it in double quotes as \u%04x`, r, r)
}

// commaAround returns the number with a comma in it that spans an offset, if any.
func commaAround(json []byte, at int) []byte {
	const digits = "0123456789,.-"
	start := len(bytes.TrimRight(json[:at], digits))
	end := len(json) - len(bytes.TrimLeft(json[at:], digits))
	return commaNumber.Find(bytes.Trim(json[start:end], ","))
}
