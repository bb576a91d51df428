package decode

import (
	"bytes"
	"encoding/binary"
	"net/url"
	"regexp"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rulesd/rulesd/base/fault"
)

// source is an input turned into JSON.
type source struct {
	json []byte
	yaml bool
}

var (
	// flowYAML is {name: x}. JSON that lost its quotes to a shell has no space after the colon.
	flowYAML = regexp.MustCompile(`^\{\s*[\w-]+:\s`)
	quoted   = regexp.MustCompile(`^['"]\s*\{`)
)

// repair undoes what engines, shells and editors do to a body on its way here.
// For YAML it notes each field's line in lines, unless that is nil.
func repair(data []byte, lines map[string]int) (source, error) {
	text, err := toUTF8(data)
	if err != nil {
		return source{}, err
	}
	text = unescapeWhole(text)
	if !utf8.Valid(text) {
		return source{}, fault.New(fault.Unreadable, "the input is not valid UTF-8; save or send it in that encoding")
	}

	json := blankExtras(text)
	switch start := bytes.TrimSpace(json); {
	case len(start) == 0:
		return source{}, fault.New(fault.Unreadable, "the input is empty; send a JSON object")
	case start[0] == '{' && !flowYAML.Match(start):
		return source{json: json}, nil
	case quoted.Match(start):
		return source{}, fault.New(fault.Unreadable, mangledQuotes)
	}
	json, err = fromYAML(text, lines)
	return source{json: json, yaml: true}, err
}

// toUTF8 also drops a byte order mark, and the NULs that end a GameMaker buffer.
func toUTF8(data []byte) ([]byte, error) {
	var order binary.ByteOrder
	switch {
	case len(data) < 2:
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		order = binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		order = binary.BigEndian
	}
	if order != nil {
		var err error
		if data, err = fromUTF16(data, order); err != nil {
			return nil, err
		}
	}
	return bytes.TrimRight(bytes.TrimPrefix(data, byteOrderMark), "\x00"), nil
}

var byteOrderMark = []byte("\ufeff")

func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	damaged := len(data)%2 == 1 && data[len(data)-1] != 0
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			data = data[2:]
			r = utf16.DecodeRune(r, rune(order.Uint16(data)))
			damaged = damaged || r == utf8.RuneError
		}
		damaged = damaged || utf16.IsSurrogate(r)
		text = utf8.AppendRune(text, r)
	}
	if damaged {
		return nil, fault.New(fault.Unreadable, "the input looks like UTF-16 but is cut short or damaged; send it as UTF-8")
	}
	return text, nil
}

// unescapeWhole decodes a body that is percent-encoded from end to end. Plain
// JSON and YAML have a quote or a space, so their own percent signs are safe.
func unescapeWhole(text []byte) []byte {
	body := bytes.TrimSpace(text)
	if !bytes.Contains(body, []byte("%")) || bytes.ContainsAny(body, "\" \n") {
		return text
	}
	unescape := url.QueryUnescape
	if bytes.Contains(body, []byte("%20")) { // then a plus is not a space
		unescape = url.PathUnescape
	}
	plain, err := unescape(string(body))
	if err != nil {
		return text
	}
	return bytes.TrimRight(bytes.TrimPrefix([]byte(plain), byteOrderMark), "\x00")
}

// blankExtras overwrites comments and trailing commas with spaces, which keeps
// every line where it was. Strings are left alone.
func blankExtras(text []byte) []byte {
	json := bytes.Clone(text)
	last, beforeLast := -1, -1 // the latest two places that matter
	for i := 0; i < len(json); i++ {
		if end := endOfComment(text, i); end > i {
			for ; i < end; i++ {
				if json[i] != '\n' {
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

// endOfComment returns start if no comment begins there.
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

// Text reads a plain text file in any encoding that a document may have.
func Text(file []byte) (string, error) {
	text, err := toUTF8(file)
	return string(text), err
}
