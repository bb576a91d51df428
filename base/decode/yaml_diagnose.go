package decode

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

var (
	// yamlError takes apart the library's error, which is only text.
	yamlError         = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	strayNoBreakSpace = regexp.MustCompile(`^( *|[^#]*[:-])\x{a0}`)
)

// maxSearchedBytes bounds the search for a mistake's own line, which parses the text about a dozen times.
const maxSearchedBytes = 64 << 10

// explainYAMLError gives the line of a mistake, and a fix. The library names only
// the line on which the mistake's block opens, so that is all that a large text gets.
func explainYAMLError(text []byte, err error) error {
	parts := yamlError.FindStringSubmatch(err.Error())
	problem := names.Shorten(parts[2], names.MaxBytes)
	line, _ := strconv.Atoi(parts[1]) // The library leaves the line out if it is the first.
	line, fix := max(line, 1), "look on this line and below it: "+yamlFix(problem)
	if len(text) <= maxSearchedBytes {
		line, fix = firstLineWith(err, text), yamlFix(problem)
	}
	if cause := foreignText(text, line-1, line); cause != nil {
		return cause
	}
	return unreadableAt(line, "the YAML is malformed: "+problem+"; "+fix)
}

// firstLineWith finds how few of the text's lines give the same error as all of them.
func firstLineWith(err error, text []byte) int {
	ends := slices.Collect(lineEnds(text))
	return 1 + sort.Search(len(ends), func(i int) bool {
		decoder := yaml.NewDecoder(bytes.NewReader(text[:ends[i]+1]))
		for {
			if found := decoder.Decode(new(yaml.Node)); found != nil {
				return found.Error() == err.Error()
			}
		}
	})
}

func yamlFix(problem string) string {
	has := func(words string) bool { return strings.Contains(problem, words) }
	switch {
	case has("expected key"), has("expected '-'"), has("<document start>"):
		return "line this up with the entries of its level, and look for a stray quote or bracket"
	case has("are not allowed in this context"):
		return "line this up with the entries of its level, or fix the indentation of the line above; if both are right, quote text that holds a colon"
	case has("expected ','"):
		return "close the bracket that is open here, put commas between its entries, and quote text that holds a colon or a question mark"
	case has("unknown anchor"):
		return "define the anchor above its first use, or quote text that starts with *"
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
