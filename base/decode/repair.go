package decode

import (
	"bytes"
	"net/url"
	"regexp"
	"unicode/utf8"

	"github.com/rulesd/rulesd/base/fault"
)

// source is an input turned into JSON.
type source struct {
	json []byte
	yaml bool
	// lines is filled as YAML is converted, and for JSON on first use.
	lines  []lineStart
	blanks []blank
}

var (
	// flowYAML matches {name: x}. JSON that lost its quotes to a shell has no space after the colon.
	flowYAML     = regexp.MustCompile(`^\{\s*[\w-]+:\s`)
	quoted       = regexp.MustCompile(`^['"]\s*\{`)
	escapedBrace = regexp.MustCompile(`(?i)^%7b\S*%7d\S*$`)

	multipartForm = regexp.MustCompile(`(?i)^\s*--[^\n]{1,80}\n(content-[^\n]*\n)*content-disposition:\s*form-data`)
	encodedForm   = regexp.MustCompile(`^[\w.\[\]-]+=`)
)

const sendWholeBody = "; send the JSON or YAML itself as the whole body, as curl --data-binary @FILE does"

var errEmpty = fault.New(fault.Unreadable, "the input is empty, or holds only comments; write its fields in JSON or YAML, and check that the file was saved and sent")

// repair undoes what engines, shells and editors do to a body on its way here.
func repair(data []byte) (*source, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	text, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	// A form's parts may be in any encoding, so it is known before the text is judged.
	if multipartForm.Match(text) {
		return nil, fault.New(fault.Unreadable, "the input is a multipart form, as from curl -F, FormData or WWWForm"+sendWholeBody)
	}
	if plain, ok := percentDecode(text); ok {
		// A byte order mark and NULs may have been encoded with the rest.
		if text, err = toUTF8(plain); err != nil {
			return nil, err
		}
	}
	if !utf8.Valid(text) {
		return nil, notUTF8(text)
	}

	json := blankCommentsAndCommas(text)
	switch start := bytes.TrimSpace(json); {
	case len(start) == 0:
		return nil, errEmpty
	case start[0] == '{' && !flowYAML.Match(start):
		return &source{json: json}, nil
	case encodedForm.Match(start):
		return nil, fault.New(fault.Unreadable, "the input is a form of name=value fields"+sendWholeBody)
	case isEncodedTwice(start):
		return nil, fault.New(fault.Unreadable, "the input "+encodedTwice)
	case escapedBrace.Match(start):
		return nil, fault.New(fault.Unreadable, "the input is percent-encoded twice; send it as it is, or encode it once")
	case quoted.Match(start):
		return nil, fault.New(fault.Unreadable, mangledQuotes)
	}
	return fromYAML(text)
}

// percentDecode decodes a body that is percent-encoded from end to end. Plain
// JSON and YAML have a quote or a space, so their own percent signs are safe.
func percentDecode(text []byte) (plain []byte, ok bool) {
	body := bytes.TrimSpace(text)
	if !bytes.Contains(body, []byte("%")) || bytes.ContainsAny(body, "\" \n") {
		return nil, false
	}
	unescape := url.QueryUnescape
	if bytes.Contains(body, []byte("%20")) { // A sender that writes a space so means a plus as a plus.
		unescape = url.PathUnescape
	}
	decoded, err := unescape(string(body))
	return []byte(decoded), err == nil
}

// blankCommentsAndCommas overwrites comments and trailing commas with spaces, which
// keeps every line where it was. Strings are left alone.
func blankCommentsAndCommas(text []byte) []byte {
	json := bytes.Clone(text)
	// These are the offsets of the last two bytes that are neither space nor comment.
	last, beforeLast := -1, -1
	for i := 0; i < len(json); i++ {
		if end := endOfComment(text, i); end > i {
			for ; i < end; i++ {
				if json[i] != '\n' && json[i] != '\r' {
					json[i] = ' '
				}
			}
			i--
			continue
		}
		switch json[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case '"':
			i = min(endOfString(json, i), len(json)-1)
		case '}', ']':
			if beforeLast >= 0 && json[last] == ',' && !bytes.ContainsAny(json[beforeLast:beforeLast+1], "{[,:") {
				json[last] = ' '
			}
		}
		last, beforeLast = i, last
	}
	return json
}

// endOfComment returns the offset after the comment at start, or start if none begins there.
func endOfComment(text []byte, start int) int {
	rest := text[start:]
	switch {
	case bytes.HasPrefix(rest, []byte("/*")):
		if end := bytes.Index(rest[2:], []byte("*/")); end >= 0 {
			return start + end + len("/**/")
		}
		return len(text)
	case bytes.HasPrefix(rest, []byte("//")), rest[0] == '#' && (start == 0 || text[start-1] <= ' '):
		if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
			return start + end
		}
		return len(text)
	}
	return start
}
