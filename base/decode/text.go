package decode

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulesd/rulesd/base/fault"
)

const strayNUL = "there is a raw control character, U+0000, on this line, as in UTF-16 that lacks its byte order mark, or in UTF-32; " +
	"save or send the input as UTF-8, or as UTF-16 with the mark"

// Text reads a plain text file in any encoding that a document may have.
// It refuses a NUL, as the JSON and YAML parsers do, so that none becomes part of a key or a secret.
func Text(file []byte) (string, error) {
	text, err := toUTF8(file)
	if err != nil {
		return "", err
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return "", unreadableAt(lineAt(text, at), strayNUL)
	}
	return string(text), nil
}

// toUTF8 decodes data by its byte order mark, and takes it for UTF-8 if it has none.
// It drops the NULs that end a GameMaker buffer.
func toUTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	// The library puts U+FFFD in place of damaged UTF-16, which would change a name in silence.
	replacement := []byte("\ufffd")
	if err != nil || bytes.Count(text, replacement) > bytes.Count(data, replacement) {
		return nil, fault.New(fault.Unreadable, "the input is UTF-16 that is cut short or damaged; save or send it as UTF-8")
	}
	return bytes.TrimRight(text, "\x00"), nil
}

func notUTF8(text []byte) error {
	if bytes.HasPrefix(text, []byte("\x1f\x8b")) {
		return fault.New(fault.Unreadable, "the input is compressed with gzip; unpack it, or send it with the header Content-Encoding: gzip")
	}
	valid := 0
	for r, size := utf8.DecodeRune(text); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRune(text[valid:]) {
		valid += size
	}
	return unreadableAt(lineAt(text, valid), "this line is not valid UTF-8; save or send the input in that encoding, or as UTF-16 with a byte order mark")
}

// lineEnds yields the last byte of each line break: LF, CRLF or CR.
func lineEnds(text []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, c := range text {
			if (c == '\n' || c == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n"))) && !yield(i) {
				return
			}
		}
	}
}

func numberedLines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number, start := 1, 0
		for end := range lineEnds(text) {
			if !yield(number, text[start:end]) {
				return
			}
			number, start = number+1, end+1
		}
		yield(number, text[start:])
	}
}

func lineAt(text []byte, offset int) int {
	line := 1
	for range lineEnds(text[:offset]) {
		line++
	}
	return line
}
