package decode

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

var (
	// yamlError takes apart the library's error, which is only text.
	yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	// The library counts lines from 0 in these errors of its parser, and from 1 in those of its scanner.
	parserProblem = regexp.MustCompile(`^(did not find expected (key|node content|'-'|','|<document start>)|found (undefined tag|duplicate %|incompatible YAML))`)

	strayNoBreakSpace = regexp.MustCompile(`^( *|[^#]*[:-])\x{a0}`)
)

// explainYAMLError gives the line that the library names, and a fix. For a mistake inside a
// block, a bracket or a quote, that is usually the line on which the block, bracket or quote opens.
func explainYAMLError(text []byte, err error) error {
	parts := yamlError.FindStringSubmatch(err.Error())
	problem := names.Shorten(parts[2], names.MaxBytes)
	line, _ := strconv.Atoi(parts[1]) // The library leaves the line out if it is the first.
	lastSuspect := max(line, 1)
	if parserProblem.MatchString(problem) {
		line, lastSuspect = line+1, math.MaxInt // The mistake may be anywhere below this line.
	}
	line = max(line, 1)
	if cause := foreignText(text, line-1, lastSuspect); cause != nil {
		return cause
	}
	message := "the YAML is malformed: " + problem + "; "
	if strings.HasPrefix(problem, "unknown anchor") { // The library gives no line for it.
		return fault.New(fault.Unreadable, "%sdefine the anchor above its first use, or quote text that starts with *", message)
	}
	return unreadableAt(line, message+yamlFix(problem))
}

func yamlFix(problem string) string {
	has := func(words string) bool { return strings.Contains(problem, words) }
	switch {
	case has("expected key"), has("expected '-'"), has("<document start>"):
		return "on this line or below it, line up the entries of each level, and look for a stray quote or bracket"
	case has("are not allowed in this context"):
		return "line this up with the entries of its level, or fix the indentation of the line above; if both are right, quote text that holds a colon"
	case has("expected ','"):
		return "close the bracket that is open here, put commas between its entries, and quote text that holds a colon or a question mark"
	case has("end of stream"):
		return "close the quote that is open here"
	case has("expected ':'"):
		return "put a colon and a space after the key, and line it up with the others"
	}
	return "indent with spaces, and quote text that holds a colon or starts with a symbol"
}

// notAMapping refuses valid YAML that is a list or a single value.
func notAMapping(text []byte) error {
	if cause := foreignText(text, 1, math.MaxInt); cause != nil {
		return cause
	}
	return fault.New(fault.Unreadable, `the input is not an object; send JSON such as {"name": "value"}, or YAML such as name: value`)
}

// foreignText returns an error if a chat, a web page or a shell has left something in the text.
// It blames a no-break space only from line first to line last, since one elsewhere may be meant.
func foreignText(text []byte, first, last int) error {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")) {
		return unreadableAt(1, "the input is inside a Markdown code fence; remove the lines of backticks")
	}
	if at := bytes.IndexFunc(text, isForbiddenControl); at >= 0 {
		r, _ := utf8.DecodeRune(text[at:])
		return unreadableAt(lineAt(text, at), controlCharacter(r))
	}
	for number, line := range numberedLines(text) {
		if first <= number && number <= last && strayNoBreakSpace.Match(line) {
			return unreadableAt(number, noBreakSpace)
		}
	}
	if powerShellText.Match(text) {
		return fault.New(fault.Unreadable, flattened)
	}
	return nil
}

func isForbiddenControl(r rune) bool {
	return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n\u0085", r)
}
