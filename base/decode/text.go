package decode

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/rulesd/rulesd/base/fault"
)

// Text reads a plain text file in any encoding that a document may have.
func Text(file []byte) (string, error) {
	text, err := toUTF8(file)
	return string(text), err
}

// toUTF8 knows UTF-16 by its byte order mark or, since engines send it without
// one, by the zero byte in its first letter.
func toUTF8(data []byte) (text []byte, err error) {
	switch {
	case len(data) < 2:
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		err = fault.New(fault.Unreadable, "the input is in UTF-32; save or send it as UTF-8")
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		data, err = fromUTF16(data, unicode.LittleEndian)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		data, err = fromUTF16(data, unicode.BigEndian)
	}
	return trimMarks(data), err
}

func fromUTF16(data []byte, order unicode.Endianness) ([]byte, error) {
	if len(data)%2 == 1 {
		data = bytes.TrimSuffix(data, []byte{0})
	}
	// The decoder replaces damage in silence, so damage is what does not encode back.
	utf16 := unicode.UTF16(order, unicode.IgnoreBOM)
	text, _ := utf16.NewDecoder().Bytes(data)
	if again, _ := utf16.NewEncoder().Bytes(text); !bytes.Equal(again, data) {
		return nil, fault.New(fault.Unreadable, "the input looks like UTF-16 but is cut short or damaged; send it as UTF-8")
	}
	return text, nil
}

// trimMarks drops a byte order mark, and the NULs that end a GameMaker buffer.
func trimMarks(text []byte) []byte {
	return bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00")
}

func notUTF8(text []byte) error {
	if bytes.HasPrefix(text, []byte("\x1f\x8b")) {
		return fault.New(fault.Unreadable, "the input is compressed with gzip; unpack it, or send it with the header Content-Encoding: gzip")
	}
	valid := 0
	for r, size := utf8.DecodeRune(text); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRune(text[valid:]) {
		valid += size
	}
	return unreadableAt(lineAt(text, valid), "this line is not valid UTF-8; save or send the input in that encoding")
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
