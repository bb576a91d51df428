package decode

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// yamlFailure is where the parser gave up, and what it was reading from which line.
type yamlFailure struct {
	complaint, reading string
	line, began        int
}

var (
	yamlComplaint     = regexp.MustCompile(`^yaml: (line \d+: )?`)
	strayNoBreakSpace = regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`)
)

// failureOf reads the parser's private fields. Its error gives only the line on
// which the enclosing block began, which may be far from the mistake.
func failureOf(decoder *yaml.Decoder, err error) *yamlFailure {
	composer := reflect.ValueOf(decoder).Elem().FieldByName("parser").Elem()
	parser := composer.FieldByName("parser")
	lineOf := func(holder reflect.Value, mark string) int {
		return int(holder.FieldByName(mark).FieldByName("line").Int()) + 1
	}
	f := &yamlFailure{
		complaint: names.Shorten(yamlComplaint.ReplaceAllString(err.Error(), ""), names.MaxBytes), reading: parser.FieldByName("context").String(),
		line: lineOf(parser, "problem_mark"), began: lineOf(parser, "context_mark"),
	}
	if parser.FieldByName("problem").String() == "" { // the syntax is sound, but an alias has no anchor
		f.line = lineOf(composer.FieldByName("event"), "start_mark")
	}
	return f
}

// notAMapping names the likely cause. failure is nil if the parser read something else.
func notAMapping(text []byte, failure *yamlFailure) error {
	control := bytes.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n\u0085", r) })
	switch spaced := noBreakSpaceNear(text, failure); {
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		return unreadableAt(1, "the input is inside a Markdown code fence; remove the lines of backticks")
	case control >= 0:
		r, _ := utf8.DecodeRune(text[control:])
		return unreadableAt(lineAt(text, control), controlCharacter(r))
	case spaced > 0:
		return unreadableAt(spaced, noBreakSpace)
	case powerShellText.Match(text):
		return fault.New(fault.Unreadable, flattened)
	case failure == nil:
		return fault.New(fault.Unreadable, `the input is not an object; send JSON such as {"name": "value"}, or YAML such as name: value`)
	}
	line, fix := failure.advice(text)
	return unreadableAt(line, "the YAML is malformed: "+failure.complaint+"; "+fix)
}

// noBreakSpaceNear returns the line of one that can be the cause, or 0. Further off, it may be in a comment.
func noBreakSpaceNear(text []byte, failure *yamlFailure) int {
	for number, line := range numberedLines(text) {
		if (failure == nil || number == failure.began || number == failure.line || number == failure.line-1) && strayNoBreakSpace.Match(line) {
			return number
		}
	}
	return 0
}

// slippedLine allows for a block's first line setting the indentation by which its second
// is judged. People indent by an even number, so of the two it blames the one that is odd.
func (f *yamlFailure) slippedLine(text []byte) int {
	oddAbove := 0
	for number, line := range numberedLines(text) {
		content := bytes.TrimLeft(line, " ")
		switch odd := (len(line)-len(content))%2 == 1; {
		case number == f.line && !odd && oddAbove > 0:
			return oddAbove
		case len(bytes.TrimSpace(content)) == 0 || content[0] == '#':
		case odd:
			oddAbove = number
		default:
			oddAbove = 0
		}
	}
	return f.line
}

func (f *yamlFailure) advice(text []byte) (line int, fix string) {
	const lineUp = "line this up with the entries of its level, or fix the indentation of the line above"
	switch {
	case strings.Contains(f.reading, "block mapping"), strings.Contains(f.reading, "block collection"), strings.Contains(f.complaint, "<document start>"):
		return f.slippedLine(text), lineUp + "; if both are right, look for a stray quote or bracket"
	case strings.Contains(f.complaint, "are not allowed in this context"):
		return f.slippedLine(text), lineUp + "; if both are right, quote text that holds a colon"
	case strings.Contains(f.reading, "flow mapping"), strings.Contains(f.reading, "flow sequence"):
		return f.line, fmt.Sprintf("close the bracket that line %d opens, put commas between its entries, and quote text that holds a colon or a question mark", f.began)
	case strings.Contains(f.reading, "quoted scalar") && strings.Contains(f.complaint, "end of stream"):
		return f.began, "close the quote that this line opens"
	case strings.Contains(f.reading, "simple key"):
		return f.began, "put a colon and a space after the key, and line it up with the others"
	}
	return f.line, "indent with spaces, and quote text that holds a colon or starts with a symbol"
}
